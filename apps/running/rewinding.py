"""The journal's page, and rewinding the game from it."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import path

from apps.accounts.requests import posted, query_number
from apps.engine.context import Context
from apps.engine.events import Event
from apps.engine.moves import Count
from apps.engine.text import Reason
from apps.games import journal
from apps.games.models import Entry
from apps.pages.access import game_view
from apps.pages.fields import reason_field
from apps.pages.form_pages import form_page
from apps.pages.move_form import MoveForm
from apps.pages.page import GamePage
from apps.pages.preview import changes_to
from apps.turns.open_game import OpenGame
from apps.turns.rewinding import rewind
from apps.turns.table_move import TableMove

ROWS = 60


class Rewind(TableMove):
    needs = "corrector"
    before: Count | None = None  # the first entry to undo; by default, the last that can be
    reason: Reason

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        return rewind(opened, context.actor, before=self.before, reason=self.reason)


class RewindForm(MoveForm):
    move, heading, button, drastic = Rewind, "Rewind the game", "Rewind", True
    reason = reason_field()


def _lines(table: GamePage, entries: QuerySet[Entry]) -> list[tuple[Entry, list[Event]]]:
    if not table.may_correct:
        raise PermissionDenied("Only someone who may rewind this game can open its journal.")
    return journal.read(entries, table.viewer, count=ROWS)


@game_view("seat")
def history(request: HttpRequest, table: GamePage) -> HttpResponse:
    up_to = query_number(request, "from") or table.game.last_entry
    lines = _lines(table, table.game.entries.filter(number__lte=up_to))
    older = lines[-1][0].number - 1
    return table.render(request, "running/history.html", tab="table", lines=lines, older=older)


@game_view("seat")
def rewind_page(request: HttpRequest, table: GamePage, number: int) -> HttpResponse:
    undone = journal.undoable(table.game).filter(number__gte=number)
    lines, first = _lines(table, undone), undone.order_by("number").first()
    past = table.state_after(first.number - 1) if first else table.state
    return form_page(
        request,
        RewindForm(posted(request), table, before=number),
        then=table.url("story") + "#latest",
        template="running/rewind.html",
        tab="table",
        lines=lines,
        changes=changes_to(past, table),
    )


urlpatterns = [
    path("journal/", history, name="history"),
    path("journal/<int:number>/rewind/", rewind_page, name="rewind"),
]
