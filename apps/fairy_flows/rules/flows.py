"""Sharpening a scene's question, forcing it shut, and ending the scene."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from apps.engine.audiences import GMS
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.moves import Count, Move
from apps.engine.text import Line, Name, Prose, Reason, listed
from apps.fairy_flows.rules import burn
from apps.fairy_flows.rules.actions import Action, Attempt, Moment
from apps.fairy_flows.rules.anchors import BID_FORM, Rule
from apps.fairy_flows.rules.filing import file_old_scenes
from apps.fairy_flows.rules.moves import (
    BID,
    DEED,
    character_named,
    news,
    players_of,
    scene_numbered,
    tell,
)
from apps.fairy_flows.rules.numbers import DREAMLIKE_MIST, FLOW_WISE, SORTS
from apps.fairy_flows.rules.state import Bid, Ending, Scene, State
from apps.fairy_flows.rules.web import Shape

MOST_REAL_THINGS = 20
RealThings = Annotated[list[Name], Field(max_length=MOST_REAL_THINGS)]


class FlowAction(Action):
    def bid(self, moment: Moment, aim: str, flow: str | None) -> Attempt:
        def succeed(total: int) -> list[str]:
            number = moment.state.number_in(moment.scene)
            moment.scene.bids.append(Bid(number=number, character=moment.name, flow=flow))
            return ["It waits for the GM to confirm it."]

        check = moment.check(modifiers=moment.unless(*FLOW_WISE, what="Flows"))
        return Attempt(aim, Rule.FLOWS, check, succeed, ("The GM confirms a success.",))

    def notices(self, moment: Moment) -> Iterable[Notify]:
        if moment.character.last_roll and moment.character.last_roll.success:
            text = f"{moment.scene.name}: {moment.name}'s roll on the flow waits for you."
            yield Notify(GMS, text, BID_FORM, (moment.scene.number, moment.scene.bids[-1].number))


class Sharpen(FlowAction):
    flow: Reason

    def attempt(self, moment: Moment) -> Attempt:
        return self.bid(moment, f"sharpen the flow into “{self.flow}”", self.flow)


class ForceShut(FlowAction):
    def attempt(self, moment: Moment) -> Attempt:
        return self.bid(moment, "force the flow shut", None)


def _sharpen(state: State, scene: Scene, flow: str, prose: str) -> Event:
    scene.flows.append(flow)
    text = f"The flow is now: {flow}"
    notice = tell(scene, players_of(state.cast(scene)), text)
    return news(
        scene, "flow", text, prose=prose, rule=Rule.FLOWS, effects=(notice,), settles=(BID,)
    )


def outcome(scene: Scene) -> str:
    if scene.ending == "shut":
        return f"Forced shut: {scene.answer}" if scene.answer else "Forced shut, unanswered."
    return f"Answered: {scene.answer}" if scene.answer else "It fizzled out."


def _stays_real(scene: Scene) -> str:
    return f"What stays real: {listed(scene.real)}."


class Closing(Move):
    needs = "gm"
    answer: Line = ""
    real: RealThings = []
    text: Prose = ""

    def end(self, state: State, scene: Scene, ending: Ending, context: Context) -> Iterator[Event]:
        shape, cast = Shape(scene.web), state.cast(scene)
        scene.ending, scene.answer = ending, self.answer
        scene.round_ends, scene.deeds, scene.bids = None, [], []
        scene.dreamlike = scene.web.total("mist") >= DREAMLIKE_MIST
        scene.real = self.real if scene.dreamlike else []
        lines = [outcome(scene)]
        if scene in state.deeper_flows:
            lines.append("The question joins the deeper flows.")
        if scene.dreamlike:
            lines += ["The scene was dreamlike.", *([_stays_real(scene)] if scene.real else [])]
        cards = [Card(title=scene.flows[-1], lines=tuple(lines))]
        for character in cast:
            tokens = {sort: shape.available(character.name, sort) for sort in SORTS}
            cards += burn.check(state.house_rules, scene, character, tokens, context)
        notice = tell(scene, players_of(cast), f"The scene ends. {outcome(scene)}")
        yield news(
            scene,
            "resolve_flow",
            "The scene ends",
            headline=True,
            prose=self.text,
            cards=tuple(cards),
            effects=(notice,),
            settles=(BID, DEED),
        )
        if scene.readers is None:
            yield Event(kind="scene_ended", text=f"{scene.name} ends.", cards=(cards[0],))
        yield from file_old_scenes(state, scene)


class ResolveFlow(Closing):
    scene: Count
    fizzled: bool = False

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = scene_numbered(state, context, self.scene)
        if self.fizzled == bool(self.answer):
            raise Refusal("Either give the flow's answer, or say that it fizzled.", Rule.FLOWS)
        yield from self.end(state, scene, "fizzled" if self.fizzled else "answered", context)


class RuleBid(Closing):
    scene: Count
    bid: Count | None = None  # by default, the oldest
    confirm: bool = True
    flow: Line = ""  # the GM's wording of a sharper question

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = scene_numbered(state, context, self.scene)
        bid = next((each for each in scene.bids if self.bid in (None, each.number)), None)
        if bid is None:
            raise Refusal("No such roll on the flow is waiting.", Rule.FLOWS)
        scene.bids.remove(bid)
        if not self.confirm:
            text = f"The GM rules that {bid.character}'s roll leaves the flow as it is."
            notice = tell(scene, players_of([character_named(state, bid.character)]), text)
            yield news(
                scene, "bid_declined", text, prose=self.text, effects=(notice,), settles=(BID,)
            )
        elif bid.flow is None:
            yield from self.end(state, scene, "shut", context)
        else:
            yield _sharpen(state, scene, self.flow or bid.flow, self.text)


class SharpenFlow(Move):
    needs = "gm"
    scene: Count
    flow: Reason
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        yield _sharpen(state, scene_numbered(state, context, self.scene), self.flow, self.text)


class KeepReal(Move):
    needs = "gm"
    scene: Count
    real: RealThings

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = scene_numbered(state, context, self.scene, ended=True)
        if not (scene.dreamlike and self.real):
            raise Refusal("Name at least one thing, of a scene that ended dreamlike.", Rule.DREAMS)
        scene.real = self.real
        yield news(scene, "keep_real", _stays_real(scene), rule=Rule.DREAMS)
