"""An upload is decoded and drawn again, so that nothing but its pixels is ever served."""

import ctypes
import io
import platform
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from math import ceil
from typing import IO, NamedTuple

from pi_heif import register_heif_opener
from PIL import Image, ImageOps
from PIL.ExifTags import Base

from apps.engine.events import Refusal
from apps.games.locks import one_at_a_time

FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "HEIF")
MOST_MEGAPIXELS = 64
LONGEST_SIDE_TAKEN = 65_535
LONGEST_SIDE = 4096
LONGEST_SIDE_ON_A_PAGE = 1280
PORTRAIT_SIDE = 192
STRIP = 1_000_000  # pixels that are converted at a time
DAMAGE = (OSError, ValueError, SyntaxError, TypeError, EOFError, RuntimeError, struct.error)

# One at a time, since the largest takes a quarter of a gigabyte while it is open.
_DECODER = ThreadPoolExecutor(1)
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Left alone, glibc keeps the blocks of one picture, and the next one's come on top of them.
# Told a size, it gives larger blocks back to the system as soon as they are freed.
M_MMAP_THRESHOLD = -3
if platform.libc_ver()[0] == "glibc":
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 1024 * 1024)


class Redrawn(NamedTuple):
    webp: bytes
    width: int
    height: int
    large: bytes | None


def redraw(upload: IO[bytes], *, portrait: bool) -> Redrawn:
    with one_at_a_time("turnhall is opening a picture"):
        return _DECODER.submit(_redraw, upload, portrait).result()


def _webp(image: Image.Image) -> bytes:
    webp = io.BytesIO()
    image.save(
        webp, "WEBP", quality=82, method=2 if max(image.size) > LONGEST_SIDE_ON_A_PAGE else 4
    )
    return webp.getvalue()


def _redraw(upload: IO[bytes], portrait: bool) -> Redrawn:
    image = _decode(upload, LONGEST_SIDE_ON_A_PAGE if portrait else LONGEST_SIDE)
    if portrait:
        image = ImageOps.fit(image, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.25))
    large = _webp(image) if max(image.size) > LONGEST_SIDE_ON_A_PAGE else None
    image.thumbnail((LONGEST_SIDE_ON_A_PAGE, LONGEST_SIDE_ON_A_PAGE))
    return Redrawn(_webp(image), *image.size, large)


def _decode(upload: IO[bytes], longest: int) -> Image.Image:
    try:
        with closing(Image.open(upload, formats=FORMATS)) as whole:
            _check_size(whole)
            # A JPEG can be opened at half size for a quarter of the memory, if that is near enough.
            scale = min(0.9 * longest / max(whole.size), 1)
            whole.draft(None, (ceil(whole.width * scale), ceil(whole.height * scale)))
            whole.load()  # so that the decoder's own buffers are gone before the copy is made
            image, profile, turned = _reduced(whole, longest), whole.info.get("icc_profile"), 1
            # The one tag that matters is copied, so a fault in any other does no harm.
            with suppress(*DAMAGE):
                turned = int(whole.getexif().get(Base.Orientation, 1))
    except Image.DecompressionBombError:
        raise _too_large("A picture", MOST_MEGAPIXELS) from None
    except DAMAGE:
        raise Refusal(
            "That file is not a whole JPEG, PNG, GIF, WebP, HEIC or AVIF picture."
        ) from None
    image = _in_srgb(image, profile)
    image.getexif()[Base.Orientation] = turned
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _too_large(kind: str, megapixels: int) -> Refusal:
    return Refusal(f"{kind} can have {megapixels} megapixels at most. Scale it down first.")


def _check_size(image: Image.Image) -> None:
    megapixels = image.width * image.height / 1_000_000
    if megapixels > MOST_MEGAPIXELS:
        raise _too_large("A picture", MOST_MEGAPIXELS)
    if max(image.size) > LONGEST_SIDE_TAKEN:
        raise Refusal(f"A picture can be {LONGEST_SIDE_TAKEN:,} pixels long at most.")
    costly = [  # kinds whose decoders hold several copies of every pixel
        ("A WebP picture", image.format == "WEBP", 20),
        ("An animated PNG", image.format == "PNG" and "loop" in image.info, 20),
        ("A progressive CMYK JPEG", image.mode == "CMYK" and "progressive" in image.info, 20),
        ("An AVIF picture", image.format == "AVIF", 25),
        ("A HEIC picture", image.format == "HEIF", 50),
    ]
    for kind, is_one, most in costly:
        if is_one and megapixels > most:
            raise _too_large(kind, most)


def _reduced(whole: Image.Image, longest: int) -> Image.Image:
    """Shrink strip by strip, so that the whole is never copied."""
    modes = {"CMYK": "CMYK", "L": "L", "I;16": "L"}  # which a colour profile may describe
    mode = "RGBA" if whole.has_transparency_data else modes.get(whole.mode, "RGB")
    factor = max(max(whole.size) / longest, 1)
    width, height = (max(round(side / factor), 1) for side in whole.size)
    reduced, tall = Image.new(mode, (width, height)), whole.height / height
    rows, margin = max(int(STRIP / (whole.width * tall)), 1), ceil(2 * tall)  # the filter's reach
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        first = max(int(top * tall) - margin, 0)
        strip = whole.crop((0, first, whole.width, min(ceil(bottom * tall) + margin, whole.height)))
        if strip.mode == "I;16":  # converting would clip it to white
            strip = strip.point(lambda level: level / 256)
        box = (0, top * tall - first, whole.width, min(bottom * tall - first, strip.height))
        reduced.paste(strip.convert(mode).resize((width, bottom - top), box=box), (0, top))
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
