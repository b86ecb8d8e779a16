"""The threads and posts that one person may read, a page at a time."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from apps.engine.audiences import Viewer
from apps.games.access import addressed_to
from apps.games.models import Game
from apps.posts.models import Post, Thread

PAGE_SIZE = 25
_WRITTEN = ~Q(source="")
SORTS = {
    "story": _WRITTEN & Q(in_character=True),
    "mechanics": Q(entry__isnull=False),
    "talk": _WRITTEN & Q(in_character=False),
}


def threads_for(game: Game, viewer: Viewer) -> QuerySet[Thread]:
    return game.threads.filter(addressed_to(viewer))


def posts_for(game: Game, viewer: Viewer) -> QuerySet[Post]:
    posts = Post.objects.filter(
        addressed_to(viewer), addressed_to(viewer, "thread__audience"), thread__game=game
    )
    return to_show(posts)


def posts_in(thread: Thread, viewer: Viewer) -> QuerySet[Post]:
    """The posts that a viewer may read in a thread, which has to come from `threads_for`."""
    return to_show(thread.posts.filter(addressed_to(viewer)))


def to_show(posts: QuerySet[Post]) -> QuerySet[Post]:
    unread_columns = ("source", "entry__arguments", "entry__patch", "entry__snapshot")
    return posts.select_related("entry").defer(*unread_columns)


@dataclass(frozen=True)
class Page:
    posts: list[Post]
    has_earlier: bool
    has_later: bool

    @property
    def last_id(self) -> int:
        return self.posts[-1].pk if self.posts else 0

    @cached_property
    def latest_id(self) -> int:
        """The first of the posts that the latest move made, or else the last post."""
        last = self.posts[-1]
        return next(post.pk for post in self.posts if post == last or _same_move(post, last))


def _same_move(post: Post, other: Post) -> bool:
    return post.entry_id is not None and post.entry_id == other.entry_id


def page_of(posts: QuerySet[Post], *, before: int | None, after: int | None) -> Page:
    """The latest posts, unless a place is given. Paging by id costs the same at any depth."""
    if after is not None:
        found = list(posts.filter(pk__gt=after).order_by("pk")[: PAGE_SIZE + 1])
        has_earlier = after > 0 and posts.filter(pk__lte=after).exists()
        return Page(found[:PAGE_SIZE], has_earlier, has_later=len(found) > PAGE_SIZE)
    earlier = posts if before is None else posts.filter(pk__lt=before)
    found = list(earlier.order_by("-pk")[: PAGE_SIZE + 1])
    has_later = before is not None and posts.filter(pk__gte=before).exists()
    return Page(found[:PAGE_SIZE][::-1], len(found) > PAGE_SIZE, has_later)
