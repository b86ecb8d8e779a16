"""How far each seat has read. Only posts that it may see are ever counted."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from apps.accounts.models import User
from apps.games.access import addressed_to, addressed_to_seat
from apps.games.models import Seat
from apps.posts.models import Bookmark, Post, Thread
from apps.posts.reading import threads_for


class Unread(NamedTuple):
    thread: Thread
    posts: int
    first: int  # a post's id


def _standing() -> QuerySet[Post]:
    return Post.objects.filter(Q(gone="") | Q(entry__isnull=False))


def unread_by_game(user: User) -> Counter[int]:
    """Across all of a person's games, in one query."""
    mark = Bookmark.objects.filter(seat=OuterRef("chair"), thread=OuterRef("pk"))
    news = _standing().filter(addressed_to_seat("key", "role"), thread=OuterRef("pk"))
    news = news.filter(pk__gt=OuterRef("mark")).exclude(seat=OuterRef("key"))
    readable = Thread.objects.filter(addressed_to_seat("key", "role"), pk=OuterRef("pk"))
    threads = (
        Thread.objects.filter(game__seats__user=user, game__seats__present=True)
        .annotate(chair=F("game__seats"), key=F("game__seats__key"), role=F("game__seats__role"))
        .filter(Exists(readable))
        .annotate(mark=Coalesce(Subquery(mark.values("read_up_to")), 0))
        .annotate(news=Subquery(news.values("thread").annotate(n=Count("pk")).values("n")))
    )
    counts = Counter[int]()
    for game, posts in threads.values_list("game", "news"):
        counts[game] += posts or 0
    return counts


def was_up_to_date(seat: Seat, post: Post) -> bool:
    """Whether `post` is the first of its thread, by a person, that the seat has yet to read."""
    mark = Bookmark.objects.filter(seat=seat, thread=post.thread).values("read_up_to")
    earlier = post.thread.posts.filter(pk__lt=post.pk, pk__gt=Coalesce(Subquery(mark), 0))
    unread = earlier.filter(addressed_to(seat.viewer), gone="").exclude(source="")
    return not unread.exclude(seat=seat.key).exists()


def threads_with_news(seat: Seat) -> dict[Thread, Unread | None]:
    """Every thread that the seat may read, in one query."""
    mark = Bookmark.objects.filter(seat=seat, thread=OuterRef("pk")).values("read_up_to")
    by_others = _standing().filter(addressed_to(seat.viewer)).exclude(seat=seat.key)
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
