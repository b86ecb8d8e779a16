"""The GM's form for setting a scene from its diagram."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from apps.engine.events import Refusal
from apps.engine.moves import Move
from apps.engine.playing import make
from apps.fairy_flows.diagram import draw
from apps.fairy_flows.forms.picking import TOKENS, Choice, PickingForm, Preview, stopped
from apps.fairy_flows.rules import staging
from apps.fairy_flows.rules.numbers import DIFFICULTY, MOST_TOKENS
from apps.kit import LineField, Pick, WholeNumberField

ENDS = {"first": "first", "second": "second", "rating": "rating"}


class StagingForm(PickingForm):
    done = "The scene is changed."
    choices = {
        **{
            f"{speed}_{kind}": Choice(
                f"{speed.title()} {kind}", staging.Place, ENDS, {"speed": speed, "kind": kind}
            )
            for kind in ("connection", "diode")
            for speed in ("fast", "slow")
        },
        "cut": Choice("Cut a link", staging.Cut, {"link": "link"}),
        "tokens": Choice("Set tokens", staging.SetTokens, {"character": "holder", **TOKENS}),
        "thing": Choice("Add a thing", staging.AddThing, {"name": "name", **TOKENS}),
        "remove": Choice("Take a thing away", staging.RemoveThing, {"name": "holder"}),
        "difficulty": Choice(
            "Set the difficulty", staging.SetDifficulty, {"difficulty": "difficulty"}
        ),
    }
    picked_on_the_diagram = ("first", "second", "link", "holder")

    choice = Pick(label="What to do", radio=True)
    first = Pick(label="From", required=False, help_text="A diode's active end.")
    second = Pick(label="To", required=False)
    rating = WholeNumberField(min_value=1, max_value=staging.TOP_RATING, required=False)
    link = Pick(required=False)
    holder = Pick(label="Who or what", required=False)
    name = LineField(label="The thing's name", required=False)
    power = WholeNumberField(label="Power tokens", max_value=MOST_TOKENS, required=False)
    mist = WholeNumberField(label="Mist tokens", max_value=MOST_TOKENS, required=False)
    difficulty = WholeNumberField(
        min_value=1,
        max_value=staging.TOP_RATING,
        required=False,
        help_text="For every roll here except making and slowing links.",
    )

    def prepare(self) -> None:
        web = self.scene.web
        unless = {"cut": web.links, "remove": any(each.is_thing for each in web.members)}
        self.offer_choices([key for key in self.choices if unless.get(key, True)])
        self.initial.update(rating=DIFFICULTY, difficulty=self.scene.difficulty)
        self.offer_ends("first")
        self.offer_ends("second")
        self.offer_ends("link", members=False)
        self.offer_ends("holder", links=False)

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments() | {"scene": self.scene.number}
        if "first" in arguments:
            arguments["ends"] = arguments.pop("first"), arguments.pop("second")
        return arguments

    def moves(self) -> Sequence[Move]:
        return [self.built()]

    @cached_property
    def preview(self) -> Preview:
        """The change is tried on a copy, and marked on the picture as it stands."""
        web, chosen = self.scene.web, self.chosen_ends()
        try:
            tried = make(self.table.state, self.built(), self.table.context)
        except Refusal as refusal:
            return stopped(draw(web, chosen=chosen), refusal)
        after = next(each.web for each in tried.state.scenes if each.number == self.scene.number)
        diagram = draw(
            web,
            chosen=chosen,
            doomed=[link.number for link in web.links if link not in after.links],
            draft=next((link for link in after.links if link not in web.links), None),
        )
        (event,) = tried.events
        return Preview(
            diagram, lines=[event.text, *(x for card in event.cards for x in card.lines)]
        )
