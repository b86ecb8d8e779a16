"""A GM looks at the game as one player sees it, or acts from a seat that the GMs play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST

from apps.pages.access import game_view, looking_key
from apps.pages.page import GamePage


@require_POST
@game_view("gm")
def look_as(request: HttpRequest, table: GamePage) -> HttpResponse:
    """Choose the seat to look through or act from. With no `player`, go back to one's own."""
    player = table.directory.seat_at(request.POST.get("player", ""))
    request.session[looking_key(table.game.pk)] = player.key if player else ""
    return redirect(table.url("story") + "#latest")


urlpatterns = [
    path("look/", look_as, name="look_as"),
]
