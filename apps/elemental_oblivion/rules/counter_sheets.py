"""The part of a rule's sheet that holds its counters, their values and its clauses."""

from collections.abc import Iterator
from dataclasses import replace

from apps.elemental_oblivion.rules.hierarchy import Rule
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.audiences import SeatId
from apps.engine.counters.rows import (
    clauses_as_rows,
    clauses_in,
    counter_table,
    counters_as_rows,
    typed_value,
    value_typed,
)
from apps.engine.counters.terms import WORLD, Counter, CounterTerms
from apps.engine.events import Refusal
from apps.engine.moves import LARGEST_NUMBER
from apps.engine.sheets import Blank, Values, choice, line, rows, whole
from apps.engine.text import LONGEST_REASON, fold


def _values(rule: Rule) -> Iterator[tuple[str, str, int, str]]:
    for counter in (each for each in rule.counters if not each.formula):
        if not counter.values and counter.is_a_plain_tally:
            yield counter.name, counter.per, 0, ""
        for seat, value in sorted(counter.values.items()):
            figure, words = (
                (int(value), "") if counter.holds == "number" else (0, typed_value(value))
            )
            yield counter.name, seat or "world", figure, words


def counter_blanks(rule: Rule, names: dict[SeatId, str]) -> list[Blank]:
    whose = {"world": "The World's", "mage": "Each Mage's", **names}
    return [
        replace(
            counters_as_rows(rule.counters, WORDS),
            hint="A plain tally needs only its values, below.",
        ),
        clauses_as_rows(rule, WORDS),
        rows(
            "counters",
            "Its counters' values",
            _values(rule),
            line("name", "Counter"),
            choice("whose", "Whose", "world", whose),
            whole("value", "Value", least=-LARGEST_NUMBER),
            line("words", "Or its text, yes or no", most=LONGEST_REASON, optional=True),
        ),
    ]


def _terms(rule: Rule, values: Values) -> dict[str, CounterTerms]:
    """A plain tally comes with its first value and goes with its last, and needs no definition."""
    valued = {fold(row["name"]): row for row in reversed(values["counters"])}
    tallies = {each.name: each.terms for each in rule.counters if each.is_a_plain_tally}
    defined = counter_table(values["definitions"]).items()
    terms = {
        name: each for name, each in defined if fold(name) in valued or each != tallies.get(name)
    }
    known = {fold(name) for name in (*terms, *rule.counter_terms)}
    for key, row in reversed(valued.items()):
        if key not in known:
            terms[row["name"]] = CounterTerms(per="world" if row["whose"] == "world" else "mage")
    return terms


def _enter(counter: Counter, row: Values) -> None:
    name, whose = counter.name, row["whose"]
    if counter.formula:
        raise Refusal(f"{name} is worked out by its formula, so it takes no value.")
    if counter.is_the_worlds != (whose == "world") or (whose == "mage" and row["value"]):
        raise Refusal(f"Give {name} one value for the World, or a row for each Mage.")
    typed = row["value"] if counter.holds == "number" else value_typed(row["words"], counter.holds)
    if whose != "mage":
        counter.values[WORLD if counter.is_the_worlds else whose] = counter.checked(typed)


def save_counters(rule: Rule, values: Values) -> None:
    shown = list(_values(rule))
    rule.redefine(_terms(rule, values).items(), clauses_in(values["clauses"], WORDS))
    for counter in rule.counters:
        carried, counter.values = counter.values, {}
        for row in (
            each for each in values["counters"] if fold(each["name"]) == fold(counter.name)
        ):
            seat = WORLD if row["whose"] == "world" else row["whose"]
            if (row["name"], row["whose"], row["value"], row["words"]) not in shown:
                _enter(counter, row)
            elif seat in carried:  # left as it was, it follows any change to its definition
                counter.values[seat] = carried[seat]
