"""The roll log, the journal, and rewinding from it."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from apps.accounts.requests import posted, query_number
from apps.engine.events import Event
from apps.games import journal
from apps.games.models import Entry
from apps.games.rolls import read_rolls
from apps.turns import foresight
from apps.turns.door import at_table
from apps.turns.form_pages import form_page
from apps.turns.forms import ReopenForm, RewindForm
from apps.turns.moves import reopening
from apps.turns.table import Table

ROWS = 60


@at_table()
def rolls(request: HttpRequest, table: Table) -> HttpResponse:
    sealed = table.rules.sealed_rolls(table.state)
    found = read_rolls(
        table.game, table.viewer, sealed=sealed, up_to=query_number(request, "from"), count=ROWS + 1
    )
    return table.render(
        request,
        "turns/rolls.html",
        tab="rolls",
        rolls=found[:ROWS],
        older=found[ROWS].number if len(found) > ROWS else None,
        any_sealed=bool(sealed),
    )


def _lines(table: Table, entries: QuerySet[Entry]) -> list[tuple[Entry, list[Event]]]:
    if not table.may_correct:
        raise PermissionDenied("Only someone who may rewind this game can open its journal.")
    return journal.read(entries, table.viewer, count=ROWS)


@at_table("seat")
def history(request: HttpRequest, table: Table) -> HttpResponse:
    up_to = query_number(request, "from") or table.game.last_entry
    lines = _lines(table, table.game.entries.filter(number__lte=up_to))
    older = lines[-1][0].number - 1
    return table.render(request, "turns/history.html", tab="table", lines=lines, older=older)


@at_table("seat")
def rewind(request: HttpRequest, table: Table, number: int) -> HttpResponse:
    undone = journal.undoable(table.game).filter(number__gte=number)
    lines, first = _lines(table, undone), undone.order_by("number").first()
    past = foresight.state_before(first.number, table) if first else table.state
    return form_page(
        request,
        RewindForm(posted(request), table, before=number),
        then=table.url("story") + "#latest",
        template="turns/rewind.html",
        tab="table",
        lines=lines,
        changes=foresight.changes_to(past, table),
    )


@at_table("gm")
def reopen(request: HttpRequest, table: Table) -> HttpResponse:
    posting = None if table.game.set_aside else reopening.last_posting(table.game)
    past = foresight.state_before(posting.number, table) if posting else table.state
    since = reopening.moves_since(posting).defer("patch", "snapshot") if posting else ()
    return form_page(
        request,
        ReopenForm(posted(request), table),
        then=table.url(table.desk_page or "story"),
        template="turns/reopen.html",
        tab="table",
        turn=posting and table.rules.stage(past).label,
        later=[entry for entry in since if foresight.may_know_of(entry, table)],
        changes=foresight.changes_to(past, table),
    )
