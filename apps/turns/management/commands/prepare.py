from typing import Any

from django.core.management import BaseCommand, call_command
from django.utils import timezone

from apps.accounts.setup import fresh_link
from apps.turns.practice import install_examples


class Command(BaseCommand):
    help = "Migrate, install the example games, and print a set-up link if the site has no admin."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0, interactive=False)
        install_examples()
        if link := fresh_link(now=timezone.now()):
            self.stdout.write("This site has no admin yet. Create one within the hour at:")
            self.stdout.write(f"  {link}")
            self.stdout.flush()
