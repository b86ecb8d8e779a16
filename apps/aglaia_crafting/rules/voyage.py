"""The cycle: a few turns at each world, then the standings and the melting of group storage."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.holds import Manifest, describe, new_lot, storage
from apps.aglaia_crafting.rules.state import Creator, State
from apps.aglaia_crafting.rules.worlds import adopt, next_worlds, remember_written
from apps.engine.audiences import EVERYONE
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.moves import Move
from apps.engine.text import Prose, figure, listed
from apps.engine.wording import timed


def restock(state: State, manifest: Manifest) -> None:
    hold, rules = storage(state), state.house_rules
    for lot in list(hold.lots):
        manifest.remove(hold, lot, lot.count)
    if rules.stock_count:
        stock = new_lot(rules.stock_name, count=rules.stock_count, influence=rules.stock_influence)
        manifest.add(hold, stock)


def standings(state: State) -> list[tuple[int, Creator]]:
    """Creators with their places, best first. Equals share a place."""
    ranked = sorted(state.creators, key=lambda creator: -creator.standing)
    return [(1 + sum(other.standing > each.standing for other in ranked), each) for each in ranked]


def first_place(state: State) -> str:
    winners = [creator.name for place, creator in standings(state) if place == 1]
    return f"First place: {listed(winners) or 'nobody'}."


def sail_on(state: State, context: Context) -> Iterator[Event]:
    """Go to the next turn, the next world or the end of the cycle."""
    if state.turn < state.house_rules.turns_per_world:
        state.turn += 1
    elif state.world < state.house_rules.worlds_per_cycle:
        state.stays.append(state.turn)
        state.world, state.turn = state.world + 1, 1
        yield _landfall(state)
    else:
        yield from _dock(state)
        return
    yield _open_turn(state, context, news="The turn is posted.")


def _open_turn(state: State, context: Context, *, news: str) -> Event:
    lock_at = state.open_orders(context)
    text = f"Orders for {state.here.name}, turn {state.turn}, are open until {timed(lock_at)}."
    return Event(kind="orders_open", text=text, effects=(Notify(EVERYONE, f"{news} {text}"),))


def _landfall(state: State) -> Event:
    world = state.here
    return Event(
        kind="landfall",
        text=f"Landfall: {world.name}",
        headline=True,
        cards=(
            Card(
                title=f"World {state.world} of {len(state.chart)}",
                verdict=f"Difficulty {world.difficulty}",
                lines=(world.description,),
            ),
        ),
    )


def _dock(state: State) -> Iterator[Event]:
    state.phase, state.lock_at, state.post_at = "ended", None, None
    state.coming_worlds = next_worlds(state)
    places = standings(state)
    news = f"Cycle {state.cycle} is over. {first_place(state)}"
    yield Event(
        kind="standings",
        text=news,
        headline=True,
        cards=tuple(
            Card(
                title=f"{place}. {creator.name}",
                verdict=f"{figure(creator.standing)} influence",
                tone="triumph" if place == 1 else "plain",
            )
            for place, creator in places
        ),
        effects=(Notify(EVERYONE, news),),
    )
    manifest = Manifest(state)
    restock(state, manifest)
    stock = listed([describe(lot.name, lot.count) for lot in state.storage]) or "nothing"
    yield Event(
        kind="melt",
        text=f"Group storage is melted for fuel, and now holds {stock}.",
        rule=Rule.CYCLE,
        facts=manifest.facts,
    )


def _set_sail(state: State, context: Context, prose: str) -> Iterator[Event]:
    for creator in state.creators:
        creator.standing_by_turn = [*[None] * state.turns_past, creator.standing]
    news = f"Cycle {state.cycle} begins."
    yield Event(kind="cycle", text=news, prose=prose)
    yield _landfall(state)
    yield _open_turn(state, context, news=news)


class Start(Move):
    needs = "gm"
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if state.phase != "waiting":
            raise Refusal("The voyage has already begun.", Rule.CYCLE)
        if not state.has_a_crew:
            raise Refusal(
                "Nobody is aboard yet. A player must make a creator first.", Rule.CREATORS
            )
        yield from _set_sail(state, context, self.text)


class EndCycle(Move):
    """Once every creator is out or ashore, no turn can pass."""

    needs = "gm"
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if not state.is_adrift:
            raise Refusal("A cycle ends early only if nobody is left to give an order.", Rule.CYCLE)
        adopt(state, state.coming_rules)
        text = "With nobody left to give an order, the Aglaia turns for home."
        yield Event(kind="end_cycle", text=text, prose=self.text, rule=Rule.CYCLE)
        yield from _dock(state)


class NextCycle(Move):
    needs = "gm"
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if state.phase != "ended":
            raise Refusal("The next cycle can start once this one has ended.", Rule.CYCLE)
        state.cycle, state.world, state.turn = state.cycle + 1, 1, 1
        remember_written(state)
        state.worlds, state.coming_worlds, state.stays = state.coming_worlds, [], []
        for creator in state.creators:
            creator.standing, creator.out = 0, False
        yield from _set_sail(state, context, self.text)
