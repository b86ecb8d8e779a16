"""How far each seat has read. Only posts that it may see are ever counted."""

from typing import NamedTuple

from django.db.models import Count, Min, OuterRef, Subquery
from django.db.models.functions import Coalesce

from apps.games.access import addressed_to
from apps.games.models import Seat
from apps.posts.models import Bookmark, Post, Thread
from apps.posts.reading import threads_for


class Unread(NamedTuple):
    thread: Thread
    posts: int
    first: int  # a post's id


def threads_with_news(seat: Seat) -> dict[Thread, Unread | None]:
    """Every thread that the seat may read, in one query."""
    mark = Bookmark.objects.filter(seat=seat, thread=OuterRef("pk")).values("read_up_to")
    by_others = Post.objects.filter(addressed_to(seat.viewer)).exclude(seat=seat.key)
    news = by_others.filter(thread=OuterRef("pk"), pk__gt=OuterRef("mark")).values("thread")
    threads = threads_for(seat.game, seat.viewer).annotate(
        mark=Coalesce(Subquery(mark), 0),
        news=Subquery(news.annotate(n=Count("pk")).values("n")),
        first=Subquery(news.annotate(n=Min("pk")).values("n")),
    )
    return {each: Unread(each, each.news, each.first) if each.news else None for each in threads}


def read_up_to(seat: Seat, thread: Thread, post_id: int) -> None:
    Bookmark.objects.bulk_create(
        [Bookmark(seat=seat, thread=thread, read_up_to=post_id)],
        update_conflicts=True,
        unique_fields=["seat", "thread"],
        update_fields=["read_up_to"],
    )
