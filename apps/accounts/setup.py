"""The link that creates a site's first admin."""

import hashlib
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from apps.accounts.addresses import absolute
from apps.accounts.models import SetupLink, User, new_token

LIFETIME = timedelta(hours=1)


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@transaction.atomic
def fresh_link(*, now: datetime) -> str | None:
    """Make a set-up link in place of any earlier one, unless the site has an admin."""
    SetupLink.objects.all().delete()
    if _has_admin():
        return None
    token = new_token()
    SetupLink.objects.create(digest=_digest(token), expires_at=now + LIFETIME)
    return absolute(reverse("setup", args=[token]))


def live_link(token: str, *, now: datetime) -> QuerySet[SetupLink]:
    links = SetupLink.objects.filter(digest=_digest(token), expires_at__gt=now)
    return links.none() if _has_admin() else links
