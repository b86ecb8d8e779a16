"""What one person owes, and by when, across all of their games."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import F, Prefetch, QuerySet

from apps.accounts.models import User
from apps.engine.protocol import Deadline, Duty
from apps.games.access import games_joined
from apps.games.models import Game, Seat
from apps.pages.page import GamePage

NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Debt:
    table: GamePage
    duty: Duty
    deadline: Deadline | None

    @property
    def time_left(self) -> timedelta | None:
        return self.deadline.at - self.table.now if self.deadline else None


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))


def tables_of(games: Iterable[Game], user: User | None) -> list[GamePage]:
    return [GamePage(game, user, seats=list(game.seats.all())) for game in games]


def my_tables(user: User) -> list[GamePage]:
    games = (games_joined(user) | user.tables.all()).order_by(
        F("finished_at").desc(nulls_first=True), F("next_deadline").asc(nulls_last=True), "-pk"
    )
    tables = tables_of(with_seats(games).prefetch_related("seat_requests"), user)
    return [table.or_a_stand_in() for table in tables]


def debts(tables: Iterable[GamePage]) -> list[Debt]:
    """All that is asked of one person in these games, the most pressing first."""
    owed = [
        Debt(
            table,
            duty,
            None if duty.optional else table.agenda.limit_of(duty),
        )
        for table in tables
        for duty in table.agenda.my_duties
    ]
    return sorted(
        owed, key=lambda debt: (debt.deadline.at if debt.deadline else NEVER, debt.duty.optional)
    )
