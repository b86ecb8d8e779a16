"""The storyteller's map, and where each Domain stands on it. No rule depends on either."""

from collections.abc import Iterator

from apps.crm_domains.rules.moves import AboutDomains, domain_named
from apps.crm_domains.rules.state import Map, Spot, State
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Move
from apps.engine.text import Line, listed


class SetMap(Move):
    """Domains keep their places, since a new map is most often the old one redrawn."""

    needs = "gm"
    map: Map | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if self.map == state.map:
            raise Refusal("That is the map already." if self.map else "There is no map.")
        state.map = self.map
        text = f"The storyteller {'unrolls a new' if self.map else 'puts away the'} map."
        yield Event(kind="set_map", text=text, quiet=True)


class PlaceDomains(AboutDomains):
    needs = "gm"
    places: dict[Line, Spot | None]  # None takes one off the map

    def play(self, state: State, context: Context) -> Iterator[Event]:
        moved = []
        for name, place in self.places.items():
            domain = domain_named(state, name)
            moved += [domain.name] if domain.place != place else []
            domain.place = place
        if not moved:
            raise Refusal("The Domains stand there already.")
        yield Event(kind="place_domains", text=f"Moved on the map: {listed(moved)}.", quiet=True)
