"""The table of counters, which is edited in place, and the buttons for actions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from apps.accounts.fields import LineField, Pick, WholeNumberField
from apps.engine.counters.board import Board, Subject
from apps.engine.counters.moves import RECORDED
from apps.engine.counters.rows import typed_value, value_typed
from apps.engine.counters.sentences import of_a_clause
from apps.engine.counters.terms import Counter, Value, said
from apps.engine.events import Event, Refusal
from apps.engine.formulas import tidy_formula
from apps.engine.ids import id_from, pin
from apps.engine.moves import Move, parse
from apps.engine.text import LONGEST_REASON
from apps.games import journal
from apps.games.models import Entry
from apps.pages.move_form import MoveForm
from apps.pages.page import GamePage

LATEST_CHANGES = 10
CHANGE = re.compile(r"(=|-?\d+(?=[+-]))?([+-]?\d[\d,]*)")


@dataclass(frozen=True)
class Cell:
    counter: Counter
    subject: Subject
    value: Value | None  # None if it is not this reader's to see
    field: forms.BoundField | None = None
    most: int | None = None  # at which its bar is full

    @property
    def shown(self) -> str:
        if self.value is None:
            return "?"
        return self.value if isinstance(self.value, str) else said(self.value)

    @property
    def bar(self) -> tuple[int, int] | None:
        """How full it is, and of how much."""
        least, most = min(self.counter.least or 0, 0), self.most
        if self.value is None or self.counter.holds != "number" or most is None or most <= least:
            return None
        return int(self.value) - least, most - least


def change_typed(typed: str, counter: Counter, shown: Value) -> dict[str, Value]:
    """A plain 2 sets it, and +2 adds. So does 8+2, typed after the 8 that it shows."""
    found = CHANGE.fullmatch(tidy_formula(typed).replace(" ", ""))
    if counter.holds != "number" or not found:
        return {"value": value_typed(typed, counter.holds), "was": shown}
    before, number = found[1], value_typed(found[2], counter.holds)
    if before not in (None, "=", str(shown)) or not isinstance(number, int):
        raise forms.ValidationError("Write a number to set it, or one with + or − to change it.")
    if before == "=" or found[2][0].isdigit():
        return {"value": number, "was": shown}
    if not before and number < 0 and shown and counter.nearest(number) == number:
        raise forms.ValidationError(
            f"That could take {-number} away, or set it to {said(number)}. "
            f"Write {shown}{number} or ={number}."
        )
    return {"add": number}


class CountersForm(MoveForm):
    """A ruleset gives it a `move` that takes `changes`, and calls `add_cells`."""

    tied_to_turn, heading, button, done = False, "Counters", "Save the changes", "Saved."

    def add_cells(
        self, board: Board, subjects: Sequence[Subject], *, editable: bool = True
    ) -> None:
        viewer, self.board, self.subjects_shown = self.table.viewer, board, subjects
        self.counters = [c for c in board.counters if board.who_knows_of(c).admits(viewer)]
        self._cells: dict[str, tuple[Counter, Subject]] = {}
        for counter in self.counters if editable and self.table.may_play else ():
            for subject in (each for each in subjects if each in board.holders(counter)):
                if board.may_set(counter, subject, viewer):
                    self._add_cell(counter, subject)

    def _add_cell(self, counter: Counter, subject: Subject) -> None:
        name, value = f"cell.{counter.id}.{subject.id}", self.board.value(counter, subject)
        label = self.table.worded(f"{subject.name}'s {counter.name}")
        options: dict[str, Any] = {"label": label, "initial": typed_value(value), "required": False}
        field: forms.Field = LineField(max_length=LONGEST_REASON, **options)
        if counter.holds == "yes_no":
            field = Pick(**options)
            field.offer({"no": "No", "yes": "Yes"})
        field.widget.attrs |= {"aria-label": label, "class": counter.holds, "autocomplete": "off"}
        self.fields[name], self._cells[name] = field, (counter, subject)
        self.fields[f"was.{name}"] = LineField(
            max_length=LONGEST_REASON, widget=forms.HiddenInput, **options
        )

    @property
    def is_editable(self) -> bool:
        return bool(self._cells)

    def cell(self, counter: Counter, subject: Subject) -> Cell:
        name, top = f"cell.{counter.id}.{subject.id}", self.board.counter(f"Max {counter.name}")
        own_most = self._seen(top, subject) if top and top.per == counter.per else None
        most = own_most if isinstance(own_most, int) else counter.most
        field = self[name] if name in self._cells else None
        return Cell(counter, subject, self._seen(counter, subject), field, most)

    def _seen(self, counter: Counter, subject: Subject) -> Value | None:
        seen = self.board.who_sees(counter, subject).admits(self.table.viewer)
        return self.board.value(counter, subject) if seen else None

    def grid(self) -> Iterator[tuple[Subject, list[Cell | None]]]:
        for subject in self.subjects_shown:
            held = [subject in self.board.holders(each) for each in self.counters]
            if any(held):
                cells = zip(self.counters, held, strict=True)
                yield subject, [self.cell(each, subject) if has else None for each, has in cells]

    def clean(self) -> dict[str, Any]:
        """Only the cells that were changed count, so that nobody else's change is undone."""
        self.changes: dict[str, dict[str, Value]] = {}
        for name, (counter, _) in self._cells.items():
            typed, shown = self.cleaned_data.get(name), self.cleaned_data.get(f"was.{name}")
            if name in self.data and None not in (typed, shown) and typed != shown:
                was = value_typed(str(shown), counter.holds)
                try:
                    self.changes[name] = change_typed(str(typed), counter, was)
                except forms.ValidationError as error:
                    self.add_error(name, error)
        strays = (
            name for name in self.data if name.startswith("cell.") and name not in self._cells
        )
        if any(self.data[name] != self.data.get(f"was.{name}") for name in strays):
            self.add_error(
                None, "A counter that you changed is gone, or is no longer yours to set."
            )
        return self.cleaned_data

    def moves(self) -> Sequence[Move]:
        changes = []
        for name, change in self.changes.items():
            counter, subject = self._cells[name]
            changes.append({"counter": pin(counter), "subject": subject.id or None, **change})
            if "was" in change:  # so that sending it again replaces what has changed since
                self.remember(f"was.{name}", typed_value(self.board.value(counter, subject)))
        if not changes:
            raise Refusal("No counter was changed.")
        return [parse(self.move, {"changes": changes, "reason": self.cleaned_data["reason"]})]


class ActionForm(MoveForm):
    """A ruleset gives it a `move` that takes `action`, and calls `fit_action`."""

    def fit_action(self, board: Board) -> None:
        try:
            clause = board.action(self.fixed["action"])
        except Refusal as refusal:
            self.heading, self.why_not = "An action", refusal.text
            return
        self.heading = self.button = clause.action or ""
        if self.table.viewer.is_gm or not board.has_secrets_in(clause):
            self.intro = of_a_clause(clause, board.words)
        self.auto_id = f"action-{id_from(self.subjects)}-%s"  # a page may have many
        if clause.target:
            self.fields["target"] = Pick(label="Target")
            known = (each for each in board.subjects_for(self.table.viewer) if each.active)
            self.offer("target", {"": "Choose", **{e.id: self.table.worded(e.name) for e in known}})
        if clause.asks:
            self.fields["amount"] = WholeNumberField(label="Amount", min_value=1)


def latest_changes(table: GamePage) -> list[tuple[Entry, list[Event]]]:
    """What people have lately done to the counters, as far as this reader may know."""
    entries = table.game.entries.filter(void=False, move__in=RECORDED)
    return journal.read(entries, table.viewer, count=LATEST_CHANGES)
