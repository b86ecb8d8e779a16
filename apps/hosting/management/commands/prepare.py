from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import connection, transaction
from django.utils import timezone

from apps.accounts.setup import fresh_link
from apps.accounts.site_key import mark_the_sites_key
from apps.hosting.examples import install_examples
from apps.hosting.paces import fill_in_paces

LOCK = "hashtext('turnhall is being prepared')"


class Command(BaseCommand):
    help = "Migrate, install the example games, and print a set-up link if the site has no admin."

    def handle(self, *args: Any, **options: Any) -> None:
        with self._one_at_a_time():
            call_command("migrate", verbosity=0, interactive=False)
            call_command("createcachetable", verbosity=0)
            install_examples()
            mark_the_sites_key()
            fill_in_paces()
        if link := fresh_link(now=timezone.now()):
            self._say(f"This site has no admin yet. Create one within the hour at:\n  {link}")

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        """Hold a lock, since several web processes can start together."""
        if connection.vendor != "postgresql":
            yield
            return
        # The lock ends with the transaction. A session's lock would stay behind in PgBouncer.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_try_advisory_xact_lock({LOCK})")
            if not cursor.fetchone()[0]:
                self._say("Waiting for another web part to finish preparing the database.")
                cursor.execute(f"SELECT pg_advisory_xact_lock({LOCK})")
            yield

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
