"""One action each a round, and the clock that keeps rounds and interference."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from apps.engine.audiences import Roster
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Count, Move
from apps.engine.protocol import Deadline
from apps.engine.text import Prose
from apps.engine.wording import timed
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.moves import DEED, news, players_of, scene_numbered, tell
from apps.fairy_flows.rules.state import THE_GM, Character, Scene, State


def round_end(state: State, context: Context) -> datetime:
    return context.now + timedelta(hours=state.house_rules.round_hours)


def interference_end(state: State, context: Context) -> datetime:
    return context.now + timedelta(hours=state.house_rules.interference_hours)


def players_in(state: State, scene: Scene, roster: Roster) -> list[Character]:
    return [each for each in state.cast(scene) if each.owner in roster.seats - {THE_GM}]


def all_have_acted(state: State, scene: Scene, roster: Roster) -> bool:
    players = players_in(state, scene, roster)
    return bool(players) and not any(scene.may_act(each.name) for each in players)


def spend(state: State, scene: Scene, character: Character, context: Context) -> None:
    scene.spent[character.name] = max(scene.spent.get(character.name, 0) + 1, scene.round)
    scene.stirred = True
    scene.round_ends = scene.round_ends or round_end(state, context)


def _next_round(state: State, scene: Scene, context: Context, prose: str = "") -> Event:
    state.adopt_coming_rules()
    scene.round, scene.stirred = scene.round + 1, False
    scene.round_ends = round_end(state, context)
    text = f"Round {scene.round} runs until {timed(scene.round_ends)}."
    notice = tell(scene, players_of(state.cast(scene)), text)
    return news(
        scene, "round", f"Round {scene.round}", headline=True, prose=prose, effects=(notice,)
    )


class NextRound(Move):
    needs = "gm"
    scene: Count
    round: Count | None = None  # the one to end, so that a late press does not end the next
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        scene = scene_numbered(state, context, self.scene)
        if self.round not in (None, scene.round):
            raise Refusal(f"Round {self.round} has ended already.", Rule.ROUNDS)
        yield _next_round(state, scene, context, self.text)


def deadlines(state: State) -> Iterator[Deadline]:
    for scene in state.open_scenes:
        if scene.round_ends:
            label = f"Round {scene.round} of {scene.name} ends"
            yield Deadline(scene.thread, scene.round_ends, label, scene.audience, scene.thread)
        for deed in scene.deeds:
            label = f"Interference with {deed.words} closes"
            yield Deadline(f"deed-{deed.number}", deed.until, label, scene.audience, hurries=False)


def postpone(state: State, name: str, until: datetime) -> None:
    for scene in state.open_scenes:
        if name == scene.thread:
            scene.round_ends = until
        for deed in scene.deeds:
            if name == f"deed-{deed.number}":
                deed.until = until


def meet_deadline(name: str, state: State, context: Context) -> Iterator[Event]:
    for scene in state.open_scenes:
        if name == scene.thread and scene.stirred:
            yield _next_round(state, scene, context)
        elif name == scene.thread:
            scene.round_ends = None
            text = (
                f"Nobody has acted, so round {scene.round} waits. "
                "The next action restarts its clock."
            )
            yield news(scene, "round_waits", text, rule=Rule.ROUNDS)
        for deed in [deed for deed in scene.deeds if name == f"deed-{deed.number}"]:
            scene.deeds.remove(deed)
            text = f"Nobody has undone {deed.words}, and it stands."
            yield news(scene, "deed_stands", text, settles=(DEED,))


def restart(state: State, context: Context) -> Iterator[Event]:
    for scene in state.open_scenes:
        scene.round_ends = round_end(state, context)
        for deed in scene.deeds:
            deed.until = interference_end(state, context)
    yield from ()
