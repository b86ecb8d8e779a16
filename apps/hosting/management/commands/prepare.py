from typing import Any

from django.core.management import BaseCommand, call_command
from django.utils import timezone

from apps.accounts.setup import fresh_link
from apps.accounts.site_key import mark_the_sites_key
from apps.games.locks import one_at_a_time
from apps.hosting.examples import install_examples
from apps.hosting.paces import fill_in_paces

WAITING = "Waiting for another web part to finish preparing the database."


class Command(BaseCommand):
    help = "Migrate, install the example games, and print a set-up link if the site has no admin."

    def handle(self, *args: Any, **options: Any) -> None:
        with one_at_a_time("turnhall is being prepared", on_waiting=lambda: self._say(WAITING)):
            call_command("migrate", verbosity=0, interactive=False)
            call_command("createcachetable", verbosity=0)
            install_examples()
            mark_the_sites_key()
            fill_in_paces()
        if link := fresh_link(now=timezone.now()):
            self._say(f"This site has no admin yet. Create one within the hour at:\n  {link}")

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
