import uuid
from datetime import timedelta

import pytest

from apps.aglaia_crafting.rules.items import Claim
from apps.aglaia_crafting.rules.orders import Gather
from apps.aglaia_crafting.rules.ruleset import Aglaia
from apps.engine.events import Refusal
from apps.games import journal
from apps.posts.models import Post
from apps.turns.write import Ticket, write
from tests.support.games import MONDAY, do, url, view, voyage


@pytest.fixture
def game(cast, time_machine):
    time_machine.move_to(MONDAY, tick=False)
    return voyage(cast)


def test_a_refusal_undoes_the_moves_before_it_and_does_not_spend_the_key(game):
    ticket, posts = Ticket(uuid.uuid4()), Post.objects.count()
    with pytest.raises(Refusal):
        write(
            game_id=game.pk,
            now=MONDAY,
            actor="s1",
            moves=[Gather(), Claim(item="x")],
            ticket=ticket,
        )
    assert (view(game).creators["s1"].order, Post.objects.count()) == (None, posts)
    assert write(game_id=game.pk, now=MONDAY, actor="s1", moves=[Gather()], ticket=ticket)
    assert not write(game_id=game.pk, now=MONDAY, actor="s1", moves=[Gather()], ticket=ticket)
    assert game.entries.filter(move="gather").count() == 1


def test_a_deadline_settled_on_the_way_is_kept_though_the_move_is_refused(game):
    do(game, "s1", "gather")
    with pytest.raises(Refusal, match="locked"):
        do(game, "s2", "gather", now=game.next_deadline)
    assert view(game).phase == "locked"


def test_the_journal_rebuilds_every_past_state(game):
    states = {}
    for _ in range(30):
        for seat, move in [
            ("s1", "gather"),
            ("s2", "gather"),
            ("gm", "roll_turn"),
            ("gm", "post_turn"),
        ]:
            do(game, seat, move)
            states[game.last_entry] = game.state
    assert {number: journal.state_after(game, number)[0] for number in states} == states
    snapshots = game.entries.filter(snapshot__isnull=False).values_list("number", flat=True)
    assert sorted(snapshots) == [1, 100]
    assert sorted(game.rolls.values_list("number", flat=True)) == list(range(1, game.last_roll + 1))


def test_an_older_state_is_upgraded_snapshotted_and_can_be_rewound_to(game, monkeypatch):
    def upgrade(self, stored, *, version):
        return stored | {"route_seed": version}

    do(game, "s1", "gather")
    order = game.last_entry
    monkeypatch.setattr(Aglaia, "state_version", 4)
    monkeypatch.setattr(Aglaia, "upgrade", upgrade)
    do(game, "s2", "gather")
    assert game.state_version == 4
    assert game.entries.latest("number").snapshot["route_seed"] == 3
    do(game, "gm", "rewind", before=order, reason="r")
    assert (game.state["route_seed"], view(game).creators["s1"].order) == (3, None)


def test_a_rewind_restores_the_state_and_voids_in_public_what_it_undoes(game, cast, visit):
    do(game, "s1", "gather")
    do(game, "gm", "roll_turn", dice=[70, 5, 9])
    roll = game.last_entry
    do(game, "gm", "post_turn")
    do(game, "s2", "speak", text="Well done!")
    stale = visit(cast.ben).open(url(game, "aglaia/order/"))

    journal_page = visit(cast.host).open(url(game, "journal/"))
    story = journal_page.click(f"Undo from here: entry {roll}").press("Rewind", reason="Too soon")

    assert (view(game).turn, view(game).phase, view(game).creators["s1"].influence) == (
        1,
        "orders",
        0,
    )
    assert (game.next_deadline, game.last_entry) == (None, roll + 2)
    void = " ".join(post.text for post in story.soup.select(".post.void"))
    assert "Sarn gathers" in void
    assert "Well done!" in story.text
    assert "Well done!" not in void
    assert "Too soon" in cast.ada.notices.last().text
    assert "been rewound" in stale.press("Give the order").errors

    do(game, "gm", "roll_turn", dice=[20])
    do(game, "gm", "post_turn")
    rolls = visit(cast.ada).open(url(game, "rolls/")).soup.select(".rolls li")
    assert ["void" in row.get("class", []) for row in rolls] == [False, True, True, True]


def test_a_roll_rewound_before_its_post_is_not_hidden(game, cast, visit):
    do(game, "s1", "gather")
    do(game, "gm", "roll_turn", dice=[3])
    do(game, "gm", "rewind", reason="Did not like it")
    assert "Sarn: gather attempt Void" in visit(cast.ada).open(url(game, "rolls/")).text


def test_resuming_after_a_rewind_sets_fresh_deadlines(game):
    do(game, "s1", "gather")
    do(game, "gm", "rewind", reason="r")
    do(game, "gm", "resume", now=MONDAY + timedelta(days=10, hours=3))
    assert game.next_deadline == MONDAY + timedelta(days=11, hours=11)


def test_a_rewind_leaves_seats_alone(game):
    do(game, "s1", "gather")
    order = game.last_entry
    do(game, "s2", "leave")
    do(game, "gm", "rewind", before=order, reason="r")
    assert not game.seats.get(key="s2").present
    assert view(game).creators["s2"].ashore


def test_only_a_gm_rewinds_and_only_what_stands(game):
    do(game, "s1", "gather")
    order = game.last_entry
    with pytest.raises(Refusal, match="may not correct or rewind"):
        do(game, "s1", "rewind", reason="r")
    do(game, "gm", "rewind", reason="r")
    with pytest.raises(Refusal, match="undone already"):
        do(game, "gm", "rewind", before=order, reason="r")


def test_a_finished_game_takes_table_talk_and_nothing_else(game):
    do(game, "gm", "finish", text="The end.")
    assert (game.next_deadline, game.invitation) == (None, None)
    for move, arguments in [("gather", {}), ("speak", {"text": "One more"})]:
        with pytest.raises(Refusal, match="finished"):
            do(game, "s1", move, **arguments)
    do(game, "s1", "chat", text="Good game")
    assert Post.objects.latest("pk").source == "Good game"
