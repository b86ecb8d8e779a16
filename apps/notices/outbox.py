"""Mail is stored in the transaction that caused it, and sent after the commit."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from smtplib import SMTPException
from typing import TypeVar

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction

from apps.notices.models import Letter, Outgoing

logger = logging.getLogger(__name__)

BATCH = 20
LEASE = timedelta(minutes=10)
LONGEST_WAIT = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=7)

OutgoingT = TypeVar("OutgoingT", bound=Outgoing)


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


def deliver_due(*, now: datetime) -> bool:
    """One batch. Returns whether it is worth trying another."""
    letters = lease(Letter, now)
    if not letters:
        return False
    try:
        with mail.get_connection(settings.DELIVERY_BACKEND) as server:
            while letters:
                _send(letters.pop(0), server, now)
    except OSError as error:
        for letter in letters:
            put_off(letter, error, now)
        return False
    return True


@transaction.atomic
def lease(kind: type[OutgoingT], now: datetime) -> list[OutgoingT]:
    """Keep other workers off these rows. If this one dies, they fall due again."""
    rows = kind._default_manager
    due = list(
        rows.select_for_update(skip_locked=True).filter(due_at__lte=now).order_by("pk")[:BATCH]
    )
    rows.filter(pk__in=[each.pk for each in due]).update(due_at=now + LEASE)
    return due


def _send(letter: Letter, server: BaseEmailBackend, now: datetime) -> None:
    message = mail.EmailMessage(letter.subject, letter.body, to=[letter.to], connection=server)
    if letter.unsubscribe:  # RFC 8058
        message.extra_headers["List-Unsubscribe"] = f"<{letter.unsubscribe}>"
        message.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    try:
        message.send()
    except (SMTPException, OSError, ValueError) as error:
        put_off(letter, error, now)
    else:
        letter.delete()


def put_off(row: Outgoing, error: Exception, now: datetime, *, at_least: float = 0) -> None:
    logger.warning("%s was not sent: %s", row, error)
    if now - row.made_at > GIVE_UP_AFTER:
        row.delete()
        return
    wait = min(timedelta(seconds=15 * 2 ** min(row.attempts, 10)), LONGEST_WAIT)
    type(row)._default_manager.filter(pk=row.pk).update(
        due_at=now + max(wait, timedelta(seconds=at_least)),
        attempts=row.attempts + 1,
        failure=str(error),
    )
