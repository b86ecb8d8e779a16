"""An upload is decoded and drawn again, so that nothing but its pixels is ever served."""

import io
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import IO, NamedTuple

from PIL import Image, ImageOps
from PIL.ExifTags import Base

from apps.engine.events import Refusal

FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
MOST_MEGAPIXELS = 64
MOST_COSTLY_MEGAPIXELS = 20  # of the kinds whose decoders hold several copies of every pixel
LONGEST_SIDE_TAKEN = 65_535
LONGEST_SIDE = 1600
PORTRAIT_SIDE = 192
STRIP = 1_000_000  # pixels that are converted at a time
DAMAGE = (OSError, ValueError, SyntaxError, TypeError, struct.error)

# One at a time, since the largest takes a quarter of a gigabyte while it is open.
_DECODER = ThreadPoolExecutor(1)


class Redrawn(NamedTuple):
    webp: bytes
    width: int
    height: int


def redraw(upload: IO[bytes], *, portrait: bool) -> Redrawn:
    return _DECODER.submit(_redraw, upload, portrait).result()


def _redraw(upload: IO[bytes], portrait: bool) -> Redrawn:
    image, webp = _decode(upload), io.BytesIO()
    if portrait:
        image = ImageOps.fit(image, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.25))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(webp, "WEBP", quality=82)
    return Redrawn(webp.getvalue(), *image.size)


def _decode(upload: IO[bytes]) -> Image.Image:
    try:
        with closing(Image.open(upload, formats=FORMATS)) as whole:
            _check_size(whole)
            whole.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            image = _in_srgb(_reduced(whole), whole.info.get("icc_profile"))
            # The one tag that matters is copied, so a fault in any other does no harm.
            with suppress(*DAMAGE):
                image.getexif()[Base.Orientation] = int(whole.getexif().get(Base.Orientation, 1))
    except Image.DecompressionBombError:
        raise _too_large("A picture", MOST_MEGAPIXELS) from None
    except DAMAGE:
        raise Refusal("That file is not a whole JPEG, PNG, GIF or WebP picture.") from None
    return ImageOps.exif_transpose(image)


def _too_large(kind: str, megapixels: int) -> Refusal:
    return Refusal(f"{kind} can have {megapixels} megapixels at most. Scale it down first.")


def _check_size(image: Image.Image) -> None:
    megapixels = image.width * image.height / 1_000_000
    if megapixels > MOST_MEGAPIXELS:
        raise _too_large("A picture", MOST_MEGAPIXELS)
    if max(image.size) > LONGEST_SIDE_TAKEN:
        raise Refusal(f"A picture can be {LONGEST_SIDE_TAKEN:,} pixels long at most.")
    costly = {
        "A WebP picture": image.format == "WEBP",
        "An animated PNG": image.format == "PNG" and "loop" in image.info,
        "A progressive CMYK JPEG": image.mode == "CMYK" and "progressive" in image.info,
    }
    for kind, is_one in costly.items():
        if is_one and megapixels > MOST_COSTLY_MEGAPIXELS:
            raise _too_large(kind, MOST_COSTLY_MEGAPIXELS)


def _reduced(whole: Image.Image) -> Image.Image:
    """Shrink to under twice the final size, strip by strip, so that the whole is never copied."""
    modes = {"CMYK": "CMYK", "L": "L", "I;16": "L"}  # which a colour profile may describe
    mode = "RGBA" if whole.has_transparency_data else modes.get(whole.mode, "RGB")
    factor, (width, height) = max(max(whole.size) // LONGEST_SIDE, 1), whole.size
    reduced = Image.new(mode, (-(-width // factor), -(-height // factor)))
    rows = max(STRIP // (width * factor), 1) * factor
    for top in range(0, height, rows):
        strip = whole.crop((0, top, width, min(top + rows, height)))
        if strip.mode == "I;16":  # converting would clip it to white
            strip = strip.point(lambda level: level / 256)
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert to sRGB, which browsers assume. A damaged colour profile is ignored."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
                or image
            )
    return image if image.mode == mode else image.convert(mode)
