import random
from contextlib import suppress
from itertools import combinations

import pytest
from playwright.sync_api import expect

from apps.engine.dice import RandomSource
from apps.engine.events import Refusal
from tests.support.factories import GameFactory
from tests.support.games import do, url, view
from tests.system.browser.conftest import follow, look, press

pytestmark = pytest.mark.browser


def choose(page, label, *ends):
    page.get_by_label(label, exact=True).check()
    for end in ends:
        page.locator(f'#preview [data-end="{end}"]').click()
        expect(page.locator(f'#preview .chosen[data-end="{end}"]')).to_be_visible()


def test_the_princess_and_the_basilisk_through_the_diagram(window, cast, monkeypatch):
    faces = iter([4, 4, 4, 5, 5, 4, 5, 5, 5, 4, 4, 3])
    monkeypatch.setattr(RandomSource, "face", lambda self, sides: next(faces))
    game = GameFactory(ruleset="fairy_flows", host=cast.host, players=[cast.ada, cast.ben])
    ada, ben, host = (window(user) for user in (cast.ada, cast.ben, cast.host))
    for page, name in [(ada, "W1"), (ben, "W2")]:
        page.goto(url(game))
        follow(page, "Make a character")
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Watch-fey").check()
        press(page, "Make the character")
    do(game, "gm", "create_character", name="Princess", kind="mortal")
    do(game, "gm", "create_character", name="Basilisk", kind="creature")

    host.goto(url(game))
    follow(host, "Open a scene")
    host.get_by_label("The scene's name").fill("The tower")
    host.get_by_label("Flow").fill("Is she turned to stone?")
    for name in ("Princess", "Basilisk"):
        host.get_by_label(name).check()
    press(host, "Open the scene")
    follow(host, "Set the scene")
    for ends in [("W1", "W2"), ("Princess", "Basilisk")]:
        choose(host, "Fast connection", *ends)
        press(host, "Make the change")

    for page, name, target in [(ada, "W1", "Princess"), (ben, "W2", "Basilisk")]:
        page.goto(url(game))
        follow(page, "Post and act")
        page.get_by_label("Your post").fill("Down goes a thread.")
        choose(page, "Fast diode", target)
        expect(page.locator("#preview")).to_contain_text("62.5%")
        press(page, f"Post as {name}")
    expect(ada.locator("#board .badge.diode .rating")).to_have_text(["22", "24"])

    follow(host, "Back to the scene")
    follow(host, "End the round")
    press(host, "End the round")
    follow(ada, "Act as W1")
    choose(ada, "Slow diode", "Basilisk")
    expect(ada.locator("#preview")).to_contain_text("It would start dormant")
    press(ada, "Post as W1")

    follow(host, "Act as Basilisk")
    choose(host, "Act on", "W1")
    expect(host.locator("#preview dd").first).to_have_text("23")
    choose(host, "Slow connection")
    expect(host.locator("#preview dd").first).to_have_text("20")
    choose(host, "Fast connection")
    expect(host.locator("#preview .badge.doomed .rating")).to_have_text(["22", "24", "25"])
    look(host, "fairies-act")
    choose(host, "Slow connection")
    press(host, "Post as Basilisk")
    look(host, "fairies-scene")

    follow(host, "Set the scene")
    for link in ("#3", "#4"):
        choose(host, "Cut a link", link)
        press(host, "Make the change")
    assert [view(game).links[number].status for number in (5, 6)] == ["live", "cut"]
    follow(ada, "Step back through it")
    follow(ada, "Back")
    expect(ada.locator(".badge.dormant")).to_have_count(1)
    look(ada, "fairies-history")


def test_twelve_characters_and_twenty_five_links_fit_a_phone(window, cast):
    game, chance = GameFactory(ruleset="fairy_flows", host=cast.host), random.Random(3)
    names = (
        "Wren,Wisp,Rill,Ember,Murk,Tock,Princess,Basilisk,Old "
        "Mother Damp,Sixpence,Juniper,The Miller"
    )
    names = names.split(",")
    for name in names:
        do(game, "gm", "create_character", name=name, kind="other_fairy")
    do(game, "gm", "start")
    do(game, "gm", "open_scene", name="The ball", flow="Who leaves with whom?", cast=names)
    do(game, "gm", "set_tokens", character="Ember", power=12, mist=3)
    while (count := len(view(game).links)) < 25:
        kinds = (
            ["slow connection", "fast diode", "slow diode"] if count > 3 else ["fast connection"]
        )
        speed, kind = chance.choice(kinds).split()
        with suppress(Refusal):
            do(
                game,
                "gm",
                "place",
                kind=kind,
                speed=speed,
                ends=chance.sample(names, 2),
                rating=20 + count % 9,
            )
    page = window(cast.host, viewport={"width": 360, "height": 800})
    page.goto(url(game, "threads/scene-1/"))
    boxes = [each.bounding_box() for each in page.locator(".badge rect, .node .name").all()]
    assert min(box["height"] for box in boxes) >= 12
    for a, b in combinations(boxes[:25], 2):
        assert abs(a["x"] - b["x"]) >= a["width"] - 2 or abs(a["y"] - b["y"]) >= a["height"] - 2
    look(page, "fairies-crowd")
    page.locator('.node[data-end="Wren"]').click()
    touching = sum("Wren" in link.ends for link in view(game).links.values())
    expect(page.locator(".badge:not(.aside-from-it)")).to_have_count(touching)
