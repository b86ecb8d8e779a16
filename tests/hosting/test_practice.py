from datetime import timedelta

import pytest

from apps.accounts.models import User
from apps.engine.events import Refusal
from apps.games.models import Game
from apps.hosting.examples import install_examples
from apps.notices.models import Notice
from apps.turns.rulesets import installed_rulesets
from tests.support.games import do, url, view, voyage


@pytest.fixture
def example(db):
    install_examples()
    return Game.objects.get(ruleset="aglaia_crafting")


def test_each_ruleset_has_one_read_only_example_that_creates_no_accounts(example, visit):
    ids = set(Game.objects.values_list("pk", flat=True))
    install_examples()
    assert set(Game.objects.values_list("pk", flat=True)) == ids
    assert sorted(Game.objects.values_list("ruleset", flat=True)) == sorted(
        app.label for app in installed_rulesets()
    )
    assert not User.objects.exists()
    assert "Example game" in visit().open("/").click(example.title).text
    with pytest.raises(Refusal, match="example cannot be changed"):
        do(example, "north", "gather")


def test_one_person_plays_every_seat_of_a_copy_and_jumps_its_clock(
    example, cast, visit, time_machine
):
    form = visit(cast.ada).open(url(example))
    form.press("Copy to a practice table")
    page = form.press("Copy to a practice table")
    table = cast.ada.tables.get()
    assert table.state == example.state
    assert "Decide what Wren does" in page.soup.select_one("#status").text
    order_form = page.press("Wren").click("Give an order")
    page.press("Pim")  # in another tab
    time_machine.move_to(table.own_clock + timedelta(days=3), tick=False)
    page = order_form.press("Give the order", action="gather")
    assert (view(table).creators["north"].order.action, view(table).phase) == ("gather", "orders")

    page.press("Jump to the next deadline").press("Jump to the next deadline")
    assert (view(table).turn, view(example).turn) == (2, 1)
    assert not Notice.objects.exists()
    assert visit(cast.ben).open(url(table)).status == 404
    assert table.invitation is None


def test_a_live_games_clock_cannot_be_jumped_nor_its_chairs_swapped(cast, visit):
    game = voyage(cast)
    assert "Only a practice table" in visit(cast.host).open(url(game, "jump/")).press("Jump").errors
    visit(cast.ada).open(url(game, "aglaia/order/")).press("Give the order", acting_seat="s2")
    assert [bool(each.order) for each in view(game).creators.values()] == [True, False]


def test_five_tables_each(cast, visit):
    form = visit(cast.ada).open("/practice/new/aglaia/")
    for number in range(5):
        page = form.press("Lay the table", title=f"Table {number}")
    assert "Make your creator" in page.press("Player 3").text
    assert "5 practice tables" in form.press("Lay the table").errors
    page.click("Table").click("Clear this table away").press("Clear it away")
    assert not form.press("Lay the table").errors
