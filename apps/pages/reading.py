"""The threads that one person can read in a game, and what is new to them there."""

from dataclasses import dataclass
from functools import cached_property

from apps.engine.audiences import Viewer
from apps.games.models import Game, Seat
from apps.posts import bookmarks
from apps.posts.models import Thread
from apps.posts.reading import threads_for

DISCUSSION = "on-"  # before a topic's key, in the slug of its thread


@dataclass(frozen=True)
class Reading:
    game: Game
    seat: Seat | None
    viewer: Viewer

    @cached_property
    def threads(self) -> dict[Thread, bookmarks.Unread | None]:
        if self.seat and self.game.is_live:
            return bookmarks.threads_with_news(self.seat)
        return dict.fromkeys(threads_for(self.game, self.viewer))

    @cached_property
    def unread(self) -> list[bookmarks.Unread]:
        """Each thread that has unread posts, the one with the oldest first."""
        return sorted(filter(None, self.threads.values()), key=lambda each: each.first)

    @property
    def unread_posts(self) -> int:
        return sum(each.posts for each in self.unread)

    @cached_property
    def discussions(self) -> dict[str, Thread]:
        """By the key of their topic."""
        talk = (each for each in self.threads if each.slug.startswith(DISCUSSION))
        return {each.slug.removeprefix(DISCUSSION): each for each in talk}
