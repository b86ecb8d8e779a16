"""What all moves of Fairy Flows share: who may make them, and finding what they name."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from apps.engine.audiences import Audience, Viewer
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.ids import label
from apps.engine.moves import Move
from apps.engine.text import fold
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.numbers import MOST_TOKENS
from apps.fairy_flows.rules.settling import Cut, consequences
from apps.fairy_flows.rules.state import THE_GM, Character, Scene, State
from apps.fairy_flows.rules.web import End, Link, Member, Shape

LINK_NUMBER = re.compile(r"(?:#|link)?([0-9]+)")
BID, DEED = "bid/", "deed/"  # begin the keys of what is pending

Tokens = Annotated[int, Field(strict=True, ge=0, le=MOST_TOKENS)]


def check_name(name: str) -> None:
    if name.startswith("#") or LINK_NUMBER.fullmatch(fold(name)):
        raise Refusal(
            f"“{name}” would be taken for a link's number. Choose another name.", Rule.LINKS
        )


def character_named(state: State, name: str) -> Character:
    character = state.character(name)
    if character is None:
        raise Refusal(f"There is no character called {label(name)}.", Rule.CHARACTERS)
    return character


def own_character(state: State, context: Context, name: str, *, or_gm: bool = False) -> Character:
    character = character_named(state, name)
    if not (character.is_played_by(context.viewer) or (or_gm and context.by_gm)):
        raise Refusal(f"You do not play {character.name}.", Rule.CHARACTERS)
    return character


def refuse_if_shut_out(scene: Scene, viewer: Viewer) -> None:
    if not scene.audience.admits(viewer):
        raise Refusal(f"You are no longer in {scene.name}, which is private.", Rule.SCENES)


def scene_numbered(state: State, context: Context, number: int, *, ended: bool = False) -> Scene:
    scene = state.scene(number)
    if scene is None or not scene.ever_seen_by.admits(context.viewer):
        raise Refusal(f"There is no scene {number}.", Rule.SCENES)
    refuse_if_shut_out(scene, context.viewer)
    if scene.ending and not ended:
        raise Refusal(f"{scene.name} has ended.", Rule.SCENES)
    return scene


def scene_with(state: State, context: Context, character: Character, meant: int | None) -> Scene:
    """`meant` is the scene that a form was drawn for. What was written for it goes nowhere else."""
    scene = state.scene_of(character)
    if meant and (named := scene_numbered(state, context, meant)) is not scene:
        raise Refusal(f"{character.name} is no longer in {named.name}.", Rule.SCENES)
    if scene is None:
        raise Refusal(f"{character.name} is not in a scene.", Rule.SCENES)
    return scene


def find_end(scene: Scene, typed: str) -> End | None:
    if number := LINK_NUMBER.fullmatch(fold(typed)):
        link = scene.web.link(f"#{number[1]}")
        return link.as_end if link else None
    member = scene.web.member(typed)
    return member.name if member else None


def end_in(scene: Scene, typed: str) -> End:
    end = find_end(scene, typed)
    if end is None:
        raise Refusal(f"{typed} is not in {scene.name} now.", Rule.LINKS)
    return end


def member_in(scene: Scene, name: str) -> Member:
    member = scene.web.member(end_in(scene, name))
    if member is None:
        raise Refusal("Choose a character or a thing for this, not a link.", Rule.LINKS)
    return member


def link_in(scene: Scene, typed: str) -> Link:
    link = scene.web.link(end_in(scene, typed))
    if link is None:
        raise Refusal(f"{typed} is not a link.", Rule.LINKS)
    return link


def players_of(characters: Iterable[Character]) -> Audience:
    owners = {character.owner for character in characters}
    return Audience(gms=THE_GM in owners, seats=tuple(sorted(owners - {THE_GM})))


def tell(scene: Scene, audience: Audience, text: str) -> Notify:
    return Notify(audience, f"{scene.name}: {text}", "thread", (scene.thread,))


def news(scene: Scene, kind: str, text: str, lines: Iterable[str] = (), **more: Any) -> Event:
    """An event in a scene's own thread, for its readers."""
    if told := tuple(lines):
        more["cards"] = (Card(title="", lines=told),)
    return Event(kind=kind, text=text, thread=scene.thread, audience=scene.audience, **more)


def record(scene: Scene, before: Shape, cuts: list[Cut]) -> list[str]:
    """Keep the links that a change has cut, and say all that it did."""
    scene.cut += [each.link for each in cuts]
    return consequences(before, scene.web, cuts)


def spoken_by(character: Character, context: Context, text: str) -> dict[str, Any]:
    """A GM who moves a player's character speaks as the GM."""
    own = character.is_played_by(context.viewer)
    return {"prose": text, "in_character": own, "voice": character.name if own else ""}


class AboutCharacters(Move):
    def refers_to(self, state: State, context: Context) -> dict[str, list[Character]]:
        named = ("character", "cast")
        return {name: state.characters for name in named if name in type(self).model_fields}
