from celery import shared_task
from django.utils import timezone

from apps.notices import discord, outbox, sending


@shared_task
def deliver() -> None:
    sending.send_digests(now=timezone.now())
    outbox.deliver_due(now=timezone.now())
    discord.deliver_due(now=timezone.now())
