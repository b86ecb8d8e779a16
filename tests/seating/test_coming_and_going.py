import json
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.games.models import Game
from apps.turns.rulesets import installed_rulesets
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, url, view, voyage
from tests.support.pictures import picture_file, send
from tests.system.leaks.secrets import Plot
from tests.system.leaks.test_leaks import found_by


@pytest.fixture
def game(cast):
    return voyage(cast)


def settle(host, game, fate):
    return host.open(url(game, "seats/s1/settle/")).press("Do it", fate=fate)


def hand_over(game, cast, visit, heir):
    do(game, "s1", "leave")
    link = settle(visit(cast.host), game, "hand_over").soup.select_one("#link-s1")["value"]
    return visit(heir).open(link).press("This is my seat")


def test_an_applicant_talks_with_the_gm_and_keeps_the_thread(cast, visit):
    game = GameFactory(host=cast.host, players=[cast.ada])
    Game.objects.update(admission="application")
    ben, host = visit(cast.ben), visit(cast.host)
    ben.open(f"/invitation/{game.invitation.token}/").press("Apply", message="May I?")
    talk = host.open("/").click("ben asks for a seat").press("Send", text="How often?")
    ben.open("/").click("A GM has written").press("Send", text="Daily.")
    assert "Daily" not in visit(cast.ada).open(talk.path).html
    assert ben.open(url(game)).status == visit(cast.outsider).open(talk.path).status == 404
    host.open(talk.path).press("Admit ben")
    thread = ben.open(url(game, "threads/talk/")).click("ben's application")
    assert [each.text.strip() for each in thread.soup.select(".prose")] == [
        "May I?",
        "How often?",
        "Daily.",
    ]
    assert visit(cast.ada).open(thread.path).status == 404


def test_a_latecomer_gets_a_recap_and_a_middling_start(game, cast, visit):
    for seat, influence in (("s1", 100), ("s2", 300)):
        do(game, "gm", "correct", creator=seat, influence=influence, reason="r")
    late = visit(cast.outsider)
    late.open(f"/invitation/{game.invitation.token}/").press("Take a seat")
    do(game, "s3", "create_creator", name="Fern", type="trader")
    sheet = visit(cast.host).open("/").click("Welcome them").press("Pin it", text="We **sailed**.")
    assert "Welcome them" not in sheet.press("Show the effect").press("Confirm").text
    assert view(game).creators["s3"].influence == 100
    assert late.open("/").click("A recap").soup.select_one("#recap[open] strong").text == "sailed"


def test_a_retired_creators_items_go_to_storage(game, cast, visit):
    do(game, "s1", "claim", item="scrap", count=4)
    do(game, "s1", "leave")
    page = visit(cast.host).open("/").click("Decide").press("Do it", fate="retire")
    assert "has left a character" not in page.text
    assert (list(view(game).creators), view(game).storage["scrap"].count) == (["s2"], 10)


def test_the_gms_play_a_leavers_character_without_their_private_talk(game, cast, visit):
    do(game, "s2", "speak", text="[private=ada]Psst[/private]")
    do(game, "s1", "leave")
    host = visit(cast.host)
    page = settle(host, game, "play").press("Sarn (by the GMs)")
    assert "Psst" not in page.html
    page.click("Give an order").press("Give the order")
    assert view(game).creators["s1"].order
    assert "Lock and roll" in host.open(url(game, "aglaia/desk/")).text
    assert (
        visit(cast.ben)
        .open(url(game))
        .press("Post as", text="x", acting_seat="s1")
        .soup.select("header strong")[-1]
        .text
        == "Moss"
    )


def test_old_posts_keep_their_writer_and_a_leaver_who_returns_has_their_own_secrets(
    game, cast, visit
):
    do(game, "s1", "speak", text="Mine [private=ben]Psst[/private]")
    page = hand_over(game, cast, visit, cast.outsider)
    assert "Sarn ada" in page.text
    assert "ada leaves the game" in page.text
    assert not page.soup.select("a[href$='/edit/']")
    assert "Psst" in visit(cast.ben).open(url(game)).text
    back = visit(cast.ada).open(f"/invitation/{game.invitation.token}/").press("Take a seat")
    assert "Psst" in back.text
    assert "Make your creator" in back.text


@pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)
def test_a_successor_inherits_the_games_secrets_and_no_private_talk(app, cast, visit):
    players = [cast.ada, cast.ben, UserFactory(username="cy")]
    game = GameFactory(host=cast.host, players=players, ruleset=app.label)
    Game.objects.update(admission="application", is_public=True)
    plot = Plot(game, cast, visit)
    plot.in_any_game()
    talk = {*plot.known_to, "zqorderqz", "zqtopicqz", "zqmeetingqz", "zqmotionqz", "zqprophecyqz"}
    getattr(plot, app.label)()
    assert "Nothing" not in hand_over(game, cast, visit, cast.outsider).errors
    found = set(found_by(plot, visit(cast.outsider), cast.outsider))
    assert found == {word for word, knowers in plot.known_to.items() if "ada" in knowers} - talk


@pytest.mark.parametrize("fate", ["park", "play", "retire"])
@pytest.mark.parametrize("app", installed_rulesets()[1:], ids=lambda app: app.slug)
def test_each_fate_settles_what_the_character_had(app, fate, cast, visit):
    game = GameFactory(
        host=cast.host, players=[cast.ada, cast.ben, cast.outsider], ruleset=app.label
    )
    getattr(Plot(game, cast, visit), app.label)()
    if app.slug == "mandate":
        do(game, "gm", "set_route", domain="Crag", partner="Arden", ours=1, theirs=2, reason="r")
        do(game, "gm", "set_tribute", domain="Crag", partner="Arden", talents=3, reason="r")
    if app.slug == "fairies":
        do(game, "gm", "place", kind="connection", speed="fast", ends=["Cs1", "Cs2"])
    do(game, "s1", "leave")
    assert not settle(visit(cast.host), game, fate).errors
    seen = view(game, "gm")
    if app.slug == "mandate":
        crag = seen.domains["Crag"]
        assert (
            bool(crag.routes) == bool(crag.tribute_owed) == bool(seen.heroes) == (fate != "retire")
        )
    elif app.slug == "open-table":
        mine = seen.characters["Cs1"]
        assert ("Cs1" in seen.owing, mine.retired) == (False, fate == "retire")
        assert mine.in_play == (fate == "play")
    elif app.slug == "oblivion":
        status = seen.mages["s1"].status if "s1" in seen.mages else None
        assert status == {"park": "departed", "play": "active", "retire": None}[fate]
    else:
        assert (seen.links[1].status == "cut", seen.characters["Cs1"].retired) == (
            fate != "play",
            fate == "retire",
        )
    tags = visit(cast.host).open(url(game, "table/")).soup.select(".seat .tag")
    assert ("Parked" in [each.text for each in tags]) == (fate == "park")
    do(game, "gm", "chat", text="Later", now=timezone.now() + timedelta(days=40))


def test_the_chair_is_handed_on_and_the_old_host_can_leave(game, cast, visit):
    page = visit(cast.host).open(url(game, "table/")).click("Make host").press("Make ada the host")
    page.click("Leave this game").press("Leave")
    assert "Change the settings" in visit(cast.ada).open(url(game, "table/")).text
    assert visit(cast.host).open(url(game)).status == 404


def test_staff_reassign_a_game_only_once_it_is_abandoned(game, cast, visit, time_machine):
    def reassign():
        games = visit(UserFactory(is_staff=True, is_superuser=True)).open("/admin/games/game/")
        return games.press("Go", action="reassign", _selected_action=game.pk, host=" BEN ").text

    assert "It is not abandoned" in reassign()
    time_machine.move_to(timezone.now() + timedelta(days=22))
    assert "ben is now its host" in reassign()
    assert game.seats.get(role="host").user == cast.ben


def test_a_finished_game_keeps_an_epilogue_and_can_be_reopened(game, cast, visit):
    do(game, "gm", "finish")
    page = visit(cast.ada).open(url(game)).click("Epilogue").press("Post as Sarn", text="Years on…")
    assert "Years on…" in page.soup.select_one("#posts").text
    visit(cast.host).open(url(game, "table/")).click("Reopen the game").press("Reopen").press(
        "Resume"
    )
    do(game, "s1", "gather")
    assert game.next_deadline > timezone.now()


def test_a_member_downloads_a_story_that_stands_alone_and_the_data(game, cast, visit):
    ada = visit(cast.ada)
    picture = send(ada, game, "pictures/", picture=picture_file())["text"]
    do(
        game,
        "s1",
        "speak",
        text=f"Look {picture} [roll]d6[/roll] [private=GM]Psst[/private]",
        dice=[4],
    )
    do(game, "gm", "write_page", title="Lore", text="Old things")
    story = ada.open(url(game, "table/")).click("Download the story")
    assert story.response["Content-Disposition"].startswith("attachment")
    assert all(text in story.text for text in ("Look", "Psst", "Old things", "ada rolls d6: 4"))
    assert story.soup.img["src"].startswith("data:image/webp;base64,UklG")
    assert not story.soup.select("[href^='/'], script, link, form")
    data = json.loads(ada.open(url(game, "data.json")).html)
    assert (data["state"]["turn"], data["sheets"]["creator-s1"]["name"]) == (1, "Sarn")
    assert (data["rolls"][0]["faces"], data["wiki"][0]["title"]) == ([4], "Lore")
