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
    phone.get_by_label("How many", exact=True).fill("4")
    phone.get_by_label("Die", exact=True).select_option("d6")
    phone.get_by_label("Count").select_option(label="All but the lowest")
    phone.get_by_label("What it is for").fill("charm")
    look(phone, "dice-builder")
    press(phone, "Insert")
    expect(phone.get_by_label("Your post")).to_have_value(re.compile(r"\[roll=charm\]4d6dl1"))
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


PHONE = {"viewport": {"width": 390, "height": 844}}
DIALECTS = {
    "phpBB": """[quote="Mira" post_id=12 time=1500000000 user_id=5]Who goes?[/quote]
        [size=150][color=#800000]The gate[/color][/size]
        We carry:[list][*]rope[*]lamp[/list][code]N |  *gate*[/code]
        [url=https://example.org/m][img]https://example.org/t.png[/img][/url]""",
    "XenForo": """[QUOTE="Mira, post: 12, member: 5"]Who goes?[/QUOTE]
        [CENTER][SIZE=6][B]The gate[/B][/SIZE]
        [COLOR=rgb(41, 105, 176)][FONT=georgia]It rains.\n\nStill.[/FONT][/COLOR][/CENTER]
        [LIST=1]\n[*]rope\n[*]lamp\n[/LIST]
        [SPOILER="Loot"]A key[/SPOILER][ISPOILER]the butler[/ISPOILER]""",
    "SMF": """[quote author=Mira link=topic=3.msg12#msg12 date=1500000000]Who goes?[/quote]
        [size=18pt][glow=red,2,300]The gate[/glow][/size]\n[hr]
        [list type=decimal]\n[li]rope[/li]\n[li]lamp[/li]\n[/list]
        [table]\n[tr]\n[td]HP[/td]\n[td]12[/td]\n[/tr]\n[/table]""",
    "vBulletin": """[QUOTE=Mira;1234]Who goes?[/QUOTE]
        [COLOR="DarkGreen"][SIZE="5"]The gate[/SIZE][/COLOR]\n[INDENT]It rains.[/INDENT]
        [LIST]\n[*]rope\n[*]lamp\n[/LIST]
        [ooc=Rules]Roll [roll]7d10>=7 double 10s[/roll][/ooc]\nשלום, עולם!""",
}


def test_each_forums_dialect_reads_as_meant(cast, window):
    game = voyage(cast)
    for text in DIALECTS.values():
        do(game, "s2", "speak", text=text)
    page = window(cast.ada, **PHONE)
    page.goto(url(game))
    for post in page.locator(".post.signed").all():
        expect(post.locator("blockquote cite")).to_have_text("Mira")
        expect(post.locator("li")).to_have_text(["rope", "lamp"])
        expect(post).not_to_contain_text("[")
    look(page, "dialects")


def test_on_a_phone_the_story_comes_first_and_a_duty_is_a_tap_away(cast, window):
    game = voyage(cast, title="The Long Way Round, and What Came of It")
    do(game, "gm", "write_recap", text="So far.")
    for number in range(160):
        do(game, "s2", "speak", text=f"Day {number}.")
    page = window(cast.ada, **PHONE)
    page.goto(url(game, "?page=4"))
    look(page, "phone-story")
    assert page.locator(".post").first.bounding_box()["y"] <= 300
    page.locator(".post").nth(12).scroll_into_view_if_needed()
    expect(page.locator("#owed a")).to_be_in_viewport()
    follow(page, "Contents")
    look(page, "contents")
    page.get_by_text("More", exact=True).click()
    follow(page, "Wiki")


def test_names_are_completed_formatting_is_pasted_and_a_poll_is_built(cast, window):
    game, page = voyage(cast), window(cast.host)
    page.goto(url(game))
    box = page.get_by_label("Your post")
    box.press_sequentially("Well, @Mo")
    box.press("Tab")
    box.press("Control+b")
    box.press_sequentially("now")
    box.press("Control+End")
    page.context.grant_permissions(["clipboard-write", "clipboard-read"])
    page.evaluate(
        """navigator.clipboard.write([new ClipboardItem({
            "text/html": new Blob(["<i>Go</i>"], {type: "text/html"}),
            "text/plain": new Blob([" Go"], {type: "text/plain"})})])"""
    )
    box.press("Control+v")
    expect(box).to_have_value("Well, @ben [b]now[/b] [i]Go[/i]")
    page.get_by_label("More formatting").select_option("Poll")
    page.get_by_label("Question").fill("Which road?")
    page.get_by_label("Options").fill("The pass\nThe ford")
    press(page, "Insert")
    expect(box).to_have_value(re.compile(r"\[poll=Which road\?\]\nThe pass"))
    follow(page, "GM's notes")
    page.get_by_label("Add a note").fill("The ford is a trap.")
    press(page, "Add it")
    expect(page.locator("#notes .prose")).to_have_text("The ford is a trap.")
    look(page, "notes")
    press(page, "Close")
    box.press("Control+Enter")
    page.get_by_label("The ford").check()
    press(page, "Vote")
    expect(page.locator(".poll")).to_contain_text("1 vote: host")
    look(page, "poll")


def test_a_wiki_page_has_the_same_box_and_its_map_zooms(cast, window):
    game, desk = voyage(cast), window(cast.host)
    desk.goto(url(game, "wiki/new/?title=Map"))
    with desk.expect_file_chooser() as chooser:
        press(desk, "Picture")
    chooser.value.set_files(upload((3000, 2000), "tan"))
    expect(desk.get_by_label("Text", exact=True)).to_have_value(re.compile("picture:"))
    desk.get_by_label("Make a passage private").select_option("GM")
    desk.keyboard.type("A trap.")
    press(desk, "Preview")
    expect(desk.get_by_label("Preview")).to_contain_text("Private: the GMs")
    look(desk, "wiki-box")

    phone = window(cast.host, **PHONE)
    phone.goto(url(game, "wiki/new/?title=Map"))
    press(phone, "Put it in the box")
    press(phone, "Save")
    phone.locator("a.zoom").click()
    picture = phone.locator(".viewer img")
    expect(picture).to_have_attribute("width", "390")
    press(phone, "Zoom in")
    expect(picture).to_have_attribute("width", "585")
    look(phone, "viewer")
