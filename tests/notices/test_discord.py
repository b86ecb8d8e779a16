import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from apps.notices.discord import deliver_due
from tests.support.games import do, url, voyage

ADDRESS = "https://discord.com/api/webhooks/123/t0k-en_"


@pytest.fixture
def discord(settings):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.heard.append((self.path, body))
            self.send_response(server.status)
            self.send_header("Retry-After", "120")
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard, server.status = [], 200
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
    deliver_due(now=timezone.now())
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
    ],
)
def test_only_discords_addresses_are_taken(game, cast, visit, address):
    page = visit(cast.host).open(url(game, "discord/")).press("Save", address=address)
    assert "not a Discord webhook" in page.errors


@pytest.mark.parametrize("status", [429, 503, 302])
def test_it_waits_as_told_and_follows_no_redirect(game, discord, status):
    do(game, "gm", "pause")
    discord.status, now = status, timezone.now()
    deliver_due(now=now)
    discord.status = 200
    deliver_due(now=now + timedelta(seconds=119))
    assert len(discord.heard) == 1
    deliver_due(now=now + timedelta(seconds=122))
    assert (len(discord.heard), game.dispatches.count()) == (3, 0)


def test_a_deleted_webhook_is_dropped_and_the_host_told(game, discord, cast):
    do(game, "gm", "pause")
    discord.status = 404
    deliver_due(now=timezone.now())
    game.refresh_from_db()
    assert (len(discord.heard), game.discord, game.dispatches.count()) == (1, "", 0)
    assert "disconnected" in cast.host.notices.latest("pk").text
