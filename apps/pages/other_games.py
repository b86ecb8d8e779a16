"""A GM's other games, from which they can copy what they wrote."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from apps.games.models import Game, Seat
from apps.pages.page import GamePage

MOST_GAMES = 20


def other_games_run(table: GamePage) -> Iterator[tuple[Game, Any]]:
    """The latest games of the same ruleset of which this user is a GM, each with its state."""
    if table.user is None:
        return
    seats = table.user.seats.filter(present=True).exclude(role=Seat.Role.PLAYER)
    mine = Game.objects.filter(Q(pk__in=seats.values("game")) | Q(owner=table.user))
    games = mine.filter(ruleset=table.game.ruleset).exclude(pk=table.game.pk)
    for game in games.order_by("-pk")[:MOST_GAMES]:
        yield game, table.app.state_from(game.state, game.state_version)
