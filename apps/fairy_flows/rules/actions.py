"""The frame of every action. A player's preview and the roll come from the same `Attempt`."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal, Term
from apps.engine.moves import Count
from apps.engine.text import Line, Prose, sentence
from apps.fairy_flows.rules import rounds
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.moves import (
    DEED,
    AboutCharacters,
    news,
    own_character,
    players_of,
    scene_numbered,
    scene_with,
    tell,
)
from apps.fairy_flows.rules.numbers import UNWIELDY, Kind
from apps.fairy_flows.rules.praxis import Bar, Check, PraxisDice, meet
from apps.fairy_flows.rules.settling import Cut
from apps.fairy_flows.rules.state import Character, LastRoll, Scene, State
from apps.fairy_flows.rules.web import Link, Shape


@dataclass(frozen=True)
class Moment:
    """A character, about to act."""

    state: State
    scene: Scene
    character: Character
    shape: Shape
    context: Context

    @property
    def name(self) -> str:
        return self.character.name

    def check(
        self, *bars: Bar, modifiers: Iterable[Term] = (), free_success: bool = False
    ) -> Check:
        """With no bar given, a plain roll against the scene's difficulty."""
        dice = PraxisDice.read(self.state.house_rules.dice)
        bars = bars or (meet(self.scene.difficulty),)
        return Check(dice, self.character.praxis, bars, tuple(modifiers), free_success)

    def unless(self, *specialists: Kind, what: str) -> list[Term]:
        return [] if self.character.kind in specialists else [Term(label=what, value=UNWIELDY)]


@dataclass(frozen=True)
class Attempt:
    aim: str  # completes "tries to ..."
    rule: Rule
    check: Check | None  # None if it needs no roll
    succeed: Callable[[int], list[str]]  # given the total, makes the change and tells of it
    notes: tuple[str, ...] = ()
    cuts: tuple[Cut, ...] = ()
    draft: Link | None = None
    touches: tuple[str, ...] = ()  # members whose players are told


class Action(AboutCharacters):
    may_borrow: ClassVar[bool] = False  # next round's action
    character: Line
    scene: Count | None = None
    text: Prose = ""

    @abstractmethod
    def attempt(self, moment: Moment) -> Attempt:
        """Changes nothing: only the result's `succeed` does."""

    def moment(self, state: State, context: Context) -> Moment:
        character = own_character(state, context, self.character)
        scene = scene_with(state, context, character, self.scene)
        can_borrow = scene.may_interfere(character.name)
        if not (can_borrow if self.may_borrow else scene.may_act(character.name)):
            used = "this round's action" if can_borrow else "this round's action and the next"
            raise Refusal(f"{character.name} has used {used}. You can still post.", Rule.ROUNDS)
        return Moment(state, scene, character, Shape(scene.web), context)

    def play(self, state: State, context: Context) -> Iterator[Event]:
        moment = self.moment(state, context)
        attempt, scene = self.attempt(moment), moment.scene
        borrowed = "" if scene.may_act(moment.name) else ", with next round's action"
        rounds.spend(state, scene, moment.character, context)
        card = _resolve(moment, attempt)
        text = (
            f"{moment.name} {'tries' if attempt.check else 'chooses'} to {attempt.aim}{borrowed}."
        )
        touched = [each for each in state.cast(scene) if each.name in attempt.touches]
        notices: list[Notify] = [tell(scene, players_of(touched), f"{text} {card.verdict}".strip())]
        yield news(
            scene,
            self.move_name(),
            text,
            prose=self.text,
            in_character=True,
            voice=moment.name,
            rule=attempt.rule,
            cards=(card,),
            effects=(*notices, *self.notices(moment)),
            settles=(DEED,),  # the owner of one that is undone is among those touched
        )

    def notices(self, moment: Moment) -> Iterable[Notify]:
        return ()


def _resolve(moment: Moment, attempt: Attempt) -> Card:
    check, scene = attempt.check, moment.scene
    if check is None:
        return Card(title="", lines=tuple(attempt.succeed(0)))
    roll = moment.context.dice.roll(
        sides=check.dice.sides,
        count=check.dice.number,
        label=f"{moment.name}: {attempt.aim}",
        seat=moment.context.actor,
        audience=scene.audience,
    )
    working = check.working(roll)
    total, success = working.total, working.total >= check.needed
    moment.character.last_roll = LastRoll(
        scene=scene.number, total=total, needed=check.needed, success=success
    )
    if scene.readers is None:
        moment.character.last_public_roll = moment.character.last_roll
    lines = (
        attempt.succeed(total) if success else [f"Nothing changes. It had to {check.highest.why}."]
    )
    return Card(
        title=f"Rolled {total}, needing {check.needed}",
        verdict="Success" if success else "Failure",
        tone="good" if success else "bad",
        lines=tuple(map(sentence, lines)),
        workings=(working,),
    )


class Say(AboutCharacters):
    """A post in a character's voice, which costs no action."""

    character: Line
    scene: Count | None = None
    text: Prose

    def play(self, state: State, context: Context) -> Iterator[Event]:
        character = own_character(state, context, self.character)
        if not self.text:
            raise Refusal("Write something, or choose an action.")
        if self.scene:  # a last word may follow the speaker out
            scene = scene_numbered(state, context, self.scene, ended=True)
        else:
            scene = scene_with(state, context, character, None)
        yield news(scene, "say", "", prose=self.text, in_character=True, voice=character.name)
