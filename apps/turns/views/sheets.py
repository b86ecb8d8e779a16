"""The whole position: to enter it, to check it, and to correct it."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from apps.accounts.requests import posted
from apps.engine.sheets import Sheet
from apps.markup.render import section_anchor
from apps.turns.door import at_table
from apps.turns.form_pages import form_page
from apps.turns.forms.sheets import RemovalForm, SheetForm
from apps.turns.table import Table


def by_section(sheets: list[Sheet]) -> dict[str, list[Sheet]]:
    sections: dict[str, list[Sheet]] = {}
    for sheet in sheets:
        sections.setdefault(sheet.section, []).append(sheet)
    return sections


@at_table()
def index(request: HttpRequest, table: Table) -> HttpResponse:
    shown = [each for each in table.sheets if table.may_correct or not each.new]
    return table.render(
        request,
        "sheets/index.html",
        tab="table",
        sections=by_section(shown),
        why_not_begin=table.game.moving_in and table.rules.why_not_begin(table.state),
    )


def _sheet(table: Table, key: str) -> Sheet:
    if not table.may_correct:
        raise PermissionDenied("Your seat may not correct this game.")
    for sheet in table.sheets:
        if sheet.key == key:
            return sheet
    raise Http404


def _back(table: Table, sheet: Sheet) -> str:
    return f"{table.url('sheets')}#{section_anchor(sheet.section)}"


@at_table("gm")
def edit(request: HttpRequest, table: Table, key: str) -> HttpResponse:
    sheet = _sheet(table, key)
    chosen = {"head_start": "level" in request.GET, "page": request.GET.get("page")}
    form = SheetForm(posted(request), table, sheet=sheet, **chosen)
    back = _back(table, sheet)
    if "more" in request.POST:
        form.full_clean()
        form.errors.clear()
        return table.render(request, "sheets/form.html", form=form, back=back, tab="table")
    return form_page(request, form, then=back, template="sheets/form.html", tab="table")


@at_table("gm")
def remove(request: HttpRequest, table: Table, key: str) -> HttpResponse:
    sheet = _sheet(table, key)
    form = RemovalForm(posted(request), table, sheet=sheet)
    return form_page(request, form, then=_back(table, sheet), tab="table")
