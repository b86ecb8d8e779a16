"""The log of a game's rolls."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from apps.accounts.requests import query_number
from apps.games.rolls import read_rolls
from apps.pages.access import game_view
from apps.pages.page import GamePage

ROWS = 60


@game_view()
def rolls(request: HttpRequest, table: GamePage) -> HttpResponse:
    sealed = table.rules.sealed_rolls(table.state)
    found = read_rolls(
        table.game, table.viewer, sealed=sealed, up_to=query_number(request, "from"), count=ROWS + 1
    )
    return table.render(
        request,
        "running/rolls.html",
        tab="rolls",
        rolls=found[:ROWS],
        older=found[ROWS].number if len(found) > ROWS else None,
        any_sealed=bool(sealed),
    )


urlpatterns = [
    path("rolls/", rolls, name="rolls"),
]
