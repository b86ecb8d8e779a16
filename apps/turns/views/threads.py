import zlib

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseStopPolling

from apps.accounts.requests import ask_to_sign_in, posted, query_number
from apps.engine.audiences import Audience, only
from apps.engine.events import Refusal
from apps.games.access import audience_of
from apps.games.read_marks import if_it_can_be_stored
from apps.notices.sending import mark_followed
from apps.posts import bookmarks
from apps.posts.models import STORY, TALK, Thread
from apps.posts.reading import SORTS, Page, page_of, posts_for, posts_in, threads_for
from apps.turns.door import at_table
from apps.turns.forms.posts import PostForm, ThreadForm
from apps.turns.submitting import submit
from apps.turns.table import Table
from apps.turns.views import composer

POSTS_BEFORE_A_LINKED_ONE = 3


def _thread(threads: list[Thread], slug: str) -> Thread:
    for thread in threads:
        if thread.slug == slug:
            return thread
    raise Http404


def listeners(table: Table, thread: Thread) -> Audience | None:
    """Who would read a post made here now. None if this person cannot make one."""
    if table.seat is None or (table.game.finished_at and thread.closes_with_the_game):
        return None
    if not thread.tab:
        return audience_of(thread.audience)
    try:
        return table.rules.listeners(table.state, table.viewer, thread.slug)
    except Refusal:
        return None


def _read(table: Table, thread: Thread, page: Page) -> bookmarks.Unread | None:
    """Move the reader's bookmark past this page. Returns what they had not read before."""
    news = table.threads[thread]
    if table.seat and table.game.is_live and page.last_id > (getattr(thread, "mark", 0) or 0):
        with if_it_can_be_stored():
            bookmarks.read_up_to(table.seat, thread, page.last_id)
        later = news and page.has_later
        table.threads[thread] = (
            bookmarks.news_in(table.seat, {thread: page.last_id}).get(thread) if later else None
        )
    return news


def _board_mark(table: Table) -> str:
    """Two parts, which change when the board and when the status should be drawn again.

    The first is a digest of this viewer's view: the journal's length would betray secret moves.
    """
    seen = zlib.crc32(table.view.model_dump_json().encode())
    return f"{seen}-{table.now.timestamp() // 60:.0f}"


@at_table()
def thread(request: HttpRequest, table: Table, slug: str = STORY) -> HttpResponse:
    threads = list(table.threads)
    current = _thread(threads, slug)
    if request.method == "POST" and table.user is None:
        return ask_to_sign_in(request)
    form, readers = PostForm(posted(request), table, thread=slug), listeners(table, current)
    form.audience = readers or only(table.viewer.seat or "")  # where it is shut, a mere draft
    trying = request.POST.get("do") == "preview" or "picture" in request.FILES
    if not trying and submit(request, form):
        return redirect(f"{current.get_absolute_url()}#latest")
    posts = posts_in(current, table.viewer)
    if quoted := query_number(request, "quote"):
        form.addition = composer.quotation_of(table, posts, quoted)
    # A room's thread stays open to all who were ever in it, but they hear no more.
    circle = readers if current.tab else audience_of(current.audience)
    sort = request.GET.get("show", "") if request.GET.get("show") in SORTS else ""
    page = page_of(
        posts.filter(SORTS[sort]) if sort else posts,
        before=query_number(request, "before"),
        after=query_number(request, "after"),
    )
    return table.render(
        request,
        "turns/thread.html",
        tab=current.tab or (STORY if slug == STORY else TALK),
        unread=None if sort else _read(table, current, page),
        thread=current,
        side_threads=[each for each in threads if each.slug != STORY and not each.tab],
        page=page,
        sort=sort,
        sorts=SORTS,
        and_sort=sort and f"&show={sort}",
        form=form,
        preview=trying and readers and composer.try_out(request, form),
        live=bool(current.tab) and table.app.live_rooms,
        duty=next((d for d in table.my_duties if not current.tab or d.room == slug), None),
        may_post=readers is not None,
        circle=circle and table.company.describe(circle, you=table.viewer.seat),
        board_mark=_board_mark(table),
    )


def news(request: HttpRequest, game_id: int, slug: str) -> HttpResponseBase:
    """What an open page polls for. It must never be answered with the sign-in page."""
    response = _news(request, game_id=game_id, slug=slug)
    return HttpResponseStopPolling() if response.status_code == 302 else response


@at_table()
def _news(request: HttpRequest, table: Table, slug: str) -> HttpResponse:
    current = _thread(list(table.threads), slug)
    rewound = query_number(request, "rewinds") != table.game.rewinds
    after = None if rewound else query_number(request, "after") or 0
    posts = posts_in(current, table.viewer)
    page = page_of(posts, before=None, after=after)
    seen, board_mark = request.GET.get("board", ""), _board_mark(table)
    if not page.posts and seen == board_mark:
        return HttpResponse(status=204)
    _read(table, current, page)
    return table.render(
        request,
        "turns/news.html",
        thread=current,
        page=page,
        after=page.last_id or after or 0,
        rewound=rewound,
        board_mark=board_mark,
        board_changed=seen.partition("-")[0] != board_mark.partition("-")[0],
    )


@at_table("seat")
def start_thread(request: HttpRequest, table: Table) -> HttpResponse:
    form = ThreadForm(posted(request), table)
    if submit(request, form):
        return redirect(threads_for(table.game, table.viewer).latest("pk"))
    back = table.url("thread", TALK)
    return table.render(request, "turns/form_page.html", form=form, back=back, tab=TALK)


@at_table()
def post_link(request: HttpRequest, table: Table, post_id: int) -> HttpResponse:
    """A lasting link: the post in its thread, with a little of what came before."""
    posts = posts_for(table.game, table.viewer)
    post = get_object_or_404(posts, pk=post_id)
    mark_followed(table.user, request.path)
    earlier = posts.filter(thread=post.thread_id, pk__lt=post.pk).order_by("-pk")
    start = earlier.values_list("pk", flat=True)[POSTS_BEFORE_A_LINKED_ONE:].first() or 0
    return redirect(f"{post.thread.get_absolute_url()}?after={start}#post-{post.pk}")


@at_table("seat")
def catch_up(request: HttpRequest, table: Table) -> HttpResponse:
    if not table.unread:
        return redirect(table.url("story") + "#latest")
    return redirect(table.url("post", table.unread[0].first))


@require_POST
@at_table("seat")
def mark_all_read(request: HttpRequest, table: Table) -> HttpResponse:
    assert table.seat
    for news in table.unread:
        latest = posts_for(table.game, table.viewer).filter(thread=news.thread).latest("pk")
        bookmarks.read_up_to(table.seat, news.thread, latest.pk)
    return redirect("front")


@require_POST
@at_table("seat")
def mark_unread(request: HttpRequest, table: Table, post_id: int) -> HttpResponse:
    assert table.seat
    post = get_object_or_404(posts_for(table.game, table.viewer), pk=post_id)
    bookmarks.read_up_to(table.seat, post.thread, post.pk - 1)
    messages.success(request, f"{post.thread.title} is unread from that post on.")
    return redirect("front")  # the thread itself would mark it read again
