"""What one person may know. The only secret of this game is a private scene."""

from datetime import datetime
from functools import partial
from typing import Literal

from pydantic import BaseModel

from apps.engine.audiences import SeatId, Viewer
from apps.fairy_flows.rules import burn
from apps.fairy_flows.rules.flows import outcome
from apps.fairy_flows.rules.numbers import KINDS, SORTS, Kind
from apps.fairy_flows.rules.state import Bid, Character, Deed, LastRoll, Scene, State
from apps.fairy_flows.rules.web import End, Link, LinkKind, Shape, Speed, Web

Status = Literal["live", "dormant", "cut", "ended"]


class CharacterView(BaseModel):
    number: int
    name: str
    owner: SeatId
    mine: bool
    kind: Kind
    title: str
    specialty: str
    praxis: int
    about: str
    burns: list[str]
    retired: bool
    last_roll: LastRoll | None
    scene: int | None = None
    may_act: bool = False
    component: list[str] = []
    power: int = 0  # that they can use, wherever it sits
    mist: int = 0
    spells: list[str] = []
    may_burn: bool = False  # were the scene to end now


class LinkView(BaseModel):
    scene: int
    kind: LinkKind
    speed: Speed
    ends: tuple[End, End]
    rating: int
    status: Status


class SceneView(BaseModel):
    number: int
    name: str
    thread: str
    private: bool
    status: Literal["open", "ended", "left"]
    flow: str
    flows: list[str]
    cast: list[str]
    web: Web
    difficulty: int
    round: int
    round_ends: datetime | None
    deeds: list[Deed]
    bids: list[Bid]
    outcome: str
    dreamlike: bool
    real: list[str]


class View(BaseModel):
    characters: dict[str, CharacterView]
    scenes: dict[int, SceneView]
    links: dict[int, LinkView]
    deeper_flows: dict[int, str]  # by the scene in which each was forced shut

    @property
    def free_to_enter(self) -> list[CharacterView]:
        return [each for each in self.characters.values() if not (each.scene or each.retired)]


def _character(
    state: State,
    character: Character,
    viewer: Viewer,
    shapes: dict[int, Shape],
) -> CharacterView:
    nature, roll, name = KINDS[character.kind], character.last_roll, character.name
    mine, knows_of = character.is_played_by(viewer), partial(state.knows_of, viewer)
    view = CharacterView(
        **character.model_dump(
            include={"number", "name", "owner", "kind", "praxis", "about", "retired"}
        ),
        burns=list(dict.fromkeys(b.how for b in character.burns if mine or knows_of(b.scene))),
        mine=mine,
        title=nature.title,
        specialty=nature.specialty,
        last_roll=roll if roll and knows_of(roll.scene) else character.last_public_roll,
    )
    scene = state.scene_of(character)
    if scene and (shape := shapes.get(scene.number)):
        view.scene, view.may_act = scene.number, scene.may_act(name)
        view.component = sorted(shape.component(name))
        view.power, view.mist = (shape.available(name, sort) for sort in SORTS)
        view.spells = [spell.name for spell in shape.spells(name)]
        view.may_burn = burn.risk(state.house_rules, character, max(view.power, view.mist)) > 0
    return view


def _scene(state: State, scene: Scene) -> SceneView:
    return SceneView(
        number=scene.number,
        name=scene.name,
        thread=scene.thread,
        private=scene.readers is not None,
        status="ended" if scene.ending else "open",
        flow=scene.flows[-1],
        flows=scene.flows,
        cast=scene.visited if scene.ending else [each.name for each in state.cast(scene)],
        web=scene.web,
        difficulty=scene.difficulty,
        round=scene.round,
        round_ends=scene.round_ends,
        deeds=scene.deeds,
        bids=scene.bids,
        outcome=outcome(scene) if scene.ending else "",
        dreamlike=scene.dreamlike,
        real=scene.real,
    )


def _left_behind(state: State, scene: Scene) -> SceneView:
    """A private scene, to one who has left it: nothing but the way to its thread."""
    bare = Scene(number=scene.number, name=scene.name, flows=[""], readers=[])
    return _scene(state, bare).model_copy(update={"status": "left"})


def scene_view(state: State, scene: Scene, viewer: Viewer) -> SceneView:
    return (_scene if scene.audience.admits(viewer) else _left_behind)(state, scene)


def _link(scene: Scene, link: Link, shape: Shape | None) -> LinkView:
    status: Status = "ended"
    if link in scene.cut:
        status = "cut"
    elif shape:
        status = "dormant" if link.number in shape.dormant else "live"
    facts = link.model_dump(include={"kind", "speed", "ends", "rating"})
    return LinkView(scene=scene.number, status=status, **facts)


def build_view(state: State, viewer: Viewer) -> View:
    known = {scene.number: scene for scene in state.scenes if scene.audience.admits(viewer)}
    shapes = {number: Shape(scene.web) for number, scene in known.items() if not scene.ending}
    return View(
        characters={c.name: _character(state, c, viewer, shapes) for c in state.characters},
        scenes={
            scene.number: scene_view(state, scene, viewer)
            for scene in state.scenes
            if scene.ever_seen_by.admits(viewer)
        },
        links={
            link.number: _link(scene, link, shapes.get(number))
            for number, scene in known.items()
            for link in [*scene.cut, *scene.web.links]
        },
        deeper_flows={s.number: s.flows[-1] for s in state.deeper_flows if s.number in known},
    )
