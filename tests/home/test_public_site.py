import re
from datetime import timedelta

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.utils import timezone

from apps.accounts.limits import Limit
from apps.games.models import Game
from apps.notices.models import Letter
from apps.turns.models import Pulse
from tests.support.factories import PASSWORD, UserFactory
from tests.support.games import url, voyage
from tests.support.pictures import picture_file, send


@pytest.fixture(autouse=True)
def _public(settings, time_machine):
    settings.IS_PUBLIC, settings.ALLAUTH_TRUSTED_PROXY_COUNT = True, 1
    time_machine.move_to(timezone.now(), tick=False)


def use_up(limit, user):
    for _ in range(limit.value[0]):
        limit.spend(user)


def test_past_a_limit_a_post_is_refused_with_its_text_kept_and_later_taken(
    cast, visit, time_machine
):
    game = voyage(cast)
    use_up(Limit.WRITING, cast.ada)
    page = visit(cast.ada).open(url(game)).press("Post as", text="One more")
    assert "takes 300 posts, moves and edits in 10 minutes" in page.errors
    assert not visit(cast.ben).open(url(game)).press("Post as", text="Mine").errors
    time_machine.shift(timedelta(minutes=10))
    assert "One more" in page.press("Post as").soup.select_one("#posts").text


def test_uploads_and_new_games_are_limited(cast, visit):
    game, ada = voyage(cast), visit(cast.ada)
    for limit in (Limit.UPLOADS, Limit.GAMES):
        use_up(limit, cast.ada)
    assert "60 uploads" in send(ada, game, "pictures/", picture=picture_file())["error"]
    assert "20 new games" in ada.open("/games/new/aglaia/").press("Lay", title="T").errors


def test_sign_ins_are_counted_by_the_address_that_the_proxy_saw(cast, visit):
    def attempt(forwarded_for, name):
        visitor = visit()
        visitor.client.defaults["HTTP_X_FORWARDED_FOR"] = forwarded_for
        return visitor.open("/accounts/login/").press("Sign in", login=name, password="x").text

    for number in range(60):
        attempt(f"10.0.0.{number}, 192.0.2.1", f"guess{number}")
    assert "Too many" in attempt("10.0.0.99, 192.0.2.1", "other")
    assert "Too many" not in attempt("192.0.2.2", "other")


def test_two_factor_sign_in(cast, visit, time_machine):
    def code():
        return format_hotp_value(hotp_value(secret, int(timezone.now().timestamp()) // 30))

    def sign_in():
        return visit().open("/accounts/login/").press("Sign in", login="ada", password=PASSWORD)

    form = sign_in().click("Account").click("Two-factor").click("Set it up")
    form = form.press("Go on", password=PASSWORD)
    secret = form.soup.select_one("#secret").text
    assert len(form.press("Turn it on", code=code()).soup.select("main code")) == 10
    time_machine.shift(timedelta(minutes=1))
    assert sign_in().press("Start again").soup.select("[name=password]")
    asked = sign_in()
    assert "Incorrect" in asked.press("Sign in", code="000000").errors
    assert "Your games" in asked.press("Sign in", code=code()).text


def test_the_content_policy_allows_nothing_inline_or_foreign(visit):
    policy = visit().open("/").response["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'")
    # Signing in with Discord is a form that leads there. Nothing is loaded from it.
    others = policy.replace("form-action 'self' https://discord.com;", "")
    assert not re.search(r"unsafe|\*|https?:", others)


def test_staff_see_lag_late_and_failing_games_and_stuck_mail(cast, visit):
    now = timezone.now()
    late, failing = voyage(cast, title="Late"), voyage(cast, title="Broken")
    Game.objects.filter(pk=late.pk).update(next_deadline=now - timedelta(minutes=5))
    Game.objects.filter(pk=failing.pk).update(failure="KeyError")
    Letter.objects.filter(pk=Letter.objects.first().pk).update(attempts=3, failure="No route")
    Pulse.objects.create(swept_at=now - timedelta(seconds=90))
    page = visit(UserFactory(is_staff=True)).open("/health/").text
    for told in (
        "90 seconds ago",
        "Failing games 1 Broken",
        "Overdue games 1 Late",
        "3 times. No route",
    ):
        assert told in page
    assert visit(cast.host).open("/health/").status == 403
