import io
import re
import struct

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms

from apps.engine.events import Refusal
from apps.posts.models import Picture
from tests.support.games import url
from tests.support.pictures import picture_file, send


def stored():
    return Image.open(io.BytesIO(Picture.objects.latest("pk").webp))


def test_a_photograph_is_turned_upright_scaled_down_and_stripped(game, cast, visit):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "taken at home"})
    send(visit(cast.ada), game, "pictures/", picture=picture_file((4000, 2000), "JPEG", exif=exif))
    assert (stored().format, stored().size) == ("WEBP", (640, 1280))
    assert b"taken at home" not in bytes(Picture.objects.get().webp)


@pytest.mark.parametrize(
    ("form", "mode", "colour", "pixel"),
    [
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0)),
        ("GIF", "P", "red", (255, 0, 0)),
        ("PNG", "I;16", 0x8000, (128, 128, 128)),
        ("PNG", "RGBA", (255, 0, 0, 128), (255, 0, 0, 128)),
    ],
)
def test_colours_survive(game, cast, visit, form, mode, colour, pixel):
    send(
        visit(cast.ada),
        game,
        "pictures/",
        picture=picture_file(form=form, mode=mode, colour=colour),
    )
    assert stored().getpixel((5, 5)) == pytest.approx(pixel, abs=4)


def test_a_mistyped_tag_beside_the_orientation_does_no_harm(game, cast, visit):
    tags = [(0x0112, 3, 1, 6), (0x011A, 2, 3, 0x3237)]  # the resolution, as the text "72"
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags))
    exif += b"".join(struct.pack("<HHII", *tag) for tag in tags) + bytes(4)
    send(visit(cast.ada), game, "pictures/", picture=picture_file((40, 30), "JPEG", exif=exif))
    assert stored().size == (30, 40)


def display_p3():
    """sRGB's profile, with the primaries of Display P3."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (at,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, at + 8, *(round(each * 65536) for each in xyz))
    return bytes(profile)


@pytest.mark.parametrize(
    ("mode", "profile", "pixel"),
    [
        ("RGB", display_p3(), (255, 0, 0)),
        ("RGBA", display_p3(), (255, 0, 0, 128)),
        ("RGB", b"damaged", (234, 51, 35)),
    ],
    ids=["wide", "wide and clear", "damaged"],
)
def test_a_photograph_from_a_phone_keeps_its_true_colours(game, cast, visit, mode, profile, pixel):
    red = (234, 51, 35, 128)[: len(mode)]  # sRGB's purest, as Display P3 writes it
    upload = picture_file(mode=mode, colour=red, icc_profile=profile)
    send(visit(cast.ada), game, "pictures/", picture=upload)
    assert stored().getpixel((5, 5)) == pytest.approx(pixel, abs=6)


def test_a_picture_reduced_in_strips_has_no_seam(game, cast, visit):
    upload = picture_file((4801, 1003), mode="P", colour="blue")
    send(visit(cast.ada), game, "pictures/", picture=upload)
    darkest, _ = stored().getchannel("B").getextrema()
    assert (stored().width, darkest > 245) == (1280, True)


@pytest.mark.parametrize(
    ("content", "because"),
    [
        (lambda: b"<svg onload=alert(1)/>", "not a whole"),
        (lambda: picture_file((400, 400), "JPEG").read()[:900], "not a whole"),
        (lambda: picture_file(form="TIFF").read(), "not a whole"),
        (lambda: picture_file().read().ljust(30 * 2**20 + 1), "30 MB at most"),
        (lambda: picture_file((9000, 9000), mode="1", colour=0).read(), "64 megapixels"),
        (lambda: picture_file((70_000, 1), mode="1", colour=0).read(), "65,535 pixels long"),
        (lambda: picture_file((5000, 4100), "WEBP", lossless=True, method=0).read(), "20 megap"),
    ],
)
def test_a_bad_upload_is_refused_and_the_text_kept(game, cast, visit, content, because):
    form = visit(cast.ada).open(url(game))
    page = form.press("Post as", text="Look", picture=SimpleUploadedFile("a.png", content()))
    assert because in page.errors
    assert (page.value("text"), Picture.objects.count()) == ("Look", 0)


def test_without_a_script_a_picture_is_added_to_the_text(game, cast, visit):
    page = visit(cast.ada).open(url(game)).press("Post as", text="Look", picture=picture_file())
    assert re.fullmatch(r"Look\n\n!\[A picture\]\(picture:\w+\)", page.value("text"))
    image = page.press("Post as").soup.select_one("#posts img")
    assert visit().client.get(image["src"])["Content-Type"] == "image/webp"


def test_a_picture_is_seen_only_by_the_audience_of_its_place(game, say, cast, visit):
    ada = visit(cast.ada)
    tag = send(ada, game, "pictures/", picture=picture_file())["text"]

    def seen_by():
        link, people = Picture.objects.get().get_absolute_url(), vars(cast).items()
        return {name for name, user in people if visit(user).open(link).status == 200}

    assert seen_by() == {"ada"}
    post = say(f"Hm [private=ben]{tag}[/private]")
    assert seen_by() == {"ada", "ben"}
    with pytest.raises(Refusal, match="that you uploaded"):
        say(tag, "s2")
    ada.open(url(game, f"posts/{post.pk}/delete/")).press("Delete it")
    assert seen_by() == {"ada"}


def test_a_portrait_stands_by_the_characters_posts_alone(game, say, cast, visit):
    page = visit(cast.ada).open(url(game)).click("Add a portrait")
    page = page.press("Set the portrait", picture=picture_file((300, 900)))
    say("In")
    say("Out", in_character=False)
    (image,) = visit().open(url(game)).soup.select("img.initial")
    assert (visit().open(image["src"]).status, stored().size) == (200, (192, 192))
    page.press("Remove")
    assert not Picture.objects.exists()
