"""A game's public events, sent to a Discord channel.

Only a webhook's id, token and thread are stored. The host is ours, so none can be smuggled in.
"""

import json
import logging
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import parse_qs

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import Exists, OuterRef
from django.urls import reverse
from pydantic import BaseModel, Field, ValidationError

from apps.accounts.addresses import absolute
from apps.accounts.models import User
from apps.engine.text import literal, tidy_line
from apps.games.models import Game, Seat
from apps.notices.models import Dispatch
from apps.notices.outbox import LASTING, put_off, take_next
from apps.notices.requesting import post, seconds_in
from apps.notices.sending import NewNotice, alert, alert_staff, notify

logger = logging.getLogger(__name__)

WEBHOOK = re.compile(
    r"(?i:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com)/api(?:/v\d{1,2})?/webhooks/"
    r"(\d{1,25}/[\w-]{1,135})/?(?:\?([\w=&]*))?",
    re.ASCII,
)
LONGEST_NEWS = 1500  # Discord takes 2,000 UTF-16 units, and the link needs some
SUPPRESS_EMBEDS = 4

CLOUDFLARE = 40333  # it stands before Discord, and has turned this site away
GONE = "Discord no longer accepts this game's webhook, so it has been disconnected."
NEVER = {  # by Discord's error code
    10003: "This game's channel or thread is gone from Discord, so it has been disconnected.",
    10015: GONE,
    50027: GONE,
    220001: "This game's webhook is for a forum channel, so it has been disconnected. Give it "
    "again with ?thread_id= and the id of one of the forum's posts at its end.",
}


class _Error(BaseModel):
    """The body of a refusal, if Discord itself wrote one."""

    code: int = 0
    message: str = ""
    retry_after: float = Field(default=0, ge=0, lt=10**6)
    everywhere: bool = Field(default=False, alias="global")


@dataclass(frozen=True)
class _Answer:
    status: int  # 0 if there was none
    error: _Error
    wait: timedelta = timedelta()  # before the next message

    def __str__(self) -> str:
        return tidy_line(f"{self.status or ''} {self.error.message}")


def webhook_in(address: str) -> str | None:
    """What is stored of an address, or None if it is not a webhook's."""
    if not (found := WEBHOOK.fullmatch(address)):
        return None
    thread = parse_qs(found[2] or "", keep_blank_values=True).get("thread_id")
    if thread is None:
        return found[1]
    return f"{found[1]}?thread_id={thread[0]}" if re.fullmatch(r"\d{1,25}", thread[0]) else None


def announce(game: Game, news: list[str]) -> None:
    if game.discord and news:
        whole = "\n".join([f"**{literal(game.title)}**", *map(literal, news)])
        text = whole.encode("utf-16-le")[: 2 * LONGEST_NEWS].decode("utf-16-le", "ignore")
        text += "… The rest is on the site:" if text != whole else ""
        game.dispatches.create(text=f"{text}\n{absolute(game.get_absolute_url())}#latest")


def ping(game: Game, users: Collection[User], news: str) -> None:
    """Those of them who have linked their Discord accounts. It says nothing of what they owe."""
    linked = SocialAccount.objects.filter(provider="discord", user__in=users).order_by("user")
    if ids := [each for each in linked.values_list("uid", flat=True) if each.isdecimal()]:
        names = " ".join(f"<@{each}>" for each in ids)
        link = f"{absolute(game.get_absolute_url())}#latest"
        game.dispatches.create(text=f"{names} {news} **{literal(game.title)}**\n{link}", pings=ids)


def deliver_next(*, now: datetime) -> bool:
    """Send the oldest message that is next for its channel. Returns whether there was one."""
    earlier = Dispatch.objects.filter(game=OuterRef("game"), pk__lt=OuterRef("pk"))
    dispatch = take_next(Dispatch.objects.exclude(Exists(earlier)), now)
    if dispatch is None:
        return False
    game = Game.objects.defer("state").get(pk=dispatch.game_id)
    if game.discord:
        _act_on(_send(game.discord, dispatch), dispatch, game, now)
    else:
        dispatch.delete()
    return True


def _send(webhook: str, dispatch: Dispatch) -> _Answer:
    pinged = {"parse": [], **({"users": dispatch.pings} if dispatch.pings else {})}
    message = {"content": dispatch.text, "allowed_mentions": pinged, "flags": SUPPRESS_EMBEDS}
    reply = post(
        f"{settings.DISCORD_WEBHOOKS}{webhook}{'&' if '?' in webhook else '?'}wait=true",
        json.dumps(message).encode(),
        {"Content-Type": "application/json", "User-Agent": f"DiscordBot ({settings.SITE_URL}, 1)"},
    )
    error, headers = _Error(message="" if reply.status else reply.body.decode()), reply.headers
    with suppress(ValidationError):
        error = _Error.model_validate_json(reply.body)
    spent = headers["X-RateLimit-Reset-After"] if headers["X-RateLimit-Remaining"] == "0" else ""
    wait = timedelta(seconds=error.retry_after) or seconds_in(headers["Retry-After"] or spent)
    return _Answer(reply.status, error, wait)


def _act_on(answer: _Answer, dispatch: Dispatch, game: Game, now: datetime) -> None:
    status, code = answer.status, answer.error.code
    hosts = User.objects.filter(seats__game=game, seats__role=Seat.Role.HOST)
    link = reverse("discord", args=[game.pk])
    if code in NEVER or status in (401, 404):  # Discord bans a site that goes on trying these
        _disconnect(game, NEVER.get(code, GONE), now)
    elif 400 <= status < 500 and status != 429 and code not in (0, CLOUDFLARE):
        logger.warning("%s is given up: %s", dispatch, answer)
        headline = "Discord refused some of this game's news. Later news is still sent."
        alert(hosts, headline, f"Discord: {answer}", link=link, game=game, now=now)
    elif not 200 <= status < 300:
        others = Dispatch.objects.all() if answer.error.everywhere else None
        if not put_off(dispatch, str(answer), now, wait=answer.wait, others=others):
            headline = "Some of this game's news failed to reach Discord for a week, and is lost."
            alert(hosts, headline, f"Discord: {answer}", link=link, game=game, now=now)
        elif now - dispatch.made_at > LASTING:
            alert_staff("News is not reaching Discord.", f"The answer: {answer}", now=now)
        return
    dispatch.delete()
    if answer.wait:
        game.dispatches.update(due_at=now + answer.wait)


def _disconnect(game: Game, why: str, now: datetime) -> None:
    if Game.objects.filter(pk=game.pk, discord=game.discord).update(discord=""):
        hosts, link = game.seats.filter(role=Seat.Role.HOST), reverse("discord", args=[game.pk])
        notify(game, [NewNotice(s.user, why, link, seat=s) for s in hosts if s.user], now=now)
