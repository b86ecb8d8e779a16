"""The threads and posts that one person may read, a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from django.db.models import Func, Q, QuerySet, Subquery

from apps.engine.audiences import Viewer
from apps.games.access import addressed_to
from apps.games.models import Game
from apps.posts.models import Post, Thread

PAGE_SIZE = 25
LAST_PAGE = 10**7
ORDER = ("place", "pk")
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
    skipped: int = 0  # the posts before these
    total: int = 0

    @property
    def has_earlier(self) -> bool:
        return self.skipped > 0

    @property
    def has_later(self) -> bool:
        return self.skipped + len(self.posts) < self.total

    @property
    def number(self) -> int:
        return page_with(self.skipped + len(self.posts) - 1)

    @property
    def earlier(self) -> int:
        return page_with(self.skipped - 1)

    @property
    def numbers(self) -> list[int | None]:
        """The pages to link to, with None for a gap."""
        last, here = page_with(self.total - 1), self.number
        wanted = sorted({1, last, *range(max(here - 1, 1), min(here + 1, last) + 1)})
        return [n for a, b in pairwise([0, *wanted]) for n in ([b] if b == a + 1 else [None, b])]

    @property
    def first_id(self) -> int:
        """Of the site's own posts, as `last_id` is. Imported ones are never unread."""
        return min((post.pk for post in self.posts if not post.place), default=0)

    @property
    def last_id(self) -> int:
        return max((post.pk for post in self.posts if not post.place), default=0)

    @cached_property
    def latest_id(self) -> int:
        """The first of the posts that the latest move made, or else the last post."""
        last = self.posts[-1]
        return next(post.pk for post in self.posts if post == last or _same_move(post, last))


def _same_move(post: Post, other: Post) -> bool:
    return post.entry_id is not None and post.entry_id == other.entry_id


def page_with(earlier_posts: int) -> int:
    return max(earlier_posts, 0) // PAGE_SIZE + 1


def page_of(
    thread: Thread, viewer: Viewer, number: int | None = None, *, only: Q | None = None
) -> Page:
    """A page of a thread's posts or, by default, a page's worth of the latest."""
    posts = posts_in(thread, viewer).filter(only or Q())
    # Counting a long thread takes longer than reading its page, so it keeps a count of open posts.
    known, others = (0, posts) if only else (thread.open_posts, posts.exclude(audience=""))
    count = others.values_list(Func("pk", function="COUNT"))
    counted = posts.annotate(others=Subquery(count))
    if number:
        skipped = (min(number, LAST_PAGE) - 1) * PAGE_SIZE
        wanted = posts.order_by(*ORDER).values("pk")[skipped : skipped + PAGE_SIZE]
        if found := list(counted.filter(pk__in=wanted).order_by(*ORDER)):
            return Page(list(found), skipped, known + found[0].others)
    found = list(counted.order_by(*ORDER).reverse()[:PAGE_SIZE])[::-1]
    total = max(known + found[0].others, len(found)) if found else 0
    return Page(list(found), total - len(found), total)


def from_the_start(posts: QuerySet[Post], size: int) -> Iterator[list[Post]]:
    """All of one thread's posts, in batches."""
    rest = posts = posts.order_by(*ORDER)
    while batch := list(rest[:size]):
        yield batch
        last = batch[-1]
        later = Q(place__gt=last.place) | Q(pk__gt=last.pk)
        rest = (
            posts.filter(later, place__gte=last.place)
            if last.place
            else posts.filter(place=0, pk__gt=last.pk)
        )


def since(posts: QuerySet[Post], post_id: int) -> Page:
    return Page(list(posts.filter(place=0, pk__gt=post_id).order_by("pk")[:PAGE_SIZE]))


def address_in_its_thread(post: Post, posts: QuerySet[Post]) -> str:
    """`posts` are those of its thread that the reader sees."""
    earlier = posts.filter(Q(place__lt=post.place) | Q(place=post.place, pk__lt=post.pk))
    return f"{post.thread.get_absolute_url()}?page={page_with(earlier.count())}#post-{post.pk}"
