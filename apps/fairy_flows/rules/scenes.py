"""Opening scenes, and coming and going."""

from collections.abc import Iterator
from math import ceil

from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.events import Effect, Event, OpenThread, Refusal
from apps.engine.moves import Count, Move
from apps.engine.protocol import Fate
from apps.engine.text import Line, Name, Prose, fold, listed
from apps.fairy_flows.rules import burn
from apps.fairy_flows.rules.acting import ways
from apps.fairy_flows.rules.anchors import SCENES_TAB, Rule
from apps.fairy_flows.rules.moves import (
    DEED,
    AboutCharacters,
    character_named,
    news,
    own_character,
    players_of,
    record,
    scene_numbered,
    scene_with,
    spoken_by,
    tell,
)
from apps.fairy_flows.rules.numbers import MOST_MEMBERS, SORTS
from apps.fairy_flows.rules.rounds import round_end
from apps.fairy_flows.rules.settling import detach, settle
from apps.fairy_flows.rules.state import THE_GM, Character, Scene, State
from apps.fairy_flows.rules.web import Member, Shape


def add_member(scene: Scene, name: str, *, is_thing: bool = False) -> Member:
    if other := scene.web.member(name):
        raise Refusal(f"{scene.name} already has something called {other.name}.", Rule.SCENES)
    if len(scene.web.members) >= MOST_MEMBERS:
        raise Refusal(f"A scene holds {MOST_MEMBERS} characters and things at most.", Rule.SCENES)
    scene.web.members.append(Member(name=name, place=scene.web.free_place(), is_thing=is_thing))
    return scene.web.members[-1]


def remove_member(scene: Scene, name: str) -> list[str]:
    web, before = scene.web, Shape(scene.web)
    cuts = detach(web, name, f"{name} is gone")
    web.members = [member for member in web.members if member.name != name]
    ended = [spell for spell in web.spells if spell.caster == name]
    web.spells = [spell for spell in web.spells if spell not in ended]
    scene.deeds = [deed for deed in scene.deeds if all(s.number != deed.number for s in ended)]
    lines = [f"The spell {spell.name} ends." for spell in ended]
    return lines + record(scene, before, cuts + settle(web, before))


def admit(state: State, scene: Scene, character: Character) -> None:
    if character.retired:
        raise Refusal(f"{character.name} has retired.", Rule.CHARACTERS)
    if elsewhere := state.scene_of(character):
        raise Refusal(
            f"{character.name} is in {elsewhere.name}, and must leave it first.", Rule.SCENES
        )
    add_member(scene, character.name)
    scene.visited = list(dict.fromkeys([*scene.visited, character.name]))
    if scene.readers is not None and character.owner != THE_GM:
        scene.readers = sorted({*scene.readers, character.owner})


def refuse_a_namesake(state: State, name: str, *, of: Scene | None = None) -> None:
    """Among open scenes only: a story may come back to the same place."""
    if any(fold(each.name) == fold(name) for each in state.open_scenes if each is not of):
        raise Refusal(f"A scene called {name} is open already. Choose another name.", Rule.SCENES)


def thread_for(scene: Scene) -> Effect:
    return OpenThread(scene.thread, scene.name, True, scene.ever_seen_by, SCENES_TAB)


def follow_the_cast(state: State, context: Context) -> Iterator[Event]:
    """However a character left a private scene, their player reads no further."""
    for scene in state.open_scenes:
        if scene.readers is not None:
            present = {each.owner for each in state.cast(scene)} - {THE_GM}
            scene.former_readers = sorted({*scene.former_readers, *scene.readers} - present)
            scene.readers = sorted(present)
    yield from ()


class Start(Move):
    needs = "gm"
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if state.started:
            raise Refusal("The game has started already.", Rule.GM)
        state.started = True
        yield Event(kind="start", text="The story begins", headline=True, prose=self.text)


class OpenScene(AboutCharacters):
    needs = "gm"
    name: Name
    flow: Line = ""
    deeper: Count | None = None  # the scene whose shut flow this one takes up
    cast: list[Line] = []
    private: bool = False
    text: Prose = ""

    def _flow(self, state: State) -> str:
        deeper = {scene.number: scene.flows[-1] for scene in state.deeper_flows}
        if self.deeper and self.deeper not in deeper:
            raise Refusal("That is not on the list of deeper flows.", Rule.FLOWS)
        secret = any(
            each.number == self.deeper and each.readers is not None for each in state.scenes
        )
        if secret and not (self.private or self.flow):
            raise Refusal(
                "That question is from a private scene. Keep "
                "this one private, or write out its flow.",
                Rule.FLOWS,
            )
        if not (self.flow or self.deeper):
            raise Refusal(
                "A scene needs a flow: the question that it is there to answer.", Rule.FLOWS
            )
        return self.flow or deeper[self.deeper or 0]

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if not state.started:
            yield from Start().play(state, context)
        refuse_a_namesake(state, self.name)
        state.adopt_coming_rules()
        state.last_scene += 1
        scene = Scene(
            number=state.last_scene,
            name=self.name,
            flows=[self._flow(state)],
            readers=[] if self.private else None,
            round_ends=round_end(state, context),
            deeper=self.deeper,
        )
        for character in (character_named(state, name) for name in self.cast):
            admit(state, scene, character)
        # Down one side of the diagram and then the other, so that neighbours in the cast stay so.
        rows = ceil(len(scene.web.members) / 2)
        for index, member in enumerate(scene.web.members):
            member.place = 2 * (index % rows) + index // rows
        state.scenes.append(scene)
        cast, flow = state.cast(scene), f"The flow: {scene.flows[0]}"
        effects = (thread_for(scene), tell(scene, players_of(cast), f"The scene opens. {flow}"))
        yield news(
            scene,
            "open_scene",
            "The scene opens",
            [flow],
            headline=True,
            prose=self.text,
            effects=effects,
        )
        if not self.private:
            company = f", with {listed([each.name for each in cast])}" if cast else ""
            yield Event(kind="scene_opened", text=f"{scene.name} opens{company}. {flow}")


def too_soon(name: str) -> str:
    """Or stepping out and in would shed any link, whatever its rating."""
    return f"{name} left in this round. Wait for the next, or ask the GM."


class Enter(AboutCharacters):
    character: Line
    scene: Count
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        character = own_character(state, context, self.character, or_gm=True)
        scene = scene_numbered(state, context, self.scene)
        if scene.just_left(character.name) and not context.by_gm:
            raise Refusal(too_soon(character.name), Rule.SCENES)
        first = character.name not in scene.visited
        admit(state, scene, character)
        tokens = {sort: scene.web.total(sort) if first else 0 for sort in SORTS}
        text = f"{character.name} enters."
        yield news(
            scene,
            "enter",
            text,
            cards=tuple(burn.check(state.house_rules, scene, character, tokens, context)),
            effects=(thread_for(scene), tell(scene, players_of([character]), text)),
            **spoken_by(character, context, self.text),
        )


class LeaveScene(AboutCharacters):
    character: Line
    scene: Count | None = None
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        character = own_character(state, context, self.character, or_gm=True)
        scene, name = scene_with(state, context, character, self.scene), character.name
        shape = Shape(scene.web)
        for deed in scene.deeds:  # walking out does not put an act beyond reach
            for other in state.cast(scene) if deed.actor == name else []:
                found = deed.parting_ways.setdefault(other.name, [])
                found += [
                    way
                    for way in ways(state.house_rules, shape, other.name, name)
                    if way not in found
                ]
        text, scene.left_in[name] = f"{name} leaves.", scene.round
        yield news(
            scene,
            "leave_scene",
            text,
            remove_member(scene, name),
            effects=(tell(scene, players_of([character]), text),),
            settles=(DEED,),
            **spoken_by(character, context, self.text),
        )


def settle_seat(seat: SeatId, fate: Fate, state: State, context: Context) -> Iterator[Event]:
    """A character who is parked or retired leaves their scene, and their links end."""
    character = state.character_of(seat)
    if character is None or fate == "resume":
        return
    if scene := state.scene_of(character):
        yield news(
            scene, "leave_scene", f"{character.name} leaves.", remove_member(scene, character.name)
        )
    if fate == "retire":
        character.retired = True
        yield Event(kind="retire", text=f"{character.name} leaves the story.")
