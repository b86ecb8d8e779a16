import io
import random

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.support.games import url


def picture_file(size=(40, 30), form="PNG", mode="RGB", colour="red", **options):
    out = io.BytesIO()
    Image.new(mode, size, colour).save(out, form, **options)
    return SimpleUploadedFile(f"picture.{form.lower()}", out.getvalue())


def noisy_picture(side):
    """It does not compress."""
    out, pixels = io.BytesIO(), random.Random(0).randbytes(3 * side * side)
    Image.frombytes("RGB", (side, side), pixels).save(out, "PNG")
    return SimpleUploadedFile("noise.png", out.getvalue())


def send(visitor, game, tail, **values):
    """As the page's script does."""
    values["csrfmiddlewaretoken"] = visitor.open(url(game)).value("csrfmiddlewaretoken")
    return visitor.client.post(url(game, tail), values).json()
