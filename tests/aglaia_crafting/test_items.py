def holding(hold):
    return {name: (lot.count, lot.influence) for name, lot in hold.items()}


def fill(ship, to="ada", slots=10):
    for number in range(slots):
        ship.grant(f"thing {number}", to=to)


def test_like_units_stack_and_namesakes_are_numbered(ship):
    for name, influence in [("Rock", 5), ("rock", 5), ("Rock", 9), ("Rock", 9), ("Rock", 1)]:
        ship.grant(name, 1, influence)
    assert holding(ship.sarn.inventory) == {"Rock": (2, 5), "Rock (2)": (2, 9), "Rock (3)": (1, 1)}


def test_a_numbered_stack_finds_its_kind_in_another_hold(ship):
    ship.grant("Rock", 1, 5)
    ship.grant("Rock", 4, 9)
    ship.grant("Rock", 1, 9, to="ben")
    ship.do("ada", "give", item="rock (2)", count=3, to="ben")
    assert holding(ship.moss.inventory) == {"Rock": (4, 9)}


def test_crafted_items_never_stack(ship):
    ship.grant("axe", crafted=True)
    ship.grant("axe", crafted=True)
    assert list(ship.sarn.inventory) == ["axe", "axe (2)"]


def test_a_gift_or_claim_must_fit(ship):
    fill(ship)
    ship.grant("kite", to="ben")
    ship.grant("thing 3", to="ben")
    ship.refused("ben", "give", "slots of Sarn's inventory are full", item="kite", to="ada")
    ship.refused("ada", "claim", "are full", item="scrap", count=1)
    ship.do("ben", "give", item="thing 3", to="ada")
    assert ship.sarn.inventory["thing 3"].count == 2


def test_what_is_won_with_no_slot_free_goes_to_storage_and_the_post_says_so(ship):
    fill(ship)
    card = ship.turn("gather", 70, 30, 35, search="amber")
    assert ship.view().storage["amber"].count == 5
    assert "No slot was free, so it went to group storage." in card.lines


def test_a_slot_freed_by_the_craft_takes_what_is_made(ship):
    fill(ship)
    ship.turn("craft", 70, 1, 1, item="axe", skill="s", using={"thing 0": 1})
    assert "axe" in ship.sarn.inventory


def test_an_order_reserves_its_units_until_it_no_longer_stands(ship):
    ship.grant("rock", 3)
    ship.do("ada", "trade", offer={"rock": 2})
    ship.refused("ada", "drop", "reserves 2 × rock", item="rock", count=2)
    ship.refused("gm", "remove_item", "reserves", holder="ada", item="rock", count=2, reason="r")
    ship.do("ada", "stow", item="rock")
    assert ship.sarn.inventory["rock"].count == 2
    ship.do("ada", "withdraw_order")
    ship.do("ada", "drop", item="rock", count=2)
    assert ship.sarn.inventory == {}


def test_the_second_claim_is_told_who_was_first(ship):
    ship.do("ben", "claim", item="scrap", count=7)
    ship.refused("ada", "claim", "Moss claimed scrap first. Only 3 left", item="scrap", count=10)
    ship.do("ben", "claim", item="scrap")
    ship.refused("ada", "claim", "Moss claimed Scrap first. There is none", item="Scrap")


def test_nothing_moves_between_the_lock_and_the_post(ship):
    ship.grant("rock", 5)
    ship.correct(influence=250)
    ship.do("ben", "gather")
    ship.wait()
    for move in ("stow", "drop"):
        ship.refused("ada", move, "locked", item="rock")
    ship.refused("ada", "give", "locked", item="rock", to="ben")
    ship.refused("ada", "claim", "locked", item="scrap")
    ship.refused("ada", "buy_equipment", "locked", action="craft")


def test_damage_can_take_influence_below_zero(ship):
    ship.do("gm", "record_damage", creator="ada", amount=40, reason="A small sun")
    assert (ship.sarn.influence, ship.sarn.standing) == (-40, -40)


def test_corrections_are_the_gms_and_need_a_reason(ship):
    ship.refused("ada", "correct", "Only a GM", creator="ada", influence=9, reason="Please")
    ship.refused("gm", "correct", "Reason is needed", creator="ada", influence=9, reason=" ")
    ship.refused(
        "gm",
        "correct",
        "the most allowed is 50",
        creator="ada",
        equipment={"craft": 51},
        reason="r",
    )
    (event,) = ship.do("gm", "correct", creator="ada", influence=9, reason="Prize")
    assert event.text == "Correction to Sarn's sheet: influence from 0 to 9. Reason: Prize"
    assert event.audience.everyone
