"""Taking a picture that was sent, and whether one person may see it, wherever it is shown."""

from collections.abc import Iterator

from django.db.models import Q
from django.http import HttpRequest

from apps.accounts.limits import Limit
from apps.accounts.requests import user_of
from apps.engine.events import Refusal
from apps.games.models import Seat
from apps.pages.page import GamePage
from apps.posts.models import Picture
from apps.posts.pictures import pictures_for, store_picture


def store_upload(request: HttpRequest, seat: Seat | None) -> Picture:
    """The file in the field called `picture`."""
    Limit.UPLOADS.spend(user_of(request))
    upload = request.FILES.get("picture")
    if upload is None:
        raise Refusal("Choose a picture first.")
    return store_picture(upload, seat)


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
