import re
from datetime import timedelta

import pytest
from django.core import mail
from django.core.exceptions import ValidationError
from django.utils import timezone

from apps.accounts.fields import WholeNumberField
from apps.accounts.models import User
from apps.accounts.setup import fresh_link
from apps.notices.mail import deliver_due
from tests.support.factories import PASSWORD, GameFactory, UserFactory
from tests.support.games import url

PUBLIC = "https://games.example.org"
NEWCOMER = {"username": "new", "email": "new@example.org", "password1": PASSWORD}


def delivered():
    mail.outbox.clear()
    deliver_due(now=timezone.now())
    return mail.outbox


def path_in(text, site="http://127.0.0.1:8000"):
    return re.search(re.escape(site) + r"(/\S+)", text)[1]


@pytest.fixture
def public(settings):
    settings.IS_PUBLIC, settings.SITE_URL = True, PUBLIC


@pytest.fixture
def mail_server(settings):
    settings.HAS_MAIL_SERVER, settings.ACCOUNT_EMAIL_VERIFICATION = True, "mandatory"


def test_on_loopback_sign_up_just_works(visit):
    page = visit().open("/").click("Sign up").press("Sign up", NEWCOMER, timezone="Europe/Paris")
    assert "Your games" in page.text
    assert User.objects.get().timezone == "Europe/Paris"
    assert not User.objects.get().is_staff


@pytest.mark.parametrize("login", [" ADA ", "Ada@Example.org"])
def test_signing_in_by_name_or_address_in_any_case(cast, visit, login):
    page = visit().open("/accounts/login/").press("Sign in", login=login, password=PASSWORD)
    assert "Your games" in page.text


def test_a_password_reset_without_a_mail_server_goes_to_the_console(visit):
    UserFactory(username="ada", verified=False)
    ada = visit()
    ada.open("/accounts/password/reset/").press("Send me", email="ada@example.org")
    form = ada.open(path_in(delivered()[0].body))
    form.press("Change it", password1="another phrase", password2="another phrase")
    assert User.objects.get().check_password("another phrase")


def test_with_a_mail_server_an_address_is_verified_by_a_public_link(public, mail_server, visit):
    newcomer = visit()
    newcomer.open("/accounts/signup/").press("Sign up", NEWCOMER)
    assert "Your games" not in newcomer.open("/").text
    (letter,) = delivered()
    assert "testserver" not in letter.body
    assert "Your games" in newcomer.open(path_in(letter.body, PUBLIC)).press("Confirm").text


def test_an_unverified_address_gets_nothing_but_the_request_to_verify(public, mail_server, visit):
    UserFactory(username="ada", verified=False)
    UserFactory(username="ben")
    for name in ("ada", "ben", "nobody"):
        visit().open("/accounts/password/reset/").press("Send me", email=f"{name}@example.org")
    letters = {letter.to[0]: path_in(letter.body, PUBLIC).split("/")[2] for letter in delivered()}
    assert letters == {"ada@example.org": "confirm-email", "ben@example.org": "password"}


def test_a_public_site_without_mail_signs_up_the_invited_alone(public, visit):
    newcomer = visit()
    assert "by invitation" in newcomer.open("/accounts/signup/").text
    game = GameFactory()
    page = newcomer.open(f"/invitation/{game.invitation.token}/").press("Sign up to join")
    assert page.press("Sign up", NEWCOMER).path == url(game, "aglaia/board/")


def test_staff_invite_to_the_site_and_can_revoke(public, cast, visit):
    assert visit(cast.ada).open("/accounts/invitations/").status == 403
    page = visit(UserFactory(is_staff=True)).open("/accounts/invitations/").press("Make a link")
    form = visit().open(path_in(page.soup.select_one("[readonly]")["value"], PUBLIC))
    page.press("Revoke")
    assert "by invitation" in form.press("Sign up", NEWCOMER).text
    assert not User.objects.filter(username="new").exists()


def test_the_setup_link_is_used_up_by_a_post_and_not_by_a_look(public, visit):
    link = path_in(fresh_link(now=timezone.now()), PUBLIC)
    first, second = visit().open(link), visit().open(link)
    assert "too short" in first.press("Create", NEWCOMER | {"password1": "x"}).errors
    assert "Your games" in first.press("Create", NEWCOMER).text
    assert (
        second.press("Create", NEWCOMER | {"username": "b", "email": "b@example.org"}).status == 404
    )
    assert list(User.objects.values_list("username", "is_superuser")) == [("new", True)]
    assert fresh_link(now=timezone.now()) is None


def test_a_setup_link_dies_after_an_hour_or_at_the_next_start(visit, time_machine):
    old, new = (path_in(fresh_link(now=timezone.now())) for _ in range(2))
    assert [visit().open(link).status for link in (old, new)] == [404, 200]
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    assert visit().open(new).status == 404


@pytest.mark.parametrize("site", ["/admin/", "/storyteller/"])
def test_both_admins_sign_in_through_allauth(visit, site):
    GameFactory(host=UserFactory(username="ada", is_staff=True, is_superuser=True))
    form = visit().open(site)
    assert form.path == "/accounts/login/"
    page = form.press("Sign in", login="ada", password=PASSWORD)
    assert (page.status, page.path) == (200, site)


def test_a_profile_sets_the_zone_and_its_text_stays_text(cast, visit):
    form = visit(cast.ada).open("/accounts/profile/")
    form.press("Save", timezone="Asia/Tokyo", about="<b>Hi</b>")
    assert User.objects.get(username="ada").timezone == "Asia/Tokyo"
    assert "<b>Hi</b>" in visit().open("/people/ada/").text


@pytest.mark.parametrize("typed", ["1000", " 1,000 ", "1 000", "+1000", "１０００", "1\u202f000"])
def test_numbers_as_people_type_them(typed):
    assert WholeNumberField().clean(typed) == 1000


@pytest.mark.parametrize("typed", ["1.000", "1,5", "1e3", "ten", "1_000", "9" * 5000])
def test_an_ambiguous_number_is_not_guessed_at(typed):
    with pytest.raises(ValidationError, match="whole number"):
        WholeNumberField().clean(typed)


def test_a_mistyped_address_is_put_right_by_signing_up_again(mail_server, visit):
    def sign_up(**changes):
        return visit().open("/accounts/signup/").press("Sign up", NEWCOMER | changes)

    sign_up(email="new@exmaple.org")
    assert "already exists" in sign_up(password1="someone else's").errors
    assert "Check your mail" in sign_up().text
    assert User.objects.get().email == "new@example.org"


def test_a_name_with_accents_is_one_name_in_any_case(visit):
    UserFactory(username="Zoë")
    form = visit().open("/accounts/signup/")
    taken = form.press("Sign up", username="ZOË", email="z@example.org", password1=PASSWORD)
    assert "already exists" in taken.errors
    page = visit().open("/accounts/login/").press("Sign in", login="ZOË", password=PASSWORD)
    assert "Your games" in page.text
