"""What a sound state is, and what no step may make or lose."""

from collections.abc import Iterator

from apps.engine.protocol import Step, copied
from apps.engine.text import fold
from apps.fairy_flows.rules.numbers import MOST_TOKENS, SORTS
from apps.fairy_flows.rules.settling import settle
from apps.fairy_flows.rules.state import THE_GM, Scene, State
from apps.fairy_flows.rules.web import Shape

# The moves that bring tokens into a scene, or take them out of it.
MAKE_OR_END_TOKENS = {"source", "deplete", "set_tokens", "add_thing", "remove_thing", "leave_scene"}


def _faults_in(state: State, scene: Scene) -> Iterator[str]:
    web, names = scene.web, {each.name for each in state.characters}
    ends = {each.name for each in web.members}
    if len({fold(name) for name in ends}) < len(web.members):
        yield "Two members share a name."
    for link in web.links:
        if not {*link.ends} <= ends or link.maker not in {"", *names}:
            yield f"Link {link.number} hangs on, or was made by, something that is gone."
            return
        ends.add(link.as_end)
    people = {each.name for each in web.members if not each.is_thing}
    actors = {*people, *(e.actor for e in scene.deeds), *(e.character for e in scene.bids)}
    if not actors <= names or any(spell.caster not in people for spell in web.spells):
        yield "It names a character who is gone."
    if any(not 0 <= n <= MOST_TOKENS for each in web.members for n in each.tokens.values()):
        yield "Someone holds an impossible number of tokens."
    trial = copied(web)
    if settle(trial, Shape(trial)):
        yield "Two of its links conflict."
    owners = {each.owner for each in state.cast(scene)} - {THE_GM}
    if scene.readers is not None and {*scene.readers} != owners:
        yield "Its readers are not the players of its cast."


def faults(state: State) -> Iterator[str]:
    for scene in state.open_scenes:
        yield from (f"{scene.name}: {fault}" for fault in _faults_in(state, scene))
    placed = [each for scene in state.open_scenes for each in state.cast(scene)]
    if len({each.id for each in placed}) < len(placed) or any(each.retired for each in placed):
        yield "A character is in two scenes, or in one after retiring."
    if any(scene.number in state.filed for scene in state.scenes):
        yield "A scene is both filed and at hand."
    played = [each.owner for each in state.characters if each.owner != THE_GM and not each.retired]
    if len(set(played)) < len(played):
        yield "A player has two characters."


def audit(before: State, after: State, step: Step) -> Iterator[str]:
    was = {scene.number: scene.web for scene in before.open_scenes}
    for scene in after.open_scenes if step.name not in MAKE_OR_END_TOKENS else ():
        web = was.get(scene.number, scene.web)
        if any(web.total(sort) != scene.web.total(sort) for sort in SORTS):
            yield f"Tokens were made or lost in {scene.name}."
