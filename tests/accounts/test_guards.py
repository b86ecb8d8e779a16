"""Changing how one signs in, and the limits on strangers."""

import time
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from apps.accounts.models import User
from tests.accounts.test_accounts import NEWCOMER, delivered, mail_server, path_in  # noqa: F401
from tests.support.factories import PASSWORD

pytestmark = pytest.mark.usefixtures("mail_server")
NEW = "second@example.org"


def sign_up(visit, **changes):
    return visit().open("/accounts/signup/").press("Sign up", NEWCOMER | changes)


def turn_on_two_factor(browser):
    form = browser.open("/accounts/2fa/").click("Set it up").press("Go on", password=PASSWORD)
    code = hotp_value(form.soup.select_one("#secret").text, int(time.time()) // 30)
    return form.press("Turn it on", code=format_hotp_value(code))


def press_beside(page, address, label):
    form = page.soup.select_one(f'input[value="{address}"]').find_parent("form")
    return page.send(form.find("button", string=label), {})


def add_address(browser):
    form = browser.open("/accounts/email/")
    asked = form.press("Add the address", email=NEW)
    assert "Is it still you?" in asked.text
    assert not EmailAddress.objects.filter(email=NEW).exists()
    return asked.press("Go on", password=PASSWORD)


@pytest.mark.parametrize("two_factor", [False, True])
def test_changing_address_asks_for_the_password_and_tells_the_old_one(
    cast, visit, time_machine, two_factor
):
    ada = visit(cast.ada)
    if two_factor:
        turn_on_two_factor(ada)
        delivered()
        time_machine.move_to(time.time() + 3600)
    add_address(ada)
    letters = {letter.to[0]: letter.body for letter in delivered()}
    assert f"{NEW} was added" in letters["ada@example.org"]
    ada.open(path_in(letters[NEW])).press("Confirm")
    page = press_beside(ada.open("/accounts/email/"), NEW, "Use this one")
    (letter,) = delivered()
    assert (letter.to, NEW in letter.body) == (["ada@example.org"], True)
    press_beside(page, "ada@example.org", "Remove")
    assert [each.email for each in cast.ada.emailaddress_set.all()] == [NEW]


@pytest.mark.django_db(transaction=True)
def test_turning_on_two_factor_signs_out_every_other_browser(cast, visit):
    here, there = visit(cast.ada), visit(cast.ada)
    turn_on_two_factor(here)
    assert ["Your games" in each.open("/").text for each in (here, there)] == [True, False]


def test_an_address_that_a_member_has_only_typed_keeps_nobody_out(cast, visit):
    add_address(visit(cast.ada))
    delivered()
    sign_up(visit, email=NEW)
    visit().open(path_in(delivered()[0].body)).press("Confirm")
    assert EmailAddress.objects.get(email=NEW, verified=True).user.username == "new"


def test_an_address_removed_and_added_again_gets_a_link_that_works(cast, visit):
    ada = visit(cast.ada)
    page = press_beside(add_address(ada), NEW, "Remove")
    delivered()
    page.press("Add the address", email=NEW)
    (letter,) = (each for each in delivered() if each.to == [NEW])
    ada.open(path_in(letter.body)).press("Confirm")
    assert EmailAddress.objects.get(email=NEW).verified


def test_ten_slips_on_one_network_do_not_keep_out_an_eleventh_person(cast, visit):
    form = visit().open("/accounts/login/")
    for number in range(10):
        form.press("Sign in", login=f"guest{number}", password="slip")
    assert "Your games" in form.press("Sign in", login="ada", password=PASSWORD).text


@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/delete/"])
def test_one_password_cannot_be_guessed_at_for_long(cast, visit, path):
    signing_in = "login" in path
    form = visit(None if signing_in else cast.ada).open(path)
    button, who = ("Sign in", {"login": "ada"}) if signing_in else ("Delete", {})
    errors = [form.press(button, who, password=f"guess{n}").errors for n in range(6)]
    assert ["Too many" in each for each in errors] == [False] * 5 + [True]


def test_only_sign_ups_that_succeed_count_against_a_network(db, visit, settings, time_machine):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signed_up": "1/h/ip"}
    form = visit().open("/accounts/signup/")
    for _ in range(31):
        assert "too short" in form.press("Sign up", NEWCOMER | {"password1": "x"}).errors
    assert "Check your mail" in sign_up(visit).text
    assert "Too many people" in sign_up(visit, username="next", email=NEW).errors
    time_machine.move_to(time.time() + timedelta(hours=1).seconds)
    assert "Check your mail" in sign_up(visit, username="next", email=NEW).text


@pytest.mark.parametrize("which", [0, 1])
def test_after_signing_up_twice_either_link_works(db, visit, which):
    sign_up(visit)
    sign_up(visit)
    visit().open(path_in(delivered()[which].body)).press("Confirm")
    assert EmailAddress.objects.get().verified


def test_going_back_to_the_first_address_brings_a_link_that_works(db, visit):
    for email in (NEWCOMER["email"], NEW, NEWCOMER["email"]):
        sign_up(visit, email=email)
    visit().open(path_in(delivered()[2].body)).press("Confirm")
    assert EmailAddress.objects.get(verified=True).email == NEWCOMER["email"]


def test_a_second_sign_up_that_is_refused_leaves_the_first_alone(db, visit):
    sign_up(visit)
    assert sign_up(visit, email="not an address").errors
    assert User.objects.get().email == NEWCOMER["email"]
