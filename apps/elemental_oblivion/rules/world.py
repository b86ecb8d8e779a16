"""Strengths, Powers and mana, and who would win."""

from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import ELEMENTS, POWERS, Element, Power, Totals, count
from apps.elemental_oblivion.rules.state import Prophecy, State, Transfer
from apps.engine.audiences import SeatId
from apps.engine.events import Refusal


def holder(state: State, power: Power) -> Element:
    return state.powers[POWERS.index(power)]


def mana(state: State, pawns: str) -> int:
    if not state.hierarchy.has(Law.MANA):
        return 0
    return sum(state.strengths[element] * held for element, held in count(pawns).items())


def totals(state: State) -> Totals:
    return count(*(mage.pawns for mage in state.active))


def after_transfers(strengths: Totals, transfers: list[Transfer]) -> Totals:
    after = dict(strengths)
    for transfer in transfers:
        after[transfer.gain] += transfer.points
        after[transfer.lose] -= transfer.points
    return after


def check_strengths(state: State, strengths: Totals, topic: Topic) -> None:
    rules = state.hierarchy
    highest, lowest = rules.number(Law.STRENGTHS, 1), rules.number(Law.STRENGTHS, 2) or 0
    for element in ELEMENTS:
        strength = strengths[element]
        if strength < lowest or (highest is not None and strength > highest):
            limit = f"below {lowest}" if strength < lowest else f"above {highest}"
            raise Refusal(f"{element.title()} would stand at {strength}, which is {limit}.", topic)


def sort_powers(state: State) -> None:
    if state.hierarchy.has(Law.POWERS_FOLLOW_STRENGTH):
        former = state.powers if state.hierarchy.has(Law.TIES_KEEP_POWERS) else ELEMENTS
        state.powers = sorted(former, key=lambda element: -state.strengths[element])


def holder_at_the_beat(state: State, power: Power) -> Element:
    """The element that a vote will be counted in, as the queue of transfers now stands."""
    coming = state.model_copy(update={"strengths": after_transfers(state.strengths, state.queued)})
    if state.hierarchy.has(Law.NEW_POWERS_COUNT):
        sort_powers(coming)
    return holder(coming, power)


def reset(state: State) -> None:
    """The World as an Epoch finds it."""
    if opening := state.hierarchy.number(Law.STRENGTHS):
        state.strengths = dict.fromkeys(ELEMENTS, opening)
    if state.hierarchy.has(Law.OPENING_POWERS):
        state.powers = list(ELEMENTS)
    sort_powers(state)
    state.prophecies, state.queued = [], []


def counts_at(prophecy: Prophecy, beat: int) -> bool:
    return prophecy.counts_from is not None and prophecy.counts_from <= beat


def mana_winners(state: State) -> list[SeatId]:
    line = state.hierarchy.number(Law.WINNING_MANA)
    if line is None or not state.hierarchy.has(Law.WINNING):
        return []
    return [mage.seat for mage in state.active if mana(state, mage.pawns) >= line]


def prophecies_end_it(state: State) -> bool:
    law = state.hierarchy.mechanism(Law.PROPHECIES_END_IT)
    fulfilled = sum(counts_at(prophecy, state.beats) for prophecy in state.prophecies)
    if law is None:
        return False
    percent, fewest = law.numbers
    return fulfilled >= fewest and 100 * fulfilled >= percent * len(state.prophecies)


def winners(state: State) -> list[SeatId]:
    if by_mana := mana_winners(state):
        return by_mana
    if not (prophecies_end_it(state) and state.hierarchy.has(Law.MOST_MANA_WINS)):
        return []
    scores = {mage.seat: mana(state, mage.pawns) for mage in state.active}
    return [seat for seat, score in scores.items() if score == max(scores.values())]
