"""Random counters and clauses, for the simulation's players to propose."""

from collections.abc import Sequence
from random import Random
from typing import Any

from apps.engine.counters.board import Board
from apps.engine.counters.terms import Vocabulary

NAMES = ("Embers", "Coins", "Level 2 slots", "Luck", "Doom", "Ash", "Rank", "Tithe")
SIGNS = ("+", "+", "-", "*", "/", ">=", "=", "and", "or")


def _formula(pick: Random, names: Sequence[str], depth: int = 2) -> str:
    if depth == 0 or pick.random() < 0.4:
        return pick.choice([*names, "0", "1", "2", "15", "-3", "999999"])
    left, right = (_formula(pick, names, depth - 1) for _ in range(2))
    shape = pick.choice(["({} {sign} {})"] * 4 + ["min({}, {})", "max({}, {})"])
    return shape.format(left, right, sign=pick.choice(SIGNS))


def _clause(pick: Random, words: Vocabulary, own: list[str], worlds: list[str]) -> dict[str, Any]:
    kind = pick.choice(["when", "when", "action", "action", *["mana", "wins"] * words.has_mana])
    counters, names = [*own, *worlds], [*own, *worlds, *words.own_figures, *words.world_figures]
    if kind in ("mana", "wins"):
        return {kind: _formula(pick, counters) + " > 20" * (kind == "wins")}
    clause: dict[str, Any] = {"when": pick.choice(list(words.events))}
    if kind == "action":
        clause = {"action": f"Deed {pick.randint(1, 99)}", "times": pick.choice([None, 1, 2])}
        clause["where"] = pick.choice(["", "", *words.places])
        if pick.random() < 0.5:
            clause |= {"target": words.per, "asks": "amount"}
            names += ["amount", *(f"target.{name}" for name in own)]
    elif worlds and pick.random() < 0.3:
        clause["for"], counters, names = "world", worlds, [*worlds, *words.world_figures]
    then = [
        {
            "counter": (counter := pick.choice(counters)),
            pick.choice(["add", "add", "set"]): _formula(pick, [*names, "1d6", "2d6kh1"]),
            "of": "target"
            if "target" in clause and counter in own and pick.random() < 0.5
            else None,
            "if": _formula(pick, names, 1) if pick.random() < 0.2 else "",
        }
        for _ in range(pick.randint(1, 2))
    ]
    return clause | {"if": _formula(pick, names, 1) if pick.random() < 0.2 else "", "then": then}


def invent(board: Board, pick: Random, *, afresh: bool = False) -> dict[str, Any]:
    """`counters` and `clauses` to add to the board's or, `afresh`, to put in their place."""
    words, usable = (
        board.words,
        [c for c in board.counters if c.holds == "number" and not c.formula],
    )
    standing = [] if afresh else [each for each in usable if each.name in board.of_a_subject]
    new = [name for name in NAMES if afresh or not board.counter(name)]
    counters: dict[str, dict[str, Any]] = {
        name: {
            "per": pick.choice([words.per, words.per, "world"]) if place else words.per,
            "start": pick.choice([None, 5]),
            "least": pick.choice([None, 0]),
            "most": pick.choice([None, 20]),
            "set_by": pick.choice(["keeper", "anyone"]) if place else "owner",
            "seen_by": pick.choice(["everyone", "owner", "gm"]) if words.has_sheets else "everyone",
        }
        for place, name in enumerate(pick.sample(new, min(len(new), pick.randint(1, 3))))
    }
    per = {each.name: each.per for each in standing} | {n: c["per"] for n, c in counters.items()}
    own, worlds = ([name for name in per if per[name] == kind] for kind in (words.per, "world"))
    clauses = [_clause(pick, words, own, worlds) for _ in range(pick.randint(0, 4) if per else 0)]
    extras = [
        {"per": words.per, "formula": _formula(pick, [*own, *words.own_figures])},
        {"per": words.per, "holds": pick.choice(["text", "yes_no"]), "set_by": "owner"},
    ]
    if pick.random() < 0.5:
        counters[f"Mark{pick.randint(1, 99)}"] = pick.choice(extras)
    return {"counters": counters, "clauses": clauses}


def settings(board: Board, pick: Random) -> list[dict[str, Any]]:
    """For each counter, something to set it to."""
    values = {"number": pick.choice([0, 3, 12]), "text": "Toad", "yes_no": True}
    return [
        {
            "counter": counter.name,
            "subject": pick.choice(board.holders(counter)).id or None,
            **pick.choice([{"value": values[counter.holds]}, {"add": pick.choice([-1, 2])}]),
        }
        for counter in board.counters
        if board.holders(counter)
    ]


def actions(board: Board, pick: Random) -> list[dict[str, Any]]:
    return [
        {
            "action": clause.action,
            "target": pick.choice(board.subjects).id if clause.target else None,
            "amount": pick.choice([1, 4, 1000]) if clause.asks else None,
        }
        for clause in board.actions
        if board.subjects
    ]
