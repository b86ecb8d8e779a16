import pytest

from apps.engine.events import Refusal
from apps.notices.models import Notice
from tests.support.crawl import crawl
from tests.support.factories import GameFactory
from tests.support.games import do, url, view


@pytest.fixture
def game(cast):
    """Ada (s1) plays Wren, and the GM a Beast, in one scene. Ben (s2) plays Ivy, outside it."""
    game = GameFactory(ruleset="fairy_flows", host=cast.host, players=[cast.ada, cast.ben])
    for seat, name, kind in [
        ("s1", "Wren", "watch_fey"),
        ("s2", "Ivy", "mortal"),
        ("gm", "Beast", "creature"),
    ]:
        do(game, seat, "create_character", name=name, kind=kind)
    do(game, "gm", "start")
    do(game, "gm", "open_scene", name="Glade", flow="What now?", cast=["Wren", "Beast"])
    return game


def test_a_roll_is_held_back_if_its_preview_has_gone_stale(game, cast, visit):
    form = visit(cast.ada).open(url(game)).click("Post and act")
    form = form.press("See what would happen", choice="fast_connection", target="Beast", text="Hi!")
    assert "You need20" in form.text
    assert "62.5%" in form.text
    do(game, "gm", "place", kind="diode", speed="fast", ends=["Beast", "Wren"], rating=24)
    form = form.press("Post as Wren")
    assert "has changed since you looked" in form.errors
    assert form.value("text") == "Hi!"
    assert "It would cut: Link 1, the fast diode from Beast to Wren (24)" in form.text
    assert "needing 25" in form.press("Post as Wren").text


def test_an_unfinished_action_costs_nothing_and_keeps_the_post(game, cast, visit):
    form = visit(cast.ada).open(url(game)).click("Post and act")
    form = form.press("Post as Wren", choice="act", text="I wave.")
    assert "Choose “Target”" in form.errors
    assert form.soup.select_one("[aria-invalid]")["name"] == "target"
    assert form.value("text") == "I wave."
    assert "Make a connection first" in form.press("Post as Wren", target="Beast").errors
    assert view(game).characters["Wren"].may_act


def test_the_gm_posts_in_a_characters_voice(game, cast, visit):
    form = visit(cast.host).open(url(game, "threads/scene-1/")).click("Act as Beast")
    post = form.press("Post as Beast", text="Grr.").soup.select(".post")[-1]
    assert (post.strong.text, post.select(".event")) == ("Beast", [])
    assert visit(cast.ada).open(form.url).status == 403


def test_whoever_is_acted_on_is_told(game, cast):
    do(game, "gm", "connect", character="Beast", to="Wren", speed="fast", dice=[6, 6, 6])
    assert (
        "Beast tries to make a fast connection"
        in Notice.objects.filter(user=cast.ada).latest("pk").text
    )


def test_history_steps_through_the_pictures_that_stand(game, cast, visit):
    for rating in (21, 22):
        do(game, "gm", "place", kind="diode", speed="fast", ends=["Beast", "Wren"], rating=rating)
    do(game, "gm", "rewind", reason="A slip.")
    do(game, "gm", "cut", link=1)
    page, shown = visit(cast.ben).open(url(game, "fairies/scenes/1/history/")), []
    assert "Step 3 of 3" in page.text
    for _ in range(3):
        shown.append([badge.text for badge in page.soup.select(".badge .rating")])
        page = page.click("← Back")
    assert shown == [[], ["21"], []]


def test_a_private_scene_opens_only_to_those_brought_into_it(game, cast, visit):
    do(game, "s1", "leave_scene", character="Wren")
    do(game, "gm", "open_scene", name="Xyzzy", flow="Xyzzy?", cast=["Wren"], private=True)
    do(game, "s1", "cast", character="Wren", spell="Xyzzy", text="Plugh.", dice=[1, 1, 1])
    assert "Glade; Xyzzy" in visit(cast.ada).open(url(game)).soup.select_one("#status").text
    ben = visit(cast.ben)
    assert not any("Xyzzy" in page.html for page in crawl(ben, url(game), within=url(game), each=3))
    for tail in ("threads/scene-2/", "fairies/scenes/2/history/", "fairies/scenes/2/enter/"):
        assert ben.open(url(game, tail)).status == 404
    do(game, "gm", "enter", character="Ivy", scene=2)
    page = ben.open(url(game, "threads/scene-2/"))
    assert "Ivy enters" in page.text
    assert "Plugh" not in page.html


def test_a_scene_undone_by_a_rewind_takes_no_posts_and_keeps_its_number(game, cast, visit):
    do(game, "gm", "rewind", reason="Wrong cast.")
    page = visit(cast.ada).open(url(game, "threads/scene-1/"))
    assert "undone by a rewind" in page.text
    assert not page.soup.select("#reply")
    do(game, "gm", "open_scene", name="Glade", flow="Again?")
    assert list(view(game).scenes) == [2]


def test_the_gm_rules_on_the_flow_and_lists_what_stays_real(game, cast, visit):
    do(game, "gm", "add_thing", name="Fog", mist=5)
    do(game, "s1", "force_shut", character="Wren", dice=[6, 6, 6])
    form = visit(cast.host).open(url(game)).click("Rule on it")
    page = form.press("Make the ruling", real=" The sea \r\n\r\nLove")
    assert "What stays real: The sea and Love." in page.text
    form = page.click("Open a scene")
    assert "The flow: What now?" in form.press("Open the scene", name="Later", deeper="1").text


def test_words_written_for_a_private_scene_never_follow_their_speaker_out(game, cast, visit):
    do(game, "gm", "open_scene", name="Cellar", flow="Who?", cast=["Ivy"], private=True)
    ben = visit(cast.ben)
    action, exit_ = (
        ben.open(url(game, "threads/scene-2/")).click(x) for x in ("Act as Ivy", "Leave: Ivy")
    )
    do(game, "gm", "leave_scene", character="Ivy")
    do(game, "gm", "enter", character="Ivy", scene=1)
    assert "no longer in Cellar" in exit_.press("Leave the scene", text="Xyzzy").errors
    page = action.press("Post as Ivy", text="Xyzzy", choice="cast", spell="Hush")
    assert "no longer in Cellar" in page.errors
    page = page.press("Post as Ivy", choice="say")
    assert ("no longer in Cellar" in page.errors, page.value("text")) == (True, "Xyzzy")
    assert "Xyzzy" not in visit(cast.ada).open(url(game, "threads/scene-1/")).html


def test_a_slip_in_a_hidden_field_does_not_stop_a_post(game, cast, visit):
    form = visit(cast.ada).open(url(game)).click("Post and act")
    assert "whole number" in form.press("Post as Wren", choice="cast", power="abc").errors
    assert (
        "Hello"
        in form.press("Post as Wren", text="Hello", power="abc").soup.select(".post")[-1].text
    )


def test_what_was_begun_in_the_scene_is_carried_into_the_action(game, cast, visit):
    scene = visit(cast.ada).open(url(game, "threads/scene-1/")).press("Preview", text="I creep up")
    form = scene.click("Post and act")
    assert form.value("text") == "I creep up"
    assert form.press("Post as Wren", choice="say").value("text") == ""


def test_whoever_is_acted_on_is_offered_the_interference_while_they_can_afford_it(
    game, cast, visit
):
    do(game, "gm", "enter", character="Ivy", scene=1)
    do(game, "gm", "place", kind="connection", speed="fast", ends=["Beast", "Wren"], rating=21)
    do(game, "gm", "act", character="Beast", target="Wren", deed="bite", dice=[6, 6, 5])
    assert "be undone" not in visit(cast.ben).open(url(game)).soup.select_one("#status").text
    do(game, "s1", "cast", character="Wren", spell="Hush", dice=[1, 1, 1])
    page = visit(cast.ada).open(url(game))
    assert "Beast's act on Wren (“bite”) can still be undone" in page.text
    assert page.click("Interfere").value("choice") == "interfere"
    do(game, "s1", "interfere", character="Wren", target="Beast", dice=[1, 1, 1])
    assert "be undone" not in visit(cast.ada).open(url(game)).text


def test_a_preview_names_an_unreadable_field_once(game, cast, visit):
    form = visit(cast.ada).open(url(game)).click("Post and act")
    page = form.press("See what would happen", choice="cast", spell="Hush", power="abc")
    assert page.soup.select_one("#preview").text.count("whole number") == 1


def test_two_open_scenes_cannot_share_a_name(game, cast, visit):
    form = visit(cast.host).open(url(game, "fairies/scenes/new/"))
    assert "is open already" in form.press("Open the scene", name=" glade", flow="Why?").errors


@pytest.mark.parametrize("how", ["leaves", "is sent out", "is corrected out", "is rewound"])
def test_whoever_leaves_a_private_scene_keeps_the_past_and_reads_no_further(game, cast, visit, how):
    do(game, "gm", "open_scene", name="Cellar", flow="Who?", private=True)
    do(game, "gm", "enter", character="Ivy", scene=2, text="Past")
    if how == "is rewound":
        do(game, "gm", "rewind", reason="r")
    elif how == "is corrected out":
        do(game, "gm", "amend", sheet="members-2", values={"cast": []}, reason="r")
    else:
        do(game, "s2" if how == "leaves" else "gm", "leave_scene", character="Ivy")
    do(game, "gm", "speak", thread="scene-2", text="Xyzzy [roll]d6 Xyzzy[/roll]")
    do(game, "gm", "add_thing", scene=2, name="Xyzzy")
    do(game, "gm", "sharpen_flow", scene=2, flow="Xyzzy?")
    ben = visit(cast.ben)
    page = ben.open(url(game, "threads/scene-2/"))
    assert ("Past" in page.text, "You have left" in page.text) == (True, True)
    assert not page.soup.select("#reply")
    assert not any("Xyzzy" in page.html for page in crawl(ben, url(game), within=url(game), each=2))
    with pytest.raises(Refusal, match="no longer in Cellar"):
        do(game, "s2", "enter", character="Ivy", scene=2)
    do(game, "gm", "enter", character="Ivy", scene=2)
    assert view(game, "s2").scenes[2].flow == "Xyzzy?"


def test_stepping_out_and_in_takes_a_round_and_warns_only_newcomers_of_burn(game, cast, visit):
    do(game, "gm", "add_thing", name="Fog", mist=5)
    do(game, "s1", "leave_scene", character="Wren")
    ada, ben = (visit(u).open(url(game, "fairies/scenes/1/enter/")) for u in (cast.ada, cast.ben))
    assert ("left in this round" in ada.text, "to burn Ivy" in ben.text) == (True, True)
    with pytest.raises(Refusal, match="left in this round"):
        do(game, "s1", "enter", character="Wren", scene=1)
    do(game, "gm", "next_round", scene=1)
    ada = visit(cast.ada).open(ada.url)
    assert ("to burn" in ada.text, ada.press("Enter").errors) == (False, "")
