import pytest

CRAFT = {"item": "axe", "skill": "stoneworking", "using": {"rock": 1}}


@pytest.mark.parametrize(
    ("face", "result"),
    [
        (10, "critical_failure"),
        (11, "failure"),
        (50, "failure"),
        (51, "success"),
        (90, "success"),
        (91, "critical_success"),
    ],
)
def test_the_bands(ship, face, result):
    ship.turn("gather", face, *([1, 1] if face > 50 else []))
    assert ship.sarn.last_result == result


@pytest.mark.parametrize(
    ("kind", "chances"),
    [("gatherer", [70, 40, 40]), ("crafter", [20, 70, 20]), ("trader", [40, 40, 70])],
)
def test_talents(ship, kind, chances):
    ship.correct(type=kind)
    ship.grant("rock")
    found = []
    for move, arguments in [("gather", {}), ("craft", CRAFT), ("trade", {"offer": {"rock": 1}})]:
        ship.do("ada", move, **arguments)
        found.append(ship.sarn.order.chance)
    assert found == chances


def test_every_term_counts_and_is_shown(ship):
    ship.correct(type="gatherer", xp={"gather": 399}, equipment={"gather": 7})
    ship.do("gm", "edit_world", world=1, difficulty=15)
    ship.do("ada", "gather", search="silver")
    ship.do("gm", "set_difficulty", creator="ada", modifier=-5)
    ship.do("gm", "roll_turn", dice=[41, 30, 31])
    attempt = ship.do("gm", "post_turn")[0].cards[0].workings[0]
    assert [term.value for term in attempt.terms] == [41, 3, 7, 20, -15, -5]
    assert attempt.total == 51
    assert ship.sarn.inventory["silver"].count == 1


def test_a_gather_finds_at_least_one(ship):
    ship.turn("gather", 60, 80, 20)
    (lot,) = ship.sarn.inventory.values()
    assert (lot.count, lot.influence, ship.sarn.influence) == (1, 80, 80)


def test_a_craft_halves_the_sum_of_its_sources_rounding_up(ship):
    ship.grant("rock", 3, 5)
    ship.grant("twine", 1, 2)
    ship.turn("craft", 60, 10, 20, **CRAFT | {"using": {"ROCK": 3, "twine": 1}})
    assert {name: lot.influence for name, lot in ship.sarn.inventory.items()} == {"axe": 39}
    assert (ship.sarn.influence, ship.sarn.skills["stoneworking"].xp) == (20, 60)


def test_a_critical_success_doubles_the_rounded_award_but_not_the_item(ship):
    ship.grant("pelt", 3, 21)
    ship.turn("trade", 95, 64, 25, offer={"pelt": 3})
    assert ship.sarn.influence == 96
    assert [lot.influence for lot in ship.sarn.inventory.values()] == [64]


@pytest.mark.parametrize(("face", "left"), [(11, 2), (10, 1)])
def test_only_a_critical_failure_loses_what_was_put_in(ship, face, left):
    ship.grant("rock", 2)
    ship.turn("craft", face, **CRAFT)
    assert ship.sarn.inventory["rock"].count == left


def test_experience_never_goes_below_zero(ship):
    ship.correct(type="crafter")
    ship.turn("gather", 5)
    assert ship.sarn.skills["gather"].xp == 0


def test_a_level_counts_from_the_next_turn_and_stops_at_forty(ship):
    ship.correct(xp={"gather": 99})
    ship.turn("gather", 50)
    assert (ship.sarn.last_result, ship.sarn.skills["gather"].level) == ("failure", 1)
    ship.correct(xp={"gather": 9000})
    assert ship.sarn.skills["gather"].level == 40


def test_a_skill_is_one_whatever_its_spelling_and_can_be_merged(ship):
    ship.grant("rock")
    ship.turn("craft", 20, **CRAFT)
    ship.turn("craft", 30, **CRAFT | {"item": "bowl", "skill": "Stone working"})
    ship.turn("craft", 40, **CRAFT | {"item": "wall", "skill": "masonry"})
    ship.do("ada", "craft", **CRAFT | {"skill": "masonry"})
    ship.do("gm", "rename_skill", creator="ada", skill="masonry", to="STONEWORKING", reason="r")
    xp = {name: skill.xp for name, skill in ship.sarn.skills.items()}
    assert xp == {"gather": 0, "trade": 0, "stoneworking": 90}
    assert ship.sarn.order.skill == "stoneworking"


def test_gathering_is_not_a_craft(ship):
    ship.grant("rock")
    ship.refused("ada", "craft", "not a craft", **CRAFT | {"skill": "Gather"})


def test_a_craft_or_trade_needs_items_that_are_held(ship):
    ship.grant("rock")
    ship.refused("ada", "craft", "at least one item", item="axe", skill="s", using={})
    ship.refused("ada", "trade", "at least one item", offer={})
    ship.refused("ada", "trade", "only 1 × rock", offer={"rock": 1, "Rock": 1})
    ship.refused("ben", "trade", "no rock in Moss's", offer={"rock": 1})


def test_the_ship_is_bored_until_another_order_has_been_rolled(ship):
    ship.grant("rock")
    ship.turn("craft", 20, **CRAFT | {"item": "Glass Eye"})
    ship.turn("gather", 20, search="glasseye")
    ship.refused("ada", "gather", "bored", search="glass eye")
    ship.do("ada", "gather")
    ship.refused("ada", "craft", "bored", **CRAFT | {"item": "GLASS EYE"})
    ship.turn("craft", 20, **CRAFT)
    ship.do("ada", "gather", search="glass eye")
    assert ship.sarn.order.item == "glass eye"


def test_sleeping_does_not_cure_boredom_and_plain_gathering_never_bores(ship):
    for _ in range(3):
        ship.turn("gather", 20)
    for _ in range(2):
        ship.turn("gather", 20, search="gold")
    ship.do("ben", "gather")
    ship.wait(days=3)
    ship.refused("ada", "gather", "bored", search="gold")


def test_equipment_stops_at_each_test_until_one_is_declared_and_passed(ship):
    ship.correct(influence=20_000)
    ship.refused("ada", "gather", "No test is due", test=True)
    ship.refused("ada", "buy_equipment", "at most 10 levels", action="gather", levels=11)
    ship.do("ada", "buy_equipment", action="gather", levels=10)
    assert (ship.sarn.influence, ship.sarn.standing) == (17_500, 0)
    ship.turn("gather", 60, 1, 1)
    ship.turn("gather", 40, test=True)
    ship.refused("ada", "buy_equipment", "declared as the test", action="gather")
    ship.turn("gather", 41, 1, 1, test=True)
    ship.do("ada", "buy_equipment", action="gather", levels=10)
    assert (ship.sarn.equipment["gather"], ship.sarn.tests_due) == (20, ["gather"])


def test_equipment_ends_at_fifty(ship):
    ship.correct(influence=20_000, equipment={"trade": 41})
    ship.do("ada", "buy_equipment", action="trade", levels=9)
    ship.refused("ada", "buy_equipment", "the top", action="trade")
