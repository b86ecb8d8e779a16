"""The pages of sheets, where a position is entered, checked and corrected."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from apps.accounts.requests import posted
from apps.engine.sheets import Sheet
from apps.markup.render import section_anchor
from apps.pages.access import game_view
from apps.pages.form_pages import form_page
from apps.pages.page import GamePage
from apps.running.sheet_forms import RemovalForm, SheetForm


def by_section(sheets: list[Sheet]) -> dict[str, list[Sheet]]:
    sections: dict[str, list[Sheet]] = {}
    for sheet in sheets:
        sections.setdefault(sheet.section, []).append(sheet)
    return sections


@game_view()
def index(request: HttpRequest, table: GamePage) -> HttpResponse:
    shown = [each for each in table.sheets if table.may_correct or not each.new]
    return table.render(
        request,
        "running/sheets.html",
        tab="table",
        sections=by_section(shown),
        why_not_begin=table.game.moving_in and table.rules.why_not_begin(table.state),
    )


def _sheet(table: GamePage, key: str) -> Sheet | None:
    if not table.may_correct:
        raise PermissionDenied("Your seat may not correct this game.")
    return next((each for each in table.sheets if each.key == key), None)


def _gone(request: HttpRequest, table: GamePage) -> HttpResponse:
    """Back leads here from a sheet that was just added, and so has a key of its own now."""
    said = "That sheet has been added or removed since. Those that there are now are below."
    messages.info(request, f"Nothing was saved. {said}" if request.POST else said)
    return redirect(table.url("sheets"))


def _back(table: GamePage, sheet: Sheet) -> str:
    return f"{table.url('sheets')}#{section_anchor(sheet.section)}"


@game_view("gm")
def edit(request: HttpRequest, table: GamePage, key: str) -> HttpResponse:
    if not (sheet := _sheet(table, key)):
        return _gone(request, table)
    chosen = {"head_start": "level" in request.GET, "page": request.GET.get("page")}
    form = SheetForm(posted(request), table, sheet=sheet, **chosen)
    back = _back(table, sheet)
    if "more" in request.POST:
        form.full_clean()
        form.errors.clear()
        return table.render(request, "running/sheet_form.html", form=form, back=back, tab="table")
    return form_page(request, form, then=back, template="running/sheet_form.html", tab="table")


@game_view("gm")
def remove(request: HttpRequest, table: GamePage, key: str) -> HttpResponse:
    if not (sheet := _sheet(table, key)):
        return _gone(request, table)
    form = RemovalForm(posted(request), table, sheet=sheet)
    return form_page(request, form, then=_back(table, sheet), tab="table")


urlpatterns = [
    path("sheets/", index, name="sheets"),
    path("sheets/<str:key>/", edit, name="sheet"),
    path("sheets/<str:key>/remove/", remove, name="remove_sheet"),
]
