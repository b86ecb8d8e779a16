"""Addresses that leave the site: links to it, and where a person's mail may go."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from django.conf import settings

from apps.accounts.models import User


def absolute(link: str) -> str:
    """The link at the site's own address, whatever Host header a request came with."""
    return settings.SITE_URL + urlsplit(link)._replace(scheme="", netloc="").geturl()


def verified_addresses(users: Iterable[User]) -> dict[int, str]:
    rows = EmailAddress.objects.filter(user__in=users, verified=True).order_by("primary")
    return dict(rows.values_list("user_id", "email"))
