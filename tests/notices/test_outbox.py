import socket
from datetime import timedelta

from django.core import mail
from django.utils import timezone

from apps.notices.backends import Console
from apps.notices.mail import deliver_due
from apps.notices.models import Letter
from tests.support.factories import UserFactory
from tests.support.games import do, voyage


def test_notices_are_mailed_to_verified_addresses_that_want_them(cast, visit):
    cast.ben = UserFactory(verified=False)
    cast.host.wants_mail = False
    cast.host.save()
    game = voyage(cast, title="Tom & <Jerry>\nBcc: x@example.org")
    assert mail.outbox == []
    deliver_due(now=timezone.now())
    _, letter = mail.outbox
    assert [(each.to, each.bcc) for each in mail.outbox] == [(["ada@example.org"], [])] * 2
    assert letter.subject.startswith("[Turnhall] Tom & <Jerry> Bcc: x@example.org: Cycle 1 begins")
    assert f"http://127.0.0.1:8000/games/{game.pk}/" in letter.body
    assert not Letter.objects.exists()

    ben = visit(cast.ben)
    assert "Notices 2 unread" in ben.open("/").text
    assert "Cycle 1 begins" in ben.open("/notices/").text
    assert "unread" not in ben.open("/").soup.select_one(".masthead").text


def test_mail_waits_out_a_mail_server_that_is_down(cast, settings):
    do(voyage(cast), "gm", "pause")
    waiting, working = Letter.objects.count(), settings.DELIVERY_BACKEND
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.DELIVERY_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        deliver_due(now=timezone.now())
    assert Letter.objects.filter(attempts=1).count() == waiting > 0

    settings.DELIVERY_BACKEND = working
    deliver_due(now=timezone.now())
    assert mail.outbox == []
    deliver_due(now=timezone.now() + timedelta(minutes=1))
    assert len(mail.outbox) == waiting


def test_the_console_keeps_a_link_whole(capsys):
    link = "http://127.0.0.1:8000/" + "é=" * 600
    Console().send_messages([mail.EmailMessage("Hello", link, to=["a@example.org"])])
    assert link in capsys.readouterr().out
