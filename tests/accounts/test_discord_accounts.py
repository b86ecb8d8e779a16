from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter

from apps.accounts.models import User
from tests.support.factories import PASSWORD, GameFactory
from tests.support.stand_ins import HANG, stand_in
from tests.support.visitor import values_of

JSON = {"Content-Type": "application/json"}
TOKEN = (200, {"access_token": "t", "token_type": "Bearer", "expires_in": 604800}, JSON)


@pytest.fixture
def discord(monkeypatch):
    with stand_in() as server:
        monkeypatch.setattr(DiscordOAuth2Adapter, "access_token_url", f"{server.url}/token")
        monkeypatch.setattr(DiscordOAuth2Adapter, "profile_url", f"{server.url}/me")
        yield server


def go(visitor, discord, page, *answers, **profile):
    """Press the page's Discord button, and come back as Discord would send them."""
    me = {"id": "42", "username": "wren", "discriminator": "0", "global_name": "Wren"} | profile
    discord.answers = list(answers) or [TOKEN, (200, me, JSON)]
    form = visitor.open(page).soup.select_one('form[action*="discord"]')
    away = urlsplit(visitor.client.post(form["action"], values_of(form))["Location"])
    asked = parse_qs(away.query)
    assert (away.netloc, asked["scope"], asked["client_id"]) == (
        "discord.com",
        ["identify"],
        ["1234"],
    )
    return visitor.open(
        f"{urlsplit(asked['redirect_uri'][0]).path}?code=c&state={asked['state'][0]}"
    )


def test_a_newcomer_signs_up_and_later_signs_in(discord, visit):
    form = go(visit(), discord, "/accounts/login/")
    assert form.value("username") == "wren"
    assert (
        "Your games" in form.press("Sign up", email="wren@example.org", timezone="Asia/Tokyo").text
    )
    wren = visit()
    assert "Your games" in go(wren, discord, "/accounts/login/").text
    assert (User.objects.get().timezone, SocialToken.objects.count()) == ("Asia/Tokyo", 0)
    assert "Set a password first" in wren.open("/accounts/delete/").text
    twice = dict.fromkeys(["password1", "password2"], PASSWORD)
    asked = (
        wren.open("/accounts/tokens/new/").press("Save it", twice).press("Go on", password=PASSWORD)
    )
    assert "Copy it now" in asked.press("Make the token", name="A").text


def test_an_address_or_a_name_never_leads_into_an_account(discord, cast, visit):
    stranger = visit()
    form = go(
        stranger, discord, "/accounts/login/", username="ada", email=cast.ada.email, verified=True
    )
    assert form.press("Sign up", username="ADA", email="new@example.org").errors
    form.press("Sign up", username="wren", email=cast.ada.email)
    assert not SocialAccount.objects.filter(user=cast.ada).exists()
    assert stranger.client.session.get("_auth_user_id") != str(cast.ada.pk)


def test_closed_sign_up_stays_closed_but_for_the_invited(discord, cast, visit, settings):
    settings.IS_PUBLIC, stranger = True, visit()
    assert not go(stranger, discord, "/accounts/login/").soup.select("[name=username]")
    stranger.open(f"/invitation/{GameFactory(host=cast.host).invitation.token}/")
    go(stranger, discord, "/accounts/signup/").press("Sign up", email="wren@example.org")
    assert SocialAccount.objects.get().user.username == "wren"


def test_a_member_links_and_unlinks(discord, cast, visit):
    page = go(visit(cast.ada), discord, "/accounts/3rdparty/").press("Go on", password=PASSWORD)
    assert ("Linked to wren." in page.text, SocialAccount.objects.get().user) == (True, cast.ada)
    assert "Link my Discord account" in page.press("Unlink").text


@pytest.mark.parametrize(
    "answers",
    [
        [(400, {"error": "invalid_grant"}, JSON)],
        [(429, {"retry_after": 5}, JSON)],
        [HANG],
        [TOKEN, (401, {"message": "401: Unauthorized", "code": 0}, JSON)],
        [TOKEN, (502, "<html>", {})],
    ],
)
def test_when_discord_refuses_limits_or_hangs_nobody_is_signed_in(
    discord, visit, settings, answers
):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.3
    assert (
        "Discord did not confirm who you are"
        in go(visit(), discord, "/accounts/login/", *answers).text
    )
    assert not User.objects.exists()
