"""The link in every notice that stops them, without signing in."""

from django.core.signing import BadSignature, Signer
from django.urls import reverse

from apps.accounts.addresses import absolute
from apps.accounts.models import User

SALT = "unsubscribe"


def link_for(user: User, game_id: int = 0) -> str:
    """The link that stops a user's mail from one game or, given none, from all."""
    token = Signer(salt=SALT, sep=".").sign(f"{user.pk}-{game_id}")
    return absolute(reverse("unsubscribe", args=[token]))


def read_link(token: str) -> tuple[int, int] | None:
    try:
        user_id, game_id = Signer(salt=SALT, sep=".").unsign(token).split("-")
    except BadSignature:
        return None
    return int(user_id), int(game_id)
