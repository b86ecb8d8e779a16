"""A game's public events, sent to a Discord channel.

Only a webhook's id and token are stored. The host is ours to supply, so none can be smuggled in.
"""

import json
import re
from datetime import datetime
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings
from django.urls import reverse

from apps.accounts.addresses import absolute
from apps.engine.text import literal
from apps.games.models import Game, Seat
from apps.notices.models import Dispatch
from apps.notices.outbox import lease, put_off
from apps.notices.sending import Word, notify

WEBHOOK = re.compile(
    r"(?i:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com)/api(?:/v\d{1,2})?/webhooks/"
    r"(\d{1,25}/[\w-]{1,150})/?",
    re.ASCII,
)
LONGEST_NEWS = 1500  # Discord takes 2,000 UTF-16 units, and the link needs some
TIMEOUT_SECONDS = 10
SUPPRESS_EMBEDS = 4
GONE = (401, 403, 404)  # Discord bans an address that goes on sending after these


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


def announce(game: Game, news: list[str]) -> None:
    if game.discord and news:
        text = "\n".join([f"**{literal(game.title)}**", *map(literal, news)])
        text = text.encode("utf-16-le")[: 2 * LONGEST_NEWS].decode("utf-16-le", "ignore")
        game.dispatches.create(text=f"{text}\n{absolute(game.get_absolute_url())}#latest")


def deliver_due(*, now: datetime) -> None:
    failed: dict[int, tuple[Exception, float]] = {}  # a channel that balks is left alone for now
    for dispatch in lease(Dispatch, now):
        game = Game.objects.defer("state").get(pk=dispatch.game_id)
        try:
            if game.discord and game.pk not in failed:
                _send(game.discord, dispatch.text)
        except HTTPError as error:
            if error.code in GONE:
                _disconnect(game, now)
            else:
                wait = re.match(r"\d{1,5}", error.headers.get("Retry-After", ""))
                failed[game.pk] = error, int(wait[0]) + 1 if wait else 0
        except (OSError, HTTPException) as error:
            failed[game.pk] = error, 0
        if game.pk in failed:
            put_off(dispatch, failed[game.pk][0], now, at_least=failed[game.pk][1])
        else:
            dispatch.delete()


def _send(webhook: str, text: str) -> None:
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    request = Request(
        f"{settings.DISCORD_WEBHOOKS}{webhook}?wait=true",
        json.dumps(message).encode(),
        {"Content-Type": "application/json", "User-Agent": f"DiscordBot ({settings.SITE_URL}, 1)"},
    )
    build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS).close()


def _disconnect(game: Game, now: datetime) -> None:
    Game.objects.filter(pk=game.pk, discord=game.discord).update(discord="")
    text = "Discord no longer accepts this game's webhook, so it has been disconnected."
    hosts = game.seats.filter(role=Seat.Role.HOST)
    link = reverse("discord", args=[game.pk])
    notify(game, [Word(seat.user, text, link, seat=seat) for seat in hosts if seat.user], now=now)
