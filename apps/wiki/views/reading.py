from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from apps.engine.text import fold, tidy_line
from apps.markup.diff import word_diff
from apps.wiki.access import WikiAccess
from apps.wiki.models import Page

CHANGES_PER_PAGE = 50


def show(
    request: HttpRequest, wiki: WikiAccess, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    frame = {"frame": "wiki/site.html", "tab": "wiki", "wiki": wiki, **wiki.frame}
    return render(request, f"wiki/{template}.html", frame | context, status=status)


def page_at(wiki: WikiAccess, page_id: int) -> Page:
    return get_object_or_404(wiki.pages(), pk=page_id)


def index(request: HttpRequest, wiki: WikiAccess) -> HttpResponse:
    """Every page or, given a title, the way to that page: to read it, or to write it."""
    title = tidy_line(request.GET.get("title", ""))
    if not title:
        pages = wiki.pages().only("title", "protection").order_by(Lower("title"))
        return show(request, wiki, "index", pages=pages)
    if found := wiki.find(fold(title)):
        moved = "" if fold(found.title) == fold(title) else f"?{urlencode({'from': title})}"
        return redirect(wiki.url("page", found.pk) + moved)
    if wiki.is_member:
        return redirect(f"{wiki.url('new')}?{urlencode({'title': title})}")
    return show(request, wiki, "missing", status=404, title=title)


def page(request: HttpRequest, wiki: WikiAccess, page_id: int) -> HttpResponse:
    current, came_from = page_at(wiki, page_id), tidy_line(request.GET.get("from", ""))
    return show(
        request,
        wiki,
        "page",
        page=current,
        came_from=came_from if came_from and wiki.find(fold(came_from)) == current else "",
        latest=wiki.revisions().defer("source").filter(page=current).first(),
        backlinks=wiki.backlinks(current),
        protection=wiki.protections().get(current.protection),
        may_edit=not wiki.why_not_edit(current),
        may_ward=not wiki.why_not_manage(current),
    )


def changes(request: HttpRequest, wiki: WikiAccess, page_id: int | None = None) -> HttpResponse:
    """One page's history, or the whole wiki's recent changes."""
    revisions = wiki.revisions().select_related("user").defer("source")
    of = None if page_id is None else page_at(wiki, page_id)
    listed = Paginator(revisions.filter(page=of) if of else revisions, CHANGES_PER_PAGE)
    return show(request, wiki, "changes", of=of, page=listed.get_page(request.GET.get("page")))


def revision(
    request: HttpRequest, wiki: WikiAccess, page_id: int, revision_id: int
) -> HttpResponse:
    current = page_at(wiki, page_id)
    revisions = wiki.revisions().filter(page=current)
    this, before, *_ = [
        *revisions.select_related("user").filter(pk__lte=revision_id)[:2],
        None,
        None,
    ]
    if this is None or this.pk != revision_id:
        raise Http404
    return show(
        request,
        wiki,
        "revision",
        page=current,
        revision=this,
        before=before,
        after=revisions.filter(pk__gt=this.pk).last(),
        diff=word_diff(wiki.text_of(before) if before else "", wiki.text_of(this)),
        text=wiki.text_of(this),
        may_revert=(wiki.text_of(this), this.title) != (wiki.text_of(current), current.title)
        and not wiki.why_not_edit(current),
    )
