"""Databases, servers and a client for the benchmarks."""

import os
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import django
import psycopg
from django.core.management import call_command

ROOT = Path(__file__).resolve().parents[1]


@contextmanager
def empty_database() -> Iterator[str]:
    server, name = os.environ["TEST_DATABASE_URL"], f"test_turnhall_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def set_up_site() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    call_command("migrate", verbosity=0)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def megabytes(pid: int, measure: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) * 1024 / 1e6


@contextmanager
def running(
    words: Sequence[object],
    *,
    port: int = 0,
    cwd: Path = ROOT,
    env: Mapping[str, str] = {},
    **options: Any,
) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen(
        list(map(str, words)),
        cwd=cwd,
        env=os.environ | dict(env),
        stdout=subprocess.DEVNULL,
        **options,
    )
    try:
        while port and not is_listening(port):
            if process.poll() is not None:
                raise RuntimeError(f"{words} stopped")
            time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()


def serving(port: int, *options: object, **more: Any) -> AbstractContextManager[Any]:
    """`turnhall serve`, as people run it."""
    words = [sys.executable, ROOT / "manage.py", "serve", "--port", port, *options]
    return running(words, port=port, **more)


class Client:
    def __init__(self, port: int, session: str = "") -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={'a' * 32}"}

    def get(self, path: str, form: Mapping[str, str] | None = None) -> bytes:
        """The answer as it came over the wire. With a form, the request is a POST."""
        body = form and urlencode({"csrfmiddlewaretoken": "a" * 32, **form})
        kind = {"Content-Type": "application/x-www-form-urlencoded"} if body else {}
        self.connection.request("POST" if body else "GET", path, body or None, self.headers | kind)
        with closing(self.connection.getresponse()) as response:
            if response.status not in ((302,) if body else (200, 204)):
                raise RuntimeError(f"{path} answered {response.status}")
            return response.read()

    def milliseconds(self, path: str) -> float:
        start = time.perf_counter()
        self.get(path)
        return 1000 * (time.perf_counter() - start)
