from collections.abc import Mapping
from datetime import datetime

from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse

from apps.accounts.addresses import absolute, verified_addresses
from apps.accounts.models import User
from apps.games.models import Game
from apps.notices.models import Notice


def notify(*, game: Game, texts: Mapping[User, str], link: str, now: datetime) -> None:
    """Tell each user their text. Practice tables and examples tell nobody."""
    if not game.is_live or not texts:
        return
    Notice.objects.bulk_create(
        Notice(user=user, game=game, text=text, link=link, made_at=now)
        for user, text in texts.items()
    )
    addresses = verified_addresses([user for user in texts if user.wants_mail and user.is_active])
    for user, text in texts.items():
        if user.pk in addresses:
            context = {
                "text": text,
                "link": absolute(link),
                "profile": absolute(reverse("profile")),
            }
            body = render_to_string("notices/mail.txt", context)
            send_mail(f"[Turnhall] {game.title}", body, None, [addresses[user.pk]])
