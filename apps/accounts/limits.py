"""Rate limits for signed-in people, on a public site. allauth limits signing in and up."""

import time
from contextlib import suppress
from enum import Enum

from django.conf import settings
from django.core.cache import cache

from apps.accounts.models import User
from apps.engine.events import Refusal
from apps.engine.text import counted


class Limit(Enum):
    """Each is the most times allowed, the minutes in which they count, and the thing's name."""

    WRITING = 300, 10, "posts, moves and edits"
    DRAFTS = 900, 10, "saves of a draft"
    UPLOADS = 60, 60, "uploads"
    GAMES = 20, 60, "new games"
    DOWNLOADS = 30, 60, "downloads"

    def spend(self, user: User | None) -> None:
        if user is None or not settings.IS_PUBLIC:
            return
        most, minutes, what = self.value
        window, gone = divmod(int(time.time()) // 60, minutes)
        key = f"limit/{self.name}/{user.pk}/{window}"
        cache.add(key, 0, minutes * 60)
        with suppress(ValueError):  # the cache was emptied between the two calls
            if cache.incr(key) > most:
                raise Refusal(
                    f"This site takes {most} {what} in {minutes} minutes. Try again in "
                    f"{counted(minutes - gone, 'minute')}."
                )
