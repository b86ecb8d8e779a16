"""Who is let in to a game's pages, and in which seat."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models.expressions import RawSQL
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone

from apps.accounts.requests import ask_to_sign_in, user_of
from apps.games import access
from apps.games.models import Game
from apps.notices.counting import unread_count
from apps.turns.moves.base import Rank, why_outranked
from apps.turns.rulesets import installed_rulesets
from apps.turns.table import Table, seats_at

View = Callable[..., HttpResponseBase]
# Counted in the game's own query, which saves every page a second one.
APPLICATIONS = RawSQL("SELECT count(*) FROM games_seatrequest WHERE game_id = games_game.id", ())


def looking_key(game: Game) -> str:
    """Where a GM's session holds the player whose view, or the minded seat, they have taken."""
    return f"looking/{game.pk}"


def _is_for_another_ruleset(request: HttpRequest, game: Game) -> bool:
    section = request.resolver_match.app_name if request.resolver_match else ""
    return section != game.ruleset and any(app.label == section for app in installed_rulesets())


def at_table(needs: Rank = "nobody") -> Callable[[View], View]:
    """Hand the view its `Table`. A game that one may not see answers like one that is not there."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, game_id: int, **parts: Any) -> HttpResponseBase:
            user = user_of(request)
            counts = {"notices": unread_count(user), "applications": APPLICATIONS}
            game = next(iter(Game.objects.filter(pk=game_id).annotate(**counts)), None)
            seats = seats_at(game) if game else []
            game = game if game and access.may_see(user, game, seats) else None
            if user is None and (game is None or needs != "nobody"):
                return ask_to_sign_in(request)
            if game is None or _is_for_another_ruleset(request, game):
                raise Http404
            taken = request.session.get(looking_key(game), "") if game.is_live else ""
            table = Table(game, user, chair=request.POST.get("chair", taken), seats=seats)
            if table.seat and table.seat.minded and why_outranked(table.seat, needs):
                table = Table(game, user, seats=table.seats)
            if needs == "nobody" and request.method == "GET":
                table.look_as(taken)
            if why := why_outranked(table.seat, needs):
                raise PermissionDenied(why)
            with timezone.override(user.timezone if user else game.timezone):
                return view(request, table, **parts)

        return guarded

    return decorate
