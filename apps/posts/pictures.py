"""Storing pictures, and who may see each."""

import secrets
from collections.abc import Iterable, Sequence

from django.core.files import File
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.engine.audiences import Audience, Viewer
from apps.engine.events import KeepLooks, Refusal
from apps.engine.text import fold
from apps.games.access import addressed_to
from apps.games.models import Game, Seat
from apps.posts.models import Excerpt, LargeCopy, Picture
from apps.posts.reading import posts_for

LARGEST_UPLOAD_MB = 30
LARGEST_UPLOAD = LARGEST_UPLOAD_MB * 1024 * 1024


def store_picture(upload: File[bytes], seat: Seat | None, *, portrait: bool = False) -> Picture:
    from apps.posts.decoding import redraw  # a site that is sent no picture never loads Pillow

    if (upload.size or 0) > LARGEST_UPLOAD:
        raise Refusal(f"A picture can be {LARGEST_UPLOAD_MB} MB at most.")
    webp, width, height, large = redraw(upload, portrait=portrait)
    with transaction.atomic():
        picture = Picture.objects.create(
            game_id=seat.game_id if seat else None,
            seat=seat.key if seat else "",
            token=secrets.token_hex(8 if seat else 16),
            webp=webp,
            width=width,
            height=height,
            has_large=large is not None,
        )
        if large:
            LargeCopy.objects.create(picture=picture, webp=large)
    return picture


def pictures_for(game: Game, viewer: Viewer, seats: list[Seat]) -> QuerySet[Picture]:
    """Those of a game's posts, portraits and banner that a viewer may see, and their own."""
    portraits = [each["token"] for seat in seats for each in seat.portraits.values()]
    own = Q(seat=viewer.seat) if viewer.seat and not viewer.through else Q(pk=None)
    posts = posts_for(game, viewer) if viewer.is_gm else posts_for(game, viewer).filter(gone="")
    readable = Exists(posts.filter(pk=OuterRef("post")))
    shown = Excerpt.objects.filter(addressed_to(viewer), readable, pictures=OuterRef("pk"))
    reported = game.reports.filter(to_staff=False, pictures=OuterRef("pk"))
    to_judge = Q(Exists(reported)) if viewer.is_gm else Q(pk=None)
    return game.pictures.filter(
        Q(token__in=[*portraits, game.banner]) | own | Exists(shown) | to_judge
    )


def keep_looks(change: KeepLooks, seats: Sequence[Seat]) -> None:
    """The old name keeps them too, for the posts that were written under it."""
    old, new = fold(change.old_name), fold(change.name)
    had = [each for each in seats if change.old_speakers.admits(each.viewer)]
    for seat in (each for each in seats if change.speakers.admits(each.viewer)):
        for kind in ("portraits", "colours"):
            if look := next((getattr(e, kind)[old] for e in had if old in getattr(e, kind)), None):
                getattr(seat, kind)[new] = look | {"name": change.name}
                seat.save(update_fields=[kind])


def portrait_of(name: str, speakers: Audience, seats: Iterable[Seat]) -> str:
    """The token of a character's portrait, or ""."""
    looks = (each.portraits.get(fold(name)) for each in seats if speakers.admits(each.viewer))
    return next((str(each["token"]) for each in looks if each), "")
