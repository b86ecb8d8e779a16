"""Founding a Domain, and the sheets of Leaders and Heroes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from django import forms

from apps.crm_domains.page_types import MandateForm
from apps.crm_domains.rules import budget, founding, heroes, realm
from apps.crm_domains.rules.numbers import (
    ABILITIES,
    ATTRIBUTES,
    TOP_SCORE,
    TOP_TRAIT,
    TRAITS,
    Trait,
    lowest,
    title,
)
from apps.crm_domains.rules.state import Domain, Sheet
from apps.engine.events import Refusal
from apps.engine.ids import find, label
from apps.engine.moves import Move, parse
from apps.engine.text import counted
from apps.kit import LineField, MarkupField, WholeNumberField

TRAIT_HINTS: dict[Trait, str] = {
    "military": "The size of its army.",
    "power": "Its income. Never above Magnitude.",
    "quality": "How well its people live.",
    "magnitude": "How many people it has.",
    "corruption": "Drags on every Work.",
}


def trait_choices() -> list[tuple[str, str]]:
    return [(trait, title(trait)) for trait in TRAITS]


def trait_field(trait: Trait, **options: Any) -> WholeNumberField:
    return WholeNumberField(
        label=title(trait), min_value=lowest(trait), max_value=TOP_TRAIT, **options
    )


def description_field() -> MarkupField:
    return MarkupField(max_length=founding.LONGEST_DESCRIPTION, required=False, rows=4)


class SheetForm(MandateForm):
    template = "crm_domains/sheet_form.html"
    tied_to_turn = False
    sheet_name = LineField(label="Leader's name")

    def prepare(self) -> None:
        for name in (*ATTRIBUTES, *ABILITIES):
            least = int(name in ATTRIBUTES)
            widget = forms.TextInput({"placeholder": least})
            self.fields[name] = WholeNumberField(
                label=title(name),
                min_value=least,
                max_value=TOP_SCORE,
                required=False,
                widget=widget,
            )

    def show(self, sheet: Sheet | None) -> None:
        if sheet:
            self.initial.update(sheet.attributes.items(), sheet_name=sheet.name)
            self.initial.update(sheet.abilities.items())

    def score_groups(self) -> dict[str, list[forms.BoundField]]:
        return {
            "Attributes": [self[n] for n in ATTRIBUTES],
            "Abilities": [self[n] for n in ABILITIES],
        }

    def sheet(self) -> dict[str, Any]:
        values = self.cleaned_data
        return {
            "name": values["sheet_name"],
            "attributes": {name: values[name] for name in ATTRIBUTES if values[name]},
            "abilities": {name: values[name] for name in ABILITIES if values[name]},
        }


class DomainForm(SheetForm):
    """The storyteller's own Domain, which no points bind."""

    move: ClassVar[type[Move]] = founding.CreateDomain
    heading, button = "Create a Domain of your own", "Create it"
    name = LineField(label="The Domain's name")
    description = description_field()
    hidden = forms.BooleanField(
        label="Keep its sheet hidden",
        help_text="Players see its name and description, until you reveal more.",
        required=False,
    )

    def prepare(self) -> None:
        super().prepare()
        for trait in TRAITS:
            self.fields[trait] = trait_field(trait, initial=1, help_text=TRAIT_HINTS[trait])

    def trait_fields(self) -> list[forms.BoundField]:
        return [self[trait] for trait in TRAITS]

    def moves(self) -> Sequence[Move]:
        values = self.cleaned_data
        plain = {
            name: values[name]
            for name in ("name", "description", "backgrounds", "hidden")
            if name in values
        }
        traits = {trait: values[trait] for trait in TRAITS}
        return [parse(self.move, plain | {"traits": traits, "leader": self.sheet()})]


class FoundingForm(DomainForm):
    move, preview_template = founding.Apply, "crm_domains/points.html"
    heading, button = "Found a Domain", "Send the application"
    done = "Your application is with the storyteller."

    def prepare(self) -> None:
        super().prepare()
        rules = self.table.state.house_rules
        del self.fields["hidden"]
        self.fields["backgrounds"] = WholeNumberField(
            label="Social backgrounds that your character has at 4 or 5",
            help_text=(
                "These are from an Exalted character sheet; without one, ask the storyteller. "
                f"Each gives {counted(rules.points_per_background, 'point')}. Each "
                "point of Corruption above 1 gives one more."
            ),
            max_value=rules.most_backgrounds,
            initial=min(1, rules.most_backgrounds),
        )
        for each in self.table.view.applications:
            if each.seat == self.table.viewer.seat:
                self.initial = (
                    each.model_dump(include={"name", "description", "backgrounds"}) | each.traits
                )
                self.intro = (
                    f"It was returned: {each.returned}"
                    if each.returned
                    else "Sending this replaces the application that is waiting."
                )
                self.show(each.leader)

    @cached_property
    def preview(self) -> dict[str, Any]:
        self.is_valid()
        rules, usual = self.table.state.house_rules, self.fields["backgrounds"].initial
        values: Any = self.cleaned_data if self.is_bound else {"backgrounds": usual, **self.initial}
        traits, backgrounds = founding.from_ones(values), values.get("backgrounds", 0)
        domain, hitch = Domain(name="", traits=traits, claimants=[]), None
        try:
            founding.check_points(rules, traits, backgrounds)
        except Refusal as refusal:
            hitch = refusal
        spent, allowed = founding.points(rules, traits, backgrounds)
        income, upkeep = budget.income(rules, domain), budget.peacetime_upkeep(rules, domain)
        return {
            "left": allowed - spent,
            "allowed": allowed,
            "hitch": hitch,
            "income": income,
            "upkeep": upkeep,
            "free": income - upkeep,
            "lifestyle": realm.lifestyle(rules, domain),
            "discontent": realm.discontent(domain),
        }


class LeaderForm(SheetForm):
    move, heading, button = realm.FileSheet, "A Leader's sheet", "File the sheet"

    def prepare(self) -> None:
        super().prepare()
        claimant = self.table.view.domains[label(self.fixed["domain"])].claimants.get(
            self.fixed["claimant"]
        )
        self.show(claimant.leader if claimant else None)

    def moves(self) -> Sequence[Move]:
        return [parse(self.move, self.fixed | {"leader": self.sheet()})]


class HeroForm(SheetForm):
    move, heading, button = heroes.CreateHero, "A Hero's sheet", "File the sheet"
    intro = (
        "A Hero is an outsider, or a loyal official. The storyteller rules on each thing they try."
    )
    sheet_name = LineField(label="Hero's name")

    def prepare(self) -> None:
        super().prepare()
        if hero := find(self.table.view.heroes.values(), self.fixed.get("hero", "")):
            self.show(hero.sheet)

    def moves(self) -> Sequence[Move]:
        return [parse(self.move, self.fixed | {"sheet": self.sheet()})]
