import pytest

from apps.engine.events import Refusal
from tests.support.games import do, url
from tests.support.pictures import send

ATTACK = "I swing [roll]2d6+3 attack[/roll] hard."


def throws(page):
    return [" ".join(each.text.split()) for each in page.soup.select(".throw")]


def test_a_roll_shows_its_dice_and_joins_the_log(game, say, visit):
    say(ATTACK + " [dice=Pool]3d10>=7[/dice]", dice=[2, 5, 7, 1, 9])
    assert throws(visit().open(url(game))) == [
        "attack 2d6+3 2 5 + 3 = 10",
        "Pool 3d10>=7 7 1 (not counted) 9 = 2 successes",
    ]
    assert "ada rolls 2d6+3 attack: 10 Post roll 1" in visit().open(url(game, "rolls/")).text


def test_dice_roll_in_the_prose_of_a_move_and_of_a_turn_that_the_site_posts(game, visit):
    do(game, "s1", "gather", text="[roll]d4[/roll]", dice=[3])
    do(game, "gm", "draft_story", text="Weather: [roll]d8[/roll]")
    do(game, "gm", "roll_turn", dice=[20])
    do(game, "s1", "chat", text="Later", now=game.next_deadline, dice=[8])
    assert throws(visit().open(url(game))) == ["d4 3 = 3", "d8 8 = 8"]
    logged = game.rolls.values_list("log", "number").order_by("pk")
    assert list(logged) == [("posts", 1), ("rules", 1), ("posts", 2)]


def test_a_roll_for_the_gm_shows_others_only_that_it_was_made(game, say, cast, visit):
    say("[gmroll]d100 sneak[/gmroll]", dice=[73])
    assert throws(visit(cast.host).open(url(game))) == ["sneak d100, for the GMs alone 73 = 73"]
    for user in (cast.ada, cast.ben, None):
        assert throws(visit(user).open(url(game))) == ["A secret roll"]
        assert "sneak" not in visit(user).open(url(game, "rolls/")).html


def test_other_sites_ways_of_asking_for_a_roll_work(game, say, visit):
    say("[roll=1d20+5]Stealth[/roll]\n/roll d6", dice=[2, 3])
    assert throws(visit().open(url(game))) == ["Stealth 1d20+5 2 + 5 = 7", "d6 3 = 3"]
    with pytest.raises(Refusal, match="both of its tags"):
        say("[roll 1d20]")


def test_a_preview_rolls_nothing(game, cast, visit):
    ada = visit(cast.ada)
    assert "rolled when you post" in ada.open(url(game)).press("Preview", text=ATTACK).text
    assert "rolled when you post" in send(ada, game, "drafts/save/", text=ATTACK)["preview"]
    assert not game.rolls.exists()


def test_no_edit_deletion_or_quotation_rolls_again_or_hides_a_roll(game, say, cast, visit):
    post, ada = say(ATTACK, dice=[2, 5]), visit(cast.ada)
    first = ["attack 2d6+3 2 5 + 3 = 10"]

    def edit(text):
        return ada.open(url(game, f"posts/{post.pk}/edit/")).press("Save", text=text)

    for changed in (ATTACK.replace("+3", "+9"), ATTACK * 2, ATTACK.replace("attack", "dance")):
        assert "An edit rolls no dice" in edit(changed).errors
    assert "Also rolled" in edit("I think again.").text
    assert throws(edit("[private=GM][roll]2D6 + 3 attack[/roll][/private] Hm.")) == first
    assert throws(visit().open(url(game))) == first
    assert "Also rolled" not in edit(ATTACK).text
    visit(cast.ben).open(url(game, f"?quote={post.pk}")).press("Post as")
    say(f"> {ATTACK}\n\n[quote]{ATTACK}[/quote] `{ATTACK}`")
    page = ada.open(url(game, f"posts/{post.pk}/delete/")).press("Delete it")
    assert throws(page) == ["2d6+3 2 5 + 3 = 10"]  # its label was among the deleted words
    assert [roll.faces for roll in game.rolls.all()] == [[2, 5]]


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("[roll]d6[/roll] [roll]150d6[/roll] [roll]50d6[/roll]", "200 at most"),
        ("[roll]d6[/roll] [roll]4d0[/roll]", "sides"),
        ("[roll]d6[/roll] [roll]2d6", "both of its tags"),
        ("[roll]d6[/roll] [private=nobody]x[/private]", "Nobody here"),
    ],
)
def test_a_refused_post_throws_no_die(game, say, text, because):
    with pytest.raises(Refusal, match=because):
        say(text, dice=[])
    assert game.last_roll == 0
