import pytest

from apps.engine.events import Refusal
from apps.posts.models import Post
from tests.support.games import do, url, view, voyage


@pytest.fixture
def game(cast):
    return voyage(cast)


def test_a_correction_shows_its_effect_first_and_tells_its_player(game, cast, visit):
    form = visit(cast.host).open(url(game, "sheets/")).click("Correct Sarn")
    asked = form.press("Show the effect", influence="40", reason="A lost award")
    assert "Influence to spend: 0 → 40" in asked.text
    assert "A notice goes to ada." in asked.text
    assert view(game).creators["s1"].influence == 0
    again = asked.press("Confirm", influence="45")
    assert (view(game).creators["s1"].influence, "0 → 45" in again.text) == (0, True)
    again.press("Confirm")
    assert view(game).creators["s1"].influence == 45
    assert "A lost award" in cast.ada.notices.latest("pk").text
    assert "0 → 45" in visit(cast.ben).open(url(game)).text
    assert visit(cast.ada).open(form.path).status == 403


def test_a_correction_undoes_nothing_that_was_done_while_it_was_open(game, cast, visit):
    form = visit(cast.host).open(url(game, "sheets/creator-s1/"))
    do(game, "s1", "claim", item="scrap", count=3)
    form.press("Show the effect", influence="9", reason="r").press("Confirm")
    assert view(game).creators["s1"].inventory["scrap"].count == 3
    warned = form.press("Show the effect", {"lots.0.name": "Rope", "reason": "r"})
    assert "“Pack” changed after you opened this, and is now scrap (units 3" in warned.errors
    assert "Pack: removed scrap" in warned.press("Show the effect").text


def test_a_rewind_shows_its_effect(game, cast, visit):
    do(game, "s1", "claim", item="scrap", count=3)
    page = visit(cast.host).open(url(game, "journal/")).click("Undo from here")
    assert "Sarn Pack: removed scrap (units 3" in page.text


def post_a_turn(game, *, by_the_site):
    """Sarn barely succeeds, and Moss has a critical."""
    do(game, "s1", "gather")
    do(game, "s2", "gather")
    do(game, "gm", "draft_story", text="Rain [roll]d20[/roll]")
    dice = [52, 5, 9, 100, 50, 50]
    if by_the_site:
        do(game, "gm", "chat", text="Locked", now=game.next_deadline)
        do(game, "gm", "chat", text="Posted", now=game.next_deadline, dice=[*dice, 13])
    else:
        do(game, "gm", "roll_turn", dice=dice)
        do(game, "gm", "post_turn", dice=[13])


@pytest.mark.parametrize("by_the_site", [False, True])
def test_a_turn_is_reopened_and_posted_again_with_the_same_dice(game, cast, visit, by_the_site):
    post_a_turn(game, by_the_site=by_the_site)
    moss, find = view(game).creators["s2"], next(iter(view(game).creators["s1"].inventory))
    do(game, "s1", "trade", offer={find: 1})
    do(game, "s2", "gather", text="Again [roll]d4[/roll]", dice=[2])
    page = visit(cast.host).open(url(game, "table/")).click("Reopen the last turn")
    assert "ada: trade" in page.text
    desk = page.press("Reopen the last turn", reason="Wrong modifier")
    assert "Every later move still fits" in desk.text
    desk = desk.press("Post the turn", {"s1.modifier": "-20"})
    assert f"There is no {find}" in desk.soup.select_one("[aria-label=Reopened]").text
    desk.press("Post the turn")
    sarn, after = view(game).creators["s1"], view(game).creators["s2"]
    assert (sarn.last_result, sarn.order, view(game).turn) == ("failure", None, 2)
    assert (after.inventory, after.influence, after.order.action) == (
        moss.inventory,
        moss.influence,
        "gather",
    )
    assert "(trade) no longer fits" in cast.ada.notices.latest("pk").text
    assert "Your move" not in cast.ben.notices.latest("pk").text
    assert (game.last_roll, game.last_roll_in_posts) == (6, 2)
    assert "Void" not in visit(cast.ada).open(url(game, "rolls/")).text
    standing = Post.objects.filter(entry__void=False, inlays__isnull=False).order_by("pk")
    assert [post.body.throws[0].total for post in standing] == [13, 2]


def test_reopening_never_throws_away_the_next_turns_dice(game):
    with pytest.raises(Refusal, match="No turn has been posted"):
        do(game, "gm", "reopen_turn", reason="r")
    post_a_turn(game, by_the_site=False)
    do(game, "s1", "gather")
    do(game, "gm", "roll_turn")
    with pytest.raises(Refusal, match="next turn is rolled"):
        do(game, "gm", "reopen_turn", reason="r")


def test_the_site_posts_a_reopened_turn_that_its_gm_forgets(game):
    post_a_turn(game, by_the_site=False)
    do(game, "s2", "gather")
    do(game, "gm", "reopen_turn", reason="r")
    with pytest.raises(Refusal, match="reopened already"):
        do(game, "gm", "reopen_turn", reason="r")
    do(game, "gm", "chat", text="Later", now=game.next_deadline, dice=[])
    assert (view(game).turn, bool(view(game).creators["s2"].order), game.reopened) == (
        2,
        True,
        None,
    )


def test_reposting_keeps_a_leavers_gift_their_retirement_and_an_extension(game):
    post_a_turn(game, by_the_site=False)
    find = next(iter(view(game).creators["s2"].inventory))
    do(game, "s2", "give", item=find, count=1, to="s1")
    do(game, "s2", "leave")
    do(game, "gm", "settle_seat", seat="s2", fate="retire")
    do(game, "gm", "extend", hours=72)
    before = (view(game).creators, view(game).storage, game.next_deadline)
    do(game, "gm", "reopen_turn", reason="r")
    do(game, "gm", "post_turn")
    assert (view(game).creators, view(game).storage, game.next_deadline) == before


def test_a_rewind_voids_a_retirement_that_it_undoes(game):
    do(game, "s1", "gather")
    order = game.last_entry
    do(game, "s2", "leave")
    do(game, "gm", "settle_seat", seat="s2", fate="retire")
    do(game, "gm", "rewind", before=order, reason="r")
    assert (view(game).creators["s2"].ashore, game.entries.get(move="settle_character").void) == (
        True,
        True,
    )
