"""The log of a game's rolls."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import path

from apps.accounts.requests import query_number
from apps.games.access import audience_of
from apps.games.models import Roll
from apps.games.rolls import read_rolls, rolls_for
from apps.pages.access import game_view
from apps.pages.page import GamePage

ROWS = 60


def _starting_point(request: HttpRequest, rolls: QuerySet[Roll]) -> QuerySet[Roll]:
    """Links name a roll by its number in one of the two open logs."""
    asked = {
        "before": ("pk__lt", {}),
        "from": ("number__lte", {"log": "rules"}),
        "in_posts": ("number__lte", {"log": "posts"}),
    }
    for name, (lookup, log) in asked.items():
        if (number := query_number(request, name)) is not None:
            newest = rolls.filter(**log, **{lookup: number}).order_by("-pk").values("pk")[:1]
            return rolls.filter(pk__lte=newest)
    return rolls


@game_view()
def rolls(request: HttpRequest, table: GamePage) -> HttpResponse:
    sealed = table.rules.sealed_rolls(table.state)
    rows = _starting_point(request, rolls_for(table.game, table.viewer, sealed=sealed))
    found = list(read_rolls(rows.order_by("-pk"), table.viewer, count=ROWS + 1))
    you = table.viewer.seat
    return table.render(
        request,
        "running/rolls.html",
        tab="rolls",
        rolls=[
            (each, each.readers and table.directory.describe(audience_of(each.readers), you=you))
            for each in found[:ROWS]
        ],
        older=found[ROWS - 1].id if len(found) > ROWS else None,
        any_sealed=bool(sealed),
    )


urlpatterns = [
    path("rolls/", rolls, name="rolls"),
]
