"""A form beside a scene's diagram, whose choices can be made on the picture or from lists."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from django import forms

from apps.engine.events import Refusal
from apps.engine.moves import Move, parse
from apps.engine.text import sentence
from apps.fairy_flows.diagram import Diagram
from apps.fairy_flows.forms.base import SceneForm
from apps.fairy_flows.rules.actions import Attempt
from apps.kit import Pick

TOKENS = {"power": "power", "mist": "mist"}


class Choice(NamedTuple):
    label: str
    move: type[Move]
    fields: dict[str, str] = {}  # the form's field for each of the move's arguments
    fixed: dict[str, str] = {}


@dataclass
class Preview:
    diagram: Diagram
    refusal: Refusal | None = None
    prompt: str = ""
    lines: list[str] = field(default_factory=list)
    attempt: Attempt | None = None
    seen: str = ""


class Unfinished(Refusal):
    """Not a fault yet: the form is still being filled in."""

    def __init__(self, text: str, *, field: str | None = None) -> None:
        super().__init__(text)
        self.field = field


class PickingForm(SceneForm):
    preview_template = "fairy_flows/preview.html"
    choices: ClassVar[dict[str, Choice]]
    picked_on_the_diagram: ClassVar[tuple[str, ...]]

    def offer_ends(self, name: str, *, members: bool = True, links: bool = True) -> None:
        ends = {each.name: each.name for each in self.scene.web.members if members}
        ends |= {each.as_end: sentence(each.words) for each in self.scene.web.links if links}
        self.offer(name, {"": "Choose here or on the diagram", **ends})

    def offer_choices(self, keys: list[str]) -> None:
        self.offer("choice", {key: self.choices[key].label for key in keys})
        self.initial["choice"] = keys[0]
        self.fields["choice"].widget.attrs["class"] = "choices"

    def rows(self) -> list[tuple[forms.BoundField, str, bool]]:
        """Each field that only some choices use, with those choices, for the page to show it by."""
        rows = []
        for name in self.fields:
            if used_by := [
                key for key, each in self.choices.items() if name in each.fields.values()
            ]:
                rows.append((self[name], " ".join(used_by), name in self.picked_on_the_diagram))
        return rows

    def clean(self) -> dict[str, Any]:
        """A slip in a field that the choice does not use is out of sight, so it must not count."""
        choice = self.choices.get(self.cleaned_data.get("choice", ""))
        used = {"choice", "text", *(choice.fields.values() if choice else ())}
        for name in self.errors.keys() - used:
            del self.errors[name]
        return self.cleaned_data

    def add_error(self, field: str | None, error: Any) -> None:
        """A blank is marked where it is, since that can be a screen below the top of the form."""
        super().add_error(field, error)
        if isinstance(self.refusal, Unfinished) and self.refusal.field:
            super().add_error(self.refusal.field, error)

    def values(self) -> dict[str, Any]:
        """Whatever is valid so far."""
        self.is_valid()
        return self.cleaned_data if self.is_bound else dict(self.initial)

    def chosen(self) -> Choice:
        if (choice := self.choices.get(self.values().get("choice", ""))) is None:
            raise Unfinished("Choose what to do.")
        return choice

    def arguments(self) -> dict[str, Any]:
        choice, values = self.chosen(), self.values()
        arguments: dict[str, Any] = dict(choice.fixed)
        for argument, name in choice.fields.items():
            label = self[name].label
            if self.is_bound and name in self.errors:
                raise Unfinished("")  # `misread` says why
            if values.get(name) not in (None, "", []):
                arguments[argument] = values[name]
            elif (known := choice.move.model_fields.get(argument)) is None or known.is_required():
                verb = "Choose" if isinstance(self.fields[name], Pick) else "Fill in"
                raise Unfinished(f"{verb} “{label}”.", field=name)
        return arguments

    def chosen_ends(self) -> list[str]:
        choice = self.choices.get(self.values().get("choice", ""))
        used = set(choice.fields.values() if choice else ()) & set(self.picked_on_the_diagram)
        found = [self.values().get(name) or [] for name in used]
        return [end for each in found for end in (each if isinstance(each, list) else [each])]

    def built(self, **more: Any) -> Move:
        return parse(self.chosen().move, self.arguments() | more)


def stopped(diagram: Diagram, refusal: Refusal) -> Preview:
    if isinstance(refusal, Unfinished):
        return Preview(diagram, prompt=refusal.text)
    return Preview(diagram, refusal=refusal)
