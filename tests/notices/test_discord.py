import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from apps.games.models import Game
from apps.notices.discord import deliver_next
from tests.support.factories import UserFactory
from tests.support.games import do, url, voyage

ADDRESS = "https://discord.com/api/webhooks/123/t0k-en_"


def deliver(**later):
    now = timezone.now() + timedelta(**later)
    while deliver_next(now=now):
        pass


@pytest.fixture
def discord(settings):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.heard.append((self.path, body))
            status, error, headers = server.answers.pop(0) if server.answers else (200, {}, {})
            self.send_response(status)
            for name, value in (headers | {"Location": "/elsewhere"}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((error if isinstance(error, str) else json.dumps(error)).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard, server.answers = [], []
        settings.DISCORD_WEBHOOKS = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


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
    (_, _), (path, turn) = discord.heard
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
    assert discord.heard[-1][0] == "/123/t0k-en_?thread_id=456&wait=true"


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
    assert len(discord.heard) == 1
    deliver(seconds=seconds + 1)
    assert ["pauses" in body["content"] for _, body in discord.heard] == [False, False, True]
    assert not game.dispatches.exists()


def test_it_stops_short_of_a_limit(game, discord):
    do(game, "gm", "pause")
    discord.answers = [(200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "9.5"})]
    deliver()
    assert len(discord.heard) == 1
    deliver(seconds=10)
    assert len(discord.heard) == 2


@pytest.mark.parametrize("everywhere", [False, True])
def test_one_channels_limit_holds_up_another_only_if_it_is_global(game, discord, cast, everywhere):
    do(voyage(cast), "gm", "pause")
    Game.objects.update(discord="1/other")
    do(Game.objects.latest("pk"), "gm", "resume")
    discord.answers = [(429, {"retry_after": 60, "global": everywhere}, {})]
    deliver()
    assert len(discord.heard) == (1 if everywhere else 2)


def test_a_message_that_automod_blocks_is_dropped_alone_and_the_host_told(game, discord, cast):
    do(game, "gm", "pause")
    discord.answers = [(400, {"code": 200000, "message": "Blocked by automatic moderation"}, {})]
    deliver()
    game.refresh_from_db()
    assert (len(discord.heard), bool(game.discord), game.dispatches.count()) == (2, True, 0)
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
    assert (len(discord.heard), game.discord, game.dispatches.count()) == (1, "", 0)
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
