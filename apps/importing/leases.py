"""One worker at a time has an import. If it is killed, its lease runs out and another goes on."""

import secrets
from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from apps.games.models import Game
from apps.importing.models import Import

LEASE = timedelta(seconds=30)
KEPT_FOR = timedelta(days=7)  # an upload that nobody has imported


class LeaseLost(Exception):
    """Another worker has the import, or its GM has stopped it."""


def take(job: Import) -> bool:
    same = Import.objects.filter(pk=job.pk, due_at=job.due_at, worker=job.worker, stage=job.stage)
    job.worker, job.tries = secrets.token_hex(8), job.tries + 1
    return bool(same.update(worker=job.worker, due_at=timezone.now() + LEASE, tries=F("tries") + 1))


def renew(job: Import, **changes: Any) -> None:
    """Call it first in each transaction, which it then keeps to the worker that holds the lease."""
    changes = {"due_at": timezone.now() + LEASE} | changes
    if not Import.objects.filter(pk=job.pk, worker=job.worker).update(**changes):
        raise LeaseLost
    vars(job).update(changes)


def renew_with_the_game(job: Import, **changes: Any) -> None:
    """For storing or removing posts. A move locks the game and then a thread, and so must this."""
    Game.objects.select_for_update().filter(pk=job.game_id).values("pk").first()
    renew(job, **changes)


def hand_on(
    job: Import, stage: Import.Stage, *, leaving: list[Import.Stage], **changes: Any
) -> bool:
    """Start a stage from outside the worker, unless the import has left the expected ones."""
    changes |= {"stage": stage, "due_at": timezone.now(), "worker": "", "tries": 0, "done": 0}
    vars(job).update(changes)
    return bool(Import.objects.filter(pk=job.pk, stage__in=leaving).update(**changes))
