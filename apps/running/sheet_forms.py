"""The form for any ruleset's sheet. Only the blanks that are changed on it are sent."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator

from apps.accounts.requests import number_in
from apps.engine.amending import Amend
from apps.engine.events import Refusal
from apps.engine.moves import Move, parse
from apps.engine.sheets import MOST_NEW_ROWS, Blank, Sheet, Values
from apps.engine.text import sentence
from apps.markup.diff3 import diff3, piece_by_piece
from apps.pages.blank_fields import field_for, rows_typed, value_for
from apps.pages.fields import reason_field
from apps.pages.move_form import MoveForm

SPARE_ROWS, MORE_ROWS, ROWS_ON_A_PAGE = 2, 5, 100


def _reason_for(sheet: Sheet) -> forms.Field:
    if sheet.audience.everyone:
        return reason_field()
    return reason_field(help_text="Only those who can see this sheet will see it.")


class SheetForm(MoveForm):
    move, tied_to_turn = Amend, False

    def prepare(self) -> None:
        self.sheet: Sheet = self.fixed["sheet"]
        self.drafting, title = self.table.game.moving_in, self.table.worded(self.sheet.title)
        verb = "Add" if self.sheet.new else "" if self.drafting else "Correct"
        self.heading = sentence(f"{verb} {title}".strip())
        self.shows_effect, self.button = (
            not self.drafting,
            "Save" if self.drafting else "Correct it",
        )
        self.done = "Saved." if self.drafting else "It is corrected, and the story says so."
        start = self.sheet.values | (self.sheet.head_start if self.fixed["head_start"] else {})
        self._rows: dict[str, int] = {}  # how many each list has on this page, with spare ones
        longest = max((len(self._shown[b.name]) for b in self._lists), default=0)
        self.page = Paginator(range(longest), ROWS_ON_A_PAGE).get_page(self.fixed.get("page"))
        first = (self.page.number - 1) * ROWS_ON_A_PAGE
        self._here = slice(first, first + ROWS_ON_A_PAGE)
        self.overwrite = bool(self.data.get("overwrite"))  # they were told of a clash in a list
        self._changed: Values = {}  # known once the form has been taken as a move
        for blank in self.sheet.blanks:
            if blank.kind == "rows":
                self._add_rows(blank)
            else:
                self.fields[blank.name] = field_for(
                    blank, start[blank.name], self.table, in_a_row=False
                )
        if not self.drafting:
            self.fields["reason"] = _reason_for(self.sheet)
            self.initial["reason"] = "A starting position." if self.fixed["head_start"] else ""

    @property
    def _lists(self) -> list[Blank]:
        return [blank for blank in self.sheet.blanks if blank.kind == "rows"]

    def _filled(self, blank: Blank) -> int:
        return len(self._shown[blank.name][self._here])

    def _add_rows(self, blank: Blank) -> None:
        held, filled = blank.value[self._here], self._filled(blank)
        count = filled + SPARE_ROWS
        if self.is_bound:
            count = max(number_in(self.data, f"rows.{blank.name}") or 0, filled)
            if count > filled + MOST_NEW_ROWS:  # no page has offered so many
                raise BadRequest
            count += MORE_ROWS * (self.data.get("more") == blank.name)
        self._rows[blank.name] = count = min(count, filled + MOST_NEW_ROWS)
        for number in range(count):
            row = held[number] if number < len(held) else {}
            for column in blank.columns:
                field = field_for(column, row.get(column.name), self.table, in_a_row=True)
                self.fields[f"{blank.name}.{number}.{column.name}"] = field

    def layout(self) -> Iterator[dict[str, Any]]:
        for blank in self.sheet.blanks:
            if blank.kind == "rows":
                numbers = range(self._rows[blank.name])
                table = [
                    [self[f"{blank.name}.{n}.{c.name}"] for c in blank.columns] for n in numbers
                ]
                full = len(table) == self._filled(blank) + MOST_NEW_ROWS
                yield {"blank": blank, "rows": table, "full": full}
            else:
                yield {"blank": blank, "field": self[blank.name]}

    def clean(self) -> dict[str, Any]:
        for blank in self._lists:
            for number in range(self._filled(blank), self._rows[blank.name]):
                first, *rest = (f"{blank.name}.{number}.{c.name}" for c in blank.columns)
                unnamed = first in self.cleaned_data and not self.cleaned_data[first]
                if unnamed and any(self.cleaned_data.get(name) for name in rest):
                    self.add_error(first, "Fill this in, or empty the rest of its row.")
        return self.cleaned_data

    @cached_property
    def _shown(self) -> Values:
        """What the sheet held when this form was opened."""
        with suppress(ValueError):
            sent = json.loads(self.data.get("shown", ""))
            if isinstance(sent, dict):
                kinds = self.sheet.values.items()
                return {n: sent[n] if isinstance(sent.get(n), type(v)) else v for n, v in kinds}
        return self.sheet.values

    def _typed(self, blank: Blank) -> Any:
        if blank.kind != "rows":
            return value_for(blank, self.cleaned_data[blank.name])
        found = rows_typed(blank, self._rows[blank.name], self.cleaned_data).values()
        others = self._shown[blank.name]  # the other pages' rows stay as they were
        return [*others[: self._here.start], *found, *others[self._here.stop :]]

    @property
    def shown(self) -> str:
        """The values to compare with next time, so that sending again replaces a changed blank.

        A list stays as it was first shown, since this page's rows are a slice of that.
        """
        plain = self._changed.keys() - {blank.name for blank in self._lists}
        return json.dumps(self._shown | {name: self.sheet.values[name] for name in plain})

    def _merged(self, blank: Blank, typed: list[Values]) -> list[Values]:
        """The list as it is now, with what was changed on this page."""
        sides = (self._shown[blank.name], blank.value, typed)
        base, theirs, mine = ([json.dumps(row, sort_keys=True) for row in rows] for rows in sides)
        merged = []
        for part in diff3(base, theirs, mine, piece_by_piece):
            if not (isinstance(part, str) or self.data.get("overwrite")):
                self.overwrite, now = True, blank.say(list(map(json.loads, part.theirs)))
                raise Refusal(
                    f"“{blank.label}” changed after you opened this, and is now {now} "
                    "where you changed it. Send it again to replace that."
                )
            merged += [part] if isinstance(part, str) else part.mine
        return list(map(json.loads, merged))

    def moves(self) -> Sequence[Move]:
        arguments = {"sheet": self.sheet.key, "reason": self.cleaned_data.get("reason", "")}
        typed = {blank.name: self._typed(blank) for blank in self.sheet.blanks}
        if self.sheet.new:
            return [parse(Amend, arguments | {"values": typed})]
        self._changed = {name: new for name, new in typed.items() if new != self._shown[name]}
        if self.drafting and not self._changed:
            return []
        was = {name: self._shown[name] for name in self._changed}
        for blank in (each for each in self._lists if each.name in self._changed):
            self._changed[blank.name] = self._merged(blank, typed[blank.name])
            was[blank.name] = blank.value
        return [parse(Amend, arguments | {"values": self._changed, "was": was})]


class RemovalForm(MoveForm):
    move, tied_to_turn, button, drastic = Amend, False, "Remove it", True

    def prepare(self) -> None:
        sheet = self.fixed["sheet"]
        self.heading = f"Remove {self.table.worded(sheet.title)}"
        self.fixed = {"sheet": sheet.key, "remove": True}
        self.shows_effect = not self.table.game.moving_in
        if self.shows_effect:
            self.fields["reason"] = _reason_for(sheet)
