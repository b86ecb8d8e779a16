import time

from celery import shared_task
from django.utils import timezone

from apps.games.models import Game
from apps.notices import discord, outbox, sending

SHIFT_SECONDS = 3


@shared_task
def deliver() -> None:
    sending.send_digests(now=timezone.now())
    discord.deliver_due(now=timezone.now())
    until = time.monotonic() + SHIFT_SECONDS
    while outbox.deliver_due(now=timezone.now()) and time.monotonic() < until:
        if Game.objects.filter(wake_at__lte=timezone.now()).exists():
            break  # turns come first
