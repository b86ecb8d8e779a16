"""What the site says is so."""

from datetime import timedelta

from tests.crm_domains.conftest import Realm, improve
from tests.elemental_oblivion.conftest import World
from tests.support.games import do, url, view
from tests.support.pictures import picture_file, send
from tests.system.record.conftest import last_post, told, turn


def published(events):
    return " ".join(line for event in events for card in event.cards for line in card.lines)


def test_a_failed_change_and_a_repeal_are_not_printed_as_enforced():
    world = World()
    world.carry({"kind": "renumber", "rule": 62, "numbers": [7]})
    world.carry({"kind": "repeal", "rule": 65})
    assert "(Enforced.)" not in published(world.events)
    world.beat()
    world.do("ada", "vote", proposal=2, side="for")
    said = published(world.beat())
    assert ("Not adopted: In the last 7 hours" in said, "Repealed: A vote" in said) == (True, True)
    assert "Enforced" not in said


def test_the_votes_page_does_not_call_a_repealed_rule_enforced(nomic, cast, visit, time_machine):
    repeal = {"kind": "repeal", "rule": 65, "status": "voting", "masters": ["s1"], "for": ["s1"]}
    do(nomic, "gm", "amend", sheet="proposal-new", reason="r", values=repeal)
    time_machine.move_to(nomic.state["due_at"], tick=False)
    do(nomic, "gm", "chat", text="Time passes.")
    settled = visit(cast.ben).open(url(nomic, "oblivion/proposals/")).soup.select_one("#proposal-1")
    assert ("Passed" in settled.text, "After: Repealed." in settled.text) == (True, True)


def test_a_change_that_would_be_void_is_forecast_so_and_past_epochs_are_kept(
    nomic, cast, visit, time_machine
):
    def wait():
        time_machine.move_to(nomic.state["due_at"], tick=False)
        do(nomic, "gm", "chat", text="Time passes.")

    strengths = {"air": 15, "fire": 15, "earth": 5, "water": 5}
    do(nomic, "gm", "correct", strengths=strengths, reason="r")
    wait()
    do(nomic, "s1", "propose", kind="renumber", rule=23, numbers=[80])
    wait()
    votes = visit(cast.ben).open(url(nomic, "oblivion/proposals/"))
    assert ("Would be void" in votes.text, "Would pass" in votes.text) == (True, False)
    assert "Nothing was proposed" in votes.click("Epoch 1 ends, won by ada").text


def test_a_meeting_is_shown_to_end_at_the_beat(nomic, cast, visit, time_machine):
    time_machine.move_to(nomic.next_deadline - timedelta(minutes=20), tick=False)
    do(nomic, "s1", "call_meeting", invite=["s2"], hours=24)
    do(nomic, "s2", "accept_meeting", meeting=1)
    room = visit(cast.ada).open(url(nomic, "threads/meeting-1/"))
    assert "until Tue 5 Jan, 23:59" in room.text


def test_a_deadline_under_a_planned_pause_is_shown_when_it_will_fall(ship, cast, visit):
    do(ship, "gm", "pause", first_day="2027-01-05", last_day="2027-01-07")
    assert "Fri 8 Jan, 20:00" in visit(cast.ada).open("/").text
    feed = visit(cast.ada).open("/accounts/notices/").press("Make a calendar address")
    assert "20270108T200000Z" in visit().open(feed.soup.select_one("#link-calendar")["value"]).html


def test_a_standing_order_stands_in_for_one_that_was_sent_back(ship):
    do(ship, "s1", "gather", standing=True)
    do(ship, "s1", "gather", search="a dragon")
    do(ship, "s2", "gather")
    do(ship, "gm", "return_order", creator="s1", reason="r")
    turn(ship, 20, 20)
    assert view(ship).creators["s1"].last_result == "failure"


def test_a_working_keeps_terms_that_cancel():
    realm = Realm()
    realm.charm("corruption", domain="Arden", work="improve_military", amount=-1)
    realm.order(improve("military", 5))
    realm.roll()
    (pool,) = (w for w in realm.view("gm").draft.cards["Arden"].workings if w.rule == "works")
    assert [term.value for term in pool.terms] == [5, 3, -1, 1]


def test_the_minutes_show_the_pawns_that_broke_a_tie():
    world = World()
    world.meet("ben", "cy")
    world.do("cy", "motion", kind="transfer", gain="earth", lose="air")
    world.close()
    labels = [each.label for each in world.events[-1].cards[1].workings]
    assert labels[1:] == [
        "Tied, so Primus pawns for no action",
        "Tied, so Primus pawns for motion 1",
    ]


def queue(visitor, name):
    return visitor.open(f"/storyteller/crm_domains/{name}/")


def test_in_the_admin_enter_decides_nothing_and_an_emptied_figure_is_zero(nations, cast, visit):
    aim = {"effect": "damage", "attribute": "wits", "ability": "war"}
    do(nations, "s3", "intervene", hero="Wick", domain="Arden", **aim)
    do(nations, "gm", "rule_intervention", number=nations.state["last_number"], harder=3, stunt=2)
    form = queue(visit(cast.host), "herointervention").click("Wick")
    assert form.soup.select_one("form.decide button").has_attr("disabled")
    form.press("Allow", harder="", stunt="")
    assert view(nations, "gm").interventions[0].edge.model_dump() == {"harder": 0, "stunt": 0}


def test_an_adjustment_goes_back_with_a_returned_application(nations, cast, visit):
    do(nations, "s3", "apply", name="Crag", leader={"name": "Lord"})
    form = queue(visit(cast.host), "domainapplication").click("Crag")
    form.press("Return to the player", military="2", reason="Too meek.")
    assert "Too meek. The storyteller suggests Military 2." in told(cast.cy)


def test_a_rated_work_shows_as_rated(nations, cast, visit):
    do(nations, "s1", "order", domain="Arden", works=[{"kind": "change", "what": "A wall"}])
    do(nations, "gm", "rate_work", domain="Arden", what="A wall", difficulty=2, need=9)
    assert "Difficulty 2, needing 9.rated" in queue(visit(cast.host), "unratedwork").text


def test_an_edit_of_the_text_and_a_passage_shows_what_changed(ship, cast, visit):
    do(ship, "s1", "speak", text="I bow. [private]One[/private]")
    do(ship, "s1", "edit_post", post=last_post().pk, text="I kneel. [private]Two[/private]")
    assert visit(cast.ben).open(url(ship)).click("edited").soup.ins.text == "kneel"


def test_a_report_shows_the_picture_and_leads_to_the_post(ship, cast, visit):
    do(
        ship,
        "s1",
        "speak",
        text=send(visit(cast.ada), ship, "pictures/", picture=picture_file())["text"],
    )
    report = visit(cast.ben).open(url(ship, f"posts/{last_post().pk}/report/"))
    report.press("Report it", reason="Rude")
    reports = visit(cast.host).open(url(ship, "reports/"))
    assert reports.soup.select("main img[src*=pictures]")
    assert reports.soup.select(f"a[href$='/posts/{last_post().pk}/']")


def test_a_private_scenes_round_can_be_extended(den, cast, visit):
    due = den.next_deadline
    visit(cast.host).open(url(den, "extend/")).press("Extend")
    assert view(den, "gm").scenes[1].round_ends == due + timedelta(hours=24)
    assert "hours more" not in visit(cast.ben).open(url(den)).text


def test_a_rewording_that_hides_the_engines_number_is_warned_of_once(nomic, cast, visit):
    do(nomic, "s1", "call_meeting", invite=["s2"], hours=1)
    do(nomic, "s2", "accept_meeting", meeting=1)
    ada = visit(cast.ada)
    assert "From 1 to 2." in ada.open(url(nomic, "oblivion/hierarchy/55/renumber/")).text
    form = ada.open(url(nomic, "oblivion/hierarchy/62/reword/"))
    warned = form.press("Move it", text="Votes harden for the last 9 hours.")
    assert "would go by “6 hours”" in warned.errors
    assert "Motion 1" in warned.press("Move it").text


def test_a_hosts_change_is_in_the_history_of_the_hearts_rule():
    world = World()
    world.do("gm", "change_house_rules", house_rules={"beat_time": "06:00"})
    assert "06:00" in world.seen.hierarchy[61].history[-1]


def test_the_chart_follows_damage(ship):
    do(ship, "gm", "record_damage", creator="s1", amount=7, reason="r")
    assert view(ship).creators["s1"].standing_by_turn == [-7]


def test_a_form_that_is_sure_to_be_refused_says_why_instead(nomic, cast, visit):
    page = visit(cast.ada).open(url(nomic, "oblivion/join/"))
    assert ("You are a Mage already" in page.text, page.soup.select("main .actions button")) == (
        True,
        [],
    )


def test_a_stale_button_is_refused_once(nomic, cast, visit):
    do(nomic, "s1", "call_meeting", invite=["s2"], hours=1)
    do(nomic, "s2", "accept_meeting", meeting=1)
    room = visit(cast.ada).open(url(nomic, "threads/meeting-1/"))
    do(nomic, "s2", "motion", kind="ruling", text="Hats.")
    refused = room.press("I am done")
    assert "Something changed" in refused.errors
    assert "ada is done" in refused.press("I am done").text
