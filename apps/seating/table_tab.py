"""The Table tab: who sits where, the house rules, and the GMs' controls."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import path

from apps.engine.amending import SettleCharacter
from apps.games.models import Game, Seat
from apps.pages.access import game_view
from apps.pages.house_rules import house_rules_form
from apps.pages.page import GamePage
from apps.turns.reopening import may_reopen


def _parked(game: Game, gone: list[Seat]) -> set[str]:
    decided = game.entries.filter(move=SettleCharacter.move_name(), void=False).order_by("number")
    arguments = decided.values_list("arguments", flat=True) if gone else ()
    fates = {each["seat"]: each["fate"] for each in arguments}
    return {seat.key for seat in gone if fates.get(seat.key) == "park" and not seat.needs_gm}


@game_view()
def seats(request: HttpRequest, table: GamePage) -> HttpResponse:
    game, invited = table.game, table.game.followers.filter(invited=True).order_by("pk")
    to_answer = table.viewer.is_gm and table.members.applications
    requests = table.game.seat_requests.select_related("user") if to_answer else []
    house_rules = house_rules_form(table.app).describe(table.rules.house_rules(table.state))
    gone = [s for s in table.seats if not s.present and (s.barred or s.key in table.characters)]
    return table.render(
        request,
        "seating/seats.html",
        tab="table",
        seat_requests=requests,
        house_rules=house_rules,
        spectators=invited.values_list("user__username", flat=True) if game.is_followed else (),
        may_reopen=partial(may_reopen, table.game, table.rules),
        rules_will_change=table.rules.coming_house_rules(table.state) is not None,
        gone=gone,
        parked=_parked(game, gone) if table.viewer.is_gm else (),
    )


urlpatterns = [
    path("table/", seats, name="seats"),
]
