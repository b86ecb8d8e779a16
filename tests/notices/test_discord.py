import json
from datetime import timedelta

import pytest
from allauth.socialaccount.models import SocialAccount
from django.utils import timezone

from apps.games.models import Game
from apps.notices.discord import deliver_next
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, url, voyage
from tests.support.stand_ins import stand_in

ADDRESS = "https://discord.com/api/webhooks/123/t0k-en_"


def deliver(**later):
    now = timezone.now() + timedelta(**later)
    while deliver_next(now=now):
        pass


@pytest.fixture
def discord(settings):
    with stand_in() as server:
        settings.DISCORD_WEBHOOKS = f"{server.url}/"
        yield server


def heard(discord):
    return [(path, json.loads(body)) for path, _, body in discord.requests]


@pytest.fixture
def game(cast, visit, discord):
    game = voyage(cast, title="@everyone *Salt*")
    visit(cast.host).open(url(game, "discord/")).press("Save", address=f" {ADDRESS}/ ")
    return game


def test_public_news_goes_out_as_plain_text_that_pings_nobody(game, discord, cast, visit):
    do(game, "s1", "gather", text="My own words")
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn", text="The story")
    deliver()
    (_, _), (path, turn) = heard(discord)
    assert (path, turn["allowed_mentions"]) == ("/123/t0k-en_?wait=true", {"parse": []})
    assert turn["content"].startswith("**\\@everyone \\*Salt\\***\n")
    assert "turn 2" in turn["content"]
    assert "words" not in turn["content"]
    assert "t0k" not in visit(cast.host).open(url(game, "discord/")).html + str(
        list(game.entries.values())
    )


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace(".com", ".com.example.org"),
        ADDRESS.replace(".com", ".com@example.org"),
        ADDRESS.replace("t0k-en_", "../../users"),
        f"https://example.org/?{ADDRESS}",
        f"{ADDRESS}?thread_id=general",
    ],
)
def test_only_discords_addresses_are_taken(game, cast, visit, address):
    page = visit(cast.host).open(url(game, "discord/")).press("Save", address=address)
    assert "not a Discord webhook" in page.errors


def test_a_thread_can_be_given(game, discord, cast, visit):
    address = f"{ADDRESS}?wait=true&thread_id=456"
    visit(cast.host).open(url(game, "discord/")).press("Save", address=address)
    deliver()
    assert heard(discord)[-1][0] == "/123/t0k-en_?thread_id=456&wait=true"


def test_the_address_names_a_version_whose_waits_are_in_seconds(settings):
    assert settings.DISCORD_WEBHOOKS == "https://discord.com/api/v10/webhooks/"


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        ((429, {"retry_after": 4.3, "global": False}, {"Retry-After": "5"}), 5),
        ((429, "<html>Cloudflare</html>", {"Retry-After": "120"}), 120),
        ((403, {"code": 40333, "message": "internal network error"}, {}), 15),
        ((403, "error code: 1010", {}), 15),
        ((503, "", {}), 15),
        ((302, "", {}), 15),
    ],
)
def test_it_waits_as_told_and_keeps_the_order_and_the_webhook(game, discord, answer, seconds):
    do(game, "gm", "pause")
    discord.answers = [answer]
    deliver()
    deliver(seconds=seconds - 2)
    assert len(heard(discord)) == 1
    deliver(seconds=seconds + 1)
    assert ["pauses" in body["content"] for _, body in heard(discord)] == [False, False, True]
    assert not game.dispatches.exists()


def test_it_stops_short_of_a_limit(game, discord):
    do(game, "gm", "pause")
    discord.answers = [(200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "9.5"})]
    deliver()
    assert len(heard(discord)) == 1
    deliver(seconds=10)
    assert len(heard(discord)) == 2


@pytest.mark.parametrize("everywhere", [False, True])
def test_one_channels_limit_holds_up_another_only_if_it_is_global(game, discord, cast, everywhere):
    do(voyage(cast), "gm", "pause")
    Game.objects.update(discord="1/other")
    do(Game.objects.latest("pk"), "gm", "resume")
    discord.answers = [(429, {"retry_after": 60, "global": everywhere}, {})]
    deliver()
    assert len(heard(discord)) == (1 if everywhere else 2)


def test_a_message_that_automod_blocks_is_dropped_alone_and_the_host_told(game, discord, cast):
    do(game, "gm", "pause")
    discord.answers = [(400, {"code": 200000, "message": "Blocked by automatic moderation"}, {})]
    deliver()
    game.refresh_from_db()
    assert (len(heard(discord)), bool(game.discord), game.dispatches.count()) == (2, True, 0)
    assert "automatic moderation" in cast.host.notices.latest("pk").text


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [(404, 10015, "no longer"), (401, 50027, "no longer"), (400, 220001, "?thread_id=")],
)
def test_a_webhook_that_can_never_work_is_dropped_and_the_host_told(
    game, discord, cast, status, code, advice
):
    do(game, "gm", "pause")
    discord.answers = [(status, {"code": code}, {})]
    deliver()
    game.refresh_from_db()
    assert (len(heard(discord)), game.discord, game.dispatches.count()) == (1, "", 0)
    assert advice in cast.host.notices.latest("pk").text


def test_staff_hear_of_a_failure_that_lasts_and_the_host_of_news_given_up(game, discord, cast):
    staff, discord.answers = UserFactory(is_staff=True), [(502, "", {})] * 3
    deliver()
    assert not staff.notices.exists()
    deliver(hours=2)
    assert "not reaching Discord" in staff.notices.get().text
    deliver(days=8)
    assert "is lost" in cast.host.notices.latest("pk").text
    assert not game.dispatches.exists()


def test_a_linked_player_who_asks_is_pinged_for_what_is_no_secret(game, discord, cast, visit):
    for user, uid in ((cast.ada, "11"), (cast.ben, "22")):
        SocialAccount.objects.create(user=user, provider="discord", uid=uid)
    visit(cast.ada).open("/accounts/notices/").press("Save", {f"ping-{game.pk}": "on"})
    do(game, "s1", "gather")
    do(game, "s2", "gather")
    nations = GameFactory(ruleset="crm_domains", players=[cast.ada])
    Game.objects.filter(pk=nations.pk).update(discord="2/x")
    nations.seats.update(wants_ping=True)
    do(nations, "s1", "apply", name="Arden", leader={"name": "Lord"})
    do(nations, "gm", "return_application", domain="Arden", reason="A private matter.")
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    deliver()
    (ping,) = (message for _, message in heard(discord) if "<@" in message["content"])
    assert ping["content"].startswith("<@11> It is your move in **\\@everyone")
    assert ping["allowed_mentions"] == {"parse": [], "users": ["11"]}
