"""Who is let in to a game's pages, and in which seat."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models.expressions import RawSQL
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone

from apps.accounts.requests import ViewFunction, ask_to_sign_in, user_of
from apps.engine.events import Refusal
from apps.engine.ranks import Rank, why_outranked
from apps.games import access
from apps.games.models import Game
from apps.notices.counting import unread_count
from apps.pages.page import GamePage, seats_at
from apps.turns.rulesets import installed_rulesets

# Counted in the game's own query, which saves every page a second one.
APPLICATIONS = RawSQL("SELECT count(*) FROM games_seatrequest WHERE game_id = games_game.id", ())


def looking_key(game: Game) -> str:
    """The session key for the seat that a GM has chosen to look through or to act from."""
    return f"looking/{game.pk}"


def _is_for_another_ruleset(request: HttpRequest, game: Game) -> bool:
    section = request.resolver_match.app_name if request.resolver_match else ""
    return section != game.ruleset and any(app.label == section for app in installed_rulesets())


def _why_not(table: GamePage, needs: Rank) -> Refusal | None:
    return None if needs == "anyone" else why_outranked(needs, table.state, table.context)


def game_view(needs: Rank = "anyone") -> Callable[[ViewFunction], ViewFunction]:
    """Check the rank and hand the view its `GamePage`. A game that one may not see is a 404."""

    def decorate(view: ViewFunction) -> ViewFunction:
        @wraps(view)
        def guarded(request: HttpRequest, game_id: int, **parts: Any) -> HttpResponseBase:
            user = user_of(request)
            counts = {"notices": unread_count(user), "applications": APPLICATIONS}
            game = next(iter(Game.objects.filter(pk=game_id).annotate(**counts)), None)
            seats = seats_at(game) if game else []
            game = game if game and access.may_see(user, game, seats) else None
            if user is None and (game is None or needs != "anyone"):
                return ask_to_sign_in(request)
            if game is None or _is_for_another_ruleset(request, game):
                raise Http404
            taken = request.session.get(looking_key(game), "") if game.is_live else ""
            table = GamePage(
                game, user, acting_seat=request.POST.get("acting_seat", taken), seats=seats
            )
            if table.seat and table.seat.minded and _why_not(table, needs):
                table = GamePage(game, user, seats=table.seats)
            if needs == "anyone" and request.method == "GET":
                table.look_as(taken)
            if refusal := _why_not(table, needs):
                raise PermissionDenied(refusal.text)
            with timezone.override(user.timezone if user else game.timezone):
                return view(request, table, **parts)

        return guarded

    return decorate
