"""Counters and clauses as the rows of a sheet, which is also how forms lay them out.

A clause's row holds its first effect. Each further effect is a row of the kind "then".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.terms import (
    LONGEST_FORMULA,
    Adjustment,
    Clause,
    Counter,
    CounterTerms,
    Value,
    Vocabulary,
)
from apps.engine.events import Refusal
from apps.engine.formulas import tidy_formula
from apps.engine.moves import LARGEST_NUMBER, parse
from apps.engine.sheets import Blank, Values, choice, distinct, line, rows, tick, whole
from apps.engine.text import LONGEST_REASON, sentence

HOLDS = {"number": "A number", "text": "Text", "yes_no": "Yes or no"}
CHANGES = {
    "add": "Add to",
    "set": "Set",
    "add target": "Add to the target's",
    "set target": "Set the target's",
}


def _formula(name: str, label: str) -> Blank:
    return line(name, label, most=LONGEST_FORMULA, optional=True)


@cache
def counter_columns(words: Vocabulary) -> Blank:
    keeper, per = sentence(words.keeper), words.per
    setters = {"keeper": keeper, "owner": "Its owner too", "anyone": "Anyone"}
    seers = {"everyone": "Everyone", "owner": f"Its owner and {words.keeper}", "gm": keeper}
    on_a_sheet = [
        choice("seen_by", "Seen by", "everyone", seers),
        line("group", "Group", optional=True),
        tick("beside_story", "Beside the story"),
    ]
    return rows(
        "definitions",
        "Counters",
        (),
        line("name", "Name"),
        choice(
            "per", "Kept for", per, {per: f"Each {words.subject}", "world": sentence(words.world)}
        ),
        choice("holds", "Holds", "number", HOLDS),
        line("start", "Starts at", most=LONGEST_REASON, optional=True),
        whole("least", "Lowest", None, least=-LARGEST_NUMBER, optional=True),
        whole("most", "Highest", None, least=-LARGEST_NUMBER, optional=True),
        _formula("formula", "Or is worked out as"),
        choice("set_by", "Set by", "keeper", setters),
        *(on_a_sheet if words.has_sheets else ()),
    )


@cache
def clause_columns(words: Vocabulary) -> Blank:
    kinds = {"action": f"An action that a {words.subject} can take"}
    for event, (moment, whom) in words.events.items():
        kinds[f"when {event}"] = f"{moment}, for {whom}"
        kinds[f"when {event} world"] = f"{moment}, for {words.world}"
    kinds["then"] = "And then (a further effect of the one above)"
    kinds |= {"mana": "Counts as mana", "wins": "A way to win"} if words.has_mana else {}
    places = {place: sentence(said) for place, said in words.places.items()}
    return rows(
        "clauses",
        "Clauses",
        (),
        choice("kind", "Clause", "", kinds),
        line("action", "Its button says", optional=True),
        whole("times", f"Times a {words.period}", None, least=1, optional=True),
        *([choice("where", "Only", "", places, optional=True)] if places else []),
        tick("target", "Names a target"),
        tick("asks", "Asks for an amount"),
        _formula("provided", "Provided that"),
        choice("change", "Effect", "add", CHANGES),
        line("counter", "Counter", optional=True),
        _formula("formula", "Formula"),
        _formula("only_if", "This effect only if"),
    )


def typed_value(value: Value | None) -> str:
    return (
        ("yes" if value else "no")
        if isinstance(value, bool)
        else ""
        if value is None
        else str(value)
    )


def value_typed(text: str, holds: str) -> Value:
    """What was typed for a counter. If it is not of that kind, `Counter.checked` will say so."""
    plain = re.sub(r"(?<=\d),(?=\d{3}\b)| ", "", tidy_formula(text)).lower()
    if holds == "yes_no":
        return {"yes": True, "1": True, "no": False, "0": False}.get(plain, text)
    return int(plain) if holds == "number" and re.fullmatch(r"[+-]?\d{1,18}", plain) else text


def _filled(blank: Blank, table: Iterator[Values]) -> Blank:
    columns = blank.columns
    return replace(
        blank, value=[{c.name: row.get(c.name, c.value) for c in columns} for row in table]
    )


def counters_as_rows(counters: Sequence[Counter], words: Vocabulary) -> Blank:
    table = (each.model_dump() | {"start": typed_value(each.start)} for each in counters)
    return _filled(counter_columns(words), table)


def _effect_row(effect: Adjustment) -> Values:
    return {
        "kind": "then",
        "change": ("add" if effect.add else "set") + " target" * bool(effect.of),
        "counter": effect.counter,
        "formula": effect.add or effect.to,
        "only_if": effect.condition,
    }


def _clause_rows(clause: Clause) -> Iterator[Values]:
    if not clause.then:
        yield {"kind": "mana" if clause.mana else "wins", "formula": clause.mana or clause.wins}
        return
    first, *rest = map(_effect_row, clause.then)
    yield first | {
        "kind": "action"
        if clause.action
        else f"when {clause.when}" + " world" * bool(clause.scope),
        "action": clause.action or "",
        "times": clause.times,
        "where": clause.where,
        "target": bool(clause.target),
        "asks": bool(clause.asks),
        "provided": clause.condition,
    }
    yield from rest


def clauses_as_rows(mechanic: Mechanic, words: Vocabulary) -> Blank:
    table = (row for clause in mechanic.clauses for row in _clause_rows(clause))
    return _filled(clause_columns(words), table)


def counter_table(table: Sequence[Values]) -> dict[str, CounterTerms]:
    distinct((row["name"] for row in table), "the counters")
    found = {}
    for row in table:
        terms = {key: value for key, value in row.items() if key != "name" and value != ""}
        # A form hides the boxes that this kind of counter has no use for.
        unused = {"number": (), "yes_no": ("least", "most")}.get(
            row["holds"], ("least", "most", "formula")
        )
        terms = {key: value for key, value in terms.items() if key not in unused}
        if "start" in terms:
            terms["start"] = value_typed(row["start"], row["holds"])
        found[row["name"]] = parse(CounterTerms, terms)
    return found


def _effect_in(row: Values, number: int) -> Values:
    if not (row["counter"] and row["formula"]):
        raise Refusal(f"Row {number} of the clauses needs a counter, and a formula for its amount.")
    how, _, whose = row["change"].partition(" ")
    return {
        "counter": row["counter"],
        how: row["formula"],
        "of": whose or None,
        "if": row["only_if"],
    }


def clauses_in(table: Sequence[Values], words: Vocabulary) -> list[Clause]:
    found: list[dict[str, Any]] = []
    for number, row in enumerate(table, start=1):
        kind, _, occasion = str(row["kind"]).partition(" ")
        event, _, scope = occasion.partition(" ")
        if kind in ("mana", "wins"):
            if not row["formula"]:
                raise Refusal(f"Row {number} of the clauses needs a formula.")
            found.append({kind: row["formula"]})
            continue
        if kind == "when":
            found.append({"when": event, "for": scope or None, "if": row["provided"], "then": []})
        elif kind == "action":
            found.append(_action_in(row, number, words))
        elif not (found and "then" in found[-1]):
            raise Refusal(f"Row {number} of the clauses has to follow an action or an event.")
        found[-1]["then"].append(_effect_in(row, number))
    return [parse(Clause, each) for each in found]


def _action_in(row: Values, number: int, words: Vocabulary) -> Values:
    if not row["action"]:
        raise Refusal(f"Row {number} of the clauses needs a name for its button.")
    return {
        "action": row["action"],
        "times": row["times"],
        "where": row.get("where", ""),
        "target": words.per if row["target"] else "",
        "asks": "amount" if row["asks"] else None,
        "if": row["provided"],
        "then": [],
    }


def value_blank(counter: Counter, subject: str) -> Blank:
    """One subject's value of a counter, under the counter's id."""
    value, name = counter.stored(subject), counter.name
    if isinstance(value, bool):
        return tick(counter.id, name, value)
    if isinstance(value, str):
        return line(counter.id, name, value, most=LONGEST_REASON, optional=True)
    least, most = (int(counter.nearest(end)) for end in (-LARGEST_NUMBER, LARGEST_NUMBER))
    return whole(counter.id, name, value, least=least, most=most)
