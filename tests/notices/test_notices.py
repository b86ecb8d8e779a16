import re
from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from apps.notices.mail import deliver_due
from apps.notices.models import Letter, Notice
from apps.notices.sending import send_digests
from tests.support.factories import PASSWORD, GameFactory
from tests.support.games import MONDAY, do, sweep, url, voyage


@pytest.fixture
def game(cast, time_machine):
    time_machine.move_to(MONDAY, tick=False)
    game = voyage(cast, title="Salt")
    Notice.objects.all().delete()
    Letter.objects.all().delete()
    return game


def told(user):
    return [(notice.text, notice.link.split("/", 3)[3]) for notice in user.notices.order_by("pk")]


def mail_to(user):
    deliver_due(now=timezone.now())
    return [message for message in mail.outbox if message.to == [user.email]]


def test_a_posted_turn_is_one_notice_that_opens_the_order_form_after_signing_in(game, cast, visit):
    do(game, "s2", "gather")
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    ((text, link),) = told(cast.ada)
    assert re.fullmatch(
        r"The turn is posted\..* Your move\. Decide what Sarn does this turn\.", text
    )
    page = visit().open(re.search(r"http\S+", mail_to(cast.ada)[0].body)[0])
    page = page.press("Sign in", login="ada", password=PASSWORD)
    assert page.path == url(game, link) == url(game, "aglaia/order/")
    page.send(page.soup.select("main button:not([type=button], [name])")[-1], {})
    assert cast.ada.notices.get().read


def test_a_near_deadline_reminds_once_those_who_still_owe(game, cast):
    do(game, "s2", "gather")
    assert game.next_deadline - game.wake_at == (game.next_deadline - MONDAY) / 4
    for minutes in (-1, 0, 5):
        sweep(game.wake_at + timedelta(minutes=minutes))
    ((text, link),) = told(cast.ada)
    assert (text[:28], link) == ("Deadline near. Orders lock: ", "aglaia/order/")
    assert told(cast.ben) == told(cast.host) == []


def test_a_paused_or_idle_game_does_not_nag(game, cast):
    for _ in range(2):
        do(game, "gm", "chat", text="Anyone?", now=game.next_deadline)
    assert game.wake_at == game.next_deadline
    do(game, "gm", "extend", hours=24)
    assert game.wake_at < game.next_deadline
    do(game, "gm", "pause")
    assert game.wake_at is None


def test_a_watched_or_private_thread_tells_once_until_it_is_read(game, cast, visit):
    ada = visit(cast.ada)
    ada.open(url(game, "threads/talk/")).press("Watch")
    for text in ("One", "Two"):
        do(game, "s2", "chat", text=text)
    ada.open(url(game, "threads/talk/"))
    do(game, "gm", "chat", text="Three")
    ada.open(url(game, "threads/talk/")).press("Stop watching")
    do(game, "gm", "chat", text="Four")
    do(game, "s2", "start_thread", title="Plot", text="Psst", readers=["s1"])
    do(game, "s2", "speak", text="Hm [private=ada]Psst[/private]")
    assert [text for text, _ in told(cast.ada)] == [
        "ben posted in Table talk.",
        "host posted in Table talk.",
        "ben posted privately in Plot.",
        "ben wrote to you privately in Story.",
    ]
    assert not any("Psst" in message.body for message in mail_to(cast.ada))


def test_a_digest_waits_for_the_morning_but_an_urgent_notice_does_not(
    game, cast, visit, time_machine
):
    cast.ada.timezone = "Asia/Tokyo"
    cast.ada.save()
    visit(cast.ada).open("/accounts/notices/").press("Save", {f"game-{game.pk}": "daily"})
    do(game, "s1", "gather")
    for text in ("@ada", "@Sarn"):
        do(game, "s2", "speak", text=text)
    do(game, "gm", "return_order", creator="s1", reason="No.")
    assert ["sends back" in message.subject for message in mail_to(cast.ada)] == [True]
    for hours, letters in ((13.9, 1), (14, 2), (40, 2)):
        time_machine.move_to(MONDAY + timedelta(hours=hours), tick=False)
        send_digests(now=timezone.now())
        assert len(mail_to(cast.ada)) == letters
    assert mail_to(cast.ada)[1].body.count("ben mentioned you") == 2


def test_one_click_stops_one_games_mail_but_opening_the_link_does_not(game, cast, visit):
    do(game, "s2", "speak", text="@ada")
    headers = mail_to(cast.ada)[0].extra_headers
    link = headers["List-Unsubscribe"].strip("<>")
    assert "Stop these mails?" in visit().open(link).text
    assert visit().open(link.replace(f"/{cast.ada.pk}-", f"/{cast.ben.pk}-")).status == 404
    do(game, "s2", "speak", text="@ada")
    one_click = dict([headers["List-Unsubscribe-Post"].split("=")])
    assert Client(enforce_csrf_checks=True).post(link, one_click).status_code == 200
    do(game, "s2", "speak", text="@ada")
    assert (len(mail_to(cast.ada)), len(told(cast.ada))) == (2, 3)
    do(GameFactory(players=[cast.ada]), "gm", "pause")
    assert "pauses" in mail_to(cast.ada)[-1].body


def test_a_meeting_called_and_opened_is_urgent_and_opens_its_page(cast):
    game = GameFactory(ruleset="elemental_oblivion", players=[cast.ada, cast.ben])
    game.seats.update(mail="daily")
    for seat, pawns in (("s1", "FFFFWWWW"), ("s2", "AAAAEEEE")):
        do(game, seat, "join", pawns=pawns)
    do(game, "gm", "start")
    Letter.objects.all().delete()
    do(game, "s1", "call_meeting", invite=["s2"], hours=1)
    do(game, "s2", "accept_meeting", meeting=1)
    assert told(cast.ben)[-1][1] == "oblivion/meetings/"
    assert told(cast.ada)[-1][1] == "threads/meeting-1/#latest"
    assert Letter.objects.count() == 2
