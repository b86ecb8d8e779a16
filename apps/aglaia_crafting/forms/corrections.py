"""The GM's forms for damage and corrections."""

from collections.abc import Sequence
from typing import Any

from django import forms

from apps.aglaia_crafting.forms.creator import type_choices
from apps.aglaia_crafting.page_types import AglaiaForm
from apps.aglaia_crafting.rules import corrections
from apps.aglaia_crafting.rules.holds import STORAGE, describe
from apps.aglaia_crafting.rules.numbers import ACTIONS
from apps.aglaia_crafting.rules.view import CreatorView
from apps.engine.moves import LARGEST_NUMBER, Move, parse
from apps.kit import LineField, Pick, WholeNumberField, reason_field


class CorrectionForm(AglaiaForm):
    """About one creator, or about group storage."""

    shows_effect = True
    subject = "creator"  # the argument that names them
    done = "It is done, and everyone can see it in the story."
    reason = reason_field()

    def prepare(self) -> None:
        self.view = self.table.view
        self.holder: str = self.fixed.pop("holder")
        self.fixed[self.subject] = self.holder
        self.fit()
        self.fields["reason"] = self.fields.pop("reason")

    def fit(self) -> None:
        raise NotImplementedError

    @property
    def creator(self) -> CreatorView:
        return self.view.creators[self.holder]

    @property
    def hold_name(self) -> str:
        return "group storage" if self.holder == STORAGE else f"{self.creator.name}'s inventory"


class SheetForm(CorrectionForm):
    move, button = corrections.Correct, "Correct the sheet"
    intro = "Change only what is wrong."
    name = LineField()
    type = Pick()
    influence = WholeNumberField(label="Influence to spend", min_value=-LARGEST_NUMBER)
    standing = WholeNumberField(
        label="Won this cycle", min_value=-LARGEST_NUMBER, help_text="This decides the standings."
    )
    out = forms.BooleanField(
        label="Out until the next cycle (their items go to group storage)", required=False
    )

    def fit(self) -> None:
        creator, rules = self.creator, self.table.state.house_rules
        self.offer("type", type_choices(rules))
        self.heading = f"Correct {creator.name}'s sheet"
        self.initial = creator.model_dump(include={"name", "type", "influence", "standing", "out"})
        for action in ACTIONS:
            self.fields[f"equipment:{action}"] = WholeNumberField(
                label=f"Equipment level: {action}",
                initial=creator.equipment[action],
                max_value=max(rules.top_equipment_level, creator.equipment[action]),
            )
        for number, (name, skill) in enumerate(creator.skills.items()):
            self.fields[f"xp:{name}"] = WholeNumberField(
                label=f"Experience: {name}",
                initial=skill.xp,
                widget=forms.TextInput({"id": f"xp-{number}"}),
            )
        self.fields["new_skill"] = LineField(label="Add a craft", required=False)
        self.fields["new_xp"] = WholeNumberField(label="Its experience", required=False)
        for field in self.fields.values():
            field.show_hidden_initial = True  # or a purchase made meanwhile would be undone

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("new_xp") and self.cleaned_data.get("new_skill") == "":
            self.add_error("new_skill", "Name the craft that the experience is for.")
        return self.cleaned_data

    def moves(self) -> Sequence[Move]:
        values = self.cleaned_data
        arguments: dict[str, Any] = {"xp": {}, "equipment": {}, "reason": values["reason"]}
        for name in self.changed_data:
            group, _, key = name.partition(":")
            if key:
                arguments[group][key] = values[name]
            elif name in self.move.model_fields:
                arguments[name] = values[name]
        if values["new_skill"]:
            arguments["xp"][values["new_skill"]] = values["new_xp"] or 0
        return [parse(self.move, arguments | self.fixed)]


class DamageForm(CorrectionForm):
    move, button = corrections.RecordDamage, "Record the damage"
    intro = "It comes off their influence and their standing, and may take either below zero."
    amount = WholeNumberField(label="Influence to take", min_value=1)

    def fit(self) -> None:
        self.heading = f"Damage done by {self.creator.name}"


class SkillForm(CorrectionForm):
    move, button = corrections.RenameSkill, "Rename"
    intro = "Give it the name of another of their crafts, and the two are merged."
    skill = Pick(label="Craft")
    to = LineField(label="New name", widget=forms.TextInput({"list": "suggestions"}))

    def fit(self) -> None:
        self.heading = f"Rename or merge {self.creator.name}'s crafts"
        self.suggestions = self.creator.crafts
        self.offer("skill", {name: name for name in self.suggestions})


class GrantForm(CorrectionForm):
    move, subject, button = corrections.GrantItem, "to", "Add the item"
    name = LineField()
    count = WholeNumberField(label="Units", min_value=1, initial=1)
    influence = WholeNumberField(label="Base influence of each")
    crafted = forms.BooleanField(label="A crafted item, which never stacks", required=False)

    def fit(self) -> None:
        self.heading = f"Add to {self.hold_name}"


class RemoveForm(CorrectionForm):
    move, subject, button = corrections.RemoveItem, "holder", "Remove the item"
    item = Pick()
    count = WholeNumberField(label="Units", min_value=1, required=False, help_text="Empty for all.")

    def fit(self) -> None:
        self.heading = f"Remove from {self.hold_name}"
        lots = self.view.storage if self.holder == STORAGE else self.creator.inventory
        self.offer("item", {lot.pinned: describe(lot.name, lot.count) for lot in lots.values()})
