import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.support.factories import PASSWORD

BROWSERS = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not installed, so the browser tests were skipped")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def window(chromium, live_server, settings, client):
    """window(user) opens a browser of that person's own."""
    settings.SITE_URL = live_server.url
    contexts, faults = [], []

    def open_window(user=None, **options):
        options.setdefault("viewport", {"width": 1280, "height": 900})
        options.setdefault("service_workers", "block")  # which would hide requests from `route`
        context = chromium.new_context(base_url=live_server.url, **options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        if user:
            client.cookies.clear()
            client.force_login(user)
            session = client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", faults.append)
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    page.wait_for_load_state()


def follow(page, name, **options):
    page.get_by_role("link", name=name, **options).first.click()
    page.wait_for_load_state()


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Email").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")


def look(page, name):
    """Check a page on a small phone in the dark and on a desk in the light.

    With SCREENSHOTS set to a folder, it is also photographed there.
    """
    size = page.viewport_size
    for width, scheme in [(360, "dark"), (1280, "light")]:
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        page.evaluate("scrollTo(0, 0)")
        found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
        assert not found.violations_count, f"{name}: {found.generate_report()}"
    page.set_viewport_size(size)
