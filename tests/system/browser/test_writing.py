import re

import pytest
from playwright.sync_api import expect

from tests.support.games import do, url, voyage
from tests.support.pictures import picture_file
from tests.system.browser.conftest import follow, look, press

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def upload(size, colour):
    return {
        "name": "a.png",
        "mimeType": "image/png",
        "buffer": picture_file(size, colour=colour).read(),
    }


def test_a_post_is_written_on_one_device_and_finished_on_another(cast, window):
    game = voyage(cast, title="The Long Way Round")
    do(game, "gm", "speak", text="Who goes there? Speak, @Sarn.", voice="The harbour master")
    phone = window(cast.ada, viewport={"width": 390, "height": 800})
    phone.goto("/")
    look(phone, "front")
    follow(phone, "host mentioned you")
    follow(phone, "Add a portrait")
    phone.get_by_label("Picture").set_input_files(upload((200, 200), "teal"))
    press(phone, "Set the portrait")
    follow(phone, "Back to the story")
    phone.get_by_label("Do more with this post").last.click()
    follow(phone, "Quote")
    expect(phone.get_by_label("Your post")).to_have_value(
        "[quote=The harbour master]\nWho goes there? Speak, @Sarn.\n[/quote]\n\n"
    )
    phone.keyboard.type("A friend. ")
    press(phone, "Dice")
    phone.keyboard.type("4d6kh3+1 charm")
    phone.keyboard.press("Control+End")
    phone.get_by_label("Make a passage private").select_option("ben")
    phone.keyboard.type("Run when I cough.")
    expect(phone.locator("[data-readers]")).to_contain_text("ben and you alone")
    phone.get_by_role("button", name="Preview").click()
    expect(phone.get_by_label("Preview")).to_contain_text("Run when I cough.")
    look(phone, "composer")

    desk = window(cast.ada)
    desk.goto(url(game))
    expect(desk.get_by_label("Your post")).to_have_value(
        phone.get_by_label("Your post").input_value()
    )
    desk.get_by_label("Your post").press("Control+End")
    with desk.expect_file_chooser() as chooser:
        press(desk, "Picture")
    chooser.value.set_files(upload((900, 300), "tan"))
    expect(desk.get_by_label("Your post")).to_have_value(re.compile("picture:"))
    press(desk, "Post as Sarn")
    expect(desk.get_by_label("Your post")).to_have_value("")
    expect(desk.locator(".throw .face")).to_have_count(4)
    assert (
        desk.locator(".prose img").evaluate(
            "image => image.decode().then(() => image.naturalWidth)"
        )
        == 900
    )
    desk.get_by_label("Do more with this post").last.click()
    look(desk, "posted")
    desk.goto(url(game, "search/?q=coughing"))
    look(desk, "search")


def test_text_typed_after_a_sign_in_lapses_survives_signing_in_again(cast, window):
    game, page = voyage(cast), window(cast.ada)
    page.goto(url(game))
    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    page.get_by_label("Your post").fill("Hours of work")
    expect(page.locator("[data-saved]")).to_contain_text("Not saved, but kept in this browser")
    page.context.add_cookies(cookies)
    page.reload()
    expect(page.get_by_label("Your post")).to_have_value("Hours of work")
    expect(page.locator("[data-saved]")).to_have_text("Draft saved.")
