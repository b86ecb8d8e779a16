"""Strengths, Powers and mana, and who would win."""

from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import ELEMENTS, POWERS, Element, Power, Totals, count
from apps.elemental_oblivion.rules.state import Mage, Prophecy, State, Transfer
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.audiences import SeatId, only
from apps.engine.counters.board import Board, Occasion, Subject
from apps.engine.counters.sentences import of_a_clause
from apps.engine.events import Refusal
from apps.engine.wording import named


def holder(state: State, power: Power) -> Element:
    return state.powers[POWERS.index(power)]


def _pawn_mana(state: State, pawns: str) -> int:
    if not state.hierarchy.has(Law.MANA):
        return 0
    return sum(state.strengths[element] * held for element, held in count(pawns).items())


def _subject(state: State, mage: Mage) -> Subject:
    figures = {f"{element}_pawns": held for element, held in count(mage.pawns).items()}
    figures["mana"] = _pawn_mana(state, mage.pawns)
    return Subject(mage.seat, named(mage.seat), mage.seat, mage.seat, figures, mage.active)


def board(state: State) -> Board:
    """The rules' counters. It holds pawns and Strengths as they are now, so it is not kept."""
    strengths = {f"{element}_strength": each for element, each in state.strengths.items()}
    return Board(
        WORDS,
        state.hierarchy.counters,
        state.hierarchy.clauses,
        subjects=[_subject(state, mage) for mage in state.mages],
        figures={"heartbeat": state.heartbeat, "mages": len(state.active), **strengths},
        keepers=only(state.keeper),
        uses=state.actions_taken,
    )


def _mana_of(state: State, mages: list[Mage]) -> dict[SeatId, int]:
    is_added_to = any(clause.mana for clause in state.hierarchy.clauses)
    return {
        mage.seat: _pawn_mana(state, mage.pawns)
        + (board(state).mana_added(_subject(state, mage)) if is_added_to else 0)
        for mage in mages
    }


def mana(state: State, seat: SeatId, pawns: str) -> int:
    return _mana_of(state, [Mage(seat=seat, pawns=pawns)])[seat]


def deal_mana(state: State, mage: Mage) -> None:
    mage.heartbeat_mana = max(mana(state, mage.seat, mage.pawns), 0)


def scores(state: State) -> dict[SeatId, int]:
    """The mana of each Mage in the World."""
    return _mana_of(state, state.active)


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


def conditions_met(state: State) -> dict[SeatId, str]:
    """Who has met a Winning Condition, and which."""
    rules, met = state.hierarchy, dict[SeatId, str]()
    if not rules.has(Law.WINNING):
        return met
    line = rules.number(Law.WINNING_MANA)
    for seat, score in scores(state).items():
        if line is not None and score >= line:
            met[seat] = f"The winning mana is {line:,}."
    for clause in (each for each in rules.clauses if each.wins):
        counters = board(state)
        for mage in counters.subjects:
            if mage.active and counters.allows(clause.wins, clause, Occasion(mage)):
                met.setdefault(mage.id, of_a_clause(clause, WORDS))
    return {mage.seat: met[mage.seat] for mage in state.active if mage.seat in met}


def prophecies_end_it(state: State) -> bool:
    law = state.hierarchy.mechanism(Law.PROPHECIES_END_IT)
    fulfilled = sum(counts_at(prophecy, state.beats) for prophecy in state.prophecies)
    if law is None:
        return False
    percent, fewest = law.numbers
    return fulfilled >= fewest and 100 * fulfilled >= percent * len(state.prophecies)


def winners(state: State) -> list[SeatId]:
    if met := conditions_met(state):
        return list(met)
    if not (prophecies_end_it(state) and state.hierarchy.has(Law.MOST_MANA_WINS)):
        return []
    held = scores(state)
    return [seat for seat, score in held.items() if score == max(held.values())]
