"""Uploads are decoded and drawn again, so that nothing but their pixels is ever served."""

import io
import secrets

from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

from apps.engine.audiences import Viewer
from apps.engine.events import Refusal
from apps.games.access import addressed_to
from apps.games.models import Game, Seat
from apps.posts.models import Picture
from apps.posts.reading import posts_for

LARGEST_UPLOAD_MB = 5
LARGEST_UPLOAD = LARGEST_UPLOAD_MB * 1024 * 1024
MOST_MEGAPIXELS = 64
LONGEST_SIDE = 1600
PORTRAIT_SIDE = 192
FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
TOO_LARGE = f"A picture can have {MOST_MEGAPIXELS} megapixels at most. Scale it down first."


def _decode(upload: UploadedFile) -> Image.Image:
    try:
        image: Image.Image = Image.open(upload, formats=FORMATS)
        if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
            raise Refusal(TOO_LARGE)
        image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
        image = ImageOps.exif_transpose(image)
        if image.mode == "I;16":  # converting would clip it to white
            image = image.point(lambda level: level / 256)
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise Refusal(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That file is not a whole JPEG, PNG, GIF or WebP picture.") from None


def store_picture(upload: UploadedFile, seat: Seat, *, portrait: bool = False) -> Picture:
    if (upload.size or 0) > LARGEST_UPLOAD:
        raise Refusal(f"A picture can be {LARGEST_UPLOAD_MB} MB at most.")
    image, webp = _decode(upload), io.BytesIO()
    if portrait:
        image = ImageOps.fit(image, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.25))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(webp, "WEBP", quality=82)
    return Picture.objects.create(
        game_id=seat.game_id,
        seat=seat.key,
        token=secrets.token_hex(8),
        webp=webp.getvalue(),
        width=image.width,
        height=image.height,
    )


def picture_for(game: Game, viewer: Viewer, seats: list[Seat], token: str) -> Picture | None:
    picture = game.pictures.filter(token=token).first()
    portraits = (each["token"] for seat in seats for each in seat.portraits.values())
    if picture is None or token in portraits:
        return picture
    if picture.seat == viewer.seat and not viewer.through:
        return picture
    posts = posts_for(game, viewer) if viewer.is_gm else posts_for(game, viewer).filter(gone="")
    shown = picture.excerpts.filter(addressed_to(viewer), post__in=posts.values("pk"))
    return picture if shown.exists() else None
