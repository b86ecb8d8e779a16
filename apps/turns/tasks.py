from celery import shared_task
from django.utils import timezone

from apps.notices.thread_shares import ThreadShare
from apps.turns import outages, scheduler

MOST_TASKS = 8  # that one sweep sends, for all the workers together
SETTLING = ThreadShare(threads=1)  # more would only take turns at the interpreter, with the pages


@shared_task
def sweep() -> None:
    outages.note_sweep(now := timezone.now())
    for _ in range(scheduler.due(now)[:MOST_TASKS].count()):
        settle_games.delay()


@shared_task
def settle_games() -> None:
    SETTLING.work(lambda: scheduler.settle_next(now=timezone.now()))
