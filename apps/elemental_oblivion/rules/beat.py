"""The beat, in its steps. They need no clock, so the forecast runs them too."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import clauses, minutes, world
from apps.elemental_oblivion.rules.anchors import PROPOSALS, Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import ELEMENTS, POWERS, Element
from apps.elemental_oblivion.rules.enactment import Enactment
from apps.elemental_oblivion.rules.meetings import call_off
from apps.elemental_oblivion.rules.moves import names, proposal_key
from apps.elemental_oblivion.rules.state import OPEN, State, Transfer
from apps.engine.audiences import EVERYONE
from apps.engine.dice import Dice
from apps.engine.events import Card, Event, Notify, Term, Working
from apps.engine.text import counted, figure, listed
from apps.engine.wording import named

CHARTED_BEATS = 60
FEWEST_MAGES = 2


def steps(state: State, dice: Dice) -> Iterator[Event]:
    for meeting in list(state.meetings):
        if meeting.status == "open":
            yield from minutes.close(state, meeting, dice)
        else:
            yield call_off(state, meeting, "The Heart beat first.")
    state.beats += 1
    title, former_powers = f"The Heart beats: heartbeat {state.heartbeat} ends", state.powers
    cards = [*_transfer_strength(state), *clauses.run(state, "heartbeat", dice)]
    enactment = Enactment(state, dice)
    powers = state.powers if state.hierarchy.has(Law.NEW_POWERS_COUNT) else former_powers
    counted_now = [proposal for proposal in state.proposals if proposal.status == "voting"]
    cards += [
        enactment.count_vote(proposal, powers[POWERS.index(proposal.power)])
        for proposal in counted_now
        if proposal.power
    ]
    cards += [*enactment.paid, *_departures(state)]
    ending = _ending(state)
    if ending is None:
        cards += _freeze(state)
        begin_heartbeat(state)
    voting = sum(proposal.status == "voting" for proposal in state.proposals)
    news = f"Heartbeat {state.heartbeat} begins, with {counted(voting, 'proposal')} to vote on."
    notices = () if ending else (Notify(EVERYONE, news, PROPOSALS if voting else "story"),)
    yield Event(
        kind="beat",
        text=title,
        headline=True,
        cards=tuple(cards) or (Card(title="The World is unchanged"),),
        effects=(*notices, *enactment.effects),
        settles=tuple(map(proposal_key, counted_now)),
    )
    if ending:
        yield ending


def _transfer_strength(state: State) -> Iterator[Card]:
    before, former, queued = state.strengths, state.powers, state.queued
    state.strengths, state.queued = world.after_transfers(before, queued), []
    world.sort_powers(state)
    if queued:
        lines = [", ".join(f"{e.title()} {state.strengths[e]}" for e in state.powers) + "."]
        lines += [
            f"{element.title()} now holds {power.title()}."
            for power, element, old in zip(POWERS, state.powers, former, strict=True)
            if element != old
        ]
        changed = (e for e in ELEMENTS if any(e in (t.gain, t.lose) for t in queued))
        workings = tuple(_strength_working(e, before[e], queued) for e in changed)
        yield Card(title="Strengths shift", lines=tuple(lines), workings=workings)


def _strength_working(element: Element, before: int, transfers: list[Transfer]) -> Working:
    terms = [Term(label="Before", value=before, operator="")]
    terms += [Term(label=f"From {t.lose}", value=t.points) for t in transfers if t.gain == element]
    terms += [Term(label=f"To {t.gain}", value=-t.points) for t in transfers if t.lose == element]
    total = sum(term.value for term in terms)
    return Working(label=element.title(), terms=tuple(terms), total=total, rule=Topic.TRANSFERS)


def _departures(state: State) -> Iterator[Card]:
    limit = state.hierarchy.number(Law.DEPARTURE)
    for mage in state.active:
        mage.missed = 0 if mage.met else mage.missed + 1
        if limit and mage.missed >= limit:
            mage.active, mage.heartbeat_mana = False, 0
            why = f"They have met nobody for {counted(mage.missed, 'heartbeat')}."
            yield Card(title=f"{named(mage.seat)} departs the World", tone="bad", lines=(why,))


def _too_soon(state: State) -> bool:
    """With no break, clauses that won each Epoch at its first beat could never be voted away."""
    scoring = any(clause.mana or clause.wins for clause in state.hierarchy.clauses)
    return scoring and state.heartbeat < 2 and not state.hierarchy.has(Law.BREAK)


def _ending(state: State) -> Event | None:
    if len(state.active) < FEWEST_MAGES:
        winners, why = [], "Too few Mages remain."
    elif (met := world.conditions_met(state)) and not _too_soon(state):
        winners, why = list(met), " ".join(dict.fromkeys(met.values()))
    elif world.prophecies_end_it(state):
        winners, why = world.winners(state), "The prophecies are fulfilled."
    else:
        return None
    _chart(state)
    state.phase, state.winners, state.applicants = "break", winners, []
    lapsed = [proposal for proposal in state.proposals if proposal.status in OPEN]
    for proposal in lapsed:
        proposal.status, proposal.request = "lapsed", None
    text = f"Epoch {state.epoch} ends, " + (
        f"won by {names(winners)}" if winners else "with no winner"
    )
    ranked = sorted(world.scores(state).items(), key=lambda each: -each[1])
    scores = listed([f"{named(seat)} {figure(score)}" for seat, score in ranked])
    lines: tuple[str, ...] = (f"Mana: {scores}.",) if scores else ()
    if lapsed:
        lines += (f"Lapsed with it: {listed([f'proposal {each.number}' for each in lapsed])}.",)
    return Event(
        kind="epoch_ends",
        text=text,
        headline=True,
        cards=(Card(title=why, tone="triumph", lines=lines),),
        effects=(Notify(EVERYONE, f"{text}."),),
    )


def _freeze(state: State) -> Iterator[Card]:
    for proposal in state.proposals:
        if proposal.status == "modification" and proposal.delay:
            proposal.delay -= 1
        elif proposal.status == "modification":
            proposal.status, proposal.request = "voting", None
            yield Card(title=f"Proposal {proposal.number} freezes", verdict="Open for voting")


def _chart(state: State) -> None:
    state.mana_by_beat = [*state.mana_by_beat, world.scores(state)][-CHARTED_BEATS:]
    board = world.board(state)
    if charted := [each for each in board.counters if each.holds == "number"]:
        now = {c.id: {s.id: int(board.value(c, s)) for s in board.holders(c)} for c in charted}
        state.counters_by_beat = [*state.counters_by_beat, now][-CHARTED_BEATS:]
    else:
        state.counters_by_beat = []


def begin_heartbeat(state: State) -> None:
    state.heartbeat, state.gatherings, state.actions_taken = state.heartbeat + 1, [], {}
    dealt = state.hierarchy.has(Law.HEARTBEAT_MANA)
    for mage in state.active:
        mage.met, mage.prophesied = False, 0
        if dealt:
            world.deal_mana(state, mage)
        else:
            mage.heartbeat_mana = 0
    _chart(state)
