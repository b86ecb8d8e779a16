import pytest

from apps.engine.events import Refusal
from apps.games.models import Game
from apps.importing.models import Import
from apps.importing.readers.survey import Survey
from apps.importing.starting import suggested
from apps.posts.models import Post
from tests.support.games import do, url, view


class Move:
    """A GM moving a game in through its forms, with seats kept for Ada and Ben."""

    def __init__(self, host, slug):
        self.host = host
        page = host.open(f"/games/new/{slug}/").press("Lay the table", title="Old", moving_in="on")
        for name in ("Ada", "Ben"):
            page = page.press("Keep a seat", name=name)
        self.links = [box["value"] for box in page.soup.select(".link-box input[readonly]")]
        self.game = Game.objects.get()

    def fill(self, link, values):
        page = self.host.open(url(self.game, "sheets/")).click(link).press("Save", values)
        assert not page.errors
        return page

    def start(self):
        page = self.host.open(url(self.game, "sheets/")).click("Start the clock")
        assert not page.press("Start the clock").errors
        assert [post.event.kind for post in Post.objects.exclude(entry__move="claim_seat")] == [
            "resume"
        ]
        self.game.refresh_from_db()
        assert self.game.next_deadline


@pytest.fixture
def move(cast, visit):
    return lambda slug: Move(visit(cast.host), slug)


def rows(name, *table):
    return {
        f"{name}.{n}.{column}": value
        for n, row in enumerate(table)
        for column, value in row.items()
    }


def test_aglaia_with_packs_claimed_by_link(move, cast, visit):
    moving = move("aglaia")
    game = moving.game
    assert "Nobody is aboard" in moving.fill("Edit the calendar", {"world": "6", "turn": "2"}).text
    pack = rows(
        "lots",
        {"name": "Ore", "count": "1,200", "influence": "7"},
        {"name": "Lamp", "crafted": "on"},
    )
    moving.fill("Add a creator for Ada", {"name": "Sarn", "influence": "950", **pack})
    page = visit(cast.ada).open(moving.links[0])
    assert "Ore (units 1,200, base influence 7)" in page.text
    assert "Check your sheet" in page.press("This is my seat").text
    assert visit(cast.ben).open(moving.links[0]).status == 404
    assert "already have a part" in visit(cast.ada).open(moving.links[1]).text
    order = visit(cast.ada).open(url(game, "aglaia/order/"))
    assert "still entering the position" in order.press("Give the order").errors
    moving.start()
    assert "Decide what Sarn does" in cast.ada.notices.latest("pk").text
    do(game, "s1", "trade", offer={"ore": 5})
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    assert (view(game).world, view(game).turn) == (6, 3)
    assert visit(cast.ada).open(url(game, "aglaia/ship/")).soup.select(".chart")


def test_a_row_without_its_name_is_not_dropped_and_more_rows_keep_what_was_typed(move):
    form = move("aglaia").host.open(url(Game.objects.get(), "sheets/storage/"))
    assert "Fill this in" in form.press("Save", {"lots.1.count": "4"}).errors
    longer = form.press("More rows", {"lots.1.name": "Rope"})
    assert not longer.errors
    assert "Rope (units 1" in longer.press("Save", {"lots.7.name": "Tar"}).text


def test_the_mandate_with_half_built_works_and_no_founding_points(move):
    moving = move("mandate")
    mighty = {"military": "6", "power": "7", "magnitude": "8", "leader": "Lord"}
    moving.fill("Edit the calendar", {"season": "14"})
    moving.fill("Add a Domain for Ada", {"name": "Arden", **mighty})
    moving.fill("Add a Domain for Ben", {"name": "Brill", **mighty})
    works = rows(
        "own", {"work": "quality", "successes": "1"}, {"work": "military", "successes": "35"}
    )
    moving.fill(
        "Edit the half-built Works of Arden",
        works | rows("routes", {"partner": "Brill", "ours": "2", "theirs": "3"}),
    )
    moving.fill(
        "Edit the Routes and tribute of Brill",
        rows("tribute_owed", {"partner": "Arden", "talents": "4"}),
    )
    moving.fill("Edit Arden", {"name": "Ardenne"})
    moving.start()
    game, brill = moving.game, view(moving.game).domains["Brill"]
    assert (brill.tribute_owed, brill.works["route_Ardenne"].progress) == ({"Ardenne": 4}, 1)
    assert view(game).domains["Ardenne"].works["improve_military"].progress == 35
    do(
        game,
        "s1",
        "order",
        domain="Ardenne",
        works=[{"kind": "improve", "trait": "military", "talents": 3}],
    )
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    assert view(game).season == 15


def test_oblivion_with_an_amended_hierarchy_and_a_vote_open(move):
    moving = move("oblivion")
    moving.fill("Edit the World", {"epoch": "3", "heartbeat": "9", "air": "12", "water": "8"})
    moving.fill("Add a Mage for Ada", {"pawns": "aaaaaaff"})
    moving.fill("Add a Mage for Ben", {"pawns": "EEEEWWWW"})
    moving.fill("Edit rule 23", {"number_0": "200", "cell": "5"})
    moving.fill(
        "Add a rule",
        {"text": "Wear hats.", **rows("counters", {"name": "Hats", "whose": "s1", "value": "2"})},
    )
    vote = {
        "number": "41",
        "text": "Doff hats.",
        "status": "voting",
        "for": ["s1"],
        "masters": ["s1"],
    }
    moving.fill("Add a proposal", vote)
    moving.fill("Add a proposal", {"number": "39", "text": "Nod.", "masters": ["s2"]})
    vital = moving.host.open(url(moving.game, "sheets/rule-61/")).click("Remove it")
    assert "has to stay enforced" in vital.press("Remove it").errors
    moving.start()
    game = moving.game
    assert (view(game).winning_mana, "200" in view(game).hierarchy[5].text) == (200, True)
    do(game, "gm", "chat", text="Later", now=game.next_deadline)
    seen = view(game)
    assert (seen.heartbeat, seen.proposals[41].status, seen.hierarchy[67].text) == (
        10,
        "passed",
        "Doff hats.",
    )


def test_fairy_flows_with_a_scenes_links(move):
    moving = move("fairies")
    moving.fill("Add a character for Ada", {"name": "Ivy"})
    moving.fill("Add a character for the GMs", {"name": "Ember", "kind": "spark_sprite"})
    moving.fill("Add a scene", {"name": "Glade", "flow": "Who lit it?", "cast": ["Ivy", "Ember"]})
    moving.fill("Edit who and what is in Glade", {"cast.1.power": "2"})
    link = {"link": "fast diode", "from": "Ember", "to": "Ivy", "rating": "27"}
    moving.fill("Edit the links and spells of Glade", rows("links", link))
    moving.fill("Edit Ivy", {"name": "Holly"})
    moving.fill("Edit who and what", {"things.0.name": "Well"})
    moving.fill("Edit the links", {f"links.1.{k}": v for k, v in (link | {"to": "Well"}).items()})
    assert "to Old Well" in moving.fill("Edit who and what", {"things.0.name": "Old Well"}).text
    moving.start()
    assert view(moving.game).characters["Holly"].power == 2
    do(moving.game, "s1", "connect", character="Holly", to="Ember", speed="slow")


def test_one_person_takes_one_kept_seat_even_before_it_has_a_sheet(move, cast, visit):
    moving, ada = move("mandate"), visit(cast.ada)
    ada.open(f"/invitation/{moving.game.invitation.token}/").press("Take a seat")
    second = ada.open(moving.links[1])
    assert not ada.open(moving.links[0]).press("This is my seat").errors
    assert "already have a part" in second.press("This is my seat").text
    assert "This is my seat" in visit(cast.ben).open(moving.links[1]).text


def set_house_rules(moving, **values):
    form = moving.host.open(url(moving.game, "sheets/")).click("house rules")
    page = form.press("Save", {f"house-{name}": value for name, value in values.items()})
    assert (page.errors, "Move your game in" in page.text) == ("", True)


@pytest.mark.parametrize(
    ("slug", "sheet", "values", "rule", "figure"),
    [
        ("aglaia", "Add a creator for Ada", {"name": "Sarn"}, "turns_per_world", 5),
        ("mandate", "Add a Domain for Ada", {"name": "Arden", "leader": "Lord"}, "lock_day", 15),
        ("fairies", "Add a scene", {"name": "Glade", "flow": "Who?"}, "round_hours", 96),
    ],
)
def test_house_rules_that_are_set_before_the_start_hold_from_the_first_turn(
    move, slug, sheet, values, rule, figure
):
    moving = move(slug)
    moving.fill(sheet, values)
    set_house_rules(moving, **{rule: str(figure)})
    moving.start()
    state = moving.game.state
    assert (state["house_rules"][rule], state["coming_rules"]) == (figure, None)


def test_such_rules_set_the_first_lock_widen_the_calendar_and_leave_experience_as_typed(move):
    moving = move("aglaia")
    moving.fill("Add a creator for Ada", {"name": "Sarn", "xp_gather": "400"})
    set_house_rules(moving, turns_per_world="5", xp_per_level="200", lock_time="09:30")
    moving.fill("Edit the calendar", {"turn": "5"})
    moving.start()
    assert moving.game.state["creators"][0]["xp"]["gather"] == 400
    assert f"{moving.game.next_deadline:%H:%M}" == "09:30"


def test_mana_that_is_left_empty_follows_the_position_until_the_start(move):
    def to_spend():
        return [each.heartbeat_mana for each in view(moving.game).mages.values()]

    moving = move("oblivion")
    moving.fill("Add a Mage for Ada", {"pawns": "FFFFFFFF"})
    moving.fill("Add a Mage for Ben", {"pawns": "AAAAFFFF", "heartbeat_mana": "80"})
    moving.fill("Edit the World", {"air": "15", "fire": "5"})
    moving.fill("Edit the Mage Ada", {"pawns": "AAAAEEWW"})
    assert to_spend() == [100, 80]
    moving.start()
    do(moving.game, "gm", "amend", sheet="world", values={"air": 12}, reason="Miscounted.")
    assert to_spend() == [100, 80]


def test_a_live_number_cannot_be_changed_in_a_rules_text_alone(move):
    moving = move("oblivion")
    form = moving.host.open(url(moving.game, "sheets/rule-23/"))
    text = form.value("text").replace("108", "130")
    assert "now says 130, but “Mana to win” is still 108" in form.press("Save", text=text).errors
    moving.fill("Edit rule 23", {"text": text, "number_0": "130"})
    moving.fill("Edit rule 23", {"text": "Whoever has enough mana wins."})
    assert view(moving.game).winning_mana == 130


def removed(moving, sheet):
    form = moving.host.open(url(moving.game, "sheets/")).click(sheet).click("Remove it")
    return form.press("Remove it")


def test_a_domain_that_was_added_by_mistake_goes_with_its_routes_and_frees_its_name(move):
    moving = move("mandate")
    for player, name in [("Ada", "Arden"), ("Ben", "Stray")]:
        moving.fill(f"Add a Domain for {player}", {"name": name, "leader": "Lord"})
    moving.fill(
        "Edit the Routes and tribute of Arden", rows("routes", {"partner": "Stray", "ours": "1"})
    )
    assert "Stray" not in removed(moving, "Edit Stray").text
    moving.fill("Add a Domain for Ben", {"name": "Stray", "leader": "Lady"})
    moving.start()
    assert "Remove it" not in moving.host.open(url(moving.game, "sheets/domain-1/")).text


def test_a_stray_scene_and_character_go_and_a_burn_needs_no_scene(move):
    moving = move("fairies")
    moving.fill("Add a character for Ada", {"name": "Ivy"})
    moving.fill("Add a character for the GMs", {"name": "Nob"})
    moving.fill("Edit the burns", rows("burns", {"who": "Ivy", "how": "dazed"}))
    moving.fill("Add a scene", {"name": "Stray", "flow": "Who?", "cast": ["Nob"]})
    assert "has been in a scene" in removed(moving, "Edit Nob").errors
    assert [removed(moving, each).errors for each in ("Edit the scene Stray", "Edit Nob")] == [
        "",
        "",
    ]
    do(moving.game, "gm", "resume")
    seen = view(moving.game)
    assert (moving.game.next_deadline, [*seen.characters]) == (None, ["Ivy"])
    assert seen.characters["Ivy"].burns == ["dazed"]
    do(moving.game, "gm", "clear_burns", character="Ivy")
    assert "Ivy is no longer dazed" in moving.host.open(url(moving.game)).text


def test_a_seat_taken_by_the_wrong_link_is_freed_with_its_sheet(move, cast, visit):
    moving, ada = move("aglaia"), visit(cast.ada)
    moving.fill("Add a creator for Ben", {"name": "Moss"})
    ada.open(moving.links[1]).press("This is my seat")
    listed = moving.host.open(url(moving.game, "sheets/"))
    assert "Kept for Ben" in listed.text
    page = listed.click("Wrong player?").press("Free the seat")
    assert "was kept for Ben" in cast.ada.notices.latest("pk").text
    for person, box in zip(
        (ada, visit(cast.ben)), page.soup.select("input[readonly]"), strict=True
    ):
        assert not person.open(box["value"]).press("This is my seat").errors
    held = moving.game.seats.filter(present=True).values_list("key", "user__username")
    assert dict(held) == {"gm": "host", "s1": "ada", "s2": "ben"}
    assert view(moving.game).creators["s2"].name == "Moss"
    do(moving.game, "gm", "resume")
    with pytest.raises(Refusal, match="before the clock starts"):
        do(moving.game, "gm", "free_seat", seat="s2")


def test_the_start_names_a_seat_with_no_sheet_and_an_unclaimed_one_goes_quietly(move):
    moving = move("aglaia")
    page = moving.fill("Add a creator for Ada", {"name": "Sarn"})
    assert "no sheet yet for Ben" in page.click("Start the clock").text
    page = page.click("Remove Ben").press("Remove them")
    assert "no sheet yet" not in page.click("Start the clock").text
    moving.start()


def test_going_back_to_a_sheet_that_has_been_added_leads_to_the_list(move):
    moving = move("mandate")
    moving.fill("Add a Domain for Ada", {"name": "Arden", "leader": "Lord"})
    page = moving.host.open(url(moving.game, "sheets/domain-for-s1/"))
    assert ("added or removed since" in page.text, "Edit Arden" in page.text) == (True, True)


def test_old_posts_find_a_seat_by_the_name_that_it_was_kept_under(move, cast, visit):
    moving = move("aglaia")
    visit(cast.outsider).open(moving.links[0]).press("This is my seat")
    job = Import(game=moving.game, seat=moving.game.seats.get(key="gm"))
    assert suggested(job, Survey(authors={"Ada": 3, "Cy": 1})).seats == {"Ada": "s1"}


def an_old_post(game):
    story = game.threads.get(slug="story")
    return Post.objects.create(thread=story, seat="s2", place=-1, at=game.created_at)


def an_old_wiki_version(game):
    page = game.pages.create(title="Lore")
    return page.revisions.create(seat="s2", by="Ben", secret=False, at=game.created_at)


@pytest.mark.parametrize("imported", [an_old_post, an_old_wiki_version])
def test_a_seat_is_not_freed_while_imports_would_go_with_the_wrong_player(
    move, cast, visit, imported
):
    moving = move("aglaia")
    old = imported(moving.game)
    visit(cast.ada).open(moving.links[1]).press("This is my seat")
    with pytest.raises(Refusal, match="imported for Ben would go with the wrong player"):
        do(moving.game, "gm", "free_seat", seat="s2")
    old.delete()
    do(moving.game, "gm", "free_seat", seat="s2")
    assert moving.game.seats.get(key="s2").user is None
