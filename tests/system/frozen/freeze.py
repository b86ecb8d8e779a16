"""Freeze each ruleset's example game as it is stored today: `python -m tests.system.frozen.freeze`.

Run it after raising a `state_version`. What it wrote before is never changed.
"""

import os
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            TURNHALL_DATA_DIR=folder,
            TURNHALL_SECRET_KEY="a key for frozen examples, which no real site has ever used",
            DATABASE_URL="",
        )
        django.setup()
        from apps.accounts.models import User
        from apps.scenarios.format import read_scenario
        from apps.scenarios.playing import play
        from apps.turns.rulesets import installed_rulesets

        call_command("migrate", verbosity=0)
        owner = User.objects.create(username="example")
        for app in installed_rulesets():
            play(read_scenario(app.examples[0]), owner=owner)
        frozen = Path(__file__).with_name("states")
        call_command("backup", frozen / f"{len(list(frozen.glob('*.zip'))) + 1}.zip")
