"""A post and an action in one form, with what the roll needs and what it would cut."""

import zlib
from collections.abc import Sequence
from functools import cached_property, partial

from django import forms

from apps.engine.events import Refusal
from apps.engine.moves import Move
from apps.engine.text import LONGEST_REASON
from apps.fairy_flows.diagram import draw
from apps.fairy_flows.forms.picking import TOKENS, Choice, PickingForm, Preview, stopped
from apps.fairy_flows.rules import acting, flows, linking, magic
from apps.fairy_flows.rules.actions import Action, Attempt, Say
from apps.fairy_flows.rules.numbers import MOST_TOKENS, SORTS, SOURCES
from apps.fairy_flows.rules.view import CharacterView
from apps.kit import LineField, Pick, PickNumber, PostField, WholeNumberField, thread_draft_key

DIODE = {"to": "target", "inward": "inward", "group": "group"}


class ActionForm(PickingForm):
    choices = {
        "say": Choice("Only post", Say),
        "act": Choice("Act on", acting.Act, {"target": "target", "deed": "aim"}),
        "interfere": Choice("Interfere", acting.Interfere, {"deed": "deed"}),
        "fast_connection": Choice(
            "Fast connection", linking.Connect, {"to": "target"}, {"speed": "fast"}
        ),
        "slow_connection": Choice(
            "Slow connection", linking.Connect, {"to": "target"}, {"speed": "slow"}
        ),
        "fast_diode": Choice("Fast diode", linking.Diode, DIODE, {"speed": "fast"}),
        "slow_diode": Choice("Slow diode", linking.Diode, DIODE, {"speed": "slow"}),
        "slow": Choice("Split by slowing", linking.Slow, {"group": "group"}),
        "release": Choice("Release a link", linking.Release, {"link": "link"}),
        "cast": Choice("Cast a spell", magic.Cast, {"spell": "spell", **TOKENS}),
        "source": Choice("Bring tokens", magic.Source),
        "move": Choice(
            "Move tokens", magic.MoveTokens, {"holder": "holder", "to": "taker", **TOKENS}
        ),
        "deplete": Choice("Deplete a token", magic.Deplete, {"target": "holder", "sort": "sort"}),
        "sharpen": Choice("Sharpen the flow", flows.Sharpen, {"flow": "flow"}),
        "shut": Choice("Force the flow shut", flows.ForceShut),
    }
    picked_on_the_diagram = ("target", "holder", "taker", "link", "group")

    text = PostField(label="Your post")
    choice = Pick(label="Your action", radio=True)
    target = Pick(required=False)
    holder = Pick(label="Whose tokens", required=False)
    taker = Pick(label="To", required=False)
    link = Pick(required=False)
    deed = PickNumber(label="With what", required=False)
    aim = LineField(label="What you try, in a few words", max_length=LONGEST_REASON, required=False)
    inward = forms.BooleanField(
        label="Point it at me: the target is its active end", required=False
    )
    group = Pick(
        label="The group on one side of the split",
        many=True,
        required=False,
        help_text="A diode needs this only if its target is in your own component.",
    )
    spell = LineField(required=False)
    sort = Pick(required=False)
    power = WholeNumberField(label="Power tokens", max_value=MOST_TOKENS, required=False)
    mist = WholeNumberField(label="Mist tokens", max_value=MOST_TOKENS, required=False)
    flow = LineField(label="The sharper question", max_length=LONGEST_REASON, required=False)

    @property
    def character(self) -> CharacterView:
        character: CharacterView = self.fixed["character"]
        return character

    @property
    def draft_key(self) -> tuple[object, ...]:
        """What was begun under the scene's posts is carried on here."""
        return thread_draft_key(self.scene.thread)

    def prepare(self) -> None:
        me, web = self.character, self.scene.web
        deeds = {
            d.number: f"{d.words}: {d.total}"
            for d in reversed(self.scene.deeds)
            if d.actor != me.name
        }
        made = {link.as_end: link.words for link in web.links if link.maker == me.name}
        tokens = me.power + me.mist
        unless = {
            "interfere": deeds,
            "slow": len(me.component) > 1,
            "release": made,
            "source": me.kind in SOURCES,
            "move": me.kind == "nicknob",
            "deplete": tokens,
        }
        keys = [key for key in self.choices if unless.get(key, True)]
        self.offer_choices([key for key in keys if me.may_act or key in ("say", "interfere")])
        if me.scene != self.scene.number:
            self.offer_choices(["say"])
        if self.fixed["deed"] in deeds:
            self.initial.update(choice="interfere", deed=self.fixed["deed"])
        self.offer_ends("target")
        self.offer_ends("holder", links=False)
        self.offer_ends("taker", links=False)
        self.offer("link", {"": "Choose here or on the diagram", **made})
        self.offer("deed", deeds)
        self.offer("sort", SORTS)
        self.offer("group", {name: name for name in me.component})
        self.fields["group"].widget.attrs["class"] = "inline"

    def rows(self) -> list[tuple[forms.BoundField, str, bool]]:
        can_split = len(self.character.component) > 1
        return [row for row in super().rows() if can_split or row[0].name != "group"]

    def _move(self, text: str = "") -> Move:
        return self.built(character=self.character.name, scene=self.scene.number, text=text)

    def _attempt(self) -> Attempt | None:
        action = self._move()
        if not isinstance(action, Action):
            return None
        return action.attempt(action.moment(self.table.state, self.table.context))

    def _mark(self, attempt: Attempt | None) -> str:
        """What was asked for, and what the preview said of it."""
        shown = attempt and (attempt.check, [each.link.number for each in attempt.cuts])
        asked = (self.values()["choice"], self.arguments())
        return "-".join(str(zlib.crc32(ascii(part).encode())) for part in (asked, shown))

    @cached_property
    def preview(self) -> Preview:
        drawn = partial(draw, self.scene.web, chosen=self.chosen_ends(), mine=[self.character.name])
        try:
            attempt = self._attempt()
        except Refusal as refusal:
            return stopped(drawn(), refusal)
        if attempt is None:
            return Preview(
                drawn(), prompt="A post alone costs no action. To aim one, choose it first."
            )
        diagram = drawn(doomed=[each.link.number for each in attempt.cuts], draft=attempt.draft)
        return Preview(diagram, attempt=attempt, seen=self._mark(attempt))

    def moves(self) -> Sequence[Move]:
        seen, now = self.data.get("seen", ""), self._mark(self._attempt())
        if seen != now and seen.partition("-")[0] == now.partition("-")[0]:
            raise Refusal(
                "The scene has changed since you looked, and so has what this roll needs or would "
                "cut. Look again, then send it once more."
            )
        return [self._move(self.cleaned_data["text"])]
