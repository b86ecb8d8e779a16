import time

from celery import shared_task
from django.utils import timezone

from apps.turns import outages, scheduler

MOST_HANDS = 8  # workers' threads that one sweep sets going
SHIFT_SECONDS = 5  # after which one gives way, so that sweeps and mail get their turn


@shared_task
def sweep() -> None:
    outages.note_sweep(now := timezone.now())
    for _ in range(scheduler.due(now)[:MOST_HANDS].count()):
        settle_games.apply_async(expires=SHIFT_SECONDS)


@shared_task
def settle_games() -> None:
    until = time.monotonic() + SHIFT_SECONDS
    while time.monotonic() < until and scheduler.settle_next(now=timezone.now()):
        pass
