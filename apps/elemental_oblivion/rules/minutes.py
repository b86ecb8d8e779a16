"""Closing a Meeting: every outcome is checked again, carried out, and published."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import acts, clauses, contests, proposals, world
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.elements import swap
from apps.elemental_oblivion.rules.meetings import call_off, gather, put_on_record
from apps.elemental_oblivion.rules.moves import meeting_key, names
from apps.elemental_oblivion.rules.prophecies import settle_spendings
from apps.elemental_oblivion.rules.state import Meeting, Motion, State, Trade, Transfer
from apps.engine.audiences import EVERYONE, only
from apps.engine.dice import Dice
from apps.engine.events import Card, Event, Notify, Refusal, Term, Working
from apps.engine.text import sentence
from apps.engine.wording import named


def close(state: State, meeting: Meeting, dice: Dice) -> Iterator[Event]:
    who = "; ".join(f"{named(seat)} {meeting.pawns[seat]}" for seat in meeting.attendees)
    lines = [f"{who}."]
    if meeting.status == "reported":
        try:
            gather(state, meeting, meeting.attendees)
        except Refusal as refusal:
            yield call_off(state, meeting, refusal.text)
            return
        lines.append(
            f"Held elsewhere: a Formal Claim by {named(meeting.caller)}, confirmed by all."
        )
    put_on_record(state, meeting)
    published = len(state.proposals)
    cards = [_carry_out(state, meeting, *carried) for carried in contests.passing(state, meeting)]
    state.meetings.remove(meeting)
    cards += settle_spendings(state, meeting)
    if not cards:
        lines.append("No Action was taken.")
    cards += clauses.run(state, "meeting", dice, seats=meeting.attendees)
    told = EVERYONE if len(state.proposals) > published else only(*meeting.attendees)
    title = f"Minutes of Meeting {meeting.number}"
    minutes = Event(
        kind="minutes",
        text=title,
        headline=True,
        cards=(Card(title="Present, with their pawns", lines=tuple(lines)), *cards),
        effects=(Notify(told, f"The minutes of Meeting {meeting.number} are published."),),
        settles=(meeting_key(meeting),),
    )
    yield minutes
    yield minutes.model_copy(
        update={"thread": meeting.room, "audience": only(*meeting.attendees), "effects": ()}
    )


def _carry_out(state: State, meeting: Meeting, motion: Motion, camp: contests.Camp) -> Card:
    act, power = motion.act, acts.power_of(motion.contest)
    try:
        acts.check(state, act, meeting)
    except Refusal as refusal:
        return Card(title=sentence(motion.gist), verdict="Void", tone="bad", lines=(refusal.text,))
    if isinstance(act, Transfer):
        state.queued.append(act)
        verdict = "Queued for the beat"
    elif isinstance(act, Trade):
        for (seat, give), (_, take) in zip(act.gives, reversed(act.gives), strict=True):
            mage = state.mage(seat)
            assert mage is not None
            mage.pawns = swap(mage.pawns, give=give, take=take)
        verdict = "Done"
    elif act.kind == "ruling":
        verdict = "Ruled"
    else:
        proposal = proposals.publish(state, act, motion.gist, power, masters=camp.backers)
        verdict = f"Proposal {proposal.number}"
    by_mana = contests.ruled_by_mana(state, meeting, motion.contest)
    weighed = "Most mana" if by_mana else f"{world.holder(state, power).title()} pawns"
    terms = tuple(
        Term(label=named(seat), value=weight)
        for seat, weight in contests.weights(state, meeting, motion.contest).items()
        if seat in camp.backers
    )
    weight = Working(label=weighed, terms=terms, total=camp.weight, rule=Topic.CONTESTS)
    return Card(
        title=sentence(motion.gist),
        verdict=verdict,
        tone="good",
        lines=(
            *acts.lines_of(state, act),
            f"Masters of {power.title()}: {names(camp.backers)}.",
        ),
        workings=(weight, *_tie_break(state, meeting, motion, camp)),
    )


def _tie_break(
    state: State, meeting: Meeting, motion: Motion, own: contests.Camp
) -> Iterator[Working]:
    """The Primus pawns of each side that was level with the one that carried it."""
    camps = contests.camps(state, meeting, motion.contest)
    level = [each for each in camps if each.weight == own.weight]
    if any(each.tie_break < own.tie_break for each in level):
        for camp in level:
            side = f"motion {camp.motion}" if camp.motion else "no action"
            terms = tuple(Term(label=named(s), value=n) for s, n in camp.primus.items())
            label = f"Tied, so Primus pawns for {side}"
            yield Working(label=label, terms=terms, total=camp.tie_break, rule=Topic.CONTESTS)
