"""The sweep finds games that are due. A lost or repeated task is harmless."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from apps.games.models import Game
from apps.turns.outages import note_sweep
from apps.turns.write import write

logger = logging.getLogger(__name__)

# A game whose task was lost, or failed, is handed out again after this long.
HAND_OUT_AGAIN = timedelta(seconds=60)


def sweep(*, now: datetime) -> list[int]:
    note_sweep(now)
    with transaction.atomic():
        due = Game.objects.select_for_update(skip_locked=True).filter(
            Q(handed_out_at=None) | Q(handed_out_at__lte=now - HAND_OUT_AGAIN),
            Q(next_deadline__lte=now) | Q(wake_at__lte=now),
            kind=Game.Kind.LIVE,
        )
        game_ids = list(due.order_by("next_deadline").values_list("pk", flat=True)[:5000])
        Game.objects.filter(pk__in=game_ids).update(handed_out_at=now)
    return game_ids


def settle_game(game_id: int, *, now: datetime) -> None:
    try:
        write(game_id=game_id, now=now)
    except Exception as error:  # one game's failure must not hold up another
        logger.exception("Game %s could not meet its deadline", game_id)
        Game.objects.filter(pk=game_id).update(failure=type(error).__name__)
