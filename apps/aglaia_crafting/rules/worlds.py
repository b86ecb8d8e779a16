"""Charting the worlds of this cycle and the next, and fitting them to new house rules."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.house_rules import MOST_WORLDS, HouseRules
from apps.aglaia_crafting.rules.numbers import BANDS, DIE, HARDEST_WORLD
from apps.aglaia_crafting.rules.state import State, World
from apps.aglaia_crafting.rules.themes import THEMES, is_written, propose_worlds
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import LARGEST_NUMBER, Move
from apps.engine.text import Line, Name, counted, fold, listed

MOST_REMEMBERED, MOST_IN_A_BAND = 60, 12
MATERIALS = {  # what each list of names is for, by its kind and band
    (kind, band): f"{label} {band * DIE // BANDS + 1} to {(band + 1) * DIE // BANDS}"
    for kind, label in {"finds": "Finds of quality", "wares": "Wares for an economy of"}.items()
    for band in range(BANDS)
}
Band = Annotated[list[Name], Field(max_length=MOST_IN_A_BAND)]
Materials = Annotated[list[Band], Field(min_length=BANDS, max_length=BANDS)]


def _lengthened(state: State, worlds: list[World], cycle: int) -> list[World]:
    proposed = propose_worlds(state.house_rules, route_seed=state.route_seed, cycle=cycle)
    return [*worlds, *proposed[len(worlds) :]]


def next_worlds(state: State) -> list[World]:
    return _lengthened(state, state.coming_worlds, state.cycle + 1)


def adopt(state: State, rules: HouseRules | None) -> None:
    """Bring new house rules into force. No world or level is lost, nor a type that is played."""
    former, state.coming_rules = state.house_rules, None
    if rules is None:
        return
    played = {each.type: former.talents[each.type] for each in state.creators}
    state.house_rules = rules.model_copy(update={"talents": played | rules.talents})
    dearer = max(rules.xp_per_level, former.xp_per_level)
    for creator in state.creators:
        scaled = {skill: xp * dearer // former.xp_per_level for skill, xp in creator.xp.items()}
        creator.xp = {skill: min(xp, LARGEST_NUMBER) for skill, xp in scaled.items()}
    for world in (*state.worlds[state.world - 1 :], *state.coming_worlds):
        if world.difficulty == former.world_difficulty:
            world.difficulty = rules.world_difficulty
    state.worlds = _lengthened(state, state.worlds, state.cycle)
    state.coming_worlds = state.coming_worlds and next_worlds(state)


def written_worlds(state: State) -> list[World]:
    """Of namesakes, the latest."""
    every = (*state.past_worlds, *state.worlds, *state.coming_worlds)
    return list({fold(each.name): each for each in every if is_written(each)}.values())


def remember_written(state: State) -> None:
    state.past_worlds = [each.model_copy() for each in written_worlds(state)][-MOST_REMEMBERED:]


class EditWorld(Move):
    needs = "gm"
    world: Annotated[int, Field(strict=True, ge=1, le=MOST_WORLDS)]
    next_cycle: bool = False
    name: Name | None = None
    description: Line | None = None
    difficulty: Annotated[int, Field(strict=True, ge=0, le=HARDEST_WORLD)] | None = None
    theme: Line | None = None
    finds: Materials | None = None
    wares: Materials | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if self.theme is not None and self.theme not in THEMES:
            raise Refusal(f"The themes are {listed(sorted(THEMES))}.", Rule.CYCLE)
        chart = state.chart
        if self.next_cycle:
            state.coming_worlds = next_worlds(state)
            chart = state.coming_worlds[: state.house_rules.worlds_per_cycle]
        if self.world > len(chart):
            raise Refusal(f"That cycle visits {counted(len(chart), 'world')}.", Rule.CYCLE)
        world = chart[self.world - 1]
        for name, value in self.model_dump(
            exclude={"world", "next_cycle"}, exclude_none=True
        ).items():
            setattr(world, name, value)
        # A change underfoot affects orders, so it is announced. Charting ahead is not news.
        underfoot = world is state.here and state.phase not in ("waiting", "ended")
        when = " of the next cycle" * self.next_cycle
        text = f"World {self.world}{when} is now {world.name}, of difficulty {world.difficulty}."
        if underfoot and state.phase == "rolled":
            text += " This turn is rolled already, with the difficulty that it had then."
        yield Event(kind="edit_world", text=text, quiet=not underfoot)
