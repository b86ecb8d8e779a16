"""Who sits at a table, who is looking, and who may see a thing."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import BaseModel

SeatId = str
HOST: SeatId = "gm"


@dataclass(frozen=True)
class Roster:
    """The seats now taken. `gms` is part of `seats`: a GM may also play."""

    seats: frozenset[SeatId]
    gms: frozenset[SeatId]
    host: SeatId = HOST
    left: frozenset[SeatId] = frozenset()  # once taken, and not now


@dataclass(frozen=True)
class Viewer:
    seat: SeatId | None = None
    is_gm: bool = False
    through: "Viewer | None" = None  # a GM who looks as this player sees only what both may


VISITOR = Viewer()


class Audience(BaseModel, frozen=True):
    """Who may see a thing.

    By default nobody, and a GM only if it is addressed to GMs or to them.
    """

    everyone: bool = False
    gms: bool = False
    seats: tuple[SeatId, ...] = ()

    def admits(self, viewer: Viewer) -> bool:
        if self.everyone:
            return True
        let_in = (self.gms and viewer.is_gm) or viewer.seat in self.seats
        return let_in and (viewer.through is None or self.admits(viewer.through))

    def swapping(self, old: SeatId, new: SeatId) -> "Audience":
        return self.model_copy(update={"seats": tuple(swapped(self.seats, old, new))})

    def __or__(self, other: "Audience") -> "Audience":
        if self.everyone or other.everyone:
            return EVERYONE
        return Audience(gms=self.gms or other.gms, seats=tuple(sorted({*self.seats, *other.seats})))

    def __and__(self, other: "Audience") -> "Audience":
        if self.everyone or other.everyone:
            return other if self.everyone else self
        both = sorted({*self.seats} & {*other.seats})
        return Audience(gms=self.gms and other.gms, seats=tuple(both))


EVERYONE = Audience(everyone=True)
GMS = Audience(gms=True)
NOBODY = Audience()


def only(*seats: SeatId) -> Audience:
    return Audience(seats=tuple(sorted(seats)))


def swapped(seats: Iterable[SeatId], old: SeatId, new: SeatId) -> list[SeatId]:
    return sorted(new if seat == old else seat for seat in seats)
