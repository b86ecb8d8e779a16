"""Example games, and the practice tables where one person plays every seat."""

import hashlib
from datetime import datetime
from pathlib import Path

from django.db import transaction

from apps.accounts.models import User
from apps.engine.events import Refusal
from apps.engine.moves import Arguments
from apps.games.models import Game
from apps.turns.founding import lay_table
from apps.turns.moves.listing import Listing
from apps.turns.rulesets import RulesetApp, installed_rulesets, ruleset_app
from apps.turns.scenarios.format import read_scenario
from apps.turns.scenarios.playing import play
from apps.turns.table import Table

TABLES_PER_USER = 5


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@transaction.atomic
def install_examples() -> None:
    """Make the site's examples match the shipped files. They hold nothing of anyone's."""
    files = {_digest(file): file for app in installed_rulesets() for file in app.examples}
    examples = Game.objects.filter(kind=Game.Kind.EXAMPLE)
    examples.exclude(example_digest__in=files).delete()
    installed = set(examples.values_list("example_digest", flat=True))
    for digest, file in files.items():
        if digest not in installed:
            Game.objects.filter(pk=play(read_scenario(file)).pk).update(
                kind=Game.Kind.EXAMPLE, is_public=True, example_digest=digest
            )


def _make_room(user: User) -> None:
    if user.tables.count() >= TABLES_PER_USER:
        raise Refusal(
            f"You have {TABLES_PER_USER} practice tables, which is the most allowed. "
            "Clear one away first."
        )


@transaction.atomic
def copy_example(example: Game, *, owner: User) -> Game:
    """A scenario's dice are seeded, so playing it again gives the same game."""
    _make_room(owner)
    files = {_digest(file): file for file in ruleset_app(example.ruleset).examples}
    if example.example_digest not in files:
        raise Refusal("This example is being replaced. Try again once the site has restarted.")
    game = play(read_scenario(files[example.example_digest]), owner=owner)
    game.refresh_from_db()
    game.chair = next(iter(Table(game, owner).owing), game.chair)  # so that there is a move to try
    game.save(update_fields=["chair"])
    return game


@transaction.atomic
def empty_table(
    app: RulesetApp, *, owner: User, title: str, players: int, house_rules: Arguments, now: datetime
) -> Game:
    _make_room(owner)
    return lay_table(
        app=app,
        owner=owner,
        listing=Listing(title=title),
        players={f"s{number}": f"Player {number}" for number in range(1, players + 1)},
        house_rules=house_rules,
        zone=owner.timezone,
        now=now,
    )
