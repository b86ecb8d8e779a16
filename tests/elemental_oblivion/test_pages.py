from contextlib import suppress

import pytest

from apps.engine.events import Refusal
from apps.pages.page import GamePage
from apps.posts.models import Post
from apps.threads.editing import DeletePost, EditPost
from apps.turns.write import write
from apps.wiki import editing
from apps.wiki.models import Page
from tests.elemental_oblivion.test_mechanics import EMBERS
from tests.support.crawl import crawl
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import MONDAY, do, url, view


@pytest.fixture
def game(cast, time_machine):
    time_machine.move_to(MONDAY, tick=False)
    cast.cy = UserFactory(username="cy")
    game = GameFactory(
        ruleset="elemental_oblivion",
        host=cast.host,
        players=[cast.ada, cast.ben, cast.cy],
        is_public=True,
    )
    for seat, pawns in {"s1": "AAAAFFFF", "s2": "FFEEEWWW", "s3": "AAEEEWWW"}.items():
        do(game, seat, "join", pawns=pawns)
    do(game, "gm", "start")
    return game


@pytest.fixture
def room(game, cast, visit):
    do(game, "s1", "call_meeting", invite=["s2"], hours=1)
    do(game, "s2", "accept_meeting", meeting=1)
    return lambda user=cast.ada: visit(user).open(url(game, "threads/meeting-1/"))


@pytest.fixture
def beat(game, time_machine):
    def beat():
        time_machine.move_to(game.state["due_at"], tick=False)
        do(game, "gm", "chat", text="Time passes.")

    return beat


def test_a_meeting_leaves_no_trace_for_the_absent_host_or_anyone_else(game, room, cast, visit):
    room().press("Post", text="xyzzy")
    room().click("Add a rule").press("Move it", text="xyzzy")
    room().click("Prophesy").press("Prophesy", text="xyzzy", mana="5")
    for user in (cast.host, cast.cy, None):
        visitor = visit(user)
        for page in [
            *crawl(visitor, url(game), within=url(game)),
            visitor.open("/"),
            visitor.open("/notices/"),
        ]:
            assert "xyzzy" not in page.html
            assert "Meeting 1" not in page.text or "/rules/" in page.path, page.url
        assert visitor.open(url(game, "threads/meeting-1/")).status == 404


def test_a_leaver_hears_no_more_and_a_closed_room_takes_no_posts(game, room, cast):
    room().press("Post", text="Before")
    form = room(cast.ben)
    form.press("Leave")
    room().press("Post", text="After")
    assert ("Before" in room(cast.ben).text, "After" in room(cast.ben).text) == (True, False)
    page = form.press("Post", text="Late")
    assert ("you have left" in page.errors, page.value("text")) == (True, "Late")


def past_a_warning(page, button):
    return page.press(button) if "which your text does not say" in page.errors else page


def test_every_kind_of_motion_can_be_moved_from_the_room(game, room):
    rules = room().click("Change or move a rule")
    for link, typed in [
        ("Change numbers rule 41", {"number:1": "18"}),
        ("Move rule 30", {"to": "38"}),
        ("Reword rule 61", {"days": ["monday"]}),
        ("Reword rule 62", {"text": "Votes never harden.", "enforced": "False"}),
        ("Split rule 64", {"text": "One.", "second": "Two."}),
        ("Merge rule 64", {"other": "65", "text": "Both."}),
        ("Repeal rule 65", {}),
    ]:
        assert not past_a_warning(rules.click(link).press("Move it", typed), "Move it").errors, link
    assert "Reword rule 57" not in rules.text
    for link, typed in [
        ("Add a rule", {"text": "Hats.", "definitions.0.name": "hats"}),
        ("Transfer Strength", {"transfer": "fire|water"}),
        ("Trade pawns", {"first": "s1|air", "second": "s2|earth"}),
        ("Propose a Keeper", {"mage": "s1"}),
        ("Ruling", {"text": "So."}),
        ("Clarification", {"text": "Thus."}),
        ("Remedy", {"text": "Oops.", "air": "9", "fire": "11"}),
    ]:
        assert not room().click(link).press("Move it", typed).errors, link
    room().click("Offer an Agreement").press("Sign and offer", motions=["8", "9"], signers=["s2"])
    room().click("Abstain: Trade pawns").press("Abstain", favour="0")
    assert (
        len(
            [camp for c in view(game, "s1").meetings[1].contests for camp in c.camps if camp.motion]
        )
        == 14
    )


def test_a_proposal_is_amended_voted_through_and_the_past_is_kept(game, room, cast, visit, beat):
    do(game, "s1", "motion", kind="renumber", rule=62, old=6, new=3)
    room().press("I am done")
    room(cast.ben).press("I am done")
    votes = visit(cast.ada).open(url(game, "oblivion/proposals/"))
    assert "<del>6</del><ins>2</ins>" in votes.click("Amend").press("Amend", {"number:0": "2"}).html
    beat()
    visit(cast.ben).open("/").click("Vote").press("Vote for")
    assert "Passed" in visit().open(url(game, "oblivion/world/")).text  # the forecast
    beat()
    rules = visit().open(url(game, "oblivion/hierarchy/"))
    assert "last 2 hours" in rules.text
    assert "last 2 hours" in visit().open(url(game, "rules/rules/")).text
    assert (
        "last 6 hours" in rules.press("Look back", at=rules.soup.select("option")[1]["value"]).text
    )


def test_a_remedy_that_primus_passes_backs_a_move_out(game, room, cast, visit, beat):
    do(game, "gm", "correct", strengths={"air": 11, "fire": 9}, reason="Whim")
    room().click("Remedy").press("Move it", text="No whims.", before=str(game.last_entry))
    beat()
    assert "Reason: Whim" in visit().open(url(game, "oblivion/proposals/")).text
    do(game, "s1", "vote", proposal=1, side="for")
    beat()
    assert (view(game).strengths["air"], view(game).heartbeat, bool(game.clock.paused_at)) == (
        10,
        1,
        True,
    )
    do(game, "gm", "resume")
    do(game, "s1", "motion", kind="add_rule", text="Hats.")
    beat()
    assert [(each.number, each.kind) for each in view(game).proposals.values()] == [(2, "add_rule")]


def test_the_keeper_owns_the_guidelines(game, cast, visit):
    edit = url(game, f"wiki/{Page.objects.get().pk}/edit/")
    assert [visit(user).open(edit).status for user in (cast.host, cast.ada)] == [200, 403]


def test_a_newcomer_is_sponsored_in_through_the_pages(game, cast, visit):
    page = visit(cast.outsider).open(f"/invitation/{game.invitation.token}/").press("Take a seat")
    page.click("Become a Mage").press("Enter the World", sponsors=["s1", "s2"])
    for user in (cast.ada, cast.ben):
        visit(user).open("/").click("Answer").press("Sponsor them")
    assert view(game).mages["s4"].pawns == "AAFFEEWW"


def test_a_report_and_a_break_through_the_pages(game, cast, visit, beat):
    meetings = visit(cast.ada).open(url(game, "oblivion/meetings/"))
    report = meetings.click("Report one").press("Start the report", attendees=["s2"])
    report = report.click("Transfer").press("Add it", transfer="fire|water", backers=["s2"])
    report.press("Confirm the report")
    visit(cast.ben).open("/").click("Read the report").press("Confirm the report")
    assert len(view(game).queued) == 1

    world = visit(cast.host).open(url(game, "oblivion/world/"))
    world.click("Correct the World").correct(air="15", fire="15", earth="5", water="5", reason="r")
    beat()
    visit(cast.ada).open(url(game, "oblivion/hierarchy/")).click("Repeal rule 1").press(
        "Propose it"
    )
    beat()
    assert "Vetoed by ben" in visit(cast.ben).open("/").click("Read them").press("Veto").text
    beat()
    assert (view(game).epoch, view(game).rule_count) == (2, 64)


def test_backing_out_minutes_does_not_let_their_trade_recur(game, room, beat):
    do(game, "s2", "motion", kind="trade", gives={"s1": "air", "s2": "earth"})
    for seat in ("s1", "s2"):
        do(game, seat, "done")
    do(game, "gm", "rewind", reason="r")
    do(game, "gm", "resume")
    beat()
    assert view(game).mages["s1"].pawns == "AAAAFFFF"


def test_resuming_the_clock_does_not_mention_a_meeting(game, room, visit):
    do(game, "gm", "pause")
    do(game, "gm", "resume")
    assert "Meeting" not in visit().open(url(game)).text


def test_done_and_sign_apply_only_to_what_was_shown(game, room, cast):
    do(game, "s1", "motion", kind="add_rule", text="Harmless.")
    do(game, "s1", "offer_agreement", motions=[1], signers=["s2"])
    shown = room(cast.ben)
    do(game, "s1", "withdraw_motion", motion=1)
    do(game, "s1", "motion", kind="trade", gives={"s1": "air", "s2": "earth"})
    do(game, "s1", "offer_agreement", motions=[2], signers=["s2"])
    assert "Agreement 1 is not there" in shown.press("Sign").errors
    assert "Something changed" in shown.press("I am done").errors


@pytest.mark.parametrize(
    "motion",
    [
        {"kind": "add_rule", "text": "Hats.", "counters": {"hats": "mage", "rain": "world"}},
        {"kind": "add_rule", "text": "Embers.", **EMBERS},
        {"kind": "reword", "rule": 62, "text": "Embers.", **EMBERS},
        {"kind": "reword", "rule": 62, "text": "Never.", "enforced": False},
        {"kind": "reword", "rule": 61, "text": "Early.", "days": ["monday"], "time": "06:00"},
        {"kind": "renumber", "rule": 64, "numbers": [12, 24, 0]},
        {"kind": "shift", "rule": 30, "to": 38},
        {"kind": "merge", "rule": 62, "other": 64, "text": "Both."},
        {"kind": "split", "rule": 62, "text": "A.", "second": "B.", "keeps": "second"},
        {
            "kind": "remedy",
            "text": "Oops.",
            "strengths": {"air": 11, "fire": 9},
            "pawns": {"s1": "AAAAAAAA"},
        },
    ],
    ids=lambda motion: motion["kind"],
)
def test_an_amendment_left_untouched_changes_nothing(game, room, cast, visit, motion):
    do(game, "s1", "motion", **motion)
    for seat in ("s1", "s2"):
        do(game, seat, "done")
    before = game.state["proposals"][0]
    page = visit(cast.ada).open(url(game, "oblivion/proposals/")).click("Amend").press("Amend")
    page = past_a_warning(page, "Amend")
    game.refresh_from_db()
    after = game.state["proposals"][0]
    assert (page.errors, game.entries.latest("number").move) == ("", "amend_proposal")
    assert after["gist"] == before["gist"]
    assert {name: value for name, value in after["act"].items() if name != "numbers"} == {
        name: value for name, value in before["act"].items() if name != "numbers"
    }


def test_a_formal_claim_stands_as_written(game, cast, visit):
    page = visit(cast.ada).open(url(game, "oblivion/claim/")).press("Make", text="I hold Air.")
    assert "Edit" not in page.soup.select(".post")[-1].text
    post = Post.objects.latest("pk")
    assert (
        "stands as written, and" in visit(cast.ada).open(url(game, f"posts/{post.pk}/edit/")).text
    )
    for move in (EditPost(post=post.pk, text="I hold none."), DeletePost(post=post.pk)):
        with pytest.raises(Refusal, match="stands as written"):
            write(game_id=game.pk, now=MONDAY, actor="s1", moves=[move])
    do(game, "gm", "amend", sheet="mage-gm", reason="r")
    hiding = visit(cast.host).open(url(game, f"posts/{post.pk}/hide/"))
    assert "and you play" in hiding.press("Hide it", reason="Dislike").errors


@pytest.mark.parametrize("plays", [True, False])
def test_only_an_impartial_gm_can_take_the_keepers_page(game, cast, visit, plays):
    do(game, "gm", "amend", sheet="world", values={"keeper": "s2"}, reason="r")
    if plays:
        do(game, "gm", "amend", sheet="mage-gm", reason="r")
    page, host = Page.objects.get(), visit(cast.host)
    wiki = GamePage(game, cast.host).wiki
    with pytest.raises(Refusal, match="is the Keeper's"):
        editing.delete(wiki, page)
    assert ("Lock or hide" in host.open(url(game, f"wiki/{page.pk}/")).text) != plays
    with suppress(Refusal):
        editing.protect(wiki, page, protection="members")
    assert Page.objects.get().protection == ("Keeper" if plays else "members")


def test_a_rewording_is_compared_apart_from_what_the_site_enforces(game, room, visit):
    do(game, "s1", "motion", kind="reword", rule=62, text="Nothing.")
    for seat in ("s1", "s2"):
        do(game, seat, "done")
    page = visit().open(url(game, "oblivion/proposals/"))
    assert "hours" in " ".join(each.text for each in page.soup.select(".diff del"))
    assert "Enforced" not in page.soup.select_one(".diff").text
    assert "After: Enforced as:" in page.text


def test_a_request_is_answered_before_another_is_made(game, room, cast, visit):
    do(game, "s1", "motion", kind="add_rule", text="Hats.")
    do(game, "s2", "back", motion=1)
    for seat in ("s1", "s2"):
        do(game, seat, "done")
    votes = visit(cast.ben).open(url(game, "oblivion/proposals/"))
    do(game, "s1", "amend_proposal", proposal=1, kind="add_rule", text="Tall hats.")
    assert "Agree to that or turn it down" in votes.press("Put off the vote").errors
    page = visit(cast.ben).open(votes.url).press("Turn it down")
    assert page.response.redirect_chain[0][0].endswith("#proposal-1")
    assert not page.press("Put off the vote").errors
    assert "Tall hats." in visit().open(url(game)).text


def test_a_form_that_cannot_succeed_says_why_instead(game, cast, visit):
    for user, tail, why in [
        (cast.host, "meetings/call/", "Only a Mage"),
        (cast.ada, "correct/", "moves a remedy"),
        (cast.ada, "motions/add_rule/", "you are in none"),
    ]:
        page = visit(user).open(url(game, f"oblivion/{tail}"))
        assert why in page.text
        assert not page.soup.select("[data-keep]")
