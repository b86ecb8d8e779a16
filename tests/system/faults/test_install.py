"""The site as the manual, the Dockerfile and compose.yaml have it."""

import re
import ssl
import subprocess
from http.client import HTTPSConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect

from apps.games.models import Game
from tests.support.pictures import noisy_picture
from tests.support.site import ROOT, eventually
from tests.system.browser.conftest import chromium, follow, look, press, sign_up  # noqa: F401
from tests.system.faults.games import fall_due
from tests.system.faults.image import AS_USER, service

pytestmark = pytest.mark.faults


def test_the_image_holds_the_requirements_alone_and_is_not_run_by_root(site):
    installed = {path.name.split("-")[0] for path in site.image.root.glob("env/lib/*/*/*-info")}
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "requirements.txt").read_text(), re.M)
    assert {name.lower() for name in installed} - {"turnhall"} <= {
        name.replace("-", "_") for name in pinned
    }
    for part in ("web", "worker 1"):
        status = Path(f"/proc/{site.parts[part].pid}/status").read_text()
        assert re.search(r"Uid:\s+(\d+)", status)[1] != "0"
    check = site.on_our_port(service("web", site.dotenv)["healthcheck"]["test"][1:])
    assert subprocess.run(check, env=site.env, **AS_USER).returncode == 0


def test_the_image_alone_runs_on_sqlite_and_passes_its_health_check(image, installed):
    site = installed()
    assert image.cmd[:2] == ["turnhall", "serve"]
    with site.serving("--host", "127.0.0.1"):
        check = [word.replace("8000", str(site.port)) for word in image.healthcheck]
        assert subprocess.run(check, env=site.env, **AS_USER).returncode == 0
        assert "The long way round" in site.get("/")


def test_behind_nginx_https_is_asked_for_this_name_alone(site):
    site.start("nginx")
    trust = ssl.create_default_context(cafile=site.certificates.authority)
    connection = HTTPSConnection("localhost", site.tls_port, context=trust)
    connection.request("GET", "/accounts/login/")
    answer = connection.getresponse()
    assert (answer.status, answer.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")
    assert "Secure" in answer.headers["Set-Cookie"]


def test_a_game_is_played_through_its_deadlines_in_a_browser(site, chromium, tmp_path):  # noqa: F811
    site.start("nginx", "beat 1")

    def link_mailed_to(name, subject):
        def mails():
            return [m for m in site.mail.to(f"{name}@example.org") if subject in m["Subject"]]

        return re.search(r"https://\S+", eventually(mails)[-1].get_content())[0]

    def newcomer(name, start):
        page = chromium.new_context(base_url=site.url, ignore_https_errors=True).new_page()
        page.goto(start)
        page.get_by_text("Sign up").last.click()
        sign_up(page, name)
        page.goto(link_mailed_to(name, "Confirm"))
        press(page, "Confirm")
        return page

    gm = newcomer("host", "/")
    follow(gm, "Host a game")
    follow(gm, "Host Aglaia")
    gm.get_by_label("Title").fill("Maiden voyage")
    press(gm, "Lay the table")
    ada = newcomer("ada", gm.get_by_label("Invitation link").input_value())
    ada.get_by_label("Creator's name").fill("Sarn")
    ada.get_by_label("Gatherer").check()
    press(ada, "Come aboard")
    follow(gm, "Desk", exact=True)
    press(gm, "Start the voyage")

    ada.goto(link_mailed_to("ada", "Cycle 1 begins"))
    ada.get_by_role("radio", name="Gather").check()
    story, picture = ada.get_by_label("Tell it as a story"), tmp_path / "picture.png"
    story.fill("Sarn wades out.")
    picture.write_bytes(noisy_picture(900).read())  # more than nginx takes by default

    def upload():
        with ada.expect_file_chooser() as chooser:
            press(ada, "Picture")
        chooser.value.set_files(picture)

    ada.route("**/pictures/", lambda route: route.fulfill(status=413, body="<html>"), times=1)
    upload()
    expect(ada.locator(".hitch")).to_contain_text("too large")
    upload()
    expect(story).to_have_value(re.compile("picture:"))
    press(ada, "Give the order")

    game = Game.objects.get(kind="live")
    fall_due(game, "lock_at", seconds=2)
    assert link_mailed_to("host", "locked").endswith("/desk/")
    game.refresh_from_db()
    fall_due(game, "post_at", seconds=2)
    link_mailed_to("ada", "The turn is posted")
    ada.goto(game.get_absolute_url())
    expect(ada.locator("#status")).to_contain_text("turn 2")
    expect(ada.locator("#posts")).to_contain_text("Sarn gathers")
    assert ada.locator("#posts img").evaluate("image => image.naturalWidth") == 900
    look(ada, "installed-turn")
    assert {letter["From"] for letter in site.mail.letters} == {'"Games, Inc." <games@example.org>'}
    assert set(site.mail.logins) == {("secret", True)}
    for part in ("web", "beat 1"):
        assert "Traceback" not in site.log(part).read_text()
