"""The form field for each kind of blank, and what was typed in it."""

from collections.abc import Mapping
from typing import Any

from django import forms

from apps.accounts import fields
from apps.engine.sheets import Blank, Values
from apps.engine.text import LONGEST_POST, tidy_line
from apps.pages.page import GamePage


def field_for(blank: Blank, value: Any, table: GamePage, *, in_a_row: bool) -> forms.Field:
    options = {key: table.worded(label) for key, label in blank.options.items()}
    required = not (in_a_row or blank.optional or blank.kind in ("tick", "choices", "lines"))
    common = {
        "label": blank.label,
        "help_text": blank.hint,
        "initial": value,
        "required": required,
    }
    match blank.kind:
        case "whole":
            widget = forms.TextInput({"placeholder": blank.value} if in_a_row else {})
            held = [] if value is None else [value]  # play may have carried it past a limit
            least, most = min([blank.least, *held]), max([blank.most, *held])
            return fields.WholeNumberField(min_value=least, max_value=most, widget=widget, **common)
        case "line":
            return fields.LineField(max_length=blank.most, **common)
        case "prose":
            return fields.MarkupField(max_length=blank.most, **common)
        case "lines":
            typed: dict[str, Any] = {"initial": "\n".join(value), "help_text": "One to a line."}
            room = len(typed["initial"]) + LONGEST_POST
            return fields.ProseField(rows=3, max_length=room, **common | typed)
        case "tick":
            return forms.BooleanField(**common)
        case "time":
            return fields.ClockTimeField(**common)
    pick = fields.Pick(many=blank.kind == "choices", **common)
    settled = required or blank.kind == "choices"
    pick.offer(options if settled else {"": "—", **options})
    pick.widget.attrs["class"] = "inline"
    return pick


def value_for(blank: Blank, cleaned: Any) -> Any:
    if blank.kind == "lines":
        return list(filter(None, map(tidy_line, cleaned.splitlines())))
    if blank.kind == "time":
        return f"{cleaned:%H:%M}"
    return (cleaned or []) if blank.kind == "choices" else cleaned


def rows_typed(blank: Blank, count: int, cleaned: Mapping[str, Any]) -> dict[int, Values]:
    """Those of a list's `count` rows whose first box is filled, by their place in the form."""
    found = {}
    for number in range(count):
        names = ((c, f"{blank.name}.{number}.{c.name}") for c in blank.columns)
        cells = [(c, value_for(c, cleaned.get(name))) for c, name in names]
        if cells[0][1]:
            found[number] = {c.name: c.value if v in (None, "") else v for c, v in cells}
    return found
