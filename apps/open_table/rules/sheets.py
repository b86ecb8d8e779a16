"""An Open Table's position, for corrections and for moving in."""

from collections.abc import Iterator
from functools import partial

from apps.engine.audiences import GMS, Audience
from apps.engine.context import Context
from apps.engine.counters.board import Board, Subject
from apps.engine.counters.rows import (
    clauses_as_rows,
    clauses_in,
    counter_table,
    counters_as_rows,
    value_blank,
)
from apps.engine.counters.terms import Counter
from apps.engine.events import KeepLooks
from apps.engine.sheets import Sheet, Values, choice, copy_into, line, matched, prose, tick, whole
from apps.engine.wording import named
from apps.open_table.rules.characters import LONGEST_ABOUT, admit, check, looks_kept
from apps.open_table.rules.counter_moves import SEEN_BY, redefine
from apps.open_table.rules.state import WORDS, Character, State


def sheets(state: State, context: Context) -> Iterator[Sheet]:
    def lay_out(values: Values) -> None:
        rows, old = values["definitions"], layout[0].value
        others = [each.name for each in layout[0].columns[1:]]
        were = (
            None if at is None else old[at]["name"] for at in matched(old, rows, ["name"], others)
        )
        counters = counter_table(
            [r | {"was": was} for r, was in zip(rows, were, strict=True)]
        ).items()
        redefine(state, counters, clauses_in(values["clauses"], WORDS))

    board, rounds = state.board(), [whole("round", "Rounds played", state.round)]
    layout = [counters_as_rows(board.counters, WORDS), clauses_as_rows(state.sheet, WORDS)]
    yield Sheet("rounds", "The table", "the count of rounds", rounds, partial(copy_into, state))
    yield Sheet("layout", "The table", "what a sheet holds", layout, lay_out, audience=GMS)
    yield from _values(board, board.world, "The table")
    for subject in board.subjects:
        yield _character(state, state.character(subject.id), context)
        yield from _values(board, subject, subject.key)
    for seat in [*sorted(context.roster.seats - context.roster.gms), ""]:
        yield _character(state, Character(id="", name="", player=seat), context)


def _character(state: State, character: Character, context: Context) -> Sheet:
    def save(values: Values) -> list[KeepLooks]:
        was = character.model_copy()
        copy_into(character, values)
        if not was.id:
            admit(state, character, context)
            return []
        check(state, character, context, was=was)
        return looks_kept(was, character)

    def remove() -> None:
        state.characters.remove(character)
        for counter in state.sheet.counters:
            counter.values.pop(character.id, None)

    own, new = character.player, not character.id
    players = {seat: named(seat) for seat in sorted({*context.roster.seats, own} - {""})}
    blanks = [
        line("name", "Name", character.name),
        choice("player", "Played by", own, {"": "The GMs", **players}, optional=True),
        prose("about", "About them", character.about, LONGEST_ABOUT, optional=True),
        tick("hidden", "Hidden from players", character.hidden),
        tick("retired", "Retired", character.retired),
    ]
    return Sheet(
        f"new-{own or 'gms'}" if new else f"character-{character.id}",
        "More characters" if new else state.key_of(character),
        f"a character for {named(own) if own else 'the GMs'}" if new else character.name,
        blanks,
        save,
        None if new else remove,
        new=new,
        seats=[own] if own else [],
        audience=character.audience,
    )


def _values(board: Board, subject: Subject, section: str) -> Iterator[Sheet]:
    """One sheet for each circle of readers."""

    def save(counters: list[Counter], values: Values) -> None:
        for counter in counters:
            board.put(counter, subject, counter.checked(values[counter.id]))

    held = [c for c in board.counters if subject in board.holders(c) and not c.formula]
    for seen_by, words in SEEN_BY.items():
        if counters := [each for each in held if each.seen_by == seen_by]:
            readers: Audience = board.who_sees(counters[0], subject)
            yield Sheet(
                f"{seen_by}-{subject.id or 'table'}",
                section,
                f"{subject.name}'s {words}",
                [value_blank(each, subject.id) for each in counters],
                partial(save, counters),
                seats=[subject.owner] if subject.owner and seen_by != "gm" else [],
                audience=readers,
            )
