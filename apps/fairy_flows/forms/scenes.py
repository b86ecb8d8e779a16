"""The GM's forms for a scene's opening, rounds, flow and end."""

from typing import Any

from django import forms

from apps.engine.text import LONGEST_REASON, listed, tidy_line
from apps.fairy_flows.forms.base import SceneForm
from apps.fairy_flows.page_types import FairyForm
from apps.fairy_flows.rules import flows, rounds, scenes
from apps.fairy_flows.rules.numbers import DREAMLIKE_MIST
from apps.kit import LineField, Pick, PickNumber, PostField, ProseField, YesNoField


def narration() -> PostField:
    return PostField(label="Narration")


class RealThingsField(ProseField):
    def __init__(self) -> None:
        super().__init__(
            label="What stays real",
            rows=3,
            required=False,
            help_text=(
                "Only large things outlast the Mist, such as a love or the sea. One to a line."
            ),
        )

    def clean(self, value: Any) -> list[str]:
        lines = map(tidy_line, super().clean(value).splitlines())
        return list(dict.fromkeys(filter(None, lines)))


class OpeningForm(FairyForm):
    move, heading, button = scenes.OpenScene, "Open a scene", "Open the scene"
    name = LineField(label="The scene's name")
    deeper = PickNumber(label="Take up a deeper flow", required=False)
    flow = LineField(
        max_length=LONGEST_REASON,
        required=False,
        help_text="The question that the scene is there to answer.",
    )
    cast = Pick(many=True, required=False, help_text="Others can enter later.")
    private = forms.BooleanField(
        label="Private: only the GMs and its cast can read it", required=False
    )
    text = narration()
    kept_with_draft = ("name", "flow", "cast", "private")
    readers_note = "those who can read the scene"

    def prepare(self) -> None:
        view = self.table.view
        free = view.free_to_enter
        self.offer("cast", {each.name: f"{each.name} ({each.title.lower()})" for each in free})
        self.offer("deeper", {"": "No", **view.deeper_flows})
        self.initial["cast"] = [each.name for each in free if not each.mine]
        if not view.deeper_flows:
            del self.fields["deeper"]


class RoundForm(SceneForm):
    move, button = rounds.NextRound, "End the round"
    text = narration()
    round = PickNumber(required=False)

    def prepare(self) -> None:
        self.heading = f"End round {self.scene.round} of {self.scene.name}"
        self.fields["round"].widget, self.initial["round"] = forms.HiddenInput(), self.scene.round
        cast = [self.table.view.characters[name] for name in self.scene.cast]
        if waiting := [each.name for each in cast if each.may_act]:
            self.intro = f"Yet to act: {listed(waiting)}."


class FlowForm(SceneForm):
    move, heading, button = flows.SharpenFlow, "Sharpen the flow", "Sharpen it"
    flow = LineField(label="The sharper question", max_length=LONGEST_REASON)
    text = narration()

    def prepare(self) -> None:
        self.quote = self.scene.flow


class ClosingForm(SceneForm):
    def warn_of_the_end(self) -> None:
        scene, cast = self.scene, self.table.view.characters.values()
        warnings = ["The scene's links, tokens and spells end with it."]
        if at_risk := [each.name for each in cast if each.scene == scene.number and each.may_burn]:
            warnings.append(f"Burn will be rolled for {listed(at_risk)}.")
        if scene.deeds:
            warnings.append("An act or spell is still open to interference.")
        self.intro, self.quote = f"{self.intro} {' '.join(warnings)}", scene.flow
        if scene.web.total("mist") < DREAMLIKE_MIST:
            del self.fields["real"]


class ResolveForm(ClosingForm):
    move, heading, button = flows.ResolveFlow, "Resolve the flow", "End the scene"
    answer = LineField(label="The answer", max_length=LONGEST_REASON, required=False)
    fizzled = forms.BooleanField(label="There is none: it fizzled out", required=False)
    real = RealThingsField()
    text = narration()

    def prepare(self) -> None:
        self.warn_of_the_end()


class BidForm(ClosingForm):
    move, heading, button = flows.RuleBid, "Rule on the flow", "Make the ruling"
    confirm = YesNoField(
        label="Your ruling",
        choices=[(True, "Confirm it"), (False, "The flow stays as it is")],
        initial=True,
    )
    flow = LineField(label="The sharper question", max_length=LONGEST_REASON, required=False)
    answer = LineField(
        label="The answer, if it has one",
        max_length=LONGEST_REASON,
        required=False,
        help_text="Unanswered, the question joins the deeper flows, for a later scene.",
    )
    real = RealThingsField()
    text = narration()

    def prepare(self) -> None:
        bid = next((each for each in self.scene.bids if each.number == self.fixed["bid"]), None)
        if bid is None:
            self.intro = "That roll has been ruled on already."
        elif bid.flow is None:
            self.intro = f"{bid.character} has forced the flow shut. Confirming it ends the scene."
            del self.fields["flow"]
            self.warn_of_the_end()
        else:
            self.intro, self.quote = (
                f"{bid.character} has sharpened this question:",
                self.scene.flow,
            )
            self.initial["flow"] = bid.flow
            del self.fields["answer"], self.fields["real"]


class RealForm(SceneForm):
    move, heading = flows.KeepReal, "List what stays real"
    real = RealThingsField()

    def prepare(self) -> None:
        self.initial["real"] = "\n".join(self.scene.real)
