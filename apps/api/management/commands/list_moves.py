from typing import Any

from django.core.management import BaseCommand

from apps.api.reference import tables_of_moves


class Command(BaseCommand):
    help = "Print every move of every ruleset, with its arguments, as Markdown."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(tables_of_moves())
