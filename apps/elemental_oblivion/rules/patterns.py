"""Mechanics for a Mage to start from, each under a name of their choosing."""

from typing import Any

from apps.elemental_oblivion.rules.proposals import Propose
from apps.engine.moves import parse
from apps.engine.text import fold

PATTERNS = {"currency": "A currency", "title": "A title", "tax": "A tax", "win": "A new way to win"}
USUAL_NAMES = {"currency": "Coins", "title": "Archmage", "tax": "Gold", "win": "Glory"}


def _add(counter: str, amount: object, **more: str) -> dict[str, Any]:
    return {"counter": counter, "add": amount, **more}


def _currency(name: str) -> dict[str, Any]:
    gift = [_add(name, "-amount"), _add(name, "amount", of="target")]
    return {
        "text": f"Each Mage starts with 5 {name}, gains 2 at each beat, and may give them away.",
        "counters": {name: {"per": "mage", "start": 5, "least": 0}},
        "clauses": [
            {"when": "heartbeat", "then": [_add(name, 2)]},
            {"action": f"Give {name}", "target": "mage", "asks": "amount", "then": gift},
        ],
    }


def _title(name: str) -> dict[str, Any]:
    return {
        "text": f"Whoever has 90 mana at a beat holds the title of {name} until the next.",
        "counters": {name: {"per": "mage", "holds": "yes_no"}},
        "clauses": [{"when": "heartbeat", "then": [{"counter": name, "set": "mana >= 90"}]}],
    }


def _tax(name: str) -> dict[str, Any]:
    chest = "Coffers" if fold(name) == "treasury" else "Treasury"
    levy = [_add(chest, f"{name} / 10"), _add(name, f"-({name} / 10)")]
    return {
        "text": f"Each Mage starts with 100 {name}, and at each beat pays a tenth to the {chest}.",
        "counters": {name: {"per": "mage", "start": 100, "least": 0}, chest: "world"},
        "clauses": [{"when": "heartbeat", "then": levy}],
    }


def _win(name: str) -> dict[str, Any]:
    return {
        "text": f"The Masters of a proposal that passes each gain {name}. With 5, a Mage wins.",
        "counters": {name: {"per": "mage", "least": 0}},
        "clauses": [
            {"when": "proposal_passed", "then": [_add(name, 1)]},
            {"when": "epoch", "then": [{"counter": name, "set": 0}]},
            {"wins": f"{name} >= 5"},
        ],
    }


def pattern(key: str, name: str) -> Propose:
    make = {"currency": _currency, "title": _title, "tax": _tax, "win": _win}[key]
    return parse(Propose, {"kind": "add_rule", **make(name or USUAL_NAMES[key])})
