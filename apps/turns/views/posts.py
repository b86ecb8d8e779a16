"""One post: its edits, and its moderation."""

from itertools import pairwise

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from apps.accounts.requests import ask_to_sign_in, posted
from apps.games.fulltext import plain
from apps.markup.diff import word_diff
from apps.posts.body import Body
from apps.posts.models import Post
from apps.posts.reading import posts_for
from apps.turns.door import at_table
from apps.turns.form_pages import form_page
from apps.turns.forms.posts import HideForm, OnPostForm, ReportForm, UnhideForm
from apps.turns.moves.posts import is_by, why_not_change
from apps.turns.table import Table


def _post(table: Table, post_id: int) -> Post:
    posts = posts_for(table.game, table.viewer).exclude(gone=Post.Gone.DELETED)
    return get_object_or_404(posts.defer(None).select_related("thread"), pk=post_id)


def _page(
    request: HttpRequest, table: Table, kind: type[OnPostForm], post: Post, why_not: str = ""
) -> HttpResponse:
    form = kind(posted(request), table, post=post)
    form.why_not = why_not
    return form_page(request, form, then=table.url("post", post.pk))


@at_table("seat")
def change(
    request: HttpRequest, table: Table, post_id: int, form: type[OnPostForm]
) -> HttpResponse:
    post = _post(table, post_id)
    # The form shows the source, passages and all.
    if not (is_by(post, table.seat) and post.source):
        raise Http404
    return _page(request, table, form, post, why_not_change(post))


@at_table("gm")
def moderate(
    request: HttpRequest, table: Table, post_id: int, form: type[OnPostForm]
) -> HttpResponse:
    return _page(request, table, form, _post(table, post_id))


@at_table()
def report(request: HttpRequest, table: Table, post_id: int) -> HttpResponse:
    if table.user is None:
        return ask_to_sign_in(request)
    return _page(request, table, ReportForm, _post(table, post_id))


@at_table("gm")
def reports(request: HttpRequest, table: Table) -> HttpResponse:
    waiting = table.game.reports.filter(to_staff=False).select_related("post", "reporter")
    return table.render(
        request, "posts/reports.html", tab="table", reports=waiting.order_by("upheld", "-pk")
    )


@at_table("gm")
def hide_reported(request: HttpRequest, table: Table, report_id: int) -> HttpResponse:
    found = get_object_or_404(table.game.reports, pk=report_id, to_staff=False)
    form = (UnhideForm if found.upheld else HideForm)(posted(request), table, post=found.post)
    form.quote = found.text
    return form_page(request, form, then=table.url("reports"), tab="table")


@at_table()
def versions(request: HttpRequest, table: Table, post_id: int) -> HttpResponse:
    post = _post(table, post_id)
    if post.gone:
        raise Http404

    def text_of(body: Body) -> str:
        return "\n".join(filter(None, map(plain, body.parts_for(table.viewer))))

    earlier = list(post.versions.order_by("pk"))
    shown = [each for each in earlier if not each.sealed or is_by(post, table.seat)]
    texts = [*(text_of(Body.stored(each.html, each.inlays)) for each in shown), text_of(post.body)]
    changes = [
        (version.until, word_diff(old, new))
        for version, (old, new) in zip(shown, pairwise(texts), strict=True)
        if old != new
    ]
    return table.render(request, "posts/versions.html", post=post, changes=changes[::-1])
