"""Aglaia's rows on the GM's desk."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms

from apps import kit
from apps.aglaia_crafting.rules import rulings, voyage
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.state import State
from apps.aglaia_crafting.rules.view import CreatorView, DraftView, OrderView, View
from apps.engine.moves import LARGEST_NUMBER, Move, parse
from apps.engine.text import LONGEST_NAME
from apps.kit import WholeNumberField, line_field

CRITICAL_FIELDS = ("influence", "keep_items", "put_out", "note")


@dataclass(frozen=True)
class Row:
    creator: CreatorView
    draft: DraftView | None
    fields: dict[str, forms.BoundField]

    @property
    def critical_is_changed(self) -> bool:
        return any(self.fields[name].value() for name in CRITICAL_FIELDS if name in self.fields)


def _modifier_fields(ruled: OrderView | DraftView, rules: HouseRules) -> dict[str, forms.Field]:
    return {
        "modifier": WholeNumberField(
            label="Modifier",
            initial=ruled.modifier or None,
            required=False,
            min_value=-rules.largest_modifier,
            max_value=rules.largest_modifier,
            widget=forms.TextInput({"placeholder": "0"}),
        ),
        "reason": line_field("Why", ruled.modifier_reason),
    }


def _draft_fields(order: OrderView, draft: DraftView) -> Iterator[tuple[str, forms.Field]]:
    if draft.default_name:
        label = "Name the find" if order.action == "gather" else "Name the bartered goods"
        widget = forms.TextInput({"placeholder": draft.default_name})
        yield "name", line_field(label, draft.find_name, widget=widget, max_length=LONGEST_NAME)
    effect = draft.critical
    if effect is None:
        return
    yield "influence", WholeNumberField(
        label="Influence to award instead",
        initial=effect.influence,
        required=False,
        min_value=-LARGEST_NUMBER,
    )  # fmt: skip
    if draft.result == "critical_failure":
        ticks = {"keep_items": "They keep their items"} if order.goods else {}
        ticks["put_out"] = "They are out until the next cycle"
        for name, label in ticks.items():
            yield (
                name,
                forms.BooleanField(label=label, initial=getattr(effect, name), required=False),
            )
    yield "note", line_field("A line for the post", effect.note)


class DeskForm(kit.DeskForm[State, View]):
    openers = {"start": voyage.Start, "end_cycle": voyage.EndCycle, "next_cycle": voyage.NextCycle}

    def row_fields(self) -> dict[str, dict[str, forms.Field]]:
        return {seat: self._fields_for(creator) for seat, creator in self.view.creators.items()}

    def _fields_for(self, creator: CreatorView) -> dict[str, forms.Field]:
        order = creator.order
        if order is None or order.returned:
            return {}
        if self.view.draft is None:
            return {
                **_modifier_fields(order, self.table.state.house_rules),
                "returned": line_field("Reason for sending it back"),
            }
        draft = self.view.draft[creator.seat]
        fields = dict(_draft_fields(order, draft))
        if creator.seat == self.table.viewer.seat:
            return {name: field for name, field in fields.items() if name not in CRITICAL_FIELDS}
        if self.table.viewer.seat in self.view.creators:
            return fields
        return {
            **_modifier_fields(draft, self.table.state.house_rules),
            **fields,
            "struck": line_field("Reason for striking it out"),
        }

    @property
    def crewed(self) -> bool:
        return not all(creator.ashore for creator in self.view.creators.values())

    def rows(self) -> list[Row]:
        return [
            Row(creator, (self.view.draft or {}).get(seat), self.bound(seat))
            for seat, creator in self.view.creators.items()
            if creator.order
        ]

    @property
    def yet_to_order(self) -> list[str]:
        return [
            creator.name
            for creator in self.view.creators.values()
            if not (creator.out or creator.ashore)
            and (creator.order.returned if creator.order else not creator.standing_order)
        ]

    def rulings(self, row: str, values: dict[str, Any], changed: set[str]) -> Iterator[Move]:
        def ruling(move: type[Move], **arguments: object) -> Move:
            return parse(move, {"creator": row, **arguments})

        # The modifier comes last: the rest was written for the result that the GM was shown.
        if "name" in changed:
            yield ruling(rulings.NameFind, name=values["name"] or None)
        if changed.intersection(CRITICAL_FIELDS):
            yield ruling(
                rulings.SetCritical, **{n: values[n] for n in CRITICAL_FIELDS if n in values}
            )
        if values.get("struck"):
            yield ruling(rulings.StrikeOrder, reason=values["struck"])
        elif values.get("returned"):
            yield ruling(rulings.ReturnOrder, reason=values["returned"])
        elif changed & {"modifier", "reason"}:
            yield ruling(
                rulings.SetDifficulty, modifier=values["modifier"] or 0, reason=values["reason"]
            )
