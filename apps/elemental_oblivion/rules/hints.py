"""What the simulation's players try."""

from collections.abc import Sequence
from random import Random
from typing import Any, get_args

from apps.elemental_oblivion.rules import mages, world
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import ELEMENTS
from apps.elemental_oblivion.rules.proposals import Propose
from apps.elemental_oblivion.rules.state import OPEN, State
from apps.elemental_oblivion.rules.terms import Kind
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.audiences import SeatId
from apps.engine.counters import inventing
from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.rows import clauses_as_rows, counters_as_rows
from apps.engine.moves import parse

WHY = {"reason": "As agreed."}
# The rules that change most how a game runs.
TELLING = (Law.PAWNS, Law.WINNING_MANA, Law.DEPARTURE, Law.STRENGTHS, Law.PROPHECIES_END_IT)


def _terms(state: State, seats: list[SeatId], pick: Random) -> dict[str, Any]:
    rules = state.hierarchy
    telling = rules.cell_of_law(pick.choice(TELLING)) or 1
    cell = pick.choice([telling, pick.randint(1, len(rules.rules)), *range(len(rules.rules))[-2:]])
    numbers = [max(n + pick.choice([-1, 1, -n // 5]), 0) for n in rules.at(cell or 1).numbers]
    gain, lose = pick.sample(ELEMENTS, 2)
    return {
        "kind": pick.choice(
            [*get_args(Kind), "transfer", "transfer", "renumber", *["add_rule"] * 3]
        ),
        "rule": cell,
        "to": pick.choice([None, cell + 1, cell - 1]),
        "numbers": numbers or None,
        "text": f"Each Mage has {pick.randint(1, 9)} hats.",
        "second": "Hats are worn.",
        "enforced": pick.random() < 0.7,
        "other": len(rules.rules),
        **pick.choice(
            [{}, {"counters": {"hats": "mage"}}, *[inventing.invent(world.board(state), pick)] * 3]
        ),
        "gain": gain,
        "lose": lose,
        "gives": dict(zip(seats, (gain, lose), strict=False)),
        "mage": pick.choice(seats),
        "before": pick.choice([None, None, None, pick.randint(1, 60)]),
        "prophecy": pick.choice([each.number for each in state.prophecies] or [None]),
    }


def _as_a_sheet(invented: dict[str, Any]) -> dict[str, Any]:
    terms, mechanic = parse(Propose, {"kind": "add_rule", **invented}), Mechanic()
    mechanic.redefine((terms.counters or {}).items(), terms.clauses or ())
    blanks = counters_as_rows(mechanic.counters, WORDS), clauses_as_rows(mechanic, WORDS)
    return {"text": "As its clauses say.", **{blank.name: blank.value for blank in blanks}}


def hints(state: State, seat: SeatId, pick: Random) -> dict[str, Sequence[Any]]:
    others = [each.seat for each in state.active if each.seat != seat]
    party = pick.sample(others, pick.randint(min(1, len(others)), len(others)))
    mine = [each for each in state.meetings if seat in each.present]
    meeting = pick.choice(mine) if mine else None
    terms = _terms(state, meeting.attendees if meeting and meeting.pawns else [seat], pick)
    motions = meeting.motions if meeting else []
    open_ones = [each for each in state.proposals if each.status in OPEN]
    valid, cell = mages.valid_sponsors(state), pick.randint(1, len(state.hierarchy.rules))
    sponsors = pick.sample(valid, min(mages.sponsors_needed(state), len(valid)))
    hand = None if mages.keeps_pawns(state, state.mage(seat)) else mages.suggestion(state, seat)
    settings = inventing.settings(board := world.board(state), pick)
    invented = inventing.invent(board, pick)
    return {
        "join": [{"pawns": hand, "sponsors": sponsors}] * 5 + [{"pawns": "AAAAFFFF"}],
        "motion": [terms | {"meeting": meeting and meeting.number}],
        "propose": [terms],
        "amend_proposal": [terms | {"proposal": e.number, "kind": e.act.kind} for e in open_ones],
        "offer_edit": [{"rule": cell, "text": state.hierarchy.at(cell).text + " So be it."}],
        "call_meeting": [{"invite": party, "hours": pick.choice([1, 24])}],
        "correct": [{"strengths": {"air": 12, "water": 8}, "reason": "Miscounted."}],
        # Bring the end of an Epoch nearer, or a new mechanic, which few games would last to pass.
        "amend": [
            {"sheet": "rule-23", "values": {"number_0": 80}, "reason": "A short Epoch."},
            *[{"sheet": "rule-new", "values": _as_a_sheet(invented), **WHY}] * 2,
        ],
        "attendees": [party],
        "signers": [party],
        "meeting": [meeting.number] if meeting else [],
        **{
            f"{move}.motion": [each.number for each in motions]
            for move in ("back", "withdraw_motion")
        },
        "motions": [[each.number] for each in motions],
        "contest": [each.contest for each in motions],
        "agreement": [each.number for each in meeting.agreements] if meeting else [],
        "version": [None],
        "shown": [None],
        "proposal": [each.number for each in open_ones],
        "side": ["for", "for", "for", "against", "none"],
        "prophecy": [each.number for each in state.prophecies],
        "mana": [1, 5, -5],
        "edit": [each.number for each in state.edits],
        "set_counter": [
            {**{k: v for k, v in each.items() if k != "subject"}, "mage": each["subject"], **WHY}
            for each in settings
        ],
        "set_counters": [{"changes": settings[:2], **WHY}],
        "take_action": inventing.actions(board, pick),
        "sponsor.mage": [each.seat for each in state.applicants],
    }
