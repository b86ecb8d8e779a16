from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from tests.support.factories import UserFactory
from tests.support.games import MONDAY, do, url, voyage


def test_the_most_pressing_debt_comes_first_and_one_tap_reaches_its_form(cast, visit, time_machine):
    time_machine.move_to(MONDAY, tick=False)
    voyage(cast, title="Slow", house_rules={"lock_days": ["friday"]})
    quick = voyage(cast, title="Quick")
    page = visit(cast.ada).open("/")
    debts = [" ".join(each.text.split()) for each in page.soup.select("[aria-label$=owe] .hint")]
    assert [debt.split(",")[0] for debt in debts] == ["Quick · by Tue 5 Jan", "Slow · by Fri 8 Jan"]
    assert page.click("Give an order").path == url(quick, "aglaia/order/")


def test_it_takes_the_same_queries_for_one_game_as_for_ten(cast, visit):
    def queries():
        ada = visit(cast.ada)
        with CaptureQueriesContext(connection) as made:
            assert "unread post" in ada.open("/").text
        return len(made)

    voyage(cast)
    one = queries()
    for _ in range(9):
        voyage(cast)
    assert queries() == one <= 10


def test_the_calendar_lists_deadlines_until_its_address_is_revoked(cast, visit):
    game = voyage(cast, title="Salt; and, pepper\\nX:")
    page = visit(cast.ada).open("/accounts/notices/").press("Make a calendar address")
    address = page.soup.select_one("#link-calendar")["value"]

    def events():
        return Calendar.from_ical(visit().open(address).html).walk("VEVENT")

    (first,) = events()
    assert (first["dtstart"].dt, first["url"][-6:]) == (game.next_deadline, "order/")
    assert first["summary"].startswith("Salt; and, pepper")
    do(game, "gm", "extend", hours=2)
    (moved,) = events()
    assert (moved["uid"], moved["dtstart"].dt - first["dtstart"].dt) == (
        first["uid"],
        timedelta(hours=2),
    )
    assert moved["sequence"] > first["sequence"]
    assert moved["last-modified"].dt > first["last-modified"].dt
    do(game, "s2", "gather")  # a move, which may be secret, leaves no mark on it
    assert (events()[0]["sequence"], events()[0]["uid"]) == (moved["sequence"], moved["uid"])
    do(game, "gm", "pause")
    assert not events()
    assert Calendar.from_ical(visit().open(address).html).subcomponents
    page.press("Revoke it")
    UserFactory()
    assert visit().open(address).status == visit().open("/calendar/.ics").status == 404


def test_a_persons_games_are_paged(cast, visit, monkeypatch):
    monkeypatch.setattr("apps.home.views.GAMES_PER_PAGE", 1)
    for title in ("First", "Second"):
        voyage(cast, title=title, is_public=True)
    assert "First" in visit().open("/people/ada/").click("Older").text
