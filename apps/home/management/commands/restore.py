from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from apps.home.archive import restore
from config.environment import setting


class Command(BaseCommand):
    help = "Load a backup into a site that is stopped and has no accounts or games yet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        key = restore(file)
        if not setting("TURNHALL_SECRET_KEY"):
            draft = settings.DATA_DIR / "secret-key.new"
            draft.touch(mode=0o600)
            draft.write_text(key)
            draft.replace(draft.with_suffix(""))
        elif key != settings.SECRET_KEY:
            self.stderr.write("TURNHALL_SECRET_KEY is not the backup's, so everyone is signed out.")
        self.stdout.write("Restored. Start the site.")
