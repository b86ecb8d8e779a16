"""Handing letters to the mail server, and acting on its replies as RFC 5321 describes them."""

import logging
import re
import smtplib
import time
from contextlib import suppress
from datetime import datetime
from email.utils import format_datetime
from enum import Enum, auto

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.urls import reverse

from apps.accounts.models import User
from apps.engine.text import tidy_line
from apps.notices.models import Letter
from apps.notices.outbox import LASTING, put_off, take_next
from apps.notices.sending import alert, alert_staff

logger = logging.getLogger(__name__)

CONNECTION_SECONDS = 3  # for which one connection goes on taking letters
# Many servers keep their refusal of the sender until they have heard a recipient.
ABOUT_THE_SENDER = re.compile(r"^53[0458]|\b5\.(7\.\d+|1\.[78])\b|\brelay(ing)?\b|\bsender\b", re.I)


class Fault(Enum):
    FOR_NOW = auto()  # this letter may be taken later
    LETTER = auto()  # this letter never will be
    ADDRESS = auto()  # nor will any to its address
    SERVER = auto()  # no letter can go until the server is back
    SETTINGS = auto()  # or until the site's host mends something


def deliver_due(*, now: datetime, seconds: float = CONNECTION_SECONDS) -> bool:
    """Send due letters on one connection until one fails. Returns whether to connect again."""
    letter = take_next(_free(now), now)
    if letter is None:
        return False
    server = mail.get_connection(settings.DELIVERY_BACKEND)
    until, connected = time.monotonic() + seconds, False
    try:
        server.open()
        connected = True
        while letter:
            _message(letter, server).send()
            letter.delete()
            letter = take_next(_free(now), now) if time.monotonic() < until else None
    except (OSError, ValueError) as error:  # smtplib may have closed the socket, so start afresh
        assert letter
        fault = _fault_in(error) if connected else _fault_of_server(error)
        _failed(letter, fault, _reply_in(error), now)
    finally:
        with suppress(OSError):
            server.close()
    return True


def _free(now: datetime) -> QuerySet[Letter]:
    """Letters to addresses with none being sent, so that one address can hang only one thread."""
    in_hand = Letter.objects.filter(in_hand=True, due_at__gt=now)
    return Letter.objects.exclude(to__in=in_hand.values("to"))


def _message(letter: Letter, server: BaseEmailBackend) -> mail.EmailMessage:
    headers = {
        # The same at every try, so that a mail program shows a second copy as the first.
        "Message-ID": f"<{letter.made_at:%Y%m%d%H%M%S%f}.{letter.pk}@{settings.MESSAGE_ID_HOST}>",
        "Date": format_datetime(letter.made_at),
        "Auto-Submitted": "auto-generated",  # RFC 3834: no out-of-office replies
    }
    if letter.unsubscribe:  # RFC 8058
        headers["List-Unsubscribe"] = f"<{letter.unsubscribe}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return mail.EmailMessage(
        letter.subject, letter.body, to=[letter.to], headers=headers, connection=server
    )


def _reply_in(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    if isinstance(error, smtplib.SMTPResponseException):
        said = error.smtp_error
        words = said.decode(errors="replace") if isinstance(said, bytes) else said
        return tidy_line(f"{error.smtp_code} {words}")
    return tidy_line(str(error))


def _fault_of_server(error: Exception) -> Fault:
    """Describe a failure. A bad certificate, or a password that cannot be sent, is a ValueError."""
    lasting = isinstance(error, ValueError | smtplib.SMTPNotSupportedError)
    return Fault.SETTINGS if lasting or _reply_in(error).startswith("5") else Fault.SERVER


def _fault_in(error: Exception) -> Fault:
    reply = _reply_in(error)
    match error:
        case ValueError():  # its address or subject cannot be written as mail
            return Fault.LETTER
        case smtplib.SMTPSenderRefused() if reply.startswith("552"):  # too large
            return Fault.LETTER
        case smtplib.SMTPSenderRefused() | smtplib.SMTPHeloError():
            return _fault_of_server(error)
        case smtplib.SMTPDataError() if reply.startswith("5"):
            return Fault.LETTER
        # For a recipient, 552 is to be taken as 452 (4.5.3.1.10).
        case smtplib.SMTPRecipientsRefused() if reply.startswith("5") and reply[:3] != "552":
            return Fault.FOR_NOW if ABOUT_THE_SENDER.search(reply) else Fault.ADDRESS
    return Fault.FOR_NOW


def _failed(letter: Letter, fault: Fault, reply: str, now: datetime) -> None:
    if fault in (Fault.SERVER, Fault.SETTINGS):
        put_off(letter, reply, now, others=Letter.objects.all())
        if fault == Fault.SETTINGS or now - letter.made_at > LASTING:
            alert_staff("No mail is going out.", f"The mail server: {reply}", now=now)
    elif fault == Fault.FOR_NOW and put_off(letter, reply, now):
        if reply.startswith("5") or now - letter.made_at > LASTING:
            alert_staff("Some mail is stuck.", f"The mail server: {reply}", now=now)
    else:
        logger.warning("%s is given up: %s", letter, reply)
        letter.delete()
        if fault == Fault.LETTER:
            alert_staff("A mail was refused, and dropped.", f"The mail server: {reply}", now=now)
        else:
            owners = User.objects.filter(emailaddress__email__iexact=letter.to)
            headline = f"Mail to {letter.to} is not getting through."
            advice = f"Check the address, or use another. The mail server: {reply}"
            alert(owners, headline, advice, link=reverse("account_email"), now=now)
