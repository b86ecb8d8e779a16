"""Notices always appear on the site. Each seat chooses when they come by mail."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.text import Truncator

from apps.accounts.addresses import absolute, verified_addresses
from apps.accounts.models import User
from apps.engine.calendars import WEEK, next_weekly
from apps.engine.text import counted, tidy_line
from apps.games.models import Game, Seat
from apps.games.read_marks import if_it_can_be_stored
from apps.notices import unsubscribing
from apps.notices.models import Device, Letter, Notice, Push

DIGEST_TIME = time(8, 0)  # on the reader's own clock
DIGESTS_AT_A_TIME = 200
LONGEST_SUBJECT = 120


@dataclass(frozen=True)
class NewNotice:
    user: User
    text: str
    link: str
    urgent: bool = False
    seat: Seat | None = None  # None for an applicant, or someone who has lost theirs

    @property
    def mail(self) -> str:
        if not (self.user.wants_mail and self.user.is_active):
            return Seat.Mail.OFF
        chosen = self.seat.mail if self.seat else Seat.Mail.AT_ONCE
        return Seat.Mail.AT_ONCE if self.urgent and chosen == Seat.Mail.DAILY else chosen


def notify(game: Game, notices: Sequence[NewNotice], *, now: datetime) -> None:
    notify_all({game: notices}, now=now)


def notify_all(by_game: Mapping[Game, Sequence[NewNotice]], *, now: datetime) -> None:
    """Store the notices of live games, and queue their mail and pushes."""
    news = [(game, each) for game, notices in by_game.items() if game.is_live for each in notices]
    if not news:
        return
    stored = Notice.objects.bulk_create(
        Notice(
            user_id=notice.user.pk,
            game_id=game.pk,
            text=notice.text,
            link=notice.link,
            made_at=now,
            digest_at=_next_digest(notice.user, now) if notice.mail == Seat.Mail.DAILY else None,
        )
        for game, notice in news
    )
    _push([(row, each) for row, (_, each) in zip(stored, news, strict=True)])
    _mail([(game, each) for game, each in news if each.mail == Seat.Mail.AT_ONCE])


def _push(stored: Sequence[tuple[Notice, NewNotice]]) -> None:
    if pushed := [(row, each) for row, each in stored if each.user.has_devices]:
        Push.objects.bulk_create(
            Push(device=device, notice=row, service=device.service, urgent=each.urgent)
            for device in Device.objects.filter(user__in=[each.user for _, each in pushed])
            for row, each in pushed
            if device.user_id == each.user.pk
        )


def _mail(news: Sequence[tuple[Game, NewNotice]]) -> None:
    addresses = verified_addresses([notice.user for _, notice in news])
    Letter.objects.bulk_create(
        _letter(
            addresses[notice.user.pk],
            f"{game.title}: {notice.text}",
            f"{notice.text}\n\n{absolute(notice.link)}",
            unsubscribing.link_for(notice.user, game.pk if notice.seat else 0),
        )
        for game, notice in news
        if notice.user.pk in addresses
    )


def alert(
    users: Iterable[User],
    headline: str,
    detail: str,
    *,
    link: str,
    now: datetime,
    game: Game | None = None,
) -> None:
    """Tell of a failure once a day at most. On the site alone, since mail may be what failed."""
    for user in users:
        told = user.notices.filter(game=game, text__startswith=headline)
        if not told.filter(Q(read=False) | Q(made_at__gt=now - timedelta(days=1))).exists():
            user.notices.create(game=game, text=f"{headline} {detail}", link=link, made_at=now)


def alert_staff(headline: str, detail: str, *, now: datetime) -> None:
    staff = User.objects.filter(is_staff=True, is_active=True)
    alert(staff, headline, detail, link=reverse("site_health"), now=now)


def mark_stale(game: Game, link: str, *, user: User | None = None) -> None:
    """Keep the notices that lead to a form off the front page, once nothing waits there."""
    notices = (user.notices if user else Notice.objects).filter(game=game, link=link, read=False)
    notices.update(stale=True)


def mark_followed(user: User | None, link: str) -> None:
    """Mark a user's notices read once they have been where those lead, by any way."""
    if user:
        with if_it_can_be_stored():
            user.notices.filter(read=False, link=link).update(read=True)


def _next_digest(user: User, now: datetime) -> datetime:
    return next_weekly(not_before=now, days=WEEK, at=DIGEST_TIME, zone=ZoneInfo(user.timezone))


def _letter(to: str, subject: str, body: str, unsubscribe: str) -> Letter:
    return Letter(
        to=to,
        subject="[Turnhall] " + Truncator(tidy_line(subject)).chars(LONGEST_SUBJECT),
        body=f"{body}\n\n-- \nTo stop these mails: {unsubscribe}\n",
        unsubscribe=unsubscribe,
    )


@transaction.atomic
def send_digests(*, now: datetime) -> None:
    """Queue one letter for each person, of the notices that they have not read on the site."""
    due = Notice.objects.filter(digest_at__lte=now)
    waiting = list(due.values_list("user", flat=True).distinct()[:DIGESTS_AT_A_TIME])
    users = list(User.objects.select_for_update(skip_locked=True).filter(pk__in=waiting))
    addresses = verified_addresses([user for user in users if user.wants_mail and user.is_active])
    for user in users:
        theirs = due.filter(user=user)
        wanted = user.seats.filter(present=True).exclude(mail=Seat.Mail.OFF).values("game")
        news = theirs.filter(read=False, game__in=wanted).order_by("game", "pk")
        rows = list(news.values_list("game", "game__title", "text", "link"))
        theirs.update(digest_at=None)
        if rows and user.pk in addresses:
            games = (
                "\n\n".join([f"== {title} ==", *(f"{row[2]}\n{absolute(row[3])}" for row in each)])
                for (_, title), each in groupby(rows, key=lambda row: row[:2])
            )
            subject = f"Your daily digest: {counted(len(rows), 'notice')}"
            link = unsubscribing.link_for(user)
            _letter(addresses[user.pk], subject, "\n\n".join(games), link).save()
