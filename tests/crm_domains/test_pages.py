import pytest

from apps.crm_domains.models import DomainApplication
from apps.engine.events import Refusal
from apps.wiki.models import Page
from tests.crm_domains.conftest import ABLE, FIGHT, TRAITS, improve, route
from tests.support.crawl import crawl
from tests.support.factories import GameFactory
from tests.support.games import do, url, view

QUEUES = "/storyteller/crm_domains/"


def apply(game, seat, name):
    do(
        game,
        seat,
        "apply",
        name=name,
        backgrounds=2,
        traits=TRAITS,
        leader={"name": "Lord", **ABLE},
    )


@pytest.fixture
def founding(cast):
    game = GameFactory(
        ruleset="crm_domains", host=cast.host, players=[cast.ada, cast.ben], is_public=True
    )
    apply(game, "s1", "Arden")
    apply(game, "s2", "Brill")
    return game


@pytest.fixture
def game(founding):
    for name in ("Arden", "Brill"):
        do(founding, "gm", "approve", domain=name)
    do(founding, "gm", "start")
    return founding


def ticked(page):
    return [box["value"] for box in page.soup.select("[name=_selected_action]")]


def test_applications_are_approved_in_bulk(founding, cast, visit):
    queue = visit(cast.host).open(url(founding, "mandate/desk/")).click("Domain applications: 2")
    queue.press("Go", action="approve", _selected_action=ticked(queue))
    assert list(view(founding).domains) == ["Arden", "Brill"]
    assert (
        "Arden is founded" in cast.ada.notices.last().text,
        DomainApplication.objects.count(),
    ) == (True, 0)


def test_one_is_adjusted_and_another_returned_with_a_reason(founding, cast, visit):
    queue = visit(cast.host).open(f"{QUEUES}domainapplication/")
    page = queue.click("Arden").press("Approve", power="9", reason="Kept")
    assert ("never exceed" in page.text, page.value("reason")) == (True, "Kept")
    page.press("Approve", power="1")
    form = queue.press("Go", action="decide", _selected_action=ticked(queue)[1:])
    assert "Reason is needed" in form.press("Return").text
    form.press("Return", reason="Too grand")
    assert view(founding).domains["Arden"].traits["power"] == 1
    assert visit(cast.ben).open("/").click("Apply again").value("name") == "Brill"


def test_another_games_storyteller_reaches_nothing(founding, cast, visit):
    GameFactory(ruleset="crm_domains", host=cast.outsider)
    other, queue, pk = (
        visit(cast.outsider),
        f"{QUEUES}domainapplication/",
        DomainApplication.objects.first().pk,
    )
    for tail in ("change/", "history/", "delete/"):
        assert other.open(f"{queue}{pk}/{tail}").status == 404
    for query in ("", f"?game__id__exact={founding.pk}", "?name=Arden"):
        text = other.open(queue + query).text
        assert "Military" not in text
        assert founding.title not in text
    token = other.client.cookies["csrftoken"].value
    other.client.post(
        queue, {"csrfmiddlewaretoken": token, "action": "approve", "_selected_action": pk}
    )
    assert view(founding).domains == {}


def test_the_founding_form_counts_points(cast, visit):
    game = GameFactory(ruleset="crm_domains", host=cast.host, players=[cast.ada])
    form = visit(cast.ada).open(url(game)).click("Found a Domain")
    assert (
        "2 of 4 points left" in form.press("Count the points", magnitude="3", corruption="2").text
    )
    form.press("Send the application", name="Arden", sheet_name="Ysolde", wits="3", magnitude="3")
    assert view(game, "s1").applications[0].leader.attributes == {"wits": 3}


def test_the_planner_takes_every_kind_of_work_and_skips_empty_rows(game, cast, visit):
    do(game, "gm", "correct", domain="Arden", traits={"magnitude": 6}, reason="r")
    do(game, "s2", "order", domain="Brill", works=[route("Arden", 1, 2, 0)])
    planner = visit(cast.ada).open(url(game)).click("Open the planner")
    typed = {
        "w1.choice": "improve|quality",
        "w1.talents": "2",
        "w1.ours": "junk",
        "w3.choice": "accept|2|1|2",
        "w3.talents": "3",
        "w4.choice": "purchase",
        "w4.what": "Barge",
        "w4.resources": "5",
        "w4.talents": "1",
        "w5.choice": "train",
        "w5.what": "Geese",
        "w5.talents": "1",
        "w6.choice": "change",
        "w6.what": "Dam",
        "w7.choice": "reduce_corruption",
        "a1.choice": "assist",
        "a1.work": "3",
        "tribute.2": "2",
        "dragons_at_war": "1",
    }
    assert planner.press("Work it out", typed).soup.select_one(".total td").text == "8"
    again = planner.press("Seal the order", typed)
    order = view(game, "s1").domains["Arden"].order
    assert [work.kind for work in order.works] == [
        "improve",
        "route",
        "purchase",
        "train",
        "change",
        "reduce_corruption",
    ]
    assert (order.actions[0].work, order.tribute) == (2, {"Brill": 2})
    again.press("Seal the order")
    assert view(game, "s1").domains["Arden"].order.works == order.works


def test_the_other_queues_and_the_wiki(game, cast, visit):
    host, ada = visit(cast.host), visit(cast.ada)
    schemes = url(game, "mandate/schemes/")
    host.open(schemes).click("List a Charm").press(
        "List it", name="Haste", essence="2", effect="speed"
    )
    page = ada.open(schemes).click("Add a Hero").press("File", sheet_name="Wick", wits="9", war="9")
    page.click("Intervene").press(
        "Send", effect="damage", aim="2|military", attribute="wits", ability="war"
    )
    page.click("Invoke").press("Send", aim="1|improve_quality", amount="5")
    do(game, "s1", "order", domain="Arden", works=[{"kind": "change", "what": "Dam", "talents": 3}])

    desk = host.open(url(game, "mandate/desk/"))
    queue = host.open(f"{QUEUES}unratedwork/")
    queue.click("Dam").press("Set these", difficulty="22", need="9")
    queue.click("Dam").press("Set these", difficulty="2")
    assert [queue.click("Dam").value(name) for name in ("difficulty", "need")] == ["2", "9"]
    host.open(f"{QUEUES}herointervention/").click("Wick").press("Allow", stunt="2")
    host.open(f"{QUEUES}charminvocation/").click("Haste").press(
        "Allow", amount="2", reason="Just *two*"
    )
    assert "Needs a ruling" not in queue.click("Back to the desk").text
    assert "two" not in Page.objects.get().source

    do(game, "gm", "roll_turn", dice=[10] * 20 + [2] * 13)
    draft = host.open(desk.url)
    box = draft.soup.select_one("[type=checkbox]")["name"]
    draft.press("Post the season", {box: "on"}).press("Post the season")
    assert view(game).domains["Brill"].traits["military"] == 1
    assert (
        "Season 1, allowed: +2 on “Improve Quality” in Arden. Just *two*"
        in ada.open(schemes).click("Haste").text
    )


def test_no_page_shows_a_rivals_plans_even_to_a_storyteller_who_plays(game, cast, visit):
    do(game, "gm", "set_claimants", domain="Brill", shares={"gm": 1, "s2": 1})
    do(game, "gm", "define_charm", name="Haste", essence=2, effect="speed")
    do(game, "s1", "invoke", charm="Haste", domain="Brill", work="improve_quality", text="xyzzy")
    work = {"kind": "change", "what": "xyzzy", "talents": 3}
    do(game, "s1", "order", domain="Arden", works=[work], leader=FIGHT, text="xyzzy")
    for user in (cast.host, cast.ben, None):
        for page in crawl(visit(user), url(game), within=(url(game), "/storyteller/"), each=2):
            assert "xyzzy" not in page.html.lower(), page.url
    do(game, "s2", "chat", text="Time passes.", now=game.next_deadline)
    assert "xyzzy" in visit(cast.host).open(f"{QUEUES}unratedwork/").text


def test_the_desk_rules_on_a_leader_and_sends_an_order_back(game, cast, visit):
    for seat, name in [("s1", "Arden"), ("s2", "Brill")]:
        do(game, seat, "order", domain=name, works=[improve("quality", 5)], leader=FIGHT)
    desk = visit(cast.host).open(url(game, "mandate/desk/"))
    desk.press("Send back Brill", {"1-s1.stunt1": "2", "2-s2.returned": "Think again"})
    assert view(game, "s1").domains["Arden"].order.edges[0].stunt == 2
    assert "Think again" in visit(cast.ben).open("/").click("Open the planner").text


def test_the_storytellers_forms(game, cast, visit):
    domains = visit(cast.host).open(url(game, "mandate/domains/"))
    domains.click("Create a storyteller's").press(
        "Create it", name="Karsk", sheet_name="K", magnitude="9"
    )
    domains.click("Tell of an event").press(
        "Post", title="Flood", domains=["Arden", "Brill"], quality="-1"
    )
    sheet = domains.click("Arden")
    sheet.click("Change Traits").correct(military="4", reason="r")
    sheet.click("Grant raids").press("Save", talents="7")
    sheet.click("Set tribute").correct(partner="Karsk", talents="2", reason="r")
    sheet.click("Set a Route").correct(partner="Brill", ours="2", theirs="1", reason="r")
    sheet.click("Set claimants").press("Save", s2="1")
    sheet.click("Description and").press("Save", intimacies="Pride\n\nFear")
    assert "10,000 soldiers" in sheet.click("Muster").press("Count them", troops="1").text
    visit(cast.ben).open(sheet.url).click("File a sheet").press("File", sheet_name="Pretender")
    arden = view(game).domains["Arden"]
    assert (arden.income, arden.dragons, arden.traits["quality"], arden.intimacies) == (
        39,
        30,
        1,
        ["Pride", "Fear"],
    )
    assert "owes 2 a season" in visit().open(domains.url).soup.select_one(".atlas")["aria-label"]
    assert "Destroyed" in sheet.click("Destroy").correct(reason="r").text


@pytest.mark.parametrize(("talents", "said"), [("abc", "Talents: "), ("400", "That spends 400")])
def test_the_ledger_owns_up_to_what_it_cannot_count(game, cast, visit, talents, said):
    planner = visit(cast.ada).open(url(game)).click("Open the planner")
    page = planner.press("Work it out", {"w1.choice": "improve|quality", "w1.talents": talents})
    assert said in page.soup.select_one("#preview .error").text
    assert said in page.soup.select_one(".purse.fault").text


def test_a_storyteller_who_plays_locks_then_rules_then_rolls(game, cast, visit):
    do(game, "gm", "set_claimants", domain="Brill", shares={"gm": 1})
    do(game, "gm", "order", domain="Brill")
    do(game, "s1", "order", domain="Arden", works=[{"kind": "change", "what": "Dam", "talents": 3}])
    desk = visit(cast.host).open(url(game, "mandate/desk/"))
    assert not desk.soup.select("[value=roll]")
    desk = desk.press("Lock the orders")
    assert "1 ruling to make" in desk.soup.select_one("[value=roll]")["data-confirm"]
    assert ("Send back Arden" in desk.text, "Send back Brill" in desk.text) == (True, False)
    with pytest.raises(Refusal, match="yours stands"):
        do(game, "gm", "return_order", domain="Brill", reason="Peeked")
    assert "Work: Dam Needs a ruling" in desk.text
    rolled = desk.press("Roll the season")
    assert "ruling" not in rolled.text


def test_the_planner_starts_from_an_order_that_can_be_sealed(game, cast, visit):
    do(game, "s1", "order", domain="Arden", works=[improve("quality", 16)], dragons_at_war=5)
    do(game, "gm", "roll_turn", dice=[2] * 26)
    do(game, "gm", "post_turn")
    do(game, "gm", "correct", domain="Arden", traits={"military": 1, "power": 2}, reason="r")
    assert not visit(cast.ada).open(url(game, "mandate/domains/1/planner/")).press("Seal").errors
    order = view(game, "s1").domains["Arden"].order
    assert (order.dragons_at_war, order.works[0].talents) == (1, 11)


def test_a_second_tab_is_told_before_it_replaces_an_order(game, cast, visit):
    planner = visit(cast.ada).open(url(game, "mandate/domains/1/planner/"))
    planner.press("Seal", text="A speech")
    asked = planner.press("Work it out").press("Seal", dragons_at_war="1")
    assert "Its words were: A speech" in asked.errors
    assert not asked.press("Seal").errors


def test_the_planner_warns_of_a_lesser_route_and_shows_an_overdraft(game, cast, visit):
    do(game, "gm", "set_route", domain="Arden", partner="Brill", ours=3, theirs=3, reason="r")
    do(game, "s2", "order", domain="Brill", works=[route("Arden", 1, 1, 0)])
    planner = visit(cast.ada).open(url(game, "mandate/domains/1/planner/"))
    assert "It would replace your Route of 3." in planner.text
    page = planner.press("Work it out", {"w1.choice": "accept|1|1|2", "w1.talents": "40"})
    assert page.soup.select_one(".total td").text == "−16"
    assert "It replaces your Route of 3." in page.text


def test_a_work_that_was_put_aside_is_offered_by_name(game, cast, visit):
    work = {"kind": "change", "what": "McAdam's | canal", "talents": 1}
    do(game, "gm", "rate_work", domain="Arden", what=work["what"], difficulty=0, need=99)
    do(game, "s1", "order", domain="Arden", works=[work])
    do(game, "gm", "roll_turn", dice=[10] * 3 + [2] * 8)
    do(game, "gm", "post_turn")
    do(game, "s1", "order", domain="Arden")
    planner = visit(cast.ada).open(url(game, "mandate/domains/1/planner/"))
    option = planner.soup.find("option", string="Go on with: McAdam's | canal")
    planner.press("Seal", {"w1.choice": option["value"], "w1.talents": "2"})
    assert view(game, "s1").domains["Arden"].order.works[0].what == work["what"]


def test_the_desk_leads_to_the_storytellers_own_domains_and_their_offers(game, cast, visit):
    do(game, "gm", "create_domain", name="Karsk", leader={"name": "K"})
    do(game, "s1", "order", domain="Arden", works=[route("Karsk", 1, 1, 0)])
    assert "Arden offers Karsk a Route" in cast.host.notices.last().text
    desk = visit(cast.host).open(url(game, "mandate/desk/"))
    assert "1 of 2 in" in desk.text
    assert "Karsk: season 1" in desk.click("Plan ").text


def test_the_queues_are_counted_and_a_replaced_row_says_so(founding, cast, visit):
    index = visit(cast.host).open("/storyteller/")
    assert "Domain applications 2" in index.text
    form = index.click("Domain applications").click("Arden")
    apply(founding, "s1", "Arden")
    page = form.press("Approve", reason="Welcome")
    assert "changed or settled after you opened it. You wrote: Welcome" in page.text
    assert view(founding).domains == {}


def test_neither_a_notice_nor_reopening_tells_a_playing_gm_of_a_scheme(game, cast, visit):
    do(game, "gm", "set_claimants", domain="Brill", shares={"gm": 1})
    do(game, "gm", "define_charm", name="Haste", essence=2, effect="attention")
    do(game, "s1", "order", domain="Arden")
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    told = cast.host.notices.count()
    do(game, "s1", "invoke", charm="Haste", domain="Arden")
    do(game, "s1", "order", domain="Arden", works=[{"kind": "change", "what": "Dam", "talents": 3}])
    page = visit(cast.host).open(url(game, "reopen/"))
    assert ("ada: order" in page.text, "invoke" in page.text) == (True, False)
    assert cast.host.notices.count() == told


def test_choosing_days_of_the_week_shortens_the_season_unless_told_otherwise(cast, visit):
    form = visit(cast.ada).open("/games/new/mandate/")
    for typed, days in [({}, "1 day."), ({"house-shortest_days": "10"}, "10 days.")]:
        page = form.press("Lay", {"house-lock_days": ["monday", "thursday"], **typed}, title="T")
        assert f"open for at least {days}" in page.text
