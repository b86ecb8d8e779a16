"""Who the Masters are: which motions would pass if the Meeting closed now."""

from dataclasses import dataclass

from apps.elemental_oblivion.rules import world
from apps.elemental_oblivion.rules.acts import RULING, power_of
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import Power, count
from apps.elemental_oblivion.rules.state import Meeting, Motion, Side, State
from apps.engine.audiences import SeatId

NO_ACTION = 0


@dataclass(frozen=True)
class Camp:
    motion: int
    backers: list[SeatId]
    weight: int
    primus: dict[SeatId, int]  # the pawns that count for it in a tie

    @property
    def tie_break(self) -> int:
        return sum(self.primus.values())

    @property
    def rank(self) -> tuple[int, int]:
        return self.weight, self.tie_break


def side_of(meeting: Meeting, contest: str, seat: SeatId) -> Side:
    return meeting.sides.get(contest, {}).get(seat, Side())


def _pawns(state: State, meeting: Meeting, power: Power) -> dict[SeatId, int]:
    element = world.holder(state, power)
    return {seat: count(meeting.pawns[seat])[element] for seat in meeting.attendees}


def ruled_by_mana(state: State, meeting: Meeting, contest: str) -> bool:
    no_primus = not any(_pawns(state, meeting, "primus").values())
    return contest.startswith(RULING) and no_primus and state.hierarchy.has(Law.CLARIFICATIONS)


def weights(state: State, meeting: Meeting, contest: str) -> dict[SeatId, int]:
    if not ruled_by_mana(state, meeting, contest):
        return _pawns(state, meeting, power_of(contest))
    scores = {seat: world.mana(state, seat, meeting.pawns[seat]) for seat in meeting.attendees}
    return {seat: int(score == max(scores.values())) for seat, score in scores.items()}


def camps(state: State, meeting: Meeting, contest: str) -> list[Camp]:
    """The camp of no action first, then that of each motion in the contest."""
    weight, primus = weights(state, meeting, contest), _pawns(state, meeting, "primus")
    sides = {seat: side_of(meeting, contest, seat) for seat in meeting.attendees}
    breaks_ties, found = state.hierarchy.has(Law.ARBITRATION), []
    for number in (NO_ACTION, *(m.number for m in meeting.motions if m.contest == contest)):
        backers = [
            seat for seat, side in sides.items() if not side.abstains and side.motion == number
        ]
        leaning = [seat for seat, side in sides.items() if side.abstains and side.favours == number]
        in_a_tie = {seat: primus[seat] for seat in backers + leaning if breaks_ties}
        found.append(Camp(number, backers, sum(weight[seat] for seat in backers), in_a_tie))
    return found


def passing(state: State, meeting: Meeting) -> list[tuple[Motion, Camp]]:
    """In the order moved. Motions tied for the last place all miss it."""
    places = state.hierarchy.number(Law.ACTIONS) or len(meeting.motions)
    carried = []
    for motion in meeting.motions:
        no_action, *rivals = camps(state, meeting, motion.contest)
        own = next(camp for camp in rivals if camp.motion == motion.number)
        level_or_ahead = sum(camp.rank >= own.rank for camp in rivals)
        if own.weight and own.rank > no_action.rank and level_or_ahead <= places:
            carried.append((motion, own))
    return carried
