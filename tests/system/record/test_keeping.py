"""Neither a writer's words nor a reader's place is lost."""

import pytest

from apps.scenarios.format import read_scenario
from apps.scenarios.playing import play
from apps.turns.rulesets import ruleset_app
from tests.support.games import do, url
from tests.system.record.conftest import last_post


@pytest.mark.parametrize("page", ["aglaia/order/", ""])
def test_writing_marks_no_unread_post_as_read(ship, cast, visit, page):
    ada = visit(cast.ada)
    form = ada.open(url(ship, page))
    for number in range(63):
        do(ship, "s2", "speak", text=f"Post {number}")
    form.press("Give the order" if page else "Post as", text="Mine")
    assert "unread posts: read on" in ada.open(url(ship)).text


def test_the_desk_shows_all_of_an_orders_story_as_its_posts_do(ship, cast, visit):
    do(ship, "s1", "gather", text="I dig [roll]d6[/roll] [private]for gold[/private]")
    do(ship, "s1", "gather", search="silver", text="And deeper.")
    told_there = visit(cast.host).open(url(ship, "aglaia/desk/")).soup.select_one(".flavour")
    assert all(words in told_there.text for words in ("I dig", "for gold", "And deeper."))
    assert told_there.select(".throw")


def test_edits_from_two_tabs_are_merged(ship, cast, visit):
    do(ship, "s1", "speak", text="One.\n\nTwo.")
    first, second = (visit(cast.ada).open(url(ship, f"posts/{last_post().pk}/edit/")) for _ in "ab")
    first.press("Save", text="One. More.\n\nTwo.")
    second.press("Save", text="One.\n\nTwo. Again.")
    assert last_post().source == "One. More.\n\nTwo. Again."


def test_going_back_to_the_wiki_editor_and_adding_is_no_clash(ship, cast, visit):
    page = visit(cast.ada).open(url(ship, "wiki/new/")).press("Save", title="Lore", source="Old.")
    editor = page.click("Edit")
    editor.press("Save", source="Old. New")
    assert (
        "Old. New and newer."
        in editor.press("Save", source="Old. New and newer.").soup.article.text
    )


def test_going_back_to_a_new_page_and_adding_is_no_clash_but_for_another_writer(ship, cast, visit):
    ours, theirs = (visit(user).open(url(ship, "wiki/new/")) for user in (cast.ada, cast.ben))
    ours.press("Save", title="Lore", source="Old.")
    assert "Old. New." in ours.press("Save", title="Lore", source="Old. New.").soup.article.text
    asked = ours.press("Save", title="Lore", source="Older.")
    assert ("Not saved yet" in asked.text, asked.value("source")) == (True, "Older.")
    assert "already leads" in theirs.press("Save", title="Lore", source="Old. New. Mine.").errors


def test_a_used_seat_link_leads_its_owner_to_the_game(ship, cast, visit):
    do(ship, "gm", "reserve_seat", name="Someone")
    link, heir = f"/seat/{ship.seats.last().claim.token}/", visit(cast.outsider)
    heir.open(link).press("This is my seat")
    assert (heir.open(link).path, visit(cast.ada).open(link).status) == (url(ship), 404)


def test_changing_seats_at_a_practice_table_stays_in_the_room(cast, visit):
    game = play(read_scenario(ruleset_app("fairy_flows").examples[0]), owner=cast.ada)
    room = visit(cast.ada).open(url(game, "threads/scene-1/"))
    assert room.send(room.soup.select("[name=to]")[1], {}).path == room.path
