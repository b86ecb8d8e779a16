"""The table outlives the rules."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from apps.accounts.models import User
from apps.notices.models import Notice
from apps.turns.rulesets import installed_rulesets, ruleset_app
from tests.support.factories import PASSWORD, GameFactory, UserFactory
from tests.support.games import do, sweep, url, view, voyage
from tests.system.leaks.secrets import Plot

pytestmark = pytest.mark.rules_fail


def break_rules(monkeypatch, game, method):
    monkeypatch.setattr(type(ruleset_app(game.ruleset).rules), method, lambda *_, **__: 1 / 0)


def told(user):
    return [notice.text for notice in user.notices.all() if "rules failed" in notice.text]


@pytest.fixture
def stuck(cast, monkeypatch, time_machine):
    game = voyage(cast)
    do(game, "s1", "gather")
    break_rules(monkeypatch, game, "meet_deadline")
    time_machine.move_to(game.next_deadline + timedelta(seconds=1))
    return game


@pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)
def test_with_a_deadline_that_raises_the_table_goes_on(app, cast, visit, monkeypatch, time_machine):
    staff, players = UserFactory(is_staff=True), [cast.ada, cast.ben, cast.outsider]
    game = GameFactory(ruleset=app.label, host=cast.host, players=players)
    getattr(Plot(game, SimpleNamespace(), visit), app.label)()
    break_rules(monkeypatch, game, "meet_deadline")
    time_machine.move_to(game.next_deadline + timedelta(seconds=1))

    talk = visit(cast.ada).open(url(game)).click("Talk").press("Post", text="Is it stuck?")
    assert "Is it stuck?" in talk.soup.select_one("#posts").text
    assert "The site could not do this" in visit(cast.ada).open(url(game)).text
    do(game, "s2", "leave")
    visit(cast.outsider).open("/accounts/delete/").press("Delete", password=PASSWORD)
    assert not User.objects.filter(username="outsider").exists()
    assert (len(told(cast.host)), len(told(staff)), told(cast.ada)) == (1, 1, [])
    do(game, "gm", "pause")
    do(game, "gm", "resume")
    do(game, "gm", "rewind", reason="To before it broke.")
    assert (game.rewinds, game.failure) == (1, "")


def test_the_sweep_tells_the_gm_once_however_often_it_tries(stuck, cast):
    for minutes in (0, 2, 4):
        assert sweep(stuck.next_deadline + timedelta(minutes=minutes)) == [stuck.pk]
    assert len(told(cast.host)) == 1


def test_games_that_fall_due_beside_a_stuck_one_are_settled_and_told_once(cast, monkeypatch):
    before, broken, after = games = [voyage(cast) for _ in range(3)]
    for game in games:
        do(game, "s1", "gather")
    app = ruleset_app(broken.ruleset)
    monkeypatch.setattr(type(app), "sync", lambda _, game, *rest: 1 / (game != broken))
    Notice.objects.all().delete()

    assert len(sweep(after.next_deadline)) == 3
    for game in games:
        game.refresh_from_db()
    assert [game.failure for game in games] == ["", "ZeroDivisionError", ""]
    assert [game.entries.filter(kind="deadline").count() for game in games] == [1, 0, 1]
    assert [cast.host.notices.filter(game=game).count() for game in (before, after)] == [1, 1]


def test_no_move_slips_in_after_it_but_a_gm_can_correct_and_extend(stuck, cast, visit):
    late = visit(cast.ben).open(url(stuck, "aglaia/order/")).press("Give the order", text="Late")
    assert ("its moves must wait" in late.errors, late.value("text")) == (True, "Late")
    do(stuck, "gm", "amend", sheet="calendar", values={"cycle": 3}, reason="Mending.")
    assert stuck.failure == "ZeroDivisionError"
    do(stuck, "gm", "extend", hours=5)
    do(stuck, "s2", "gather")
    assert (bool(view(stuck).creators["s2"].order), stuck.failure) == (True, "")


def test_a_move_that_raises_changes_nothing_and_keeps_its_text(cast, visit, monkeypatch):
    game = voyage(cast)
    form, before = visit(cast.ada).open(url(game, "aglaia/order/")), game.last_entry
    break_rules(monkeypatch, game, "apply")
    page = form.press("Give the order", text="My tale")
    game.refresh_from_db()
    assert ("nothing was changed" in page.errors, page.value("text")) == (True, "My tale")
    assert (game.last_entry, len(told(cast.host))) == (before, 1)


def test_someone_can_leave_though_the_rules_fail_at_it(cast, monkeypatch):
    game = voyage(cast)
    break_rules(monkeypatch, game, "reseat")
    do(game, "s1", "leave")
    assert (game.seats.get(key="s1").present, len(told(cast.host))) == (False, 1)
