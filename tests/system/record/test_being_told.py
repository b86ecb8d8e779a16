"""Whoever is affected is told."""

from tests.crm_domains.conftest import route
from tests.support.games import do, url, view
from tests.system.record.conftest import told, turn


def test_a_withdrawn_route_is_told_to_its_partner_whose_planner_says_so(nations, cast, visit):
    do(nations, "s1", "order", domain="Arden", works=[route("Brill", 1, 1, 1)])
    do(nations, "s2", "order", domain="Brill", works=[route("Arden", 1, 1, 14)])
    do(nations, "s1", "order", domain="Arden")
    assert "Arden no longer offers Brill that Route" in told(cast.ben)
    planner = visit(cast.ben).open(url(nations, "mandate/domains/2/planner/"))
    assert "Arden has not ordered this" in planner.text


def test_a_sealed_order_that_loses_its_army_is_a_duty_again(nations, cast, visit):
    do(nations, "s1", "order", domain="Arden", dragons_at_war=5)
    do(nations, "gm", "correct", domain="Arden", traits={"military": 1}, reason="r")
    assert "Arden has only 1 Dragon" in told(cast.ada)
    assert "no longer fits" in visit(cast.ada).open(url(nations)).soup.select_one("#status").text


def test_an_order_that_is_insisted_on_waits_for_the_gm_who_can_strike_it_out(ship, cast, visit):
    for seat in ("s1", "s2"):
        do(ship, seat, "gather", search=f"a slave {seat}")
    do(ship, "gm", "lock_turn")
    do(ship, "gm", "return_order", creator="s1", reason="No.")
    do(ship, "s1", "gather", search="a slave s1")
    assert ("much the same order" in told(cast.host), ship.next_deadline) == (True, None)
    turn(ship, 80, 5, 5, 20)
    do(ship, "gm", "reopen_turn", reason="r")
    desk = visit(cast.host).open(url(ship, "aglaia/desk/"))
    story = desk.press("Save for the post", {"s1.struck": "Rule 1."}).press("Post the turn")
    assert ("Struck out after the roll" in story.text, view(ship).creators["s1"].inventory) == (
        True,
        {},
    )


def test_accepting_a_call_that_is_now_barred_is_answered(nomic, cast):
    do(nomic, "s1", "call_meeting", invite=["s2"], hours=1)
    do(nomic, "s2", "call_meeting", invite=["s1"], hours=1)
    do(nomic, "s2", "accept_meeting", meeting=1)
    for seat in ("s1", "s2"):
        do(nomic, seat, "done")
    do(nomic, "s1", "accept_meeting", meeting=2)
    assert "Meeting 2 is off. By rule 55" in told(cast.ada)


def test_one_who_is_left_out_of_a_meeting_is_told(nomic, cast):
    do(nomic, "s1", "call_meeting", invite=["s2", "s3"], hours=1)
    do(nomic, "s2", "accept_meeting", meeting=1)
    do(nomic, "s1", "begin_meeting", meeting=1)
    assert ("begun without you" in told(cast.cy), "without you" in told(cast.ben)) == (True, False)


def test_an_applicant_who_loses_a_sponsor_is_told(nomic, cast):
    do(nomic, "gm", "join", pawns="AAFFEEWW", sponsors=["s1", "s2"])
    do(nomic, "s2", "leave")
    assert "Your request to enter the World no longer stands" in told(cast.host)


def test_a_proposal_that_lapses_with_the_epoch_is_told(nomic, cast):
    do(nomic, "s1", "call_meeting", invite=["s3"], hours=1)
    do(nomic, "s3", "accept_meeting", meeting=1)
    do(nomic, "s1", "motion", kind="add_rule", text="Hats.")
    do(
        nomic,
        "gm",
        "correct",
        strengths={"air": 15, "fire": 15, "earth": 5, "water": 5},
        reason="r",
    )
    for seat in ("s1", "s3"):
        do(nomic, seat, "done")
    do(nomic, "gm", "chat", text="Later", now=nomic.next_deadline)
    assert "Proposal 1 has lapsed" in told(cast.ada)


def test_posting_asks_about_a_blow_and_about_rulings_that_are_left(nations, cast, visit):
    aim = {"hero": "Wick", "effect": "damage", "attribute": "wits", "ability": "war"}
    do(nations, "gm", "correct", domain="Arden", traits={"magnitude": 1, "power": 1}, reason="r")
    do(nations, "s3", "intervene", domain="Arden", trait="military", **aim)
    do(nations, "gm", "rule_intervention", number=nations.state["last_number"])
    do(nations, "s1", "order", domain="Arden", works=[{"kind": "change", "what": "A wall"}])
    do(nations, "gm", "roll_turn", dice=[10] * 10)
    desk = visit(cast.host).open(url(nations, "mandate/desk/"))
    question = desk.soup.select_one("[value=post]")["data-confirm"]
    assert ("Wick's blow is not confirmed" in question, "1 Work would not" in question) == (
        True,
        True,
    )


def test_narration_is_told_to_the_players(ship, cast, visit):
    visit(cast.ada).open(url(ship))
    do(ship, "gm", "speak", text="A storm rises.")
    assert "host posted in Story" in told(cast.ada)


def test_a_notice_of_a_duty_that_has_gone_leaves_the_front_page(nomic, cast, visit):
    do(nomic, "s1", "call_meeting", invite=["s2"], hours=1)
    assert "calls Meeting 1" in visit(cast.ben).open("/").text
    do(nomic, "s1", "cancel_meeting", meeting=1)
    assert "calls Meeting 1" not in visit(cast.ben).open("/").text
