import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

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
    assert (stored().format, stored().size) == ("WEBP", (800, 1600))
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


@pytest.mark.parametrize(
    ("content", "because"),
    [
        (lambda: b"<svg onload=alert(1)/>", "not a whole"),
        (lambda: picture_file((400, 400), "JPEG").read()[:900], "not a whole"),
        (lambda: picture_file(form="TIFF").read(), "not a whole"),
        (lambda: picture_file().read().ljust(5 * 2**20 + 1), "5 MB at most"),
        (lambda: picture_file((9000, 9000), mode="1", colour=0).read(), "64 megapixels"),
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
