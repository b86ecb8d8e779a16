"""Workers take due games straight from the database, so a lost or repeated task is harmless."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from apps.games.models import Game
from apps.turns.failures import flag_deadline
from apps.turns.write import bring_up_to_date


def due(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(kind=Game.Kind.LIVE, wake_at__lte=now).order_by("wake_at")


def settle_next(*, now: datetime) -> int | None:
    """Settle the longest-waiting game that no other worker has, and return its id or None."""
    game = None
    try:
        # If this process dies, the lock goes with it, and the game is simply due still.
        with transaction.atomic():
            game = next(iter(due(now).select_for_update(skip_locked=True)[:1]), None)
            if game:
                bring_up_to_date(game, now=now)
    except Exception as error:  # one game's failure must not hold up another
        if game is None:
            raise
        with transaction.atomic():
            for stored in due(now).select_for_update().filter(pk=game.pk):
                flag_deadline(stored, error, now=now)
    return game.pk if game else None
