"""The same routes serve every wiki. `with_access` hands each view its `WikiAccess`."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path

from apps.accounts.requests import ViewFunction, user_of
from apps.wiki.access import WikiAccess
from apps.wiki.views import reading, writing

ROUTES: list[tuple[str, ViewFunction, str]] = [
    ("", reading.index, "index"),
    ("changes/", reading.changes, "changes"),
    ("new/", writing.new, "new"),
    ("<int:page_id>/", reading.page, "page"),
    ("<int:page_id>/edit/", writing.edit, "edit"),
    ("<int:page_id>/rename/", writing.rename, "rename"),
    ("<int:page_id>/protect/", writing.protect, "protect"),
    ("<int:page_id>/delete/", writing.delete, "delete"),
    ("<int:page_id>/history/", reading.changes, "history"),
    ("<int:page_id>/history/<int:revision_id>/", reading.revision, "revision"),
    ("<int:page_id>/history/<int:revision_id>/restore/", writing.revert, "revert"),
]


def routes(with_access: Callable[[ViewFunction], ViewFunction]) -> list[URLPattern]:
    return [path(route, with_access(view), name=name) for route, view, name in ROUTES]


def _in_the_sites_wiki(view: ViewFunction) -> ViewFunction:
    def opened(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        return view(request, WikiAccess.of_the_site(user_of(request)), **parts)

    return opened


app_name = "wiki"
urlpatterns = routes(_in_the_sites_wiki)
