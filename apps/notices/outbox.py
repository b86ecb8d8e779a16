"""What leaves the site is stored in the transaction that caused it, and sent after the commit."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F, QuerySet

from apps.notices.models import Letter, Outgoing

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=15)  # longer than a mail server may take over one letter
LONGEST_WAIT = timedelta(hours=1)
LASTING = timedelta(hours=1)  # after which a failure is worth telling someone of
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


def take_next(rows: QuerySet[OutgoingT], now: datetime) -> OutgoingT | None:
    """Claim the oldest row that is due. If this worker dies, the row falls due again."""
    due = rows.filter(due_at__lte=now).order_by("pk")
    if not due.exists():  # asked first, since on SQLite a transaction takes the write lock
        return None
    with transaction.atomic():
        if row := due.select_for_update(skip_locked=True).first():
            row.due_at, row.in_hand = now + LEASE, True
            row.save(update_fields=["due_at", "in_hand"])
    return row


def put_off(
    row: Outgoing,
    failure: str,
    now: datetime,
    *,
    wait: timedelta | None = None,
    others: QuerySet[Any] | None = None,
) -> bool:
    """Wait as told, or else twice as long each time. Returns False if it is given up instead.

    `others` are sure to fail in the same way, so those that are due wait with it, untried.
    """
    logger.warning("%s was not sent: %s", row, failure)
    rows = type(row)._default_manager.filter(pk=row.pk)
    if others is not None:
        rows |= others.filter(due_at__lte=now)
    rows.filter(made_at__lt=now - GIVE_UP_AFTER).delete()
    wait = wait or min(timedelta(seconds=15 * 2 ** min(row.attempts, 10)), LONGEST_WAIT)
    rows.update(due_at=now + wait, in_hand=False, attempts=F("attempts") + 1, failure=failure)
    return row.made_at >= now - GIVE_UP_AFTER
