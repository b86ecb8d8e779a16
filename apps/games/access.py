"""Who may see a game, and the rows in it that carry an audience."""

from collections.abc import Iterable, Sequence

from django.db.models import OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.db.models.lookups import Exact

from apps.accounts.models import User
from apps.engine.audiences import Audience, Roster, Viewer
from apps.engine.context import Account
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


def may_see(user: User | None, game: Game, seats: Sequence[Seat]) -> bool:
    """Whether a game is public, or they sit in it or were invited to watch. Staff get no more."""
    if game.is_public or seat_of(user, game, seats) is not None:
        return True
    if user is None or not game.is_followed or is_barred(user, seats):
        return False
    return game.followers.filter(user=user, invited=True).exists()


def is_barred(user: User, seats: Iterable[Seat]) -> bool:
    return any(seat.barred and seat.user_id == user.pk for seat in seats)


def seat_of(user: User | None, game: Game, seats: Iterable[Seat], wanted: str = "") -> Seat | None:
    """The seat that `user` acts from: their own, unless they may take the `wanted` one.

    A GM may take one that the GMs play, and the owner of a practice table may take any.
    """
    if user is None:
        return None
    present = [seat for seat in seats if seat.present]
    if game.owner_id == user.pk:
        wanted = wanted or game.acting_seat
        return next((seat for seat in present if seat.key == wanted), present[0])
    own = next((seat for seat in present if seat.user_id == user.pk), None)
    minded = (seat for seat in present if seat.minded and seat.key == wanted)
    return next(minded, own) if own and own.is_gm else own


def account_of(user: User | None) -> Account:
    return "none" if user is None else "staff" if user.is_staff else "user"


def roster(seats: Iterable[Seat]) -> Roster:
    seats = list(seats)
    present = [seat for seat in seats if seat.present]
    return Roster(
        left=frozenset(seat.key for seat in seats if not seat.present),
        seats=frozenset(seat.key for seat in present),
        gms=frozenset(seat.key for seat in present if seat.is_gm),
        host=next((seat.key for seat in present if seat.is_host), ""),
    )


def free_seats(game: Game, seats: Iterable[Seat]) -> int:
    return max(0, game.seat_limit - sum(seat.takes_a_place for seat in seats))


def why_not_join(game: Game, seats: list[Seat], user_id: int | None, *, invited: bool) -> str:
    own = [seat for seat in seats if user_id and seat.user_id == user_id]
    if not game.is_live:
        return "Nobody can join a practice table or an example."
    if game.finished_at:
        return "This game is finished."
    if any(seat.present for seat in own):
        return "You already have a seat in this game."
    if any(seat.barred for seat in own):
        return "A GM removed you from this game. They can let you back in."
    if not invited and (game.admission == Game.Admission.INVITATION or not game.is_public):
        return "This game is by invitation. Ask its GM for a current link."
    if not (free_seats(game, seats) or any(seat.takes_a_place for seat in own)):
        return "This game is full: its last seat has been taken."
    return ""
