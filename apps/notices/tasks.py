from celery import shared_task
from django.utils import timezone

from apps.games.models import Game
from apps.notices import discord, mail, push, sending
from apps.notices.thread_shares import ThreadShare

MAIL, DISCORD, PUSH = ThreadShare(threads=4), ThreadShare(threads=2), ThreadShare(threads=3)
SECONDS_BESIDE_TURNS = 0.1  # of mail at each beat, while games are due


def _mail_some() -> bool:
    now = timezone.now()
    if Game.objects.filter(wake_at__lte=now).exists():  # turns come first
        mail.deliver_due(now=now, seconds=SECONDS_BESIDE_TURNS)
        return False
    return mail.deliver_due(now=now)


@shared_task
def deliver_mail() -> None:
    sending.send_digests(now=timezone.now())
    MAIL.work(_mail_some)


@shared_task
def deliver_to_discord() -> None:
    DISCORD.work(lambda: discord.deliver_next(now=timezone.now()))


@shared_task
def deliver_pushes() -> None:
    PUSH.work(lambda: push.deliver_next(now=timezone.now()))
