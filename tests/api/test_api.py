import re
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from django.test import Client

from apps.accounts.limits import Limit
from apps.aglaia_crafting.rules.ruleset import Aglaia
from apps.api.models import Token
from apps.api.tokens import make_token
from apps.posts.models import Post
from apps.turns.registry import every_move
from apps.turns.rulesets import installed_rulesets
from tests.support.factories import PASSWORD, GameFactory
from tests.support.games import do, view, voyage
from tests.support.site import eventually


class Bot:
    def __init__(self, user, game, /, **terms):
        secret = make_token(user, **{"name": "A bot", "may_move": True} | terms)
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"}
        )
        self.address = f"/api/games/{game.pk}/"

    def get(self, path=""):
        return self.client.get(self.address + path)

    def move(self, name, headers=None, /, **arguments):
        headers = {"Idempotency-Key": uuid.uuid4().hex} | (headers or {})
        return self.client.post(
            f"{self.address}moves/{name}/", arguments, "application/json", headers=headers
        )


@pytest.fixture
def game(cast):
    return voyage(cast)


def test_a_token_is_shown_once_stored_hashed_and_revoked(game, cast, visit):
    ada = visit(cast.ada)
    asked = ada.open("/accounts/profile/").click("Bots and tools").click("Make a token")
    made = asked.press("Go on", password=PASSWORD).press("Make the token", name="Tin")
    secret = made.soup.select_one("#secret")["value"]
    assert secret not in str(list(Token.objects.values())) + made.click("Your tokens").html

    def status(**headers):
        return ada.client.get("/api/games/", headers=headers).status_code

    assert (status(), status(Authorization=f"bearer {secret}")) == (401, 200)
    assert (
        "Sign in"
        in Client()
        .get("/accounts/profile/", headers={"Authorization": f"Bearer {secret}"}, follow=True)
        .text
    )
    made.click("Your tokens").press("Revoke")
    assert status(Authorization=f"Bearer {secret}") == 401


def test_a_token_does_only_what_it_and_its_owners_seat_may(game, cast):
    other, ada = voyage(cast), Bot(cast.ada, game, game=game)
    assert [each["id"] for each in ada.client.get("/api/games/").json()["games"]] == [game.pk]
    assert ada.client.get(f"/api/games/{other.pk}/").status_code == 404
    assert Bot(cast.ada, game, may_move=False).move("gather").status_code == 403
    assert Bot(cast.outsider, game).get().status_code == 404
    assert ada.get("?seat=gm").status_code == 403
    assert ada.move("roll_turn").json()["error"] == "Only a GM can do that."
    assert [ada.move(name).status_code for name in ("leave_for_good", "reassign")] == [404, 404]
    type(cast.ada).objects.filter(pk=cast.ada.pk).update(is_active=False)
    assert ada.get().status_code == 401


def test_a_move_is_made_once_and_refused_in_words_with_its_rule(game, cast):
    ada = Bot(cast.ada, game)
    now = ada.get().json()
    assert (now["seat"], now["duties"][0]["due_at"]) == ("s1", now["deadlines"]["lock"])
    once = {"Idempotency-Key": "k", "Turn": now["turn"]}
    assert [ada.move("speak", once, text="Hi").json()["acted"] for _ in "12"] == [True, False]
    assert Bot(cast.ben, game).move("speak", once, text="Hi").json()["acted"]
    assert Post.objects.filter(source="Hi").count() == 2
    assert "used for another move" in ada.move("gather", once).json()["error"]
    refused = ada.move("create_creator", name="Two", type="trader")
    assert (refused.status_code, refused.json()["error"][:22]) == (422, "You already play Sarn.")
    assert refused.json()["rule"].endswith(f"/games/{game.pk}/rules/rules/#creators")
    assert ada.move("gather").json()["game"]["duties"] == []
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    assert "has moved on" in ada.move("gather", {"Turn": now["turn"]}).json()["error"]
    bad = [
        ada.move("gather", {"Idempotency-Key": ""}),
        ada.move("gather", serch="x"),
        ada.move("gather", {"Turn": "old"}),
        ada.get("rolls/rules/?after=x"),
    ]
    assert [each.status_code for each in bad] == [400] * 4


def test_moves_count_against_their_owners_own_limit(game, cast, settings, time_machine):
    settings.IS_PUBLIC = True
    time_machine.move_to(game.created_at, tick=False)
    for _ in range(Limit.WRITING.value[0]):
        Limit.WRITING.spend(cast.ada)
    assert Bot(cast.ada, game).move("gather").status_code == 429


def test_posts_rolls_and_pages_are_read_on_from_where_one_stopped(game, cast):
    ben = Bot(cast.ben, game)
    last = ben.get("threads/story/posts/").json()["last"]
    do(game, "s1", "speak", text="[private]Psst[/private]")
    do(game, "s1", "speak", text="Hi [roll]d6[/roll]", dice=[4])
    do(game, "s1", "write_page", title="Lore", text="Old. [private]Psst[/private]")
    (post,) = ben.get(f"threads/story/posts/?after={last}").json()["posts"]
    assert (post["voice"], post["text"][:2]) == ("Sarn", "Hi")
    rolls = ben.get("rolls/posts/").json()
    assert (rolls["rolls"][0]["label"], rolls["rolls"][0]["faces"]) == ("ada rolls d6: 4", [4])
    assert ben.get(f"rolls/posts/?after={rolls['last']}").json() == {
        "rolls": [],
        "last": rolls["last"],
    }
    (page,) = ben.get("wiki/").json()["pages"]
    assert ben.get(f"wiki/{page['id']}/").json()["source"] == "Old."


@pytest.mark.rules_fail
def test_rules_that_fail_are_flagged_and_answered_in_words(game, cast, monkeypatch):
    monkeypatch.setattr(Aglaia, "view", lambda *_: 1 / 0)
    assert Bot(cast.ada, game).get().status_code == 503
    assert cast.host.notices.filter(text__contains="fail").exists()


def test_the_description_has_every_move_and_the_reference_loads_nothing_from_elsewhere(visit):
    paths, page = visit().client.get("/api/openapi.json").json()["paths"], visit().open("/api/")
    described = {path.split("/")[-2] for path in paths if "/moves/" in path}
    every = {name for app in installed_rulesets() for name in every_move(app.rules)}
    assert every - described == {"leave_for_good", "reassign"}
    assert described == {each.text for each in page.soup.select("h3 code")}
    assert not page.soup.select('[src*="//"], link[href*="//"]')


def test_the_manuals_bot_plays_a_cycle(live_server, cast):
    rules = {"worlds_per_cycle": 2, "turns_per_world": 2}
    game = GameFactory(host=cast.host, players=[cast.ada], house_rules=rules)
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")
    (program,) = re.findall(r"```python\n(.*?)```", manual, re.S)
    token = make_token(cast.ada, name="Tin", may_move=True, game=game)
    arguments = [live_server.url, str(game.pk), token, "0.05"]
    with subprocess.Popen([sys.executable, "-c", program, *arguments]) as bot:
        try:
            eventually(lambda: view(game).creators)
            do(game, "gm", "start")
            while view(game).phase != "ended":
                eventually(lambda: view(game, "s1").creators["s1"].order)
                do(game, "gm", "roll_turn")
                do(game, "gm", "post_turn")
            assert bot.wait(20) == 0
        finally:
            bot.kill()
    assert Post.objects.filter(source__startswith="Tin clanks").count() >= 2
