import secrets
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.core.validators import MaxLengthValidator, RegexValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from apps.engine.calendars import WEEK, next_weekly
from apps.engine.text import fold

ONE_SECOND = timedelta(seconds=1)
USERNAME_VALIDATORS = [
    RegexValidator(
        r"^\w[\w.-]*\Z",
        "A username is one word: letters and digits, and _ . or - after the first.",
    ),
    MaxLengthValidator(30),
]


def new_token() -> str:
    return secrets.token_urlsafe(24)


class User(AbstractUser):
    timezone = models.CharField(max_length=64, default="UTC")
    about = models.TextField(blank=True)
    wants_mail = models.BooleanField(default=True)
    calendar_token = models.CharField(max_length=64, blank=True, db_index=True)
    away_from = models.DateField(null=True, blank=True)
    away_until = models.DateField(null=True, blank=True)  # the last day away
    wanted_seat = models.CharField(max_length=200, blank=True)  # the page that they signed up from
    has_devices = models.BooleanField(default=False)  # or once had: it spares notices a query
    quiet_from = models.TimeField(null=True, blank=True)  # no push is sent between these
    quiet_until = models.TimeField(null=True, blank=True)
    session_salt = models.CharField(max_length=64, blank=True)  # a new one ends every session

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.session_salt

    def today(self, now: datetime) -> date:
        return now.astimezone(ZoneInfo(self.timezone)).date()

    def quiet_ends(self, now: datetime) -> datetime | None:
        """When their quiet hours end, if it is in them now."""
        if self.quiet_from is None or self.quiet_until is None:
            return None
        start, end = (
            next_weekly(not_before=now + ONE_SECOND, days=WEEK, at=at, zone=ZoneInfo(self.timezone))
            for at in (self.quiet_from, self.quiet_until)
        )
        return end if end < start else None

    def has_leave(self, now: datetime) -> bool:
        """Whether they have said that they are away, now or at a date still to come."""
        return self.away_until is not None and self.today(now) <= self.away_until

    def is_away(self, now: datetime) -> bool:
        return self.has_leave(now) and (self.away_from or date.min) <= self.today(now)


def called(name: str) -> models.QuerySet[User]:
    """The users of this name, in any case. SQLite folds only ASCII, so others are folded here."""
    name = fold(name)
    near = User.objects.filter(Q(username__iexact=name) | Q(username__regex=r"[^ -~]"))
    same = (
        [pk for pk, username in near.values_list("pk", "username") if fold(username) == name]
        if name.isprintable()
        else []
    )
    return User.objects.filter(pk__in=same)


class Invitation(models.Model):
    """A link that lets its holder sign up, where only the invited may. Deleting it revokes it."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class SiteInvitation(Invitation):
    """An invitation to the site at large, not to one game."""

    note = models.CharField(max_length=60, blank=True)


class SetupLink(models.Model):
    """The one live link that creates the first admin. Only its digest is kept."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Set-up link, good until {self.expires_at}"


class KeyMark(models.Model):
    """A single row: a digest of the secret key that the web part last started with."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The mark of the site's key"
