"""Whether one person may see a picture, wherever in a game it is shown."""

from collections.abc import Iterator

from django.db.models import Q

from apps.pages.page import GamePage
from apps.posts.pictures import pictures_for


def _texts_with(token: str, table: GamePage) -> Iterator[str]:
    """The texts other than posts that they can read, less some that cannot hold the token."""
    yield table.game.pitch + table.game.recap
    pages = table.wiki.pages().filter(Q(source__contains=token) | Q(passages__icontains=token))
    yield from map(table.wiki.text_of, pages)
    yield table.view.model_dump_json()
    yield from (str(sheet.values) for sheet in table.sheets)


def may_see_picture(token: str, table: GamePage) -> bool:
    if pictures_for(table.game, table.viewer, table.seats).filter(token=token).exists():
        return True
    is_here = table.game.pictures.filter(token=token).exists()
    return is_here and any(token in text for text in _texts_with(token, table))
