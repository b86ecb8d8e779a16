"""What follows a change to how someone signs in. allauth offers these moments only as signals."""

from typing import Any

from allauth.account import signals
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.mfa.signals import authenticator_added
from django.contrib.auth import update_session_auth_hash
from django.dispatch import receiver
from django.http import HttpRequest

from apps.accounts.models import User, new_token


def allow_a_fresh_link(request: HttpRequest, email: str) -> None:
    """Lift allauth's three-minute wait between confirmation mails, as the last link is void."""
    ratelimit.clear(request, action="confirm_email", key=email.lower())


@receiver(signals.email_removed)
def _address_removed(request: HttpRequest, email_address: EmailAddress, **_: Any) -> None:
    allow_a_fresh_link(request, email_address.email)


@receiver(signals.email_added)
def _address_added(user: User, email_address: EmailAddress, **_: Any) -> None:
    """Tell the owner of a new address: once confirmed, it can reset the password."""
    context = {"added_email": email_address.email}
    get_adapter().send_notification_mail("account/email/email_added", user, context)


@receiver(authenticator_added)
def _sign_out_everywhere_else(request: HttpRequest, user: User, **_: Any) -> None:
    user.session_salt = new_token()
    user.save(update_fields=["session_salt"])
    update_session_auth_hash(request, user)
