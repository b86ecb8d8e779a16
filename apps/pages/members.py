"""Who belongs to a game, who has asked to, and whether one person could join."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from apps.accounts.models import User
from apps.games import access
from apps.games.models import Game, Seat


@dataclass(frozen=True)
class Members:
    game: Game
    seats: list[Seat]
    user: User | None
    now: datetime

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.present]

    @property
    def host(self) -> Seat:
        return next(seat for seat in self.seats if seat.is_host)

    @property
    def on_leave(self) -> list[User]:
        users = (seat.user for seat in self.present if seat.user)
        return [user for user in users if user.has_leave(self.now)]

    @cached_property
    def acting_seats(self) -> list[Seat]:
        """A GM's own seat and then those that the GMs play. Empty if they play none."""
        own = access.seat_of(self.user, self.game, self.seats)
        minded = [seat for seat in self.present if seat.minded]
        return [own, *minded] if own and own.is_gm and minded and self.game.is_live else []

    @property
    def free_seats(self) -> int:
        return access.free_seats(self.game, self.seats)

    @cached_property
    def applications(self) -> int:
        counted = getattr(self.game, "applications", None)  # by `game_view`, which saves a query
        return len(self.game.seat_requests.all()) if counted is None else int(counted)

    @property
    def has_applied(self) -> bool:
        user = self.user
        if user is None or not self.applications or access.seat_of(user, self.game, self.seats):
            return False
        return any(each.user_id == user.pk for each in self.game.seat_requests.all())

    def why_not_join(self, *, invited: bool = False) -> str:
        user_id = self.user.pk if self.user else None
        return access.why_not_join(self.game, self.seats, user_id, invited=invited)

    @cached_property
    def follows(self) -> bool:
        may = self.user is not None and self.game.is_followed
        return may and self.game.followers.filter(user=self.user).exists()
