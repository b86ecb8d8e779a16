from celery import shared_task
from django.utils import timezone

from apps.turns import scheduler


@shared_task
def sweep() -> None:
    for game_id in scheduler.sweep(now=timezone.now()):
        settle_game.delay(game_id)


@shared_task
def settle_game(game_id: int) -> None:
    scheduler.settle_game(game_id, now=timezone.now())
