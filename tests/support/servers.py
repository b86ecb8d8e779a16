"""A real mail server, on loopback, whose replies a test can script."""

import asyncio
import ssl
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from benchmarks.support import free_port


class Certificates:
    """An authority of the test's own, and its certificate for localhost, as files."""

    def __init__(self, folder, name="localhost"):
        authority = trustme.CA()
        self.authority, self.own = folder / "authority.pem", folder / "own.pem"
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(self.own)

    def for_a_server(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.own)
        return context


class Mailbox:
    """`to_recipient` and `to_data` give a reply, or seconds to stall, by recipient."""

    def __init__(self, certificates=None, *, starttls=True):
        self.port, self.server = free_port(), None
        self.tls = {}
        if certificates:
            self.tls["tls_context" if starttls else "ssl_context"] = certificates.for_a_server()
        self.clear()

    def clear(self):
        self.letters, self.tried, self.logins = [], [], []
        self.to_sender, self.to_recipient, self.to_data = "", {}, {}

    def to(self, address):
        return [letter for letter in self.letters if letter["To"] == address]

    async def _scripted(self, reply):
        if isinstance(reply, int | float):
            await asyncio.sleep(reply)
        return reply if isinstance(reply, str) else "250 OK"

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.to_sender or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tried.append(address)
        envelope.rcpt_tos.append(address)
        return await self._scripted(self.to_recipient.get(address))

    async def handle_DATA(self, server, session, envelope):
        reply = self.to_data.get(envelope.rcpt_tos[0])
        if not isinstance(reply, str):
            self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return await self._scripted(reply)

    def _log_in(self, server, session, envelope, mechanism, given):
        encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.logins.append((given.password.decode(), encrypted))
        return AuthResult(success=given.password == b"secret", handled=False)

    def start(self):
        # It would take a password in clear, so that a test can see that none is sent.
        options = {"authenticator": self._log_in, "auth_require_tls": False, **self.tls}
        self.server = Controller(self, hostname="127.0.0.1", port=self.port, **options)
        self.server.start()
        return self

    def stop(self):
        if self.server:
            self.server.stop()
        self.server = None
