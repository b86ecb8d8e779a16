import pytest

from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.engine.events import Refusal
from apps.engine.moves import parse
from tests.aglaia_crafting.conftest import Ship
from tests.support.factories import GameFactory
from tests.support.games import do, url, view, voyage


def change(ship, **house_rules):
    """It holds from the next turn, so one is played."""
    (event,) = ship.do("gm", "change_house_rules", house_rules=house_rules)
    ship.turn("gather", 30)
    return event.cards[0].lines


def test_a_table_changes_entry_by_entry_and_can_gain_a_type(ship):
    lines = change(ship, talents={"crafter": {"gather": -20}, "Alchemist": {"craft": 30}})
    assert "Talents, crafter, gather: -30 → -20" in lines
    change(ship, talents={"crafter": {"trade": 0}})
    talents = ship.state.house_rules.talents
    assert talents["crafter"] == {"gather": -20, "craft": 20, "trade": 0}
    assert talents["alchemist"] == {"gather": 0, "craft": 30, "trade": 0}
    ship.refused("gm", "correct", "types of creator are", creator="ada", type="bard", reason="r")
    ship.correct(type="ALCHEMIST")
    change(ship, talents={"alchemist": None})
    assert "alchemist" in ship.state.house_rules.talents
    ship.correct(type="peasant")
    change(ship, talents={"alchemist": None})
    assert "alchemist" not in ship.state.house_rules.talents


@pytest.mark.parametrize(
    ("wrong", "because"),
    [
        ({"slots": 0}, "least allowed is 1"),
        ({"highest_failure": 95}, "must rise in turn"),
        ({"talents": {"crafter": {"craft": 101}}}, "most allowed is 100"),
    ],
)
def test_an_unplayable_figure_is_refused(wrong, because):
    with pytest.raises(Refusal, match=because):
        parse(HouseRules, wrong)


def test_odds_and_results_go_by_the_games_own_figures(ship):
    change(ship, highest_failure=20, highest_success=30, critical_multiplier=3, xp_per_level=5)
    assert ship.sarn.skills["gather"].level == 3
    ship.do("ada", "gather")
    assert ship.sarn.order.chance == 83
    ship.turn("gather", 28, 10, 50)
    assert (ship.sarn.last_result, ship.sarn.influence) == ("critical_success", 30)


def test_a_change_in_play_takes_nothing_away(ship):
    for name in ("a", "b", "c"):
        ship.grant(name)
    ship.correct(equipment={"gather": 9}, influence=1000)
    ship.do("gm", "edit_world", world=9, name="Ninth", difficulty=33)
    change(ship, slots=2, top_equipment_level=5, worlds_per_cycle=3, world_difficulty=20)
    assert (list(ship.sarn.inventory), ship.sarn.equipment["gather"]) == (["a", "b", "c"], 9)
    ship.refused("ada", "claim", "All 2 slots", item="scrap")
    ship.refused("ada", "buy_equipment", "the top", action="gather")
    assert [each.difficulty for each in ship.view().worlds.values()] == [20] * 3
    change(ship, worlds_per_cycle=14)
    worlds = ship.view().worlds
    assert (len(worlds), worlds[9].name, worlds[9].difficulty) == (14, "Ninth", 33)


def test_a_shorter_stay_or_cycle_ends_where_the_ship_is(ship):
    for _ in range(4):
        ship.turn("gather", 30)
    change(ship, turns_per_world=1, worlds_per_cycle=1)
    assert (ship.state.phase, ship.state.stays, len(ship.sarn.standing_by_turn)) == (
        "ended",
        [3],
        6,
    )


def test_a_gms_own_materials_name_what_is_found_in_this_cycle_or_the_next():
    ship = Ship(worlds_per_cycle=1, turns_per_world=1)
    ship.do("gm", "edit_world", world=1, finds=[["grit"], [], [], []])
    ship.do(
        "gm", "edit_world", world=1, next_cycle=True, name="Later", finds=[["slag"], [], [], []]
    )
    ship.turn("gather", 60, 10, 11)
    ship.do("gm", "next_cycle")
    ship.turn("gather", 60, 10, 11)
    assert list(ship.sarn.inventory) == ["grit", "slag"]


def test_a_gm_copies_a_world_from_their_own_games_alone(cast, visit):
    old, new, others = (GameFactory(host=who) for who in (cast.host, cast.host, cast.ben))
    do(old, "gm", "edit_world", world=4, name="Glasswater", wares=[["bead", "lens"], [], [], []])
    do(others, "gm", "edit_world", world=1, name="Elsewhere")
    form = visit(cast.host).open(url(new, "aglaia/worlds/next/2/"))
    assert ("Glasswater" in form.text, "Elsewhere" in form.text) == (True, False)
    form.press("Copy it here").press("Save")
    copied = view(new).next_worlds[2]
    assert (copied.name, copied.wares[0]) == ("Glasswater", ["bead", "lens"])


def test_the_form_sets_figures_and_adds_and_drops_a_type(cast, visit):
    game = GameFactory(host=cast.host)

    def send(typed):
        page = visit(cast.host).open(url(game, "house-rules/"))
        page = page.press("Announce the change", {f"house-{k}": v for k, v in typed.items()})
        game.refresh_from_db()
        return page, game.state["house_rules"]

    page, rules = send({"slots": "6", "equipment_tests": "5 15", "talents.+.name": "Seer"})
    assert (rules["slots"], rules["equipment_tests"], "seer" in rules["talents"]) == (
        6,
        [5, 15],
        True,
    )
    assert "Slots in an inventory: 6, not 10." in page.text
    _, rules = send(
        {"slots": "", **{f"talents.seer.{a}": "" for a in ("gather", "craft", "trade")}}
    )
    assert (rules["slots"], "seer" in rules["talents"]) == (10, False)


def test_dearer_levels_leave_those_that_were_earned(ship):
    ship.correct(xp={"trade": 367})
    change(ship, xp_per_level=1000)
    assert ship.state.creators[0].xp["trade"] == 3670


def test_a_page_that_is_out_of_date_undoes_nothing(cast, visit):
    game = voyage(cast)
    rules, world = (
        visit(cast.host).open(url(game, p)) for p in ("house-rules/", "aglaia/worlds/2/")
    )
    do(
        game,
        "gm",
        "change_house_rules",
        house_rules={"slots": 4, "talents": {"seer": {"craft": 5}}},
    )
    rules.press("Announce the change", {"house-equipment_price": "300"})
    do(game, "gm", "amend", sheet="calendar", values={"cycle": 2}, reason="r")
    now = game.state["coming_rules"]
    assert (now["slots"], "seer" in now["talents"], now["equipment_price"]) == (4, True, 300)
    assert "the voyage has moved on" in world.press("Save", name="Verrow").errors
