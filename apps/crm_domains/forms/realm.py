"""A Domain's own forms, and the storyteller's for changing one at once."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django import forms

from apps.crm_domains.forms.sheets import description_field, trait_field
from apps.crm_domains.page_types import MandateForm
from apps.crm_domains.rules import hiding, realm, storytelling
from apps.crm_domains.rules.moves import domain_named
from apps.crm_domains.rules.numbers import GRADES, TOP_TRAIT, TRAITS, title
from apps.crm_domains.rules.state import STORYTELLER
from apps.engine.events import Refusal
from apps.engine.ids import label, pin
from apps.engine.moves import Move, parse
from apps.engine.text import counted, signed
from apps.kit import (
    LineField,
    Pick,
    PostField,
    ProseField,
    WholeNumberField,
    reason_field,
)


class OnDomainForm(MandateForm):
    tied_to_turn = False
    title = ""  # with a gap for the Domain's name

    def prepare(self) -> None:
        self.domain = self.table.view.domains[label(self.fixed["domain"])]
        self.heading = self.title.format(self.domain.name)
        self.fit()

    def fit(self) -> None:
        """Fit the fields to the Domain."""


def _steps(heading: str, names: dict[int, str]) -> forms.TypedChoiceField:
    choices = [(n, f"{name} ({signed(-n)} Magnitude)" if n else name) for n, name in names.items()]
    return forms.TypedChoiceField(label=heading, choices=choices, coerce=int)


class MusterForm(OnDomainForm):
    move, title, button = realm.Muster, "The muster of {}", "Muster them so"
    template, preview_template = "crm_domains/muster.html", "crm_domains/host.html"
    troops = _steps("Troops", {n: realm.grade(n) for n in range(-1, len(GRADES))})
    gear = _steps("Their gear", {n: realm.grade(n) for n in range(-1, len(GRADES))})

    def fit(self) -> None:
        worth = {n: f"Resources {self.table.state.house_rules.gear_value(n)}" for n in range(-1, 3)}
        self.fields["value"] = _steps("Its value", worth)
        self.real = domain_named(self.table.state, self.domain.name)
        self.initial = self.real.muster.model_dump()

    @cached_property
    def preview(self) -> dict[str, Any]:
        values = self.cleaned_data if self.is_valid() else dict(self.initial)
        rules = self.table.state.house_rules
        try:
            return {
                "host": realm.host(
                    rules,
                    self.real,
                    parse(realm.Muster, values | self.fixed).steps(rules, self.real),
                )
            }
        except Refusal as refusal:
            return {"hitch": refusal}


class DragonsForm(OnDomainForm):
    move, title, button = realm.KeepDragons, "The Dragons of {}", "Keep these"
    drastic = True

    dragons = Pick(many=True, label="Keep")

    def fit(self) -> None:
        serving, surplus = self.domain.improved_dragons, self.domain.surplus_dragons
        self.intro = (
            f"The army now has room for {counted(len(serving), 'Dragon')}. The rest are "
            "disbanded. If you do not choose before the roll, those improved first are kept."
        )
        self.initial["dragons"] = [each.name for each in serving]
        grades = "{0.name}: {1} troops, {2} gear".format
        self.offer(
            "dragons",
            {d.name: grades(d, GRADES[d.train], GRADES[d.equip]) for d in (*serving, *surplus)},
        )


class AccountForm(OnDomainForm):
    move, title = realm.DescribeDomain, "The account of {}"
    description = description_field()
    intimacies = ProseField(
        label="Its people's Intimacies",
        help_text="One to a line, such as: The guilds (grudging pride).",
        required=False,
        rows=4,
    )

    def fit(self) -> None:
        self.initial = {
            "description": self.domain.description,
            "intimacies": "\n".join(self.domain.intimacies),
        }

    def clean_intimacies(self) -> list[str]:
        return [line for line in self.cleaned_data["intimacies"].splitlines() if line.strip()]


class CorrectionForm(OnDomainForm):
    move, title, button = storytelling.Correct, "Change {}", "Make the change"
    shows_effect = True
    intro = "It takes effect at once, and the season's budget follows."

    def fit(self) -> None:
        self.fields = {
            trait: trait_field(trait, initial=n) for trait, n in self.domain.traits.items()
        }
        for number, (key, work) in enumerate(self.domain.works.items()):
            self.fields[f"progress:{key}"] = WholeNumberField(
                label=f"Progress: {work.label}",
                initial=work.progress,
                widget=forms.TextInput({"id": f"progress-{number}"}),
            )
        for field in self.fields.values():
            field.show_hidden_initial = True  # or a season posted meanwhile would be undone
        self.fields["reason"] = reason_field()

    def moves(self) -> Sequence[Move]:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        parts = {
            "traits": {name: value for name, value in changed.items() if name in TRAITS},
            "progress": {
                name.partition(":")[2]: value for name, value in changed.items() if ":" in name
            },
            "reason": self.cleaned_data["reason"],
        }
        return [parse(self.move, parts | self.fixed)]


class RaidForm(OnDomainForm):
    move, title, tied_to_turn = storytelling.GrantRaid, "Raids by {}", True
    intro = "They do not keep, so grant them while orders are open and they can still be spent."
    talents = WholeNumberField(
        label="Talents from raids this season", max_value=storytelling.LARGEST_WINDFALL
    )
    reason = reason_field(required=False)

    def fit(self) -> None:
        self.initial["talents"] = self.domain.raids


class PactForm(OnDomainForm):
    shows_effect = True
    partner = Pick(label="With")

    def fit(self) -> None:
        others = (d for d in self.table.view.domains.values() if d is not self.domain)
        self.offer("partner", {pin(d): d.name for d in others if not d.destroyed})


class TributeForm(PactForm):
    move, title = storytelling.SetTribute, "Tribute owed by {}"
    intro = "Paying is up to them. What goes unpaid shows in each report."
    partner = Pick(label="To")
    talents = WholeNumberField(label="Talents a season", max_value=storytelling.LARGEST_WINDFALL)
    reason = reason_field()


class RouteForm(PactForm):
    move, title, intro = storytelling.SetRoute, "Set or cut a Route of {}", "Two zeroes cut it."
    ours = WholeNumberField(label="Trade for this Domain", max_value=TOP_TRAIT)
    theirs = WholeNumberField(label="Trade for the other", max_value=TOP_TRAIT)
    reason = reason_field()


class ClaimantsForm(OnDomainForm):
    move, title = storytelling.SetClaimants, "Who leads {}"
    intro = (
        "Talents after upkeep are split by these shares. Give "
        "one person the only share to hand it over."
    )

    def fit(self) -> None:
        seats = dict.fromkeys(
            [*self.domain.claimants, *(s.key for s in self.table.members.present), STORYTELLER]
        )
        for seat in seats:
            claimant = self.domain.claimants.get(seat)
            self.fields[seat] = WholeNumberField(
                label="No player (run by the GMs)"
                if seat == STORYTELLER
                else self.table.name_of(seat),
                initial=claimant and claimant.share,
                required=False,
                max_value=100,
            )
        self.fields["reason"] = reason_field(required=False)

    def moves(self) -> Sequence[Move]:
        values = dict(self.cleaned_data)
        reason = values.pop("reason")
        shares = {seat: share for seat, share in values.items() if share}
        return [parse(self.move, self.fixed | {"shares": shares, "reason": reason})]


class HidingForm(OnDomainForm):
    move, title = hiding.Hide, "What is hidden of {}"
    intro = (
        "While anything is hidden, its dice and its part of each report are for the GMs alone. "
        "Its name, description, Routes and tribute are always known. Hiding does not take back "
        "what players have already been told."
    )
    parts = Pick(many=True, label="Hidden from players", required=False)

    def fit(self) -> None:
        self.offer("parts", hiding.PART_NAMES)
        self.initial["parts"] = self.domain.hidden
        if list(self.domain.claimants) != [STORYTELLER]:
            self.why_not = f"A player leads {self.domain.name}, so its sheet is open."

    @cached_property
    def hindrance(self) -> str:
        """One that is wholly hidden can still be revealed."""
        return "" if self.domain.hidden else super().hindrance

    def moves(self) -> Sequence[Move]:
        was, now = set[str](self.domain.hidden), set(self.cleaned_data["parts"])
        changes: dict[type[Move], set[str]] = {hiding.Hide: now - was, hiding.Reveal: was - now}
        return [parse(k, self.fixed | {"parts": sorted(p)}) for k, p in changes.items() if p]


class DestroyForm(OnDomainForm):
    move, title, button, drastic = storytelling.Destroy, "Destroy {}", "Destroy it", True
    intro, shows_effect = "Its Routes, Works, wars and debts end with it.", True
    reason = reason_field()


class EventForm(MandateForm):
    move, tied_to_turn, heading, button = (
        storytelling.Happening,
        False,
        "Tell of an event",
        "Post the event",
    )
    title = LineField()
    text = PostField(label="What happens")
    domains = Pick(many=True, label="Domains that it changes", required=False)

    def prepare(self) -> None:
        self.offer(
            "domains", {pin(d): d.name for d in self.table.view.domains.values() if not d.destroyed}
        )
        for trait in TRAITS:
            self.fields[trait] = WholeNumberField(
                label=f"Change to {title(trait)}",
                min_value=-TOP_TRAIT,
                max_value=TOP_TRAIT,
                required=False,
            )

    def moves(self) -> Sequence[Move]:
        values = dict(self.cleaned_data)
        changes = {trait: values.pop(trait) or 0 for trait in TRAITS}
        if any(changes.values()) and not values["domains"]:
            raise Refusal("Choose the Domains that those changes are for.")
        return [parse(self.move, values | {"changes": changes})]
