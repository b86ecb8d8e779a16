"""A secret leaves no mark. The twin test searches for more."""

import pytest

from apps.engine.events import Refusal
from apps.games.fulltext import plain
from apps.posts.models import Post
from tests.support.factories import PASSWORD, GameFactory
from tests.support.games import do, url
from tests.system.record.conftest import last_post, told


def throws(page):
    return [" ".join(each.text.split()) for each in page.soup.select(".throw")]


def test_editing_out_one_passage_gives_its_roll_to_no_other_reader(ship, cast, visit):
    card = "[private={}]Card: [roll]1d100[/roll][/private]".format
    do(ship, "gm", "speak", text=card("ada") + card("ben"), dice=[11, 77])
    do(ship, "gm", "edit_post", post=last_post().pk, text=card("ben"))
    assert throws(visit(cast.ben).open(url(ship))) == ["1d100 77 = 77"]


@pytest.mark.parametrize("first", ["", "[private=GM]I attack [roll]d20[/roll][/private]"])
def test_each_result_stays_with_its_words(ship, visit, first):
    dodge = "\n\nI dodge [roll]d20[/roll]"
    do(ship, "s1", "speak", text="I attack [roll]d20[/roll]" + dodge, dice=[12, 2])
    do(ship, "s1", "edit_post", post=last_post().pk, text=first + dodge)
    assert "I dodge d20 2 = 2" in visit().open(url(ship)).text


ATTACK, DODGE = "I attack [roll]d20[/roll]\n\n", "I dodge [roll]d20[/roll]\n\n"


def edit(game, *texts):
    for text in texts:
        do(game, "s1", "edit_post", post=last_post().pk, text=text)


@pytest.mark.parametrize("words", ["I attack", "I attack.", "I strike hard", "I attack\n\n"])
@pytest.mark.parametrize("step", ["", ATTACK.replace("attack", "attack again")])
def test_several_edits_trade_no_result_for_another(ship, step, words):
    do(ship, "s1", "speak", text=ATTACK + DODGE, dice=[2, 19])
    edit(ship, step + DODGE)
    with pytest.raises(Refusal, match="which is which"):
        edit(ship, f"{step}{words} [roll]d20[/roll]")


@pytest.mark.parametrize("attack", [ATTACK, ATTACK.strip() + " "], ids=["two lines", "one"])
def test_the_words_by_like_rolls_can_be_mended_added_to_and_put_back(ship, visit, attack):
    do(ship, "s1", "speak", text=attack.replace("tt", "t") + DODGE, dice=[2, 19])
    dive = DODGE.replace("dodge", "dodge, diving under the table")
    edit(ship, attack + DODGE, attack + dive, dive, attack + dive, attack + DODGE)
    assert "I attack d20 2 = 2 I dodge d20 19 = 19" in visit().open(url(ship)).text


@pytest.mark.parametrize("typed", ["/w gm I lied", "Hello.\n/Whisper ben psst"])
def test_another_sites_whisper_command_is_refused_and_not_published(ship, typed):
    with pytest.raises(Refusal, match="hides nothing"):
        do(ship, "s1", "speak", text=typed)
    do(ship, "s1", "speak", text=typed.replace("/", "\\/"))
    with pytest.raises(Refusal, match="hides nothing"):
        edit(ship, typed)
    Post.objects.filter(pk=last_post().pk).update(source=typed)  # as an old post may be
    edit(ship, f"{typed}\nMore.")
    assert last_post().source.endswith("More.")


def test_a_private_passage_hides_old_words_but_not_that_a_roll_was_reworded(ship, cast, visit):
    do(ship, "s1", "speak", text="I pick flowers [roll]d20[/roll]", dice=[19])
    edit(ship, "I pick berries [roll]d20[/roll]", "I fight [roll]d20[/roll] [private]x[/private]")
    history = url(ship, f"posts/{last_post().pk}/history/")
    (diff,) = visit(cast.ben).open(history).soup.select(".diff")
    assert (diff.ins.text, diff.text.strip()) == ("fight", "I (words removed)fight (rolled 19)")
    assert "berries" in visit(cast.ada).open(history).text


def test_an_edit_that_leaves_rolls_unclear_is_refused(ship):
    do(ship, "s1", "speak", text="One [roll]d20[/roll]\n\nTwo [roll]d20[/roll]")
    with pytest.raises(Refusal, match="which is which"):
        do(ship, "s1", "edit_post", post=last_post().pk, text="Three [roll]d20[/roll]")


@pytest.mark.parametrize(
    ("seat", "move", "arguments"),
    [
        ("s1", "delete_post", {}),
        ("gm", "hide_post", {"reason": "No."}),
        ("s1", "edit_post", {"text": "Hm. [private=ada]zqwordsqz[/private]"}),
    ],
)
def test_an_orders_story_goes_wherever_its_post_does(ship, cast, visit, seat, move, arguments):
    do(ship, "s1", "gather", text="zqwordsqz")
    assert "zqwordsqz" in visit(cast.ben).open(url(ship, "data.json")).html
    do(ship, seat, move, post=last_post().pk, **arguments)
    assert "zqwordsqz" not in visit(cast.ben).open(url(ship, "data.json")).html
    assert "zqwordsqz" not in visit(cast.host).open(url(ship, "aglaia/desk/")).html
    assert "zqwordsqz" not in str(list(ship.entries.values()))


def report_with(game, words):
    do(game, "s1", "order", domain="Arden", text=words)
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    return game.threads.get(slug="story").posts.get(entry=None)


@pytest.mark.parametrize("undo", ["reopen_turn", "rewind"])
@pytest.mark.parametrize(
    ("seat", "move", "arguments"),
    [
        ("s1", "delete_post", {}),
        ("gm", "hide_post", {"reason": "No."}),
        ("s1", "edit_post", {"text": "Hm."}),
    ],
)
def test_a_mandate_orders_words_become_a_post_and_go_where_it_does(
    nations, cast, visit, seat, move, arguments, undo
):
    def shown():
        return "zqwordsqz" in visit(cast.ben).open(url(nations, "data.json")).html

    post = report_with(nations, "zqwordsqz")
    assert shown()
    do(nations, seat, move, post=post.pk, **arguments)
    assert not shown()
    do(nations, "gm", undo, reason="Typo")
    assert "zqwordsqz" not in str(nations.state)
    do(nations, "gm", "post_turn")
    assert not shown()


@pytest.mark.parametrize("words", ["/roll 1d0", "[private]<b>*So*</b> 1. @ben x.com. Well!"])
def test_a_mandate_orders_words_stay_plain_even_through_an_edit(nations, words):
    post = report_with(nations, words)
    assert (post.seat, plain(post.html), post.inlays) == ("s1", words, None)
    do(nations, "s1", "edit_post", post=post.pk, text=post.source + " More.")
    post.refresh_from_db()
    assert (plain(post.html), post.inlays) == (f"{words} More.", None)


def test_a_characters_description_goes_with_its_post(den, cast, visit):
    page = visit(cast.ben).open(url(den, "fairies/cast/"))
    assert ("Sly." in page.text, "[roll]" in page.text, len(throws(page))) == (True, False, 1)
    do(den, "s1", "delete_post", post=Post.objects.get(source__startswith="Sly").pk)
    assert "Sly." not in visit(cast.ben).open(page.url).text


def test_the_reason_for_an_approval_is_the_players_alone(nations, cast, visit):
    do(nations, "s3", "apply", name="Crag", leader={"name": "Lord"})
    do(nations, "gm", "approve", domain="Crag", reason="zqwhyqz")
    pages = [visit(user).open(url(nations)).text for user in (cast.cy, cast.ada, None)]
    assert ["zqwhyqz" in text for text in pages] == [True, False, False]


def test_a_gm_who_plays_cannot_lock_read_and_rewind(nations):
    do(nations, "gm", "set_claimants", domain="Brill", shares={"gm": 1})
    do(nations, "s1", "order", domain="Arden")
    do(nations, "gm", "lock_turn")
    with pytest.raises(Refusal, match="rivals' plans"):
        do(nations, "gm", "rewind", reason="r")


def test_a_hidden_posts_label_and_a_spoilers_words_stay_shut(ship, cast, visit):
    do(ship, "s1", "speak", text="[roll]d6 zqlabelqz[/roll]")
    do(ship, "gm", "hide_post", post=last_post().pk, reason="No.")
    do(ship, "s1", "speak", text="The killer: [spoiler]the butler[/spoiler]")
    ben = visit(cast.ben)
    assert "zqlabelqz" not in ben.open(url(ship)).html + ben.open(url(ship, "rolls/")).html
    assert "butler" not in ben.open(url(ship, "search/?q=killer")).text


def test_no_edit_reaches_one_who_has_left_the_room(den):
    do(den, "gm", "speak", thread="scene-1", text="Hello.")
    post = last_post()
    do(den, "s1", "leave_scene", character="Wren")
    with pytest.raises(Refusal, match="still in the room"):
        do(den, "gm", "edit_post", post=post.pk, text="Now that she has gone…")


def test_a_deleted_account_takes_its_name_and_nothing_else(cast, visit):
    game = GameFactory(host=cast.host, is_public=True, admission="application")
    visit(cast.ada).open(url(game, "join/")).press("Apply", message="Please")
    do(game, "gm", "admit", application=game.seat_requests.get().pk)
    do(game, "s1", "leave")
    notices = cast.host.notices.count()
    visit(cast.ada).open("/accounts/profile/").click("Delete").press("Delete", password=PASSWORD)
    assert "ada" not in told(cast.host) + str(list(game.threads.values_list("title")))
    assert cast.host.notices.count() == notices


def test_a_successor_reads_the_dice_of_a_private_scene(den, cast, visit):
    do(den, "s1", "speak", thread="scene-1", text="[roll]d6[/roll]", dice=[4])
    do(den, "s1", "leave")
    do(den, "gm", "settle_seat", seat="s1", fate="hand_over")
    heir = visit(cast.outsider)
    heir.open(f"/seat/{den.seats.get(key='s1').claim.token}/").press("This is my seat")
    assert throws(heir.open(url(den, "threads/scene-1/"))) == ["d6 4 = 4"]
