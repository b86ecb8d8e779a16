"""How far each seat has read. Only posts that it may see are ever counted."""

from collections import Counter
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import (
    Count,
    Exists,
    F,
    FilteredRelation,
    Min,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
)
from django.db.models.functions import Coalesce

from apps.accounts.models import User
from apps.games.access import addressed_to, addressed_to_seat
from apps.games.models import Seat
from apps.posts.models import Bookmark, Post, Thread
from apps.posts.reading import threads_for

THREADS_IN_A_QUERY = 200  # SQLite refuses a condition with 1,000 terms


class Unread(NamedTuple):
    thread: Thread
    posts: int
    first: int  # a post's id


def standing() -> QuerySet[Post]:
    return Post.objects.filter(Q(gone="") | Q(entry__isnull=False), place=0)


def unread_by_game(user: User) -> Counter[int]:
    """How many posts a person has yet to read in each of their games, in one query."""
    mark = Bookmark.objects.filter(seat=OuterRef("seat_id"), thread=OuterRef("pk"))
    news = standing().filter(addressed_to_seat("key", "role"), thread=OuterRef("pk"))
    news = news.filter(pk__gt=OuterRef("mark")).exclude(seat=OuterRef("key"))
    readable = Thread.objects.filter(addressed_to_seat("key", "role"), pk=OuterRef("pk"))
    threads = (
        Thread.objects.filter(game__seats__user=user, game__seats__present=True)
        .annotate(seat_id=F("game__seats"), key=F("game__seats__key"), role=F("game__seats__role"))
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
    unread = earlier.filter(addressed_to(seat.viewer), gone="", place=0).exclude(source="")
    return not unread.exclude(seat=seat.key).exists()


def threads_with_news(seat: Seat) -> dict[Thread, Unread | None]:
    """Every thread that the seat may read. Each has `mark`, the last post read, or None."""
    own = FilteredRelation("bookmarks", condition=Q(bookmarks__seat=seat))
    marked = threads_for(seat.game, seat.viewer).alias(own=own).annotate(mark=F("own__read_up_to"))
    news = news_in(seat, {each: each.mark or 0 for each in marked})
    return {thread: news.get(thread) for thread in marked}


def news_in(seat: Seat, marks: dict[Thread, int]) -> dict[Thread, Unread]:
    behind = {thread.pk: thread for thread, mark in marks.items() if thread.last_post > mark}
    past_a_mark = [Q(thread=pk, pk__gt=marks[each]) for pk, each in behind.items() if marks[each]]
    if unopened := [pk for pk, each in behind.items() if not marks[each]]:
        past_a_mark.append(Q(thread__in=unopened))
    found = {}
    for start in range(0, len(past_a_mark), THREADS_IN_A_QUERY):
        some = reduce(or_, past_a_mark[start : start + THREADS_IN_A_QUERY])
        news = standing().filter(addressed_to(seat.viewer), some).exclude(seat=seat.key)
        for pk, posts, first in news.values_list("thread").annotate(Count("pk"), Min("pk")):
            found[behind[pk]] = Unread(behind[pk], posts, first)
    return found


def read_up_to(seat: Seat, thread: Thread, post_id: int) -> None:
    Bookmark.objects.bulk_create(
        [Bookmark(seat=seat, thread=thread, read_up_to=post_id)],
        update_conflicts=True,
        unique_fields=["seat", "thread"],
        update_fields=["read_up_to"],
    )
