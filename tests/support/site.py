"""The `turnhall` command, run as a process."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60


def eventually(check):
    give_up = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.2)
    return result


class Site:
    def __init__(self, folder, command=(sys.executable, ROOT / "manage.py"), **env):
        self.folder, self.command, self.as_user = folder, command, {}
        self.env = (
            os.environ | {"TURNHALL_DATA_DIR": str(folder / "data"), "DATABASE_URL": ""} | env
        )
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # the browser tests' own
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def run(self, *words):
        return subprocess.run(
            [*self.command, *words],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            **self.as_user,
        )

    @contextmanager
    def serving(self, *options):
        """Yields the log's path, then presses Ctrl-C and checks for a clean stop."""
        log = self.folder / f"{'-'.join(options)}.log"
        words = [*self.command, "serve", "--port", str(self.port), *options]
        with log.open("w") as out:
            process = subprocess.Popen(
                words, env=self.env, cwd=self.folder, stdout=out, stderr=out, **self.as_user
            )
        try:
            eventually(lambda: "is running" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield log
            process.send_signal(signal.SIGINT)
            assert process.wait(8) == 0  # less than it would give a part that hangs
            assert not re.search("Traceback|ERROR|WARNING|Warning", log.read_text()), (
                log.read_text()
            )
        finally:
            process.kill()
            process.wait()

    def get(self, path):
        """The page's text, or nothing if it does not answer 200."""
        try:
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{self.port}{path}") as page:
                return page.read().decode(errors="replace")  # it may be a picture
        except (HTTPError, URLError):
            return ""

    def game_about_to_post(self):
        """A public game, locked, that the site is due to post in two seconds. Returns its path."""
        self.env["PYTHONPATH"] = str(ROOT)
        done = self.run("shell", "-v0", "-c", SEED)
        assert done.returncode == 0, done.stderr
        return f"/games/{done.stdout.strip()}/"


SEED = """
from datetime import timedelta
from types import SimpleNamespace
from django.utils import timezone
from tests.support.factories import UserFactory
from tests.support.games import do, voyage

then = timezone.now() - timedelta(hours=12) + timedelta(seconds=2)
cast = SimpleNamespace(host=UserFactory(), ada=UserFactory(), ben=UserFactory())
game = voyage(cast, now=then, is_public=True)
do(game, "s1", "gather", now=then)
do(game, "gm", "roll_turn", now=then)
print(game.pk)
"""
