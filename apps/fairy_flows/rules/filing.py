"""Ended scenes go from the state into the journal, so that an old game is as quick as a new one."""

from collections.abc import Iterator, Mapping
from typing import Any

from apps.engine.events import Event
from apps.engine.sheets import rename
from apps.fairy_flows.rules.state import Scene, State

KEPT = 3  # ended scenes that stay at hand, where a GM can correct them
FILED = "scene_filed"
FILING_MOVES = ("resolve_flow", "rule_bid")
HOLD_A_CHARACTER = ("maker", "caster", "visited", "spent", "left_in", "actor", "character")
HOLD_ANY_MEMBER = ("ends", "target", "on", "parting_ways")


def _known_to_readers_of(scene: Scene, other: Scene) -> bool:
    """Only such a scene may count against this one, or its filing would tell them of a secret."""
    if other.readers is None or scene.readers is None:
        return other.readers is None
    return {*scene.ever_seen_by.seats} <= {*other.readers}


def _is_done_with(state: State, scene: Scene) -> bool:
    awaits_the_gm = scene in state.deeper_flows or (scene.dreamlike and not scene.real)
    takes_one_up = any(each.number == scene.deeper for each in state.scenes)
    later = [
        each
        for each in state.scenes
        if each.ending and each.number > scene.number and _known_to_readers_of(scene, each)
    ]
    return bool(scene.ending) and len(later) >= KEPT and not (awaits_the_gm or takes_one_up)


def file_old_scenes(state: State, ended: Scene) -> Iterator[Event]:
    for scene in list(state.scenes):
        if not (_known_to_readers_of(scene, ended) and _is_done_with(state, scene)):
            continue
        state.scenes.remove(scene)
        private = scene.readers is not None
        state.filed[scene.number] = (scene.readers or [], scene.former_readers) if private else None
        cast = [each for each in state.characters if each.name in scene.visited]
        for character in cast:
            character.in_filed_scenes = True
        yield Event(
            kind=FILED,
            text=f"{scene.name} is filed with the earlier scenes.",
            audience=scene.audience,
            quiet=True,
            facts={
                "scene": scene.model_dump(mode="json", exclude_defaults=True),
                "cast": {each.name: each.number for each in cast},
            },
        )


def unfiled(state: State, facts: Mapping[str, Any]) -> Scene:
    """A filed scene, with its characters under the names that they have now."""
    scene = Scene.model_validate(facts["scene"])
    now = {each.number: each.name for each in state.characters}
    things = {each.name for each in scene.web.members if each.is_thing}
    changed = {
        was: now[number]
        for was, number in facts["cast"].items()
        if now.get(number, was) != was and not {was, now[number]} & things
    }
    # By way of a name that nobody can have, since two may have swapped theirs.
    steps = [(was, f"\n{was}") for was in changed] + [(f"\n{a}", b) for a, b in changed.items()]
    for old, new in steps:
        if member := next((each for each in scene.web.members if each.name == old), None):
            member.name = new
        rename(scene, old, new, fields=HOLD_A_CHARACTER + HOLD_ANY_MEMBER)
    return scene
