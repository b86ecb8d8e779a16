"""Who may see a game, and the rows in it that carry an audience."""

from collections.abc import Iterable

from django.db.models import OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.db.models.lookups import Exact

from apps.accounts.models import User
from apps.engine.audiences import Audience, Roster, Viewer
from apps.games.models import Game, Seat

_GMS = "*gms"  # no seat key has an asterisk


def audience_column(audience: Audience) -> str:
    """An audience as text that both databases can filter on. Everyone is the empty string."""
    if audience.everyone:
        return ""
    return "|" + "|".join([*audience.seats, *([_GMS] if audience.gms else [])]) + "|"


def audience_of(column: str) -> Audience:
    readers = column.split("|")[1:-1]
    seats = tuple(reader for reader in readers if reader and reader != _GMS)
    return Audience(everyone=not column, gms=_GMS in readers, seats=seats)


def addressed_to_seat(seat: str, role: str, column: str = "audience") -> Q:
    """As `addressed_to`, for a seat whose key and role are columns of the outer query."""
    gms = Q(**{f"{column}__contains": f"|{_GMS}|"}) & ~Q(Exact(OuterRef(role), Seat.Role.PLAYER))
    own = Q(**{f"{column}__contains": Concat(Value("|"), OuterRef(seat), Value("|"))})
    return Q(**{column: ""}) | own | gms


def addressed_to(viewer: Viewer, column: str = "audience") -> Q:
    allowed = Q(**{column: ""})
    for reader in (viewer.seat, viewer.is_gm and _GMS):
        if reader:
            allowed |= Q(**{f"{column}__contains": f"|{reader}|"})
    return allowed & addressed_to(viewer.through, column) if viewer.through else allowed


def games_joined(user: User) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=user.seats.filter(present=True).values("game"))


def games_run(user: User) -> QuerySet[Game]:
    seats = user.seats.filter(present=True).exclude(role=Seat.Role.PLAYER)
    return Game.objects.filter(pk__in=seats.values("game"))


def may_see(user: User | None, game: Game, seats: Iterable[Seat]) -> bool:
    """Staff are no exception: running the site gives no sight of a private game."""
    return game.is_public or seat_of(user, game, seats) is not None


def seat_of(user: User | None, game: Game, seats: Iterable[Seat], chair: str = "") -> Seat | None:
    """The seat that `user` acts from. A GM's `chair` can be a seat that the GMs mind, and at
    one's own practice table, any seat.
    """
    if user is None:
        return None
    present = [seat for seat in seats if seat.present]
    if game.owner_id == user.pk:
        return next((seat for seat in present if seat.key == (chair or game.chair)), present[0])
    own = next((seat for seat in present if seat.user_id == user.pk), None)
    minded = (seat for seat in present if seat.minded and seat.key == chair)
    return next(minded, own) if own and own.is_gm else own


def roster(seats: Iterable[Seat]) -> Roster:
    present = [seat for seat in seats if seat.present]
    return Roster(
        seats=frozenset(seat.key for seat in present),
        gms=frozenset(seat.key for seat in present if seat.is_gm),
    )


def free_seats(game: Game, seats: Iterable[Seat]) -> int:
    return max(0, game.seat_limit - sum(seat.present and not seat.is_host for seat in seats))
