"""The Table tab: who sits where, the house rules, and the GMs' controls."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import path

from apps.pages.access import game_view
from apps.pages.house_rules import house_rules_form
from apps.pages.page import GamePage
from apps.turns.reopening import may_reopen


@game_view()
def seats(request: HttpRequest, table: GamePage) -> HttpResponse:
    game, invited = table.game, table.game.followers.filter(invited=True).order_by("pk")
    to_answer = table.viewer.is_gm and table.members.applications
    requests = table.game.seat_requests.select_related("user") if to_answer else []
    house_rules = house_rules_form(table.app).describe(table.rules.house_rules(table.state))
    return table.render(
        request,
        "seating/seats.html",
        tab="table",
        seat_requests=requests,
        house_rules=house_rules,
        spectators=invited.values_list("user__username", flat=True) if game.is_followed else (),
        may_reopen=partial(may_reopen, table.game, table.rules),
        rules_will_change=table.rules.coming_house_rules(table.state) is not None,
        gone=[s for s in table.seats if not s.present and (s.barred or s.key in table.characters)],
    )


urlpatterns = [
    path("table/", seats, name="seats"),
]
