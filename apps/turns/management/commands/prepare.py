from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import connection
from django.utils import timezone

from apps.accounts.setup import fresh_link
from apps.turns.practice import install_examples


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several web processes can start together."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('turnhall prepare'))")
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock_all()")


class Command(BaseCommand):
    help = "Migrate, install the example games, and print a set-up link if the site has no admin."

    def handle(self, *args: Any, **options: Any) -> None:
        with _one_at_a_time():
            call_command("migrate", verbosity=0, interactive=False)
            install_examples()
        if link := fresh_link(now=timezone.now()):
            self.stdout.write("This site has no admin yet. Create one within the hour at:")
            self.stdout.write(f"  {link}")
            self.stdout.flush()
