"""The way in to a game's own wiki."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import include, path

from apps.accounts.requests import ViewFunction
from apps.engine.context import Context
from apps.engine.events import Event
from apps.engine.text import Name, Prose, fold
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove
from apps.wiki import editing
from apps.wiki.access import WikiAccess
from apps.wiki.urls import routes


class WritePage(TableMove):
    """Create or replace a page. Scenarios use it, where people use the wiki's editor."""

    needs = "seat"
    title: Name
    text: Prose

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        seat = opened.acting_seat(context)
        roles = opened.rules.roles(opened.state)
        wiki = WikiAccess(
            opened.game,
            opened.now,
            is_member=True,
            is_gm=seat.is_gm,
            seat=seat.key,
            roles=roles,
            viewer=seat.viewer,
            people=opened.directory,
        )
        if page := wiki.find(fold(self.title)):
            editing.edit(wiki, page, base=wiki.text_of(page), source=self.text)
        else:
            editing.create(wiki, title=self.title, source=self.text)
        return ()


def in_the_games_wiki(view: ViewFunction) -> ViewFunction:
    @game_view()
    def opened(request: HttpRequest, table: GamePage, /, **parts: Any) -> HttpResponseBase:
        return view(request, table.wiki, **parts)

    return opened


urlpatterns = [
    path("wiki/", include((routes(in_the_games_wiki), "game_wiki"))),
]
