"""What is new to a reader, and watching a thread to be told of it."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from apps.engine.context import Context
from apps.engine.events import Event
from apps.games.read_marks import if_it_can_be_stored
from apps.notices.sending import mark_followed
from apps.pages.access import game_view
from apps.pages.form_pages import back_to, table_view
from apps.pages.move_form import TableForm
from apps.pages.page import GamePage
from apps.posts import bookmarks, followers
from apps.posts.models import STORY, Thread
from apps.posts.reading import Page, posts_for
from apps.threads.posting import thread_at
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove


class Watch(TableMove):
    needs = "seat"
    outlasts_the_game = True
    thread: str
    on: bool

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        seat = opened.acting_seat(context)
        thread = thread_at(opened, seat, self.thread)
        others = [key for key in thread.watchers if key != seat.key]
        thread.watchers = [*others, seat.key] if self.on else others
        thread.save(update_fields=["watchers"])
        return ()


class WatchForm(TableForm):
    move = Watch

    def prepare(self) -> None:
        self.heading = self.button = "Watch this thread" if self.fixed["on"] else "Stop watching"
        self.done = "You will be told of new posts here." if self.fixed["on"] else "Not watching."


def mark_read(table: GamePage, thread: Thread, page: Page) -> bookmarks.Unread | None:
    """Move the bookmark past this page, unless that would skip posts. Returns what was unread."""
    news = table.reading.threads[thread]
    skips_some = news and news.first < page.first_id
    further = page.last_id > (getattr(thread, "mark", 0) or 0)
    if table.seat and table.game.is_live and further and not skips_some:
        with if_it_can_be_stored():
            bookmarks.read_up_to(table.seat, thread, page.last_id)
        later = news and page.has_later
        table.reading.threads[thread] = (
            bookmarks.news_in(table.seat, {thread: page.last_id}).get(thread) if later else None
        )
    elif table.user and table.game.is_followed and not table.seat and thread.slug == STORY:
        with if_it_can_be_stored():
            was_behind = followers.catch_up(table.game, table.user, page.last_id)
            mark_followed(table.user if was_behind else None, table.url("follow_on"))
    return news


@game_view("seat")
def catch_up(request: HttpRequest, table: GamePage) -> HttpResponse:
    if not table.reading.unread:
        return redirect(table.url("story") + "#latest")
    return redirect(table.url("post", table.reading.unread[0].first))


@require_POST
@game_view("seat")
def mark_all_read(request: HttpRequest, table: GamePage) -> HttpResponse:
    assert table.seat
    for news in table.reading.unread:
        if request.POST.get("thread") not in (None, news.thread.slug):
            continue
        latest = (
            posts_for(table.game, table.viewer).filter(thread=news.thread, place=0).latest("pk")
        )
        bookmarks.read_up_to(table.seat, news.thread, latest.pk)
    return redirect(back_to(request, reverse("front")))


@require_POST
@game_view("seat")
def mark_unread(request: HttpRequest, table: GamePage, post_id: int) -> HttpResponse:
    assert table.seat
    post = get_object_or_404(posts_for(table.game, table.viewer), pk=post_id, place=0)
    bookmarks.read_up_to(table.seat, post.thread, post.pk - 1)
    messages.success(request, f"{post.thread.title} is unread from that post on.")
    return redirect("front")  # the thread itself would mark it read again


urlpatterns = [
    path("threads/<slug:thread>/watch/", table_view(WatchForm), {"on": True}, "watch"),
    path("threads/<slug:thread>/unwatch/", table_view(WatchForm), {"on": False}, "unwatch"),
    path("posts/<int:post_id>/unread/", mark_unread, name="mark_unread"),
    path("unread/", catch_up, name="catch_up"),
    path("unread/clear/", mark_all_read, name="mark_all_read"),
]
