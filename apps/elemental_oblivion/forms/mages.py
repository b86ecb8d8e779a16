"""Becoming a Mage, starting the World, and keeping its records."""

from collections.abc import Container, Sequence
from typing import Any

from django import forms

from apps.elemental_oblivion.page_types import OblivionForm
from apps.elemental_oblivion.rules import founding, keeper, mages
from apps.elemental_oblivion.rules.elements import ELEMENTS, count
from apps.elemental_oblivion.rules.terms import LONGEST_RULE
from apps.engine.moves import Move, parse
from apps.engine.text import counted, listed
from apps.kit import (
    LineField,
    Pick,
    PostField,
    ProseField,
    WholeNumberField,
    reason_field,
)

PAWNS_HELP = (
    "One letter for each: A for Air, F for Fire, E for Earth, W for Water. Or: 4 Air, 4 Fire."
)


def rule_text(label: str = "Text", **options: Any) -> ProseField:
    return ProseField(label=label, max_length=LONGEST_RULE, **options)


class JoinForm(OblivionForm):
    move, tied_to_turn = mages.Join, False
    heading, button = "Become a Mage", "Enter the World"
    pawns = LineField(max_length=200, widget=forms.TextInput({"autocapitalize": "characters"}))
    sponsors = Pick(many=True, required=False)
    group = Pick(
        many=True,
        required=False,
        label="Applying together with",
        help_text="Optional. A group's pawns are judged together. Each of you names the others.",
    )
    text = PostField(label="Announce yourself", rows=3)

    def prepare(self) -> None:
        state = self.table.state
        seat = self.table.viewer.seat
        mage, wanted = state.mage(seat), mages.pawns_wanted(state)
        others = count(*(each.pawns for each in state.active if each is not mage))
        self.intro = (
            "Pawns are your votes and your score. The others hold "
            f"{listed([f'{others[element]} {element.title()}' for element in ELEMENTS])}, and the "
            "suggestion below would leave those totals as even as they can be."
        )
        self.initial["pawns"] = mages.suggestion(state, seat)
        self.fields["pawns"].label = f"Your {counted(wanted, 'pawn')}" if wanted else "Your pawns"
        self.fields["pawns"].help_text = PAWNS_HELP
        if mage and state.phase != "founding" and mages.keeps_pawns(state, mage):
            self.heading, self.intro = "Return to the World", f"You keep your pawns: {mage.pawns}."
            del self.fields["pawns"]
        self.offer_seats("sponsors", mages.valid_sponsors(state))
        self.fields[
            "sponsors"
        ].help_text = f"Choose {mages.sponsors_needed(state)}. They will be asked."
        newcomers = [
            s.key for s in self.table.members.present if s.key != seat and not state.mage(s.key)
        ]
        self.offer_seats("group", newcomers)
        asked = next((each.group for each in state.applicants if seat in each.group), [])
        self.initial["group"] = [other for other in asked if other != seat]
        if not mages.sponsors_needed(state):
            del self.fields["sponsors"]
        if mage or not newcomers or state.phase == "founding":
            del self.fields["group"]


class StartForm(OblivionForm):
    move, heading, button = founding.Start, "Begin the first Epoch", "Begin"
    intro = "Anyone who has not chosen pawns by now will need sponsors."
    text = PostField(label="Opening words")


class ClaimForm(OblivionForm):
    move, tied_to_turn = keeper.FormalClaim, False
    heading = button = "Make a Formal Claim"
    intro = "It is posted in the story, marked as one, and can never be edited or deleted."
    text = PostField(label="Your claim", required=True)


class QuestionForm(OblivionForm):
    move, heading, button = keeper.AskQuestion, "Ask about record keeping", "Publish the question"
    intro = "Put it so that a vote in favour means yes. It is voted on under Tertius."
    text = rule_text("Your question")


class MinorEditForm(OblivionForm):
    move, button, done = keeper.OfferEdit, "Offer the edit", "The Keeper has your edit."
    intro = "For spelling and clarity alone. The Keeper accepts it only if the sense is unchanged."
    text = rule_text()

    def prepare(self) -> None:
        self.heading = f"A minor edit to rule {self.fixed['rule']}"
        self.initial["text"] = self.table.view.hierarchy[self.fixed["rule"]].text


class FixFields(OblivionForm):
    """The Strengths and everyone's pawns, of which only those that are changed count."""

    def add_fix_fields(self) -> None:
        for element, strength in self.table.view.strengths.items():
            self.fields[element] = WholeNumberField(
                label=f"Strength of {element.title()}", initial=strength
            )
        for seat, mage in self.table.view.mages.items():
            label = f"Pawns of {self.table.name_of(seat)}"
            self.fields[f"pawns:{seat}"] = LineField(
                label=label, initial=mage.pawns, max_length=200
            )
        for name, field in self.fields.items():
            field.show_hidden_initial = name in ELEMENTS or name.startswith("pawns:")

    def with_fix(self, values: dict[str, Any], kept: Container[str] = ()) -> dict[str, Any]:
        changed = {n: v for n, v in values.items() if n in self.changed_data or n in kept}
        return {
            **{n: v for n, v in values.items() if n not in ELEMENTS and not n.startswith("pawns:")},
            "strengths": {name: value for name, value in changed.items() if name in ELEMENTS},
            "pawns": {n.partition(":")[2]: v for n, v in changed.items() if n.startswith("pawns:")},
        }


class CorrectionForm(FixFields):
    move, heading, button = keeper.Correct, "Correct the World", "Make the correction"
    shows_effect = True
    intro = "Change only what is wrong. Powers are sorted again at once."

    def prepare(self) -> None:
        self.add_fix_fields()
        self.fields["reason"] = reason_field()
        self.why_not = "" if self.table.may_correct else keeper.NOT_YOURS_TO_CORRECT

    def moves(self) -> Sequence[Move]:
        return [parse(self.move, self.with_fix(self.cleaned_data))]
