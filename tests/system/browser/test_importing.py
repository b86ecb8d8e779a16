import pytest
from playwright.sync_api import expect

from apps.games.models import Seat
from tests.importing.samples import long_thread, wiki, zipped
from tests.importing.test_importing import work
from tests.support.games import url, voyage
from tests.system.browser.conftest import follow, look, press

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_a_thread_and_a_wiki_move_in_and_a_player_finds_their_old_posts(cast, window):
    game, host = voyage(cast), window(cast.host)
    pages = {f"Place {n}": [f"Near [[Place {n % 30 + 1}]]."] for n in range(1, 31)}
    files = {"gate.zip": zipped(long_thread(600)), "wiki.xml": wiki(pages).encode()}
    host.goto(url(game, ""))
    follow(host, "Table", exact=True)
    host.get_by_text("Recap, imports and more").click()
    follow(host, "Import a history")
    look(host, "imports")
    host.get_by_label("Files").set_input_files(
        [
            {"name": name, "mimeType": "application/octet-stream", "buffer": data}
            for name, data in files.items()
        ]
    )
    press(host, "Upload and preview")
    expect(host.get_by_role("progressbar")).to_be_attached()
    work()
    expect(host.get_by_text("600 posts, 30 wiki pages")).to_be_visible()
    host.get_by_label("The time zone").select_option("Europe/London")
    host.get_by_label("Where it goes").select_option(label="At the start of Story")
    host.get_by_label("Old Tom").select_option(label="Keep a seat for them")
    look(host, "import-preview")
    press(host, "Import")
    work()
    expect(host.get_by_text("Imported 600 posts and 30 wiki pages.")).to_be_visible()
    follow(host, "See the wiki")
    follow(host, "Place 30")
    follow(host, "Place 1", exact=True)
    expect(host.get_by_text("Near Place 2.")).to_be_visible()

    tom = window(cast.outsider, viewport={"width": 390, "height": 844})
    tom.goto(f"/seat/{Seat.objects.get(label='Old Tom').claim.token}/")
    press(tom, "This is my seat")
    tom.get_by_text("Show", exact=True).click()
    follow(tom, "My posts")
    follow(tom, "Page 1")
    expect(tom.locator(".post strong")).to_have_text(["Old Tom"] * 25)
    look(tom, "imported")
    tom.get_by_label("Do more with this post").first.click()
    expect(tom.get_by_role("link", name="Edit")).to_be_visible()
