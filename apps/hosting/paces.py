"""A game's pace is copied from its state at each move. This is for those with none yet."""

from contextlib import suppress

from apps.games.batches import one_by_one
from apps.games.models import Game
from apps.turns.rulesets import ruleset_app


def fill_in_paces() -> None:
    unknown = Game.objects.filter(turn_hours=None)
    for game in one_by_one(unknown, 20):
        with suppress(Exception):  # a game whose rules fail must not stop the site from starting
            app = ruleset_app(game.ruleset)
            hours = app.rules.turn_hours(app.state_from(game.state, game.state_version))
            unknown.filter(pk=game.pk).update(turn_hours=hours)
