"""A whole site as processes: web, two workers, beat, PostgreSQL, its own Redis and mail."""

import os
import signal
import subprocess
from urllib.parse import urlsplit

import pytest
import redis
from aiosmtpd.controller import Controller
from django.conf import settings
from django.db import connection

from benchmarks.support import free_port
from tests.running.site import Site, eventually


class Mailbox:
    def __init__(self):
        self.port, self.letters, self.server = free_port(), [], None

    async def handle_DATA(self, server, session, envelope):
        self.letters.append((envelope.rcpt_tos[0], envelope.content.decode()))
        return "250 OK"

    def start(self):
        self.server = Controller(self, hostname="127.0.0.1", port=self.port)
        self.server.start()

    def stop(self):
        if self.server:
            self.server.stop()
        self.server = None


class Cluster(Site):
    def __init__(self, folder, database):
        self.mail, self.redis_port, self.parts = Mailbox(), free_port(), {}
        super().__init__(
            folder,
            DATABASE_URL=database,
            REDIS_URL=f"redis://127.0.0.1:{self.redis_port}/0",
            EMAIL_URL=f"smtp://127.0.0.1:{self.mail.port}",
            TURNHALL_SECRET_KEY=settings.SECRET_KEY,
        )
        self.redis = redis.Redis(port=self.redis_port)

    def start(self, *names):
        """A name is a part and a number, such as "worker 2". One that is running is left alone."""
        logs = []
        for name in (each for each in names if each not in self.parts):
            words = [*self.command, "serve", "--port", str(self.port), "--only", name.split()[0]]
            if name == "redis":
                words = [
                    "redis-server",
                    "--bind",
                    "127.0.0.1",
                    "--port",
                    str(self.redis_port),
                    "--save",
                    "",
                ]
            logs.append(self.folder / f"{name}.log")
            with logs[-1].open("w") as out:
                self.parts[name] = subprocess.Popen(
                    words, env=self.env, cwd=self.folder, stdout=out, stderr=out
                )
        for log in logs:
            eventually(
                lambda log=log: "is running" in log.read_text() or "Ready to" in log.read_text()
            )

    def kill(self, *names):
        for name in names:
            if process := self.parts.pop(name, None):
                process.send_signal(signal.SIGKILL)
                process.wait()


@pytest.fixture(scope="package")
def _processes(django_db_setup, django_db_blocker, tmp_path_factory):
    if connection.vendor != "postgresql":
        pytest.skip("The fault tests need TEST_DATABASE_URL")
    name = connection.settings_dict["NAME"]
    database = urlsplit(os.environ["TEST_DATABASE_URL"])._replace(path=f"/{name}").geturl()
    cluster = Cluster(tmp_path_factory.mktemp("cluster"), database)
    yield cluster
    cluster.kill(*list(cluster.parts))
    cluster.mail.stop()


@pytest.fixture
def site(_processes, transactional_db):
    """All but beat is running. A test starts that once its games are laid out."""
    _processes.start("redis")
    _processes.start("web", "worker 1", "worker 2")
    _processes.mail.stop()
    _processes.mail.start()
    _processes.mail.letters.clear()
    yield _processes
    _processes.kill("beat 1", "beat 2")
    _processes.redis.flushall()
