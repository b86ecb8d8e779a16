"""Uploading a map, and placing the Domains on it."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms

from apps.crm_domains.page_types import MandateForm
from apps.crm_domains.rules.mapping import PlaceDomains, SetMap
from apps.crm_domains.rules.state import Map
from apps.crm_domains.rules.view import DomainView
from apps.engine.events import Refusal
from apps.engine.ids import pin
from apps.engine.moves import Move, parse
from apps.kit import Picture, WholeNumberField

AXES = {"across": "Across", "down": "Down"}


class MapForm(MandateForm):
    """Without a picture, it takes the map away."""

    move, tied_to_turn = SetMap, False
    map: Map | None = None

    def take(self, store: Callable[[], Picture]) -> None:
        try:
            picture = store()
        except Refusal as refusal:
            self.add_error(None, refusal.text)
        else:
            self.map = Map(picture=picture.token, width=picture.width, height=picture.height)

    def moves(self) -> Sequence[Move]:
        return [SetMap(map=self.map)]


class PlacesForm(MandateForm):
    move, tied_to_turn, done = PlaceDomains, False, "The map is saved."

    def prepare(self) -> None:
        self.domains = [each for each in self.table.view.domains.values() if not each.destroyed]
        for domain in self.domains:
            for axis, label in AXES.items():
                self.fields[f"{axis}{domain.id}"] = WholeNumberField(
                    label=label,
                    max_value=100,
                    required=False,
                    initial=getattr(domain.place, axis, None),
                    show_hidden_initial=True,  # so that a co-GM's changes are not undone
                )

    def rows(self) -> list[tuple[DomainView, list[forms.BoundField]]]:
        return [(each, [self[axis + each.id] for axis in AXES]) for each in self.domains]

    def clean(self) -> dict[str, Any]:
        for domain, fields in self.rows():
            empty = [each.name for each in fields if self.cleaned_data.get(each.name, 0) is None]
            if len(empty) == 1:
                self.add_error(empty[0], f"Give both figures for {domain.name}, or neither.")
        return self.cleaned_data

    def moves(self) -> Sequence[Move]:
        places = {}
        for domain, fields in self.rows():
            spot = {axis: self.cleaned_data[axis + domain.id] for axis in AXES}
            if any(each.name in self.changed_data for each in fields):
                places[pin(domain)] = None if None in spot.values() else spot
        return [parse(self.move, {"places": places})] if places else []
