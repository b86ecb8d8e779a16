from datetime import timedelta

import pytest

from apps.engine.events import Refusal
from apps.notices.models import Notice
from apps.posts.models import Post
from tests.support.games import MONDAY, do, sweep, url, voyage

ROADS = "[poll=Which road?{}]\nThe pass\nThe ford\n[/poll]"


@pytest.fixture
def game(cast, time_machine):
    time_machine.move_to(MONDAY)
    return voyage(cast)


def ask(game, terms="", **more):
    do(game, "gm", "speak", text=ROADS.format(terms), **more)
    return Post.objects.latest("pk").pk


def told(user):
    return " ".join(Notice.objects.filter(user=user).values_list("text", flat=True))


def test_an_open_poll_is_owed_until_one_votes(game, cast, visit):
    ask(game)
    ada = visit(cast.ada)
    assert "asks for your vote" in told(cast.ada)
    page = ada.open("/").click("See the poll").press("Vote", choices="2")
    assert "The ford Your vote1 vote: ada" in page.text
    assert "See the poll" not in ada.open("/").text
    assert "See the poll" in visit(cast.ben).open(url(game)).text
    assert "The pass Your vote1 vote" in page.press("Change my vote", choices="1").text


def test_a_secret_poll_names_nobody_and_is_counted_when_it_closes(game, cast, visit, time_machine):
    post = ask(game, "; several; secret; closes in 8 hours")
    do(game, "s1", "vote_in_poll", post=post, choices=[1, 2])
    poll = visit(cast.host).open(url(game)).soup.select_one(".poll")
    assert ("1 vote in" in poll.text, poll.select("progress")) == (True, [])
    sweep(MONDAY + timedelta(hours=6, minutes=1))
    assert ["A poll in Story closes" in told(each) for each in (cast.ada, cast.ben)] == [
        False,
        True,
    ]
    time_machine.move_to(closed := MONDAY + timedelta(hours=8, minutes=1))
    sweep(closed)
    poll = visit(cast.host).open(url(game)).soup.select_one(".poll")
    assert ([bar["value"] for bar in poll.select("progress")], "ada" in poll.text) == (
        ["1", "1"],
        False,
    )
    assert "has closed" in told(cast.ada)
    with pytest.raises(Refusal, match="has closed"):
        do(game, "s2", "vote_in_poll", post=post, choices=[1])
    assert game.clock.polls == {}


def test_only_its_readers_owe_a_vote(game, cast, visit):
    do(game, "gm", "start_thread", title="Hush", text=ROADS.format(""), readers=["s1"])
    assert ["See the poll" in visit(each).open("/").text for each in (cast.ada, cast.ben)] == [
        True,
        False,
    ]
    with pytest.raises(Refusal, match="no longer there"):
        do(game, "s2", "vote_in_poll", post=Post.objects.latest("pk").pk, choices=[1])


def test_an_edit_keeps_the_votes_and_cannot_change_what_they_mean(game):
    post = ask(game)
    do(game, "s1", "vote_in_poll", post=post, choices=[1])
    for changed in (ROADS.format("").replace("pass", "pit"), ROADS.format("; secret"), "Gone"):
        with pytest.raises(Refusal, match="Votes have been cast"):
            do(game, "gm", "edit_post", post=post, text=changed)
    do(
        game,
        "gm",
        "edit_post",
        post=post,
        text="Well? " + ROADS.format("; closes 2027-01-06 20:00"),
    )
    poll = Post.objects.get(pk=post).body.poll
    assert (poll.votes, poll.closes_at.day) == ({"s1": [1]}, 6)


@pytest.mark.parametrize(
    ("text", "because"),
    [
        (ROADS.format("; secert"), "“secert” is not understood"),
        (ROADS.format("; closes 03/04"), "not a closing time"),
        (ROADS.format("; closes 2020-01-01"), "in the future"),
        ("[poll=Well?]\nYes\n[/poll]", "from 2 to 20 options"),
        (ROADS.format("") * 2, "one poll"),
        (f"[private=ada]{ROADS.format('')}[/private]", "private thread"),
    ],
)
def test_a_poll_is_understood_whole_or_refused(game, text, because):
    with pytest.raises(Refusal, match=because):
        do(game, "gm", "speak", text=text)


def test_a_poll_during_a_pause_takes_no_time_from_the_turn(game):
    left = game.next_deadline - MONDAY
    do(game, "gm", "pause", now=MONDAY)
    ask(game, now=(later := MONDAY + timedelta(days=9)))
    do(game, "gm", "resume", now=later)
    assert game.next_deadline - later == left
