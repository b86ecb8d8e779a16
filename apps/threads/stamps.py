"""A stamp of how a thread stood when it was drawn, by which a poll is answered without the rules.

It is made of counts that secret moves raise. So it is a keyed hash with a fresh salt, and its
holder learns nothing from it, nor from comparing two.
"""

import secrets
from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from apps.accounts.models import User
from apps.accounts.requests import user_of
from apps.games.models import Game
from apps.pages.access import looking_key
from apps.posts.models import Thread

OF_THE_GAME = ("last_entry", "rewinds", "is_public", "acting_seat", "own_clock")
SALT = 12  # characters


def minute_for(user: User | None, game_id: int, now: datetime) -> int:
    """The time left is drawn again each minute. Readers' minutes differ, to spread that work."""
    return int(now.timestamp() + game_id + (user.pk if user else 0)) // 60


def _stamp(request: HttpRequest, salt: str, game_id: int, slug: str, *facts: object) -> str:
    user = user_of(request)
    minute = minute_for(user, game_id, timezone.now())
    reader = user and (user.pk, request.session.get(looking_key(game_id)))
    whole = repr((salt, reader, minute, game_id, slug, facts))
    return salt + salted_hmac("poll", whole, algorithm="sha256").hexdigest()[:20]


def stamp_of(request: HttpRequest, game: Game, thread: Thread) -> str:
    """Both have to be read before the posts are, or a post made meanwhile would be missed."""
    facts = (thread.last_post, *(getattr(game, name) for name in OF_THE_GAME))
    return _stamp(request, secrets.token_hex(SALT // 2), game.pk, thread.slug, *facts)


def still_holds(request: HttpRequest, game_id: int, slug: str) -> bool:
    given, threads = request.GET.get("stamp", ""), Thread.objects.filter(game=game_id, slug=slug)
    found = threads.values_list("last_post", *(f"game__{name}" for name in OF_THE_GAME))
    return bool(given) and any(
        constant_time_compare(given, _stamp(request, given[:SALT], game_id, slug, *facts))
        for facts in found
    )
