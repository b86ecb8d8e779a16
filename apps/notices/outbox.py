"""Mail is stored in the transaction that caused it, and sent after the commit."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from smtplib import SMTPException

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction

from apps.notices.models import Letter

logger = logging.getLogger(__name__)

BATCH = 20
LEASE = timedelta(minutes=10)
LONGEST_WAIT = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=7)


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[mail.EmailMessage]) -> int:
        Letter.objects.bulk_create(
            Letter(to=to, subject=str(message.subject), body=str(message.body))
            for message in email_messages
            for to in message.to
        )
        return len(email_messages)


class Console(BaseEmailBackend):
    """Prints mail as it would be read. Django's own backend encodes it, which can break links."""

    def send_messages(self, email_messages: Sequence[mail.EmailMessage]) -> int:
        for message in email_messages:
            heading = f"--- Mail to {', '.join(message.to)}: {message.subject}"
            print(f"{heading}\n{message.body}\n---", flush=True)
        return len(email_messages)


def deliver_due(*, now: datetime) -> None:
    letters = _lease(now)
    if not letters:
        return
    try:
        with mail.get_connection(settings.DELIVERY_BACKEND) as server:
            while letters:
                _send(letters.pop(0), server, now)
    except OSError as error:
        for letter in letters:
            _put_off(letter, error, now)


@transaction.atomic
def _lease(now: datetime) -> list[Letter]:
    """Keep other workers off these letters. If this one dies, they fall due again."""
    due = Letter.objects.select_for_update(skip_locked=True).filter(due_at__lte=now)
    letters = list(due.order_by("pk")[:BATCH])
    Letter.objects.filter(pk__in=[letter.pk for letter in letters]).update(due_at=now + LEASE)
    return letters


def _send(letter: Letter, server: BaseEmailBackend, now: datetime) -> None:
    try:
        mail.EmailMessage(letter.subject, letter.body, to=[letter.to], connection=server).send()
    except (SMTPException, OSError, ValueError) as error:
        _put_off(letter, error, now)
    else:
        letter.delete()


def _put_off(letter: Letter, error: Exception, now: datetime) -> None:
    logger.warning("Mail to %s was not sent: %s", letter.to, error)
    if now - letter.made_at > GIVE_UP_AFTER:
        letter.delete()
        return
    letter.due_at = now + min(timedelta(seconds=15 * 2 ** min(letter.attempts, 10)), LONGEST_WAIT)
    letter.attempts += 1
    letter.failure = str(error)
    letter.save()
