"""A whole site as people install it: nginx, web, two workers, beat, PostgreSQL, Redis and mail."""

import os
import re
import resource
import shlex
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import redis
from django.conf import settings
from django.db import connection

from benchmarks.support import free_port
from tests.support.servers import Certificates, Mailbox
from tests.support.site import ROOT, Site, eventually
from tests.system.faults.image import AS_USER, Image, hand_over, service

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
http {
    access_log off; client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    %s
}
"""


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    return found or pytest.skip(f"The fault tests need {name}")


def _usual_limits():
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )


class Cluster(Site):
    def __init__(self, image, database):
        super().__init__(image.workdir, command=["turnhall"])
        self.image, self.as_user, self.parts = image, AS_USER, {}
        self.certificates = Certificates(image.root)
        self.mail = Mailbox(self.certificates)
        self.redis_port, self.tls_port = free_port(), free_port()
        self.redis, self.url = (
            redis.Redis(port=self.redis_port),
            f"https://localhost:{self.tls_port}",
        )
        self.dotenv = {
            "TURNHALL_URL": self.url,
            "POSTGRES_PASSWORD": "unused",
            "EMAIL_URL": f"smtp://games:secret@localhost:{self.mail.port}",
            "TURNHALL_MAIL_FROM": "Games, Inc. <games@example.org>",
        }
        self.in_place_of_containers = {
            "DATABASE_URL": database,
            "REDIS_URL": f"redis://127.0.0.1:{self.redis_port}/0",
            "SSL_CERT_FILE": str(self.certificates.authority),
        }
        self.env = self._env_of("web")
        (self.folder / "secret-key").write_text(settings.SECRET_KEY)  # for the tests' sessions

    def _env_of(self, part):
        given = service(part, self.dotenv)["environment"]
        assert {"DATABASE_URL", "REDIS_URL"} <= given.keys()
        return self.image.env | given | self.in_place_of_containers

    def on_our_port(self, words):
        return [word.replace("8000", str(self.port)) for word in words]

    def _launch(self, part):
        """Its command, its environment, and what it says once it is ready."""
        if part == "nginx":
            return [program("nginx"), "-p", ".", "-e", "stderr", "-c", self._nginx()], {}, "OS:"
        command = service(part, self.dotenv)["command"]
        if part == "redis":
            words = [*command, "--bind", "127.0.0.1", "--port", str(self.redis_port)]
            return words, {"PATH": os.environ["PATH"]}, "Ready to"
        words = [*self.on_our_port(shlex.split(command)), "--host", "127.0.0.1"]
        return words, self._env_of(part), "is running"

    def _nginx(self):
        """The lines that the manual gives."""
        lines = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
        lines = re.sub(r"/etc/\S+\.pem", str(self.certificates.own), lines)
        lines = lines.replace("8000", str(self.port)).replace("games.example.org", "localhost")
        lines = lines.replace("listen 443", f"listen 127.0.0.1:{self.tls_port}")
        (self.folder / "nginx.conf").write_text(NGINX % lines)
        return self.folder / "nginx.conf"

    def log(self, name):
        return self.image.root / f"{name}.log"

    def start(self, *names):
        """A name is a part and a number, such as "worker 2". One that is running is left alone."""
        awaited = {}
        for name in (each for each in names if each not in self.parts):
            words, env, awaited[name] = self._launch(name.split()[0])
            with self.log(name).open("w") as out:
                where = {"env": env, "cwd": self.folder, "preexec_fn": _usual_limits, **AS_USER}
                self.parts[name] = subprocess.Popen(words, stdout=out, stderr=out, **where)
        for name, ready in awaited.items():
            eventually(lambda n=name, r=ready: r in self.log(n).read_text() or self.parts[n].poll())
            assert self.parts[name].poll() is None, self.log(name).read_text()

    def kill(self, *names):
        for name in names:
            if process := self.parts.pop(name, None):
                process.send_signal(signal.SIGKILL)
                process.wait()


@pytest.fixture(scope="package")
def image():
    with tempfile.TemporaryDirectory(prefix="turnhall-image-") as folder:
        os.chmod(folder, 0o755)
        yield Image(Path(folder))


@pytest.fixture
def installed(image):
    """installed(**settings) is a site of its own, run from the image by its user."""

    def installed(**env):
        folder = hand_over(Path(tempfile.mkdtemp(dir=image.root)))
        site = Site(folder, command=["turnhall"])
        site.env, site.as_user = image.env | {"TURNHALL_DATA_DIR": str(folder)} | env, AS_USER
        return site

    return installed


@pytest.fixture(scope="package")
def _processes(django_db_setup, image):
    if connection.vendor != "postgresql":
        pytest.skip("The fault tests need TEST_DATABASE_URL")
    name = connection.settings_dict["NAME"]
    database = urlsplit(os.environ["TEST_DATABASE_URL"])._replace(path=f"/{name}").geturl()
    cluster = Cluster(image, database)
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
    _processes.mail.clear()
    yield _processes
    _processes.kill("beat 1", "beat 2")
    _processes.redis.flushall()
