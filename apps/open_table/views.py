from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.engine.ids import pin
from apps.engine.text import tidy_line
from apps.kit import ViewFunction, form_page, game_view, latest_changes, posted, submit
from apps.open_table import forms
from apps.open_table.forms import TableForm, TablePage
from apps.open_table.rules.anchors import PARTY
from apps.open_table.rules.state import Character


def _known(table: TablePage, which: str) -> Character:
    for character in table.view.characters.values():
        if character.id == which:
            return character
    raise Http404


@game_view()
def party(request: HttpRequest, table: TablePage) -> HttpResponse:
    return table.render(request, "open_table/party.html", tab="party")


@game_view()
def counters(request: HttpRequest, table: TablePage) -> HttpResponse:
    form = forms.CountersForm(posted(request) if table.seat else None, table)
    if submit(request, form):
        return redirect(request.path)
    shown: dict[str, Any] = {"form": form, "changes": latest_changes(table)}
    return table.render(request, "open_table/counters.html", tab="party", **shown)


@game_view()
def character(request: HttpRequest, table: TablePage, which: str) -> HttpResponse:
    shown = _known(table, which)
    form = forms.CountersForm(posted(request) if table.seat else None, table, character=pin(shown))
    if submit(request, form):
        return redirect(request.path)
    mine = table.may_play and (table.viewer.is_gm or shown.player == table.viewer.seat)
    offered = form.board.actions if mine and shown.in_play else []
    actions = [
        forms.ActionForm(None, table, character=pin(shown), action=e.action) for e in offered
    ]
    context: dict[str, Any] = {"character": shown, "form": form, "mine": mine, "actions": actions}
    return table.render(request, "open_table/character.html", tab="party", **context)


def page_of(
    kind: type[TableForm], then: str = PARTY, *, asks: str = "", template: str = "", **given: Any
) -> ViewFunction:
    """The view for a form. It takes `which` character from the path, and `asks` from the query."""

    @game_view(kind.move.needs)
    def view(request: HttpRequest, table: TablePage, /, which: str = "") -> HttpResponse:
        fixed = given | ({"character": pin(_known(table, which))} if which else {})
        fixed |= {asks: tidy_line(request.GET.get(asks, ""))} if asks else {}
        form, page = kind(posted(request), table, **fixed), template or "pages/form_page.html"
        onward = table.url(then) + "#latest" * (then == "story")
        return form_page(request, form, then=onward, template=page, tab="party")

    return view
