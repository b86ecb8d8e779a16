"""The clock: heartbeats, the break between Epochs, and the start of the next."""

from collections.abc import Iterator
from datetime import timedelta

from apps.elemental_oblivion.rules import beat, clauses, world
from apps.elemental_oblivion.rules.anchors import JOIN_FORM, PROPOSALS, Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import MOST_PAWNS, count, evening_out, spell
from apps.elemental_oblivion.rules.enactment import Enactment
from apps.elemental_oblivion.rules.moves import PROPOSAL
from apps.elemental_oblivion.rules.proposals import vetoes_borne
from apps.elemental_oblivion.rules.rebalancing import rebalance
from apps.elemental_oblivion.rules.state import Mage, Proposal, State
from apps.engine.audiences import EVERYONE, only
from apps.engine.calendars import next_weekly
from apps.engine.context import Context
from apps.engine.dice import Dice
from apps.engine.events import Card, Event, Notify
from apps.engine.text import counted
from apps.engine.wording import named, timed

FIRST_HEARTBEAT = timedelta(hours=24)
# A beat that was moved or extended must not leave the next heartbeat too short to vote in.
SHORTEST_HEARTBEAT = timedelta(hours=12)
TIME_TO_CHOOSE_PAWNS = timedelta(hours=24)


def set_clock(state: State, context: Context, *, at_least: timedelta = SHORTEST_HEARTBEAT) -> None:
    """The deadline of whatever part of the game has just begun."""
    if state.phase == "heartbeat":
        heart = state.hierarchy.mechanism(Law.HEART)
        assert heart is not None
        assert heart.at is not None
        state.due_at = next_weekly(
            not_before=context.now + at_least, days=heart.days, at=heart.at, zone=context.zone
        )
    elif state.phase == "break":
        hours = state.hierarchy.number(Law.BREAK, int(state.vetoing)) or 0
        state.due_at = context.now + timedelta(hours=hours)
    else:
        choosing = state.phase == "waiting" and must_choose(state)
        state.due_at = context.now + TIME_TO_CHOOSE_PAWNS if choosing else None


def meet_deadline(state: State, context: Context) -> Iterator[Event]:
    if state.phase == "heartbeat":
        yield from _beat(state, context)
    elif state.phase == "waiting":
        yield from _deal_to_the_silent(state)
    elif state.vetoing:
        yield count_vetoes(state, context.dice)
        yield from _wait_for_mages(state, context)
    else:
        yield _open_vetoes(state, context)


def _beat(state: State, context: Context) -> Iterator[Event]:
    yield from beat.steps(state, context.dice)
    if state.phase == "break" and not state.hierarchy.has(Law.BREAK):
        yield from _wait_for_mages(state, context)
        return
    set_clock(state, context)
    if state.phase == "break" and state.due_at:
        text = f"The break begins. Until {timed(state.due_at)}, any Mage may propose any change."
        yield Event(kind="break", text=text, rule=Topic.BREAK)


def open_to_veto(state: State) -> list[Proposal]:
    waiting = [proposal for proposal in state.proposals if proposal.status == "modification"]
    for proposal in waiting:
        proposal.status, proposal.request = "vetoing", None
    return waiting


def _open_vetoes(state: State, context: Context) -> Event:
    state.vetoing = True
    set_clock(state, context)
    assert state.due_at is not None
    waiting = open_to_veto(state)
    text = f"The break has {counted(len(waiting), 'proposal')}, open to veto until "
    text += f"{timed(state.due_at)}."
    effects = (Notify(EVERYONE, text, PROPOSALS),) if waiting else ()
    return Event(kind="vetoes", text=text, rule=Topic.BREAK, effects=effects)


def count_vetoes(state: State, dice: Dice) -> Event:
    borne, enactment, cards = vetoes_borne(state), Enactment(state, dice), []
    for proposal in state.proposals:
        if proposal.status == "vetoing":
            vetoes = sum(map(state.is_active, proposal.votes))
            proposal.verdict = f"Vetoes: {vetoes}."
            cards.append(enactment.settle(proposal, carried=vetoes <= borne))
    return Event(
        kind="break_ends",
        text="The break ends.",
        cards=(*cards, *enactment.paid),
        settles=(PROPOSAL,),
    )


def must_choose(state: State) -> list[Mage]:
    """Between Epochs, those whose pawns no longer number what the rules say."""
    wanted = state.hierarchy.number(Law.PAWNS)
    between = state.phase in ("break", "waiting")
    return [mage for mage in state.active if between and wanted not in (None, len(mage.pawns))]


def _wait_for_mages(state: State, context: Context) -> Iterator[Event]:
    state.phase, state.vetoing = "waiting", False
    set_clock(state, context)
    if choosers := must_choose(state):
        text = "The number of pawns has changed, so Mages choose theirs afresh."
        told = only(*(mage.seat for mage in choosers))
        yield Event(kind="waiting", text=text, effects=(Notify(told, text, JOIN_FORM),))
    elif len(state.active) < beat.FEWEST_MAGES:
        text = "The next Epoch waits for two Mages. Anyone may join or return, unsponsored."
        yield Event(kind="waiting", text=text, effects=(Notify(EVERYONE, text, JOIN_FORM),))


def deal(state: State, mage: Mage, pawns: int) -> None:
    others = count(*(each.pawns for each in state.active if each is not mage))
    most = state.hierarchy.number(Law.NEW_PAWNS) or MOST_PAWNS
    mage.pawns = spell(evening_out(others, pawns=pawns, most=most))


def _deal_to_the_silent(state: State) -> Iterator[Event]:
    state.due_at = None
    for mage in must_choose(state):
        deal(state, mage, state.hierarchy.number(Law.PAWNS) or 0)
        yield Event(
            kind="deal", text=f"{named(mage.seat)} did not choose, and is dealt {mage.pawns}."
        )


def begin_if_ready(state: State, context: Context) -> Iterator[Event]:
    if state.phase != "waiting":
        return
    if len(state.active) < beat.FEWEST_MAGES or must_choose(state):
        if state.due_at is None or not must_choose(state):
            set_clock(state, context)
        return
    # The last break's proposals stay in view, since they made this Epoch's rules.
    since = max((p.number for p in state.proposals if p.power), default=0)
    state.proposals = [p for p in state.proposals if p.number > since and p.power is None]
    state.epoch += 1
    decays = list(rebalance(state, context.dice)) if state.hierarchy.has(Law.REBALANCING) else []
    cards = [Card(title="Pawns are rebalanced", lines=tuple(decays))] if decays else []
    yield begin(state, context, cards)


def begin(state: State, context: Context, cards: list[Card]) -> Event:
    world.reset(state)
    state.phase, state.heartbeat, state.mana_by_beat, state.sponsorships = "heartbeat", 0, [], []
    state.pawns_each = state.hierarchy.number(Law.PAWNS)
    for mage in state.mages:
        mage.since_epoch_began, mage.missed, mage.has_pass = mage.active, 0, False
    state.counters_by_beat = []
    cards = [*cards, *clauses.run(state, "epoch", context.dice)]
    beat.begin_heartbeat(state)
    set_clock(state, context, at_least=FIRST_HEARTBEAT)
    assert state.due_at is not None
    roll_call = "; ".join(f"{named(mage.seat)} {mage.pawns}" for mage in state.active)
    news = f"The Heart first beats on {timed(state.due_at)}."
    return Event(
        kind="epoch_begins",
        text=f"Epoch {state.epoch} begins",
        headline=True,
        cards=(*cards, Card(title="The Mages", lines=(f"{roll_call}.", news))),
        effects=(Notify(EVERYONE, f"Epoch {state.epoch} begins. {news}"),),
    )
