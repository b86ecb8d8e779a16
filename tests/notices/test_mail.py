"""Against a real mail server, on loopback."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.games.models import Game
from apps.notices import tasks
from apps.notices.mail import deliver_due
from apps.notices.models import Letter
from tests.crm_domains.conftest import ABLE, TRAITS
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, sweep, voyage
from tests.support.servers import Certificates, Mailbox
from tests.support.site import Site

ADA, BEN = "ada@example.org", "ben@example.org"


@pytest.fixture
def staff(db):
    return UserFactory(is_staff=True)


@pytest.fixture
def mail_server(settings):
    started = []

    def start(*arguments, **options):
        started.append(Mailbox(*arguments, **options).start())
        settings.DELIVERY_BACKEND = "apps.notices.backends.Smtp"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "localhost", started[-1].port
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def server(mail_server, cast):
    return mail_server()


def post(*addresses):
    Letter.objects.bulk_create(Letter(to=to, subject="News", body="Hello") for to in addresses)


def deliver(**later):
    now = timezone.now() + timedelta(**later)
    while deliver_due(now=now):
        pass


def notices(user):
    return [notice.text for notice in user.notices.filter(game=None)]


@pytest.mark.parametrize("reply", ["421 Closing", "450 Greylisted", "552 Mailbox full", 2])
def test_a_recipient_that_is_put_off_holds_up_nobody_and_is_tried_again(server, settings, reply):
    settings.EMAIL_TIMEOUT, server.to_recipient[ADA] = 0.5, reply
    post(ADA, BEN, BEN)
    deliver()
    assert (len(server.to(BEN)), Letter.objects.get().attempts) == (2, 1)
    server.to_recipient.clear()
    deliver(minutes=1)
    assert (len(server.to(ADA)), Letter.objects.count()) == (1, 0)


def test_a_server_that_is_slow_after_the_data_gets_one_copy(server, settings):
    settings.EMAIL_TIMEOUT, server.to_data[ADA] = 0.5, 1
    post(ADA)
    deliver()
    deliver(hours=1)
    assert len(server.to(ADA)) == 1


def test_a_letter_has_one_id_however_often_it_is_sent(server, settings):
    settings.MESSAGE_ID_HOST = "games.example.org"
    post(ADA, ADA)
    letter = Letter.objects.first()
    deliver()
    letter.save()  # as if its worker had died before it could strike it off
    deliver()
    first, second, again = (each["Message-ID"] for each in server.letters)
    assert first == again != second
    assert first.endswith("@games.example.org>")


def test_an_unknown_address_is_tried_once_and_its_owner_told_once(server, cast, staff, visit):
    server.to_recipient[ADA] = "550 5.1.1 No such <user>"
    post(ADA, BEN, ADA)
    deliver()
    deliver(days=1)
    assert (server.tried, Letter.objects.count()) == ([ADA, BEN, ADA], 0)
    assert (len(notices(cast.ada)), notices(staff)) == (1, [])
    front = visit(cast.ada).open("/")
    assert "550 5.1.1 No such <user>" in front.text
    assert front.click("is not getting through").path == "/accounts/email/"


def test_a_letter_refused_for_its_content_is_dropped_alone(server, cast, staff):
    server.to_data[ADA] = "554 5.7.1 Looks like spam"
    post(ADA, "no address\n@", BEN)
    deliver()
    assert (len(server.to(BEN)), Letter.objects.count(), notices(cast.ada)) == (1, 0, [])
    assert "Looks like spam" in notices(staff)[0]


@pytest.mark.parametrize(
    ("script", "headline"),
    [
        ({"to_sender": "553 Not your address"}, "No mail is going out."),
        ({"to_recipient": {ADA: "554 5.7.1 Relay access denied"}}, "Some mail is stuck."),
        ({"to_recipient": {ADA: "530 Authentication required"}}, "Some mail is stuck."),
    ],
)
def test_a_fault_in_the_settings_loses_nothing_and_staff_are_told(
    server, cast, staff, script, headline
):
    vars(server).update(script)
    post(ADA, ADA)
    deliver()
    (told,) = notices(staff)
    assert (told.startswith(headline), notices(cast.ada)) == (True, [])
    server.clear()
    deliver(minutes=1)
    assert len(server.to(ADA)) == 2


def test_a_server_that_is_down_is_told_of_after_an_hour_and_given_up_after_a_week(server, staff):
    server.stop()
    post(ADA, BEN)
    deliver()
    assert (Letter.objects.filter(attempts=1).count(), notices(staff)) == (2, [])
    deliver(hours=2)
    assert "No mail is going out" in notices(staff)[0]
    deliver(days=8)
    assert not Letter.objects.exists()


@pytest.mark.parametrize(
    ("starttls", "name", "password", "complaint"),
    [
        (True, "localhost", "secret", ""),
        (False, "localhost", "secret", ""),
        (True, "localhost", "wrong", "535"),
        (True, "elsewhere", "secret", "certificate"),
        (False, "elsewhere", "secret", "certificate"),
    ],
)
def test_tls(
    mail_server, settings, staff, tmp_path, monkeypatch, starttls, name, password, complaint
):
    issued = Certificates(tmp_path, name)
    server = mail_server(issued, starttls=starttls)
    monkeypatch.setenv("SSL_CERT_FILE", str(issued.authority))
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = starttls, not starttls
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "games", password
    post(ADA)
    deliver()
    assert len(server.letters) == len(server.tried) == (not complaint)
    assert set(server.logins) == ({(password, True)} if name == "localhost" else set())
    assert complaint in "".join(notices(staff))


def test_a_password_is_never_sent_to_a_server_without_tls(server, tmp_path):
    site = Site(tmp_path, EMAIL_URL=f"smtp://games:secret@localhost:{server.port}")
    opening = "from django.core import mail; mail.get_connection(settings.DELIVERY_BACKEND).open()"
    done = site.run("shell", "-c", f"from django.conf import settings; {opening}")
    assert ("STARTTLS extension not supported" in done.stderr, server.logins) == (True, [])


def mailed_by(deed, server):
    """Each recipient's subject, and the page that their link opens."""
    Letter.objects.all().delete()
    deed()
    deliver(days=3)
    return {
        letter["To"].partition("@")[0]: (
            str(letter["Subject"]),
            re.search(r"/games/\d+/(\S*)", letter.get_content())[1],
            letter.get_content(),
        )
        for letter in server.letters
    }


def test_the_mail_for_an_order_sent_back(server, cast):
    game = GameFactory(ruleset="crm_domains", host=cast.host, players=[cast.ada, cast.ben])
    do(
        game,
        "s1",
        "apply",
        name="Arden",
        backgrounds=2,
        traits=TRAITS,
        leader={"name": "L", **ABLE},
    )
    do(game, "gm", "approve", domain="Arden")
    do(game, "gm", "start")
    do(game, "s1", "order", domain="Arden", works=[{"kind": "change", "what": "A", "talents": 1}])
    sent = mailed_by(lambda: do(game, "gm", "return_order", domain="Arden", reason="Vague"), server)
    assert list(sent) == ["ada"]
    assert "Vague" in sent["ada"][2]
    assert "plan" in sent["ada"][1]


def test_the_mail_for_a_reminder(server, cast):
    game = voyage(cast)
    do(game, "s2", "gather")
    sent = mailed_by(lambda: sweep(game.wake_at), server)
    assert list(sent) == ["ada"]
    assert ("Deadline near" in sent["ada"][0], sent["ada"][1]) == (True, "aglaia/order/")
    assert server.letters[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"


def test_the_mail_for_a_meeting_call(server, cast):
    players = [cast.ada, cast.ben, cast.outsider]
    game = GameFactory(ruleset="elemental_oblivion", host=cast.host, players=players)
    for seat, pawns in [("s1", "AAAAFFFF"), ("s2", "FFEEEWWW"), ("s3", "AAEEEWWW")]:
        do(game, seat, "join", pawns=pawns)
    do(game, "gm", "start")
    sent = mailed_by(lambda: do(game, "s1", "call_meeting", invite=["s2"], hours=1), server)
    assert list(sent) == ["ben"]
    assert "Meeting" in sent["ben"][0]


def test_the_mail_for_a_private_scene(server, cast):
    game = GameFactory(ruleset="fairy_flows", host=cast.host, players=[cast.ada, cast.ben])
    for seat in ("s1", "s2"):
        do(game, seat, "create_character", name=f"C{seat}", kind="watch_fey")
    do(game, "gm", "start")
    scene = {"name": "Cellar", "flow": "Who?", "cast": ["Cs1"], "text": "A whisper."}
    sent = mailed_by(lambda: do(game, "gm", "open_scene", private=True, **scene), server)
    assert list(sent) == ["ada"]
    assert ("Cellar" in sent["ada"][2], "whisper" in sent["ada"][2]) == (True, False)


def test_mail_gives_way_to_games_that_are_due(server, cast, monkeypatch):
    monkeypatch.setattr(tasks, "SECONDS_BESIDE_TURNS", 0)
    GameFactory(host=cast.host)
    Letter.objects.all().delete()
    post("a@example.org", "b@example.org", "c@example.org")
    Game.objects.update(wake_at=timezone.now())
    tasks.deliver_mail()
    assert Letter.objects.count() == 2
    Game.objects.update(wake_at=None)
    tasks.deliver_mail()
    assert Letter.objects.count() == 0
