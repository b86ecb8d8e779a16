"""Where a letter goes when it leaves the outbox."""

import smtplib
from collections.abc import Sequence
from typing import Any

from django.core import mail
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend

# RFC 5321, 4.5.3.2.6. By now the server has the letter, so giving up sooner sends a second copy.
SECONDS_AFTER_DATA = 600


class _Patient(smtplib.SMTP):
    def data(self, msg: Any) -> tuple[int, bytes]:
        assert self.sock
        self.sock.settimeout(SECONDS_AFTER_DATA)
        try:
            return super().data(msg)
        finally:
            if self.sock:
                self.sock.settimeout(self.timeout)


class _PatientOverTls(_Patient, smtplib.SMTP_SSL):
    pass


class Smtp(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _PatientOverTls if self.use_ssl else _Patient


class Console(BaseEmailBackend):
    """Prints mail as it would be read. Django's own backend encodes it, which can break links."""

    def send_messages(self, email_messages: Sequence[mail.EmailMessage]) -> int:
        for message in email_messages:
            heading = f"--- Mail to {', '.join(message.to)}: {message.subject}"
            print(f"{heading}\n{message.body}\n---", flush=True)
        return len(email_messages)
