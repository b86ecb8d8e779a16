"""Workers take due games straight from the database, so a lost or repeated task is harmless."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from apps.games.models import Game
from apps.turns.write import bring_up_to_date

logger = logging.getLogger(__name__)

TRY_AGAIN = timedelta(seconds=60)  # a game that raised an error


def due(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(kind=Game.Kind.LIVE, wake_at__lte=now).order_by("wake_at")


def settle_next(*, now: datetime) -> int | None:
    """The game that has waited longest, of those that nobody else is at. None if there is none."""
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
        logger.exception("Game %s could not meet its deadline", game.pk)
        due(now).filter(pk=game.pk).update(failure=type(error).__name__, wake_at=now + TRY_AGAIN)
    return game.pk if game else None
