"""Workers take due games straight from the database, so a lost or repeated task is harmless."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from apps.engine.dice import RandomSource
from apps.games.models import Game, Seat
from apps.notices.sending import notify_all
from apps.turns.failures import flag_deadline
from apps.turns.open_game import OpenGame
from apps.turns.outages import Outages
from apps.turns.write import bring_up_to_date

AT_A_TIME = 20  # more would save little, and a move in one of them waits for them all


def due(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(kind=Game.Kind.LIVE, wake_at__lte=now).order_by("wake_at")


def settle_next(*, now: datetime) -> list[int]:
    """Settle the longest-waiting games that no other worker has, and return their ids."""
    return _settle(due(now), now)


def _seats_of(games: list[Game]) -> dict[Game, list[Seat]]:
    by_id, seats = {game.pk: game for game in games}, {game: list[Seat]() for game in games}
    for seat in Seat.objects.filter(game__in=by_id).select_related("user"):
        seat.game = by_id[seat.game_id]
        seats[seat.game].append(seat)
    return seats


def _settle_together(games: list[Game], now: datetime) -> None:
    """Queries cost more than rules do, so the games share those that they can."""
    outages, source = Outages(), RandomSource()
    news = {
        game: bring_up_to_date(OpenGame(game, seats, now=now, source=source), outages)
        for game, seats in _seats_of(games).items()
    }
    notify_all(news, now=now)


def _settle(waiting: QuerySet[Game], now: datetime) -> list[int]:
    games: list[Game] = []
    try:
        # If this process dies, the locks go with it, and the games are simply due still.
        with transaction.atomic():
            games = list(waiting.select_for_update(skip_locked=True)[:AT_A_TIME])
            _settle_together(games, now)
    except Exception as error:  # one game's failure must not hold up another
        match games:
            case []:
                raise
            case [failed]:
                with transaction.atomic():
                    for stored in waiting.select_for_update().filter(pk=failed.pk):
                        flag_deadline(stored, error, now=now)
            case _:
                for game in games:
                    _settle(waiting.filter(pk=game.pk), now)
    return [game.pk for game in games]
