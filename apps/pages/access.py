"""Who is let in to a game's pages, and in which seat."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any

from django.core.exceptions import BadRequest, PermissionDenied, SuspiciousOperation
from django.db.models.expressions import RawSQL
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone

from apps.accounts.requests import ViewFunction, ask_to_sign_in, user_of
from apps.engine.events import Refusal
from apps.engine.ranks import Rank, why_outranked
from apps.engine.stand_in import OUT_OF_ORDER
from apps.games import access
from apps.games.models import Game, Seat
from apps.notices.counting import unread_count
from apps.pages.page import GamePage, seats_at
from apps.turns import failures
from apps.turns.rulesets import installed_rulesets

# Counted in the game's own query, which saves every page a second one.
APPLICATIONS = RawSQL("SELECT count(*) FROM games_seatrequest WHERE game_id = games_game.id", ())
SET_ASIDE = "A turn is reopened, and what came after it is set aside until the GM posts it again."


def looking_key(game_id: int) -> str:
    """The session key for the seat that a GM has chosen to look through or to act from."""
    return f"looking/{game_id}"


def _ruleset_of(request: HttpRequest) -> str:
    """The ruleset whose own page this is, if it is any's."""
    section = request.resolver_match.app_name if request.resolver_match else ""
    return section if any(app.label == section for app in installed_rulesets()) else ""


def _why_not(table: GamePage, needs: Rank) -> Refusal | None:
    return None if needs == "anyone" else why_outranked(needs, table.state, table.context)


def _page_for(
    request: HttpRequest, game: Game, seats: list[Seat], needs: Rank, *, stand_in: bool
) -> GamePage:
    page = partial(GamePage, game, user_of(request), seats=seats, stand_in=stand_in)
    taken = request.session.get(looking_key(game.pk), "") if game.is_live else ""
    table: GamePage = page(acting_seat=request.POST.get("acting_seat", taken))
    if table.seat and table.seat.minded and _why_not(table, needs):
        table = page()
    if needs == "anyone" and request.method == "GET":
        table.look_as(taken)
    if refusal := _why_not(table, needs):
        raise PermissionDenied(refusal.text)
    return table


def _answer(
    request: HttpRequest, game: Game, draw: Callable[[bool], HttpResponseBase]
) -> HttpResponseBase:
    """Draw a page with the game's rules or, if they fail and it can do without, with a stand-in."""
    try:
        return draw(False)
    except Http404:
        if game.reopened and _ruleset_of(request):
            raise PermissionDenied(SET_ASIDE) from None
        raise
    except (PermissionDenied, BadRequest, SuspiciousOperation):
        raise
    except Exception as error:
        if not failures.is_a_fault_in(game, error):
            raise
        failures.flag_failure(game, error, now=timezone.now())
    if not _ruleset_of(request):
        with suppress(Refusal):
            return draw(True)
    table: GamePage = GamePage(game, user_of(request), stand_in=True)
    return table.render(request, "pages/out_of_order.html", 503, text=OUT_OF_ORDER)


def game_view(needs: Rank = "anyone") -> Callable[[ViewFunction], ViewFunction]:
    """Check the rank and hand the view its `GamePage`. A game that one may not see is a 404."""

    def decorate(view: ViewFunction) -> ViewFunction:
        @wraps(view)
        def guarded(request: HttpRequest, game_id: int, **parts: Any) -> HttpResponseBase:
            user = user_of(request)
            counts = {"notices": unread_count(user), "applications": APPLICATIONS}
            found = next(iter(Game.objects.filter(pk=game_id).annotate(**counts)), None)
            seats = seats_at(found) if found else []
            game = found if found and access.may_see(user, found, seats) else None
            if user is None and (game is None or needs != "anyone"):
                return ask_to_sign_in(request)
            if game is None or _ruleset_of(request) not in ("", game.ruleset):
                raise Http404

            def draw(stand_in: bool) -> HttpResponseBase:
                return view(
                    request, _page_for(request, game, seats, needs, stand_in=stand_in), **parts
                )

            with timezone.override(user.timezone if user else game.timezone):
                return _answer(request, game, draw)

        return guarded

    return decorate
