"""Heartbeat Mana and prophecies. Spending is checked at once, and takes effect at the close."""

from collections import Counter
from collections.abc import Iterator

from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.state import Meeting, Prophecy, Spending, State
from apps.engine.audiences import SeatId
from apps.engine.events import Card, Refusal
from apps.engine.text import counted, signed
from apps.engine.wording import named


def promised(state: State, seat: SeatId) -> list[Spending]:
    return [each for meeting in state.meetings for each in meeting.spendings if each.seat == seat]


def unspent(state: State, seat: SeatId) -> int:
    mage = state.mage(seat)
    return (mage.heartbeat_mana if mage else 0) - sum(abs(s.mana) for s in promised(state, seat))


def check_spending(state: State, spending: Spending) -> None:
    state.hierarchy.require(Law.PROPHESYING, "prophecies", Topic.PROPHECIES)
    left = unspent(state, spending.seat)
    if not 1 <= abs(spending.mana) <= left:
        raise Refusal(
            f"Spend at least 1 of your {left:,} Heartbeat Mana, and no more than that.",
            Topic.PROPHECIES,
        )
    mage, most = state.mage(spending.seat), state.hierarchy.number(Law.PROPHESYING) or 0
    waiting = sum(each.prophecy is None for each in promised(state, spending.seat))
    if spending.prophecy is None and mage and mage.prophesied + waiting >= most:
        raise Refusal(
            f"By {state.hierarchy.cite(Law.PROPHESYING)}, you may prophesy "
            f"{counted(most, 'time')} in a heartbeat.",
            Topic.PROPHECIES,
        )


def settle_spendings(state: State, meeting: Meeting) -> Iterator[Card]:
    """Sways are summed first, so their order within a Meeting cannot Disprove a prophecy."""
    sways = Counter[int]()
    for spending in meeting.spendings:
        mage, who = state.mage(spending.seat), named(spending.seat)
        assert mage is not None
        if spending.prophecy is None:
            number, mage.prophesied = state.next_number("prophecy"), mage.prophesied + 1
            state.prophecies.append(
                Prophecy(
                    number=number, prophet=mage.seat, text=spending.text, strength=spending.mana
                )
            )
            yield Card(
                title=f"{who} makes prophecy {number}",
                verdict=f"Strength {spending.mana:,}",
                lines=(spending.text,),
            )
        elif any(prophecy.number == spending.prophecy for prophecy in state.prophecies):
            sways[spending.prophecy] += spending.mana
            yield Card(
                title=f"{who} sways prophecy {spending.prophecy}", verdict=signed(spending.mana)
            )
        else:
            yield Card(
                title=f"{who} would have swayed a Disproved prophecy", verdict="Void", tone="bad"
            )
            continue
        mage.heartbeat_mana -= abs(spending.mana)
    for prophecy in list(state.prophecies):
        prophecy.strength += sways[prophecy.number]
        if prophecy.strength <= 0:
            state.prophecies.remove(prophecy)
            yield Card(title=f"Prophecy {prophecy.number}", verdict="Disproved", tone="disaster")
