"""The same routes serve every wiki. `on_shelf` says which, and hands each view its `Shelf`."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path

from apps.accounts.requests import user_of
from apps.wiki.shelf import Shelf
from apps.wiki.views import reading, writing

View = Callable[..., HttpResponseBase]

ROUTES: list[tuple[str, View, str]] = [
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


def routes(on_shelf: Callable[[View], View]) -> list[URLPattern]:
    return [path(route, on_shelf(view), name=name) for route, view, name in ROUTES]


def _on_the_sites_shelf(view: View) -> View:
    def opened(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        return view(request, Shelf.of_the_site(user_of(request)), **parts)

    return opened


app_name = "wiki"
urlpatterns = routes(_on_the_sites_shelf)
