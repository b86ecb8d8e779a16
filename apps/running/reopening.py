"""A GM reopens the last posted turn, and is shown what that will undo."""

from collections.abc import Iterator
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.urls import path

from apps.accounts.requests import posted
from apps.engine.context import Context
from apps.engine.desk import TurnClock, desk_page
from apps.engine.desk_moves import PostTurn
from apps.engine.events import Event
from apps.engine.playing import make
from apps.engine.text import Reason
from apps.games.models import Entry
from apps.pages.access import game_view
from apps.pages.fields import reason_field
from apps.pages.form_pages import form_page
from apps.pages.move_form import MoveForm
from apps.pages.page import GamePage
from apps.pages.preview import changes_to
from apps.turns.open_game import OpenGame
from apps.turns.reopening import last_posting, moves_since, reopen
from apps.turns.replaying import Replay
from apps.turns.table_move import TableMove, who


class ReopenTurn(TableMove):
    reason: Reason

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        reopen(opened)
        turn = opened.rules.stage(opened.state).label
        yield self.announcement(
            f"{who(context.actor)} reopens {turn}, with its orders and dice kept. Moves made since "
            "will be made again when it is posted, if they still fit.",
            self.reason,
        )
        yield from opened.reseat()


class ReopenForm(MoveForm):
    move = ReopenTurn
    reason = reason_field()

    def prepare(self) -> None:
        noun = self.table.rules.desk.noun if isinstance(self.table.rules, TurnClock) else "turn"
        self.heading = self.button = f"Reopen the last {noun}"


def may_know_of(entry: Entry, table: GamePage) -> bool:
    """Whether a GM may be told of this move. One who also plays is not told of a secret one."""
    seen = (Event.model_validate(each).audience.admits(table.viewer) for each in entry.events)
    return table.viewer.seat not in table.characters or any(seen)


def misfits(table: GamePage) -> Iterator[tuple[Entry, str]]:
    """The set-aside moves that posting the draft as it stands would drop, and why."""
    if not table.game.reopened or table.state.phase != "rolled":
        return
    replay = Replay(table.game, table.app, replace(table.context, actor=None))
    replay.run(make(table.state, PostTurn(), table.context).state)
    # The reason can give away a secret order, which a GM who also plays may not know yet.
    plays = table.viewer.seat in table.characters
    for entry, why in replay.dropped.items():
        if may_know_of(entry, table):
            yield entry, "" if plays else why


@game_view("gm")
def reopen_page(request: HttpRequest, table: GamePage) -> HttpResponse:
    posting = None if table.game.reopened else last_posting(table.game)
    past = table.state_after(posting.number - 1) if posting else table.state
    since = (
        moves_since(posting).filter(kind=Entry.Kind.MOVE).defer("patch", "snapshot")
        if posting
        else ()
    )
    form = ReopenForm(posted(request), table)
    if posting is None:
        reopened = "A turn is reopened already, and waits on your desk."
        form.why_not = reopened if table.game.reopened else "No turn has been posted yet."
    return form_page(
        request,
        form,
        then=table.url(desk_page(table.rules) or "story"),
        template="running/reopen.html",
        tab="table",
        turn=posting and table.rules.stage(past).label,
        later=[entry for entry in since if may_know_of(entry, table)],
        changes=changes_to(past, table),
    )


urlpatterns = [
    path("reopen/", reopen_page, name="reopen_turn"),
]
