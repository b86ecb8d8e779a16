import pytest

from apps.engine.events import Refusal
from apps.games.models import Game
from apps.open_table.forms import STARTING_SHEETS
from apps.pages.page import GamePage
from apps.posts.models import Post
from tests.open_table.conftest import SHEET
from tests.support.factories import GameFactory
from tests.support.games import do, url, view
from tests.support.pictures import picture_file


@pytest.fixture
def game(cast):
    game = GameFactory(ruleset="open_table", host=cast.host, players=[cast.ada, cast.ben])
    do(game, "gm", "define_sheet", **SHEET)
    for seat, name in (("s1", "Mira"), ("s1", "Pip"), ("s2", "Osk")):
        do(game, seat, "create_character", name=name)
    do(game, "gm", "create_character", name="Troll", hidden=True)
    do(game, "s1", "set_counter", counter="STR", character="Mira", value=15)
    return game


def last_post():
    return Post.objects.exclude(source="").latest("pk")


def page_of(game, name):
    return url(game, f"open-table/characters/{view(game, 'gm').characters[name].id}/")


def test_the_system_is_what_lists_show_and_are_filtered_by(cast, visit):
    for title, system in (("One", "Fate"), ("Two", "fate"), ("Three", "Freeform")):
        GameFactory(
            ruleset="open_table", title=title, is_public=True, house_rules={"system": system}
        )
    listed = visit().open("/games/").press("Filter", system="fate").soup.select_one(".cards")
    cards = [(each.h3.text, each.select_one(".hint").text.split()[0]) for each in listed("li")]
    assert cards == [("Two", "fate"), ("One", "Fate")]


def test_a_roll_uses_the_speakers_sheet_and_keeps_it_as_it_was(game, cast, visit):
    do(game, "s1", "speak", text="[roll]1d20+bonus[/roll]", voice="pip", dice=[7])
    assert (last_post().voice, last_post().body.throws[0].total) == ("Pip", 7)
    do(game, "s1", "speak", text="[roll]1d20 + Bonus, (Bonus)d6[/roll]", dice=[7, 1, 2])
    do(game, "s1", "set_counter", counter="STR", character="Mira", value=20)
    do(game, "s1", "edit_post", post=last_post().pk, text=f"Hup! {last_post().source}")
    assert [each.total for each in last_post().body.throws] == [9, 3]
    assert "Bonus 2" in visit(cast.ben).open(url(game)).text
    with pytest.raises(Refusal, match="Nothing here is called “Bonsu”"):
        do(game, "s1", "speak", text="[roll]1d20+Bonsu[/roll]")
    with pytest.raises(Refusal, match="Only a GM can speak as another"):
        do(game, "s1", "speak", text="[roll]1d20+Luck[/roll]", voice="Osk")


@pytest.mark.parametrize(
    ("seat", "voice", "text", "allowed"),
    [
        ("s1", "", "[roll]d6+Luck[/roll]", False),
        ("s1", "", "[private=Osk][roll]d6+Luck[/roll][/private]", False),
        ("s1", "", "[private][roll]d6+Luck[/roll][/private]", True),
        ("s1", "", "[gmroll]d6+Luck[/gmroll]", True),
        ("gm", "Troll", "[roll]d6+HP[/roll]", False),
        ("gm", "Troll", "[gmroll]d6+HP[/gmroll]", True),
    ],
)
def test_a_roll_shows_no_number_to_those_who_may_not_see_it(game, seat, voice, text, allowed):
    if allowed:
        do(game, seat, "speak", text=text, voice=voice)
        assert not last_post().body.throws[0].audience.everyone
    else:
        with pytest.raises(Refusal, match="people who may not see it"):
            do(game, seat, "speak", text=text, voice=voice)


def test_nor_can_an_edit_bring_such_a_roll_into_the_open(game):
    do(game, "s1", "speak", text="So. [private][roll]d6+Luck[/roll][/private]")
    with pytest.raises(Refusal, match="people who may not see it"):
        do(game, "s1", "edit_post", post=last_post().pk, text="So. [roll]d6+Luck[/roll]")


def test_only_an_open_post_in_character_in_the_story_meets_a_duty(game, cast, visit):
    do(game, "gm", "revise", character="Troll", hidden=False)
    do(game, "gm", "open_round", hours=48, characters=["Mira", "Pip", "Troll"])
    assert "Post for Mira and Pip." in visit(cast.ada).open("/").text
    do(game, "s1", "chat", text="Soon!")
    do(game, "s1", "speak", text="Soon!", in_character=False)
    do(game, "s1", "speak", text="[private=Pip]Psst.[/private]")
    assert view(game).owing == ["Mira", "Pip", "Troll"]
    visit(cast.ada).open(url(game)).press("Post", text="Here.", voice="Pip")
    do(game, "gm", "speak", text="It looms.")
    assert view(game).owing == ["Mira"]
    visit(cast.ada).open(url(game)).press("Pass for Mira")
    assert "it is the GM's move" in cast.host.notices.latest("pk").text


@pytest.mark.parametrize("pattern", STARTING_SHEETS)
def test_each_starting_sheet_is_taken_once_its_losses_are_accepted(game, cast, visit, pattern):
    do(game, "s1", "set_counter", counter="Luck", character="Mira", value=2)
    form = visit(cast.host).open(url(game, "open-table/sheet/"))
    asked = form.press("Fill in the form", pattern=pattern).press("Save the sheet")
    assert ("would lose values" in asked.errors, "Mira's Luck, 2, is lost." in asked.text) == (
        True,
        True,
    )
    assert not asked.press(
        "Save the sheet", lose=asked.soup.find(attrs={"name": "lose"})["value"]
    ).errors
    wanted = STARTING_SHEETS[pattern].get("sheet", {"counters": {}, "clauses": []})
    assert list(view(game, "gm").counters) == list(wanted["counters"])
    for clause in wanted["clauses"]:
        aim = {"target": "Osk", "amount": 1, "character": "Mira"}
        do(game, "s1", "take_action", action=clause["action"], **aim)


def test_a_sheet_is_copied_only_from_ones_own_games(game, cast, visit):
    for host, offered in ((cast.host, True), (cast.ben, False)):
        other = GameFactory(ruleset="open_table", host=host)
        form = visit(host).open(url(other, f"open-table/sheet/?pattern=game{game.pk}"))
        form.press("Save the sheet")
        assert ("Luck" in view(other, "gm").counters) == offered


def test_a_sheet_is_edited_in_place_without_undoing_anyone_else(game, cast, visit):
    page = visit(cast.ada).open(page_of(game, "Mira"))
    hp, luck = (page.soup.find(attrs={"aria-label": f"Mira's {n}"})["name"] for n in ("HP", "Luck"))
    do(game, "gm", "set_counter", counter="HP", character="Mira", add=-3)
    assert "is now 5" in page.press("Save the changes", {hp: "7"}).errors
    assert "could take 2 away" not in page.press("Save the changes", {hp: "-2", luck: "4"}).errors
    assert (
        "could take 2 away" in visit(cast.ada).open(page.url).press("Save the", {luck: "-2"}).text
    )
    assert [view(game, "s1").counters[name]["Mira"] for name in ("HP", "Luck")] == [3, 4]
    rival = visit(cast.ben).open(page.url)
    assert ("Luck ?" in rival.text, rival.soup.select(".cells input")) == (True, [])
    assert visit(cast.ben).open(page_of(game, "Troll")).status == 404


def test_a_portrait_outlasts_a_new_name_and_a_new_player(game, cast, visit):
    page = visit(cast.ada).open(page_of(game, "Pip"))
    page.click("Portrait and colour").press("Set the portrait", picture=picture_file())
    page.click("Change").press("Save", name="Philippa")
    do(game, "gm", "revise", character="Philippa", player="s2")
    shown = visit(cast.ben).open(page.url).soup.select_one(".character-head img")["src"]
    visit(cast.ada).open(url(game, "portraits/")).press("Remove")
    assert visit(cast.ben).open(shown).status == 200


def test_a_game_moves_in_by_its_sheets(cast, visit):
    form = visit(cast.host).open("/games/new/open-table/")
    form.press("Lay the table", title="Old", moving_in="on")
    game = Game.objects.get()
    do(game, "gm", "reserve_seat", name="Ada")
    rows = [{"name": "HP", "per": "character", "start": "8"}]
    do(game, "gm", "amend", sheet="layout", values={"definitions": rows})
    do(game, "gm", "amend", sheet="new-s1", values={"name": "Mira"})
    do(game, "gm", "amend", sheet="rounds", values={"round": 7})
    visit(cast.host).open(url(game, "sheets/")).click("Start the clock").press("Start the clock")
    do(game, "gm", "open_round")
    assert (view(game).round, view(game).counters) == (8, {"HP": {"Mira": 8}})


def test_a_post_rolls_by_the_chosen_sheet_and_never_names_a_hidden_character(game):
    for seat, voice, more, total, shown in [
        ("gm", "Troll", {}, 11, ""),
        ("gm", "Mira", {}, 16, "Mira"),
        ("s1", "Pip", {"in_character": False}, 11, ""),
    ]:
        do(game, seat, "speak", text="[gmroll]d6+STR[/gmroll]", voice=voice, dice=[1], **more)
        assert (last_post().body.throws[0].total, last_post().voice) == (total, shown)


def test_forms_that_are_out_of_date_lose_and_show_nothing(game, cast, visit):
    sheet, rounds = (
        visit(cast.host).open(url(game, f"open-table/{p}/")) for p in ("sheet", "round")
    )
    do(game, "s1", "revise", character="Mira", name="Myra")
    assert not rounds.press("Open the round").errors
    assert view(game).owing == ["Myra", "Pip", "Osk"]
    secret = SHEET["counters"] | {"STR": {"per": "character", "seen_by": "gm"}}
    do(game, "gm", "define_sheet", **SHEET | {"counters": secret})
    asked = sheet.press("Save the sheet")
    assert "changed after you opened this" in asked.errors
    assert "More people will see the values of STR." in asked.press("Save the sheet").text
    assert "STR" not in view(game).counters


def test_a_correction_renames_a_counter_with_its_values(game):
    do(game, "s1", "set_counter", counter="Luck", character="Mira", value=2)
    rows = next(s for s in GamePage(game, game.seats.first().user).sheets if s.key == "layout")
    renamed = [r | {"name": r["name"].replace("Luck", "Fate")} for r in rows.values["definitions"]]
    do(game, "gm", "amend", sheet="layout", values={"definitions": renamed}, reason="r")
    assert view(game, "s1").counters["Fate"]["Mira"] == 2
