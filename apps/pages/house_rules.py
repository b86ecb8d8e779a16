"""The form in which a host sets a ruleset's house rules."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from apps.accounts.fields import LineField, WholeNumberField
from apps.engine.house_rules import differences, entries, in_words
from apps.engine.moves import LARGEST_NUMBER, Arguments
from apps.engine.text import figure, sentence
from apps.turns.rulesets import RulesetApp


class NumbersField(LineField):
    def clean(self, value: Any) -> list[int | None]:
        typed = super().clean(value)
        if re.search(r"\d,\d{3}(?!\d)", typed):
            raise forms.ValidationError("Put a space after each comma, and write 1000 without one.")
        return [WholeNumberField().clean(each) for each in re.split(r"[,;\s]+", typed) if each]


class HouseRulesForm(forms.Form):
    """A ruleset adds a field for each house rule but its figures, whose fields have titles."""

    prefix, template_name = "house", "pages/house_rules.html"
    asks = False  # whether it has a question that the host should not skip

    def __init__(self, data: Mapping[str, Any] | None, *, current: Arguments) -> None:
        super().__init__(data, initial=current.model_dump())
        self.usual = type(current)().model_dump()
        self.figures = {n: f for n, f in type(current).model_fields.items() if f.title}
        for name in self.figures:
            usual = dict(entries(name, self.usual[name]))
            for path, value in entries(name, self.initial[name]):
                self.add_figure(path, value, usual.get(path))

    def add_figure(self, path: str, value: Any, usual: Any) -> None:
        name, *keys = path.split(".")
        spec, field = self.figures[name], forms.Field()
        label = sentence(": ".join(keys).replace("_", " ")) or spec.title
        if isinstance(value, tuple):
            self.initial[path] = ", ".join(map(str, value))
            hint = f"{spec.description or ''} Usually {', '.join(map(str, usual))}.".strip()
            field = NumbersField(label=label, help_text=hint, max_length=200, required=False)
        else:
            limits = {
                n: getattr(e, n) for e in spec.metadata for n in ("ge", "le") if hasattr(e, n)
            }
            least, most = limits.get("ge", -LARGEST_NUMBER), limits.get("le", LARGEST_NUMBER)
            hint = "" if keys else f"{figure(least)} to {figure(most)}; usually {figure(usual)}."
            self.initial[path] = value
            field = WholeNumberField(
                label=label, help_text=hint, min_value=least, max_value=most, required=False
            )
        self.fields[path] = field

    def _is_a_figure(self, field: forms.BoundField) -> bool:
        return field.name.partition(".")[0] in self.figures

    def other_fields(self) -> list[forms.BoundField]:
        return [each for each in self if not self._is_a_figure(each)]

    def figure_groups(self) -> Iterator[tuple[Any, list[forms.BoundField]]]:
        """The plain figures, and then each table."""
        fields = list(filter(self._is_a_figure, self))
        yield from [(None, [each for each in fields if "." not in each.name])] * bool(fields)
        for name, spec in self.figures.items():
            if table := [each for each in fields if each.name.startswith(f"{name}.")]:
                yield spec, table

    def values(self) -> dict[str, Any]:
        """What the house rules are parsed from. A figure that is left empty is the usual one."""
        found: dict[str, Any] = {}
        for path, value in self.cleaned_data.items():
            name, *keys = path.split(".")
            if name not in self.figures or value is not None:
                table = found
                for key in [name, *keys][:-1]:
                    table = table.setdefault(key, {})
                table[[name, *keys][-1]] = value
        return found

    @staticmethod
    def describe(house_rules: Any) -> list[str]:
        """The house rules in a few sentences, for the Table tab. Here, the unusual figures."""
        titled = {name for name, field in type(house_rules).model_fields.items() if field.title}
        usual = house_rules.model_copy(update={n: getattr(type(house_rules)(), n) for n in titled})
        return [
            f"{label}: {in_words(now)}" + ("." if was is None else f", not {in_words(was)}.")
            for label, was, now in differences(usual, house_rules)
        ]


def house_rules_form(app: RulesetApp) -> type[HouseRulesForm]:
    return app.house_rules_form or HouseRulesForm
