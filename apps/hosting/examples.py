"""The example games, which are played from the scenario files that each ruleset ships."""

import hashlib
from pathlib import Path

from django.db import transaction

from apps.games.models import Game
from apps.scenarios.format import read_scenario
from apps.scenarios.playing import play
from apps.turns.rulesets import installed_rulesets


def digest_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@transaction.atomic
def install_examples() -> None:
    """Make the site's example games match the shipped files. No user's data is in them."""
    files = {digest_of(file): file for app in installed_rulesets() for file in app.examples}
    examples = Game.objects.filter(kind=Game.Kind.EXAMPLE)
    examples.exclude(example_digest__in=files).delete()
    installed = set(examples.values_list("example_digest", flat=True))
    for digest, file in files.items():
        if digest not in installed:
            Game.objects.filter(pk=play(read_scenario(file)).pk).update(
                kind=Game.Kind.EXAMPLE, is_public=True, example_digest=digest
            )
