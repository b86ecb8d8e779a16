"""The simulation's checks that what the record says of seats is true, as they change hands."""

from collections.abc import Iterable, Iterator, Sequence

from apps.engine.events import Event
from apps.engine.wording import GAP
from apps.games.models import Entry, Game, Seat
from apps.posts.writing import event_text


def untrue_of_seats(entry: Entry, events: Sequence[Event], seats: list[Seat]) -> Iterator[str]:
    gaps = GAP.findall(" ".join(map(event_text, events)))
    for key in {key for kind, key in gaps if kind == "@"} - {seat.key for seat in seats}:
        yield f"An event names the seat “{key}”, which does not exist."
    parked = entry.arguments.get("fate") == "park" and not all(event.quiet for event in events)
    if parked and any(seat.present and seat.key == entry.arguments["seat"] for seat in seats):
        yield "The story says that a character is parked, and somebody is playing it."


class Makers:
    """Who made each move. It may lose their name, with their account, but never gain another."""

    def __init__(self) -> None:
        self._users: dict[int, int | None] = {}  # by the entry in which the move was first made

    def note(self, entry: Entry, seats: Iterable[Seat]) -> None:
        if entry.kind == Entry.Kind.MOVE and not entry.first_made:
            self._users[entry.number] = next(s.user_id for s in seats if s.key == entry.actor)

    def miscredited(self, game: Game, seats: Iterable[Seat]) -> Iterator[str]:
        holders = {seat.key: seat.user_id for seat in seats}
        moves = game.entries.filter(kind=Entry.Kind.MOVE)
        for entry in moves.only("game", "number", "first_made", "actor", "former_seat"):
            if holders[entry.maker] not in (None, self._users[entry.first_made or entry.number]):
                yield f"Entry {entry.number} stands under the name of someone who did not make it."
