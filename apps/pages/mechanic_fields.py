"""The part of a form in which counters and clauses are built."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from apps.accounts.fields import LineField, Pick
from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.rows import clauses_as_rows, clauses_in, counter_table, counters_as_rows
from apps.engine.counters.terms import MOST_CLAUSES, MOST_EFFECTS, Vocabulary
from apps.engine.sheets import Blank
from apps.pages.blank_fields import field_for, rows_typed
from apps.pages.move_form import MoveForm

SPARE_ROWS = 5  # each shows once the one before it is filled
MOST_ROWS = MOST_CLAUSES * MOST_EFFECTS


class MechanicFields(MoveForm):
    """Draw it with `pages/mechanic_form.html`, and give it a `preview_template`."""

    patterns: Mapping[str, str] = {}  # that it can be filled in from, with their labels
    carried: dict[str, int] = {}  # the parts of its address that choosing one must keep

    def add_mechanic_fields(self, mechanic: Mechanic, words: Vocabulary) -> None:
        self.words = words
        self._lists = counters_as_rows(mechanic.counters, words), clauses_as_rows(mechanic, words)
        self._counts = {blank.name: self._filled(blank) + SPARE_ROWS for blank in self._lists}
        for blank in self._lists:
            for number in range(self._counts[blank.name]):
                self._add_row(blank, number)
        for number, counter in enumerate(mechanic.counters):
            self.fields[f"definitions.{number}.was"] = LineField(
                widget=forms.HiddenInput, initial=counter.name, required=False
            )

    def _filled(self, blank: Blank) -> int:
        first = f"{blank.name}.{{}}.{blank.columns[0].name}"
        sent = (row + 1 for row in range(MOST_ROWS) if self.data.get(first.format(row)))
        return max(len(blank.value), max(sent, default=0))

    def _add_row(self, blank: Blank, number: int) -> None:
        row = blank.value[number] if number < len(blank.value) else {}
        for column in blank.columns:
            field = field_for(column, row.get(column.name, column.value), self.table, in_a_row=True)
            if isinstance(field, Pick) and column.value:
                field.offer(column.options)
            field.widget.attrs |= {"autocomplete": "off", "autocapitalize": "off"}
            if column is blank.columns[0] and column.kind == "line":
                field.widget.attrs["placeholder"] = "Add a counter"
            self.fields[f"{blank.name}.{number}.{column.name}"] = field

    def _is_in_a_row(self, name: str) -> bool:
        return name.partition(".")[0] in self._counts

    def visible_fields(self) -> list[forms.BoundField]:
        return [each for each in super().visible_fields() if not self._is_in_a_row(each.name)]

    def layout(self) -> Iterator[tuple[Blank, list[list[forms.BoundField]]]]:
        for blank in self._lists:
            numbers = range(self._counts[blank.name])
            yield (
                blank,
                [[self[f"{blank.name}.{n}.{c.name}"] for c in blank.columns] for n in numbers],
            )

    def with_mechanic(self, values: dict[str, Any]) -> dict[str, Any]:
        """`values`, with `counters` and `clauses` in place of the rows."""
        counters, clauses = (rows_typed(b, self._counts[b.name], values) for b in self._lists)
        for number, row in counters.items():
            was = values.get(f"definitions.{number}.was", "")
            row["was"] = "" if was == row["name"] else was
        return {
            **{name: value for name, value in values.items() if not self._is_in_a_row(name)},
            "counters": counter_table(list(counters.values())),
            "clauses": clauses_in(list(clauses.values()), self.words),
        }

    @property
    def sent_so_far(self) -> dict[str, Any]:
        """For a preview: what can be read of the form, or what it starts with."""
        if self.is_bound:
            self.is_valid()
            return dict(self.cleaned_data)
        return {each.name: each.initial for each in self}
