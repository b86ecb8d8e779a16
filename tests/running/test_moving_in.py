import pytest

from apps.games.models import Game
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
