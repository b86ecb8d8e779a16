"""Who may sign up."""

from django.conf import settings
from django.http import HttpRequest

from apps.accounts.models import Invitation

WANTS_A_SEAT = "wants_a_seat"  # in the session: the page on which a visitor asked for one


def invitation_needed() -> bool:
    """On a public site that cannot check addresses, a member has to vouch for each newcomer."""
    return settings.IS_PUBLIC and not settings.HAS_MAIL_SERVER


def hold(request: HttpRequest, invitation: Invitation) -> None:
    request.session["invitation"] = invitation.token


def may_sign_up(request: HttpRequest) -> bool:
    if not invitation_needed():
        return True
    return Invitation.objects.filter(token=request.session.get("invitation", "")).exists()
