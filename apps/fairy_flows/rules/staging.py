"""The GM sets a scene: things, links, tokens and the difficulty. None of it takes a roll."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Count, Move
from apps.engine.text import Name, listed
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.linking import draft, weave
from apps.fairy_flows.rules.magic import amounts
from apps.fairy_flows.rules.moves import (
    Tokens,
    check_name,
    end_in,
    find_end,
    link_in,
    member_in,
    news,
    record,
    scene_numbered,
)
from apps.fairy_flows.rules.numbers import DIFFICULTY
from apps.fairy_flows.rules.scenes import add_member, remove_member
from apps.fairy_flows.rules.settling import cut, settle
from apps.fairy_flows.rules.state import Scene, State
from apps.fairy_flows.rules.web import LinkKind, Shape, Speed

TOP_RATING = 999
Rating = Annotated[int, Field(strict=True, ge=1, le=TOP_RATING)]


class Staging(Move):
    needs = "gm"
    scene: Count | None = None  # needed only if what is named could be in several

    def holding(self, state: State, context: Context, *ends: str) -> Scene:
        if self.scene:
            return scene_numbered(state, context, self.scene)
        found = [s for s in state.open_scenes if all(find_end(s, end) for end in ends)]
        if len(found) != 1:
            how_many = "More than one" if found else "No"
            raise Refusal(f"{how_many} open scene holds {listed(list(ends)) or 'that'}.", Rule.GM)
        return found[0]


class Place(Staging):
    kind: LinkKind
    speed: Speed
    ends: tuple[Name, Name]
    rating: Rating = DIFFICULTY

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = self.holding(state, context, *self.ends)
        ends, before = (end_in(scene, self.ends[0]), end_in(scene, self.ends[1])), Shape(scene.web)
        link = draft(state, scene, self.kind, self.speed, ends)
        link.rating, state.last_link = self.rating, link.number
        if self.kind == "diode" and before.is_inside(link):
            raise Refusal(
                "Both its ends are in one component. Cut them apart first.", Rule.SETTLING
            )
        if rivals := [each.link.words for each in weave(scene.web, link) if each.resists]:
            raise Refusal(f"That conflicts with {'; and '.join(rivals)}. Cut first.", Rule.SETTLING)
        yield news(scene, "place", f"The GM places {link.words}.", record(scene, before, []))


class Cut(Staging):
    link: Name

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = self.holding(state, context, self.link)
        link, before = link_in(scene, self.link), Shape(scene.web)
        cuts = cut(scene.web, link) + settle(scene.web, before)
        yield news(scene, "cut", f"The GM cuts {link.words}.", record(scene, before, cuts)[1:])


class SetTokens(Staging):
    character: Name  # or a thing
    power: Tokens | None = None
    mist: Tokens | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = self.holding(state, context, self.character)
        member, before = member_in(scene, self.character), Shape(scene.web)
        if self.power is None and self.mist is None:
            raise Refusal("Say how much power or Mist.", Rule.TOKENS)
        member.tokens |= {} if self.power is None else {"power": self.power}
        member.tokens |= {} if self.mist is None else {"mist": self.mist}
        text = f"The GM rules that {member.name} now holds {amounts(member.tokens)}."
        yield news(scene, "set_tokens", text, record(scene, before, []))


class AddThing(Staging):
    name: Name
    power: Tokens = 0
    mist: Tokens = 0

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = self.holding(state, context)
        check_name(self.name)
        if state.character(self.name):
            raise Refusal(f"{self.name} is a character, and can enter as one.", Rule.SCENES)
        thing = add_member(scene, self.name, is_thing=True)
        thing.tokens = {"power": self.power, "mist": self.mist}
        yield news(scene, "add_thing", f"The GM adds {self.name}, with {amounts(thing.tokens)}.")


class RemoveThing(Staging):
    name: Name

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = self.holding(state, context, self.name)
        thing = member_in(scene, self.name)
        if not thing.is_thing:
            raise Refusal(f"{thing.name} is a character, and can leave as one.", Rule.SCENES)
        text = f"The GM takes {thing.name} away."
        yield news(scene, "remove_thing", text, remove_member(scene, thing.name))


class SetDifficulty(Staging):
    difficulty: Rating

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = self.holding(state, context)
        scene.difficulty = self.difficulty
        text = f"The GM sets the difficulty here to {self.difficulty}."
        yield news(scene, "set_difficulty", text, rule=Rule.PRAXIS)
