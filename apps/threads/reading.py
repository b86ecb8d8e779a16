"""A thread's page, the news that it polls for, and lasting links to posts."""

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django_htmx.http import HttpResponseStopPolling

from apps.accounts.requests import ask_to_sign_in, posted, query_number
from apps.engine.audiences import only
from apps.engine.protocol import Duty
from apps.games.access import audience_of
from apps.notices.sending import mark_followed
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.pages.reading import DISCUSSION
from apps.pages.submitting import submit
from apps.posts.models import STORY, TALK, Thread
from apps.posts.reading import (
    PAGE_SIZE,
    SORTS,
    address_in_its_thread,
    page_of,
    posts_for,
    posts_in,
    since,
)
from apps.threads.discussions import topic_of
from apps.threads.drafts import try_out
from apps.threads.posting import PostForm, listeners
from apps.threads.quoting import quotation_of
from apps.threads.stamps import minute_for, stamp_of, still_holds
from apps.threads.unread import mark_read

MUCH = 10  # unread posts, past which the recap opens for someone who is catching up
SORT_NAMES = {
    "story": "In character",
    "mechanics": "Moves and results",
    "talk": "Out of character",
    "mine": "My posts",
}


def thread_among(threads: list[Thread], slug: str) -> Thread:
    for thread in threads:
        if thread.slug == slug:
            return thread
    raise Http404


def _came_late(room: Thread, table: GamePage) -> bool:
    """Whether they were let in after it opened. That says nothing of what was posted before."""
    opening = room.posts.order_by("pk").values_list("audience", flat=True).first()
    return not audience_of(opening or "").admits(table.viewer)


def _first_duty(table: GamePage, thread: Thread) -> Duty | None:
    return next(
        (d for d in table.agenda.my_duties if not thread.tab or d.room == thread.slug), None
    )


def _side_threads(table: GamePage, current: Thread) -> list[Thread]:
    """Those under Talk. A discussion is reached from its topic, unless it has news."""
    return [
        thread
        for thread, news in table.reading.threads.items()
        if thread.slug != STORY
        and not thread.tab
        and (news or thread == current or not thread.slug.startswith(DISCUSSION))
    ]


def _board_mark(table: GamePage) -> str:
    """Two parts, which change when the board and when the status should be drawn again."""
    return f"{table.view_mark}-{minute_for(table.user, table.game.pk, table.now)}"


@game_view()
def thread(request: HttpRequest, table: GamePage, slug: str = STORY) -> HttpResponse:
    current = thread_among(list(table.reading.threads), slug)
    if request.method == "POST" and table.user is None:
        return ask_to_sign_in(request)
    form, readers = PostForm(posted(request), table, thread=slug), listeners(table, current)
    form.audience = readers or only(table.viewer.seat or "")  # where it is shut, a mere draft
    trying = request.POST.get("do") == "preview" or "picture" in request.FILES
    if not trying and submit(request, form):
        return redirect(f"{current.get_absolute_url()}#latest")
    if quoted := query_number(request, "quote"):
        form.addition = quotation_of(table, posts_in(current, table.viewer), quoted)
    # A room's thread stays open to all who were ever in it, but they hear no more.
    circle = readers if current.tab else audience_of(current.audience)
    sorts = SORTS | ({"mine": ~Q(source="") & Q(seat=table.seat.key)} if table.seat else {})
    sort = request.GET.get("show", "") if request.GET.get("show") in sorts else ""
    page = page_of(current, table.viewer, query_number(request, "page"), only=sorts.get(sort))
    unread = None if sort else mark_read(table, current, page)
    return table.render(
        request,
        "threads/thread.html",
        tab=current.tab or (STORY if slug == STORY else TALK),
        unread=unread,
        much_unread=unread and unread.posts > MUCH and 0 < page.first_id <= unread.first,
        thread=current,
        side_threads=_side_threads(table, current),
        page=page,
        came_late=current.tab and current.audience and _came_late(current, table),
        sort=sort,
        sorts={key: SORT_NAMES[key] for key in sorts if current.in_character or key == "mine"},
        topic=topic_of(table, slug),
        and_sort=sort and f"&show={sort}",
        form=form,
        preview=trying and readers and try_out(request, form),
        live=bool(current.tab) and table.app.live_rooms,
        duty=_first_duty(table, current),
        may_post=readers is not None,
        circle=circle and table.directory.describe(circle, you=table.viewer.seat),
        board_mark=_board_mark(table),
        stamp=stamp_of(request, table.game, current),
    )


def news(request: HttpRequest, game_id: int, slug: str) -> HttpResponseBase:
    """The posts that an open page polls for. A signed-out page is told to stop, not to sign in."""
    if still_holds(request, game_id, slug):
        return HttpResponse(status=204)
    response = _news(request, game_id=game_id, slug=slug)
    return HttpResponseStopPolling() if response.status_code == 302 else response


@game_view()
def _news(request: HttpRequest, table: GamePage, slug: str) -> HttpResponse:
    current = thread_among(list(table.reading.threads), slug)
    rewound = query_number(request, "rewinds") != table.game.rewinds
    after = None if rewound else query_number(request, "after") or 0
    viewer = table.viewer
    page = page_of(current, viewer) if after is None else since(posts_in(current, viewer), after)
    seen, board_mark = request.GET.get("board", ""), _board_mark(table)
    if not page.posts and seen == board_mark:
        return HttpResponse(status=204)
    mark_read(table, current, page)
    return table.render(
        request,
        "threads/news.html",
        thread=current,
        page=page,
        after=page.last_id or after or 0,
        rewound=rewound,
        board_mark=board_mark,
        stamp=stamp_of(request, table.game, current) if len(page.posts) < PAGE_SIZE else "",
        board_changed=seen.partition("-")[0] != board_mark.partition("-")[0],
    )


@game_view()
def post_link(request: HttpRequest, table: GamePage, post_id: int) -> HttpResponse:
    """A lasting link: the post on its page of its thread."""
    posts = posts_for(table.game, table.viewer)
    post = get_object_or_404(posts, pk=post_id)
    mark_followed(table.user, request.path)
    return redirect(address_in_its_thread(post, posts_in(post.thread, table.viewer)))


urlpatterns = [
    path("", thread, name="story"),
    path("threads/<slug:slug>/", thread, name="thread"),
    path("threads/<slug:slug>/news/", news, name="news"),
    path("posts/<int:post_id>/", post_link, name="post"),
]
