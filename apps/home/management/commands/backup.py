import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from apps.engine.text import counted
from apps.home.archive import back_up, is_a_backup


class Command(BaseCommand):
    help = "Write the whole site, with its pictures and secret key, to one file. It can be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists() and not is_a_backup(file):
            raise CommandError(f"{file} is there already, and is not a backup to be replaced.")
        try:
            # An earlier backup is replaced only by a whole one, which only its owner can read.
            with tempfile.TemporaryDirectory(dir=file.parent) as folder:
                draft = Path(folder, "backup")
                draft.touch(mode=0o600)
                with draft.open("wb") as out:
                    accounts = back_up(out)
                    out.flush()
                    os.fsync(out.fileno())
                draft.replace(file)
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from error
        self.stdout.write(
            f"Backed up a site of {counted(accounts, 'account')} to {file}. Keep it private."
        )
