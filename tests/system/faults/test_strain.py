"""Crowds, and the servers beside the site misbehaving. Waits are bounds on a hang, not targets."""

import resource
import signal
import socket
import sys
from contextlib import ExitStack, closing
from datetime import timedelta
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from apps.notices.models import Letter
from apps.posts.models import Picture, Post
from apps.turns.outages import last_sweep
from benchmarks.games import session_of
from benchmarks.memory import upload
from benchmarks.support import Client, empty_database, free_port, is_listening, megabytes, running
from config.beat import LONGEST_QUEUE, MonotonicScheduler
from config.celery import TASKS, app
from config.web import THREADS
from tests.support.games import do, url, voyage
from tests.support.pictures import picture_file
from tests.support.servers import Certificates
from tests.support.site import eventually
from tests.system.faults.browser import Person, at_once
from tests.system.faults.conftest import program
from tests.system.faults.games import about_to_post, posted_once
from tests.system.faults.image import AS_USER

pytestmark = pytest.mark.faults


def status_of(port, path, *, within=10):
    with closing(HTTPConnection("127.0.0.1", port, timeout=within)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


def opened(site, stack, request=""):
    visitor = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=10))
    visitor.sendall(request.encode())
    return visitor


def test_two_thousand_idle_connections_keep_nobody_out(site):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    asking = "HEAD /rules/ HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with ExitStack() as stack:
        kept_alive = [opened(site, stack, asking) for _ in range(200)]
        assert {each.recv(12) for each in kept_alive} == {b"HTTP/1.1 200"}
        silent = [opened(site, stack) for _ in range(1800)]
        assert status_of(site.port, "/") == 200
        silent[0].sendall(asking.encode())
        assert silent[0].recv(12) == b"HTTP/1.1 200"


def test_stalled_uploads_and_downloads_keep_nobody_out(site, cast):
    game = voyage(cast)
    Picture.objects.create(game=game, seat="s1", token="t", webp=bytes(10**6), width=1, height=1)
    do(game, "s1", "speak", text="![](picture:t)" * 40)
    head = f"HTTP/1.1\r\nHost: localhost\r\nCookie: {Person(site, cast.ada).cookie}\r\n"
    with ExitStack() as stack:
        for _ in range(THREADS + 1):
            opened(site, stack, f"POST {url(game)} {head}Content-Length: 9000\r\n\r\ntext=")
            download = opened(site, stack, f"GET {url(game, 'story.html')} {head}\r\n")
            assert download.recv(12) == b"HTTP/1.1 200"
        assert status_of(site.port, "/") == 200
    assert Post.objects.exclude(source="").count() == 1


def test_four_of_the_largest_pictures_at_once_fit_in_600_megabytes(site, cast):
    game, web = voyage(cast), site.parts["web"].pid
    largest = picture_file((8000, 8000), mode="RGBA", compress_level=1).read()

    def visitor():
        client = Client(site.port, session_of(cast.ada))
        client.headers["Origin"] = site.url
        return client

    at_once([partial(upload, url(game), largest, visitor()) for _ in range(4)])
    assert game.pictures.count() == 4
    assert megabytes(web, "VmHWM") < 600
    assert megabytes(web, "VmRSS") < 300, "a picture's memory is given back"


def test_a_request_past_the_limit_is_refused_before_it_has_come(site):
    with ExitStack() as stack:
        request = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99000000\r\n\r\n"
        assert opened(site, stack, request).recv(12) == b"HTTP/1.1 413"


def test_a_day_of_beats_with_no_worker_leaves_a_short_queue(site):
    site.kill("worker 1", "worker 2")
    beat = MonotonicScheduler(app)
    with app.connection_for_write(site.env["REDIS_URL"]) as beat.connection:
        for _ in range(200):
            beat._next_at = 0
            beat.tick()
    assert LONGEST_QUEUE <= site.redis.llen("turnhall") <= LONGEST_QUEUE + len(TASKS)
    site.start("worker 1")
    eventually(lambda: site.redis.llen("turnhall") == 0)


def test_while_redis_is_frozen_people_sign_in_and_afterwards_the_clock_goes_on(site, cast):
    site.start("beat 1")
    stranger = Person(site, cast.outsider)
    stranger.cookie, stranger.patience = stranger.cookie.partition("; ")[2], 6
    site.parts["redis"].send_signal(signal.SIGSTOP)
    try:
        assert "do not match" in stranger.send("/accounts/login/", login="ada", password="wrong")
        game = about_to_post(cast)
        eventually(lambda: "cannot reach" in site.log("beat 1").read_text())
    finally:
        site.parts["redis"].send_signal(signal.SIGCONT)
    assert posted_once(game)


def test_a_recipient_that_hangs_holds_up_no_other_mail_and_no_deadline(site, cast):
    site.mail.to_recipient["slow@example.org"] = 3600
    game = about_to_post(cast, seconds=10)
    Letter.objects.bulk_create(Letter(to="slow@example.org", body="x") for _ in range(30))
    site.start("beat 1")
    assert posted_once(game)
    eventually(lambda: len(site.mail.letters) == 3)
    assert site.mail.tried.count("slow@example.org") <= 2  # both workers may start at one instant


SET_BACK = """
import signal, time, time_machine
from config.cli import main
signal.signal(signal.SIGUSR1, lambda *_: time_machine.travel(time.time() - 3600).start())
main()
"""


def test_sweeps_go_on_when_the_clock_is_set_back(site):
    site.kill("worker 1", "worker 2")
    port, env = free_port(), site.in_place_of_containers | {"TURNHALL_DATA_DIR": str(site.folder)}
    serving = [sys.executable, "-c", SET_BACK, "serve", "--port", port]
    serving += ["--processes", 1]  # the clock is set back in that one alone
    with running(serving, port=port, env=env) as process:
        first = eventually(last_sweep)
        eventually(lambda: last_sweep() > first)
        process.send_signal(signal.SIGUSR1)
        eventually(lambda: last_sweep() < first - timedelta(minutes=59))
        first = last_sweep()
        eventually(lambda: last_sweep() > first)
        assert status_of(port, "/healthz") == 200


def test_it_starts_again_and_again_behind_pgbouncer_in_transaction_mode(installed):
    port = free_port()
    with empty_database() as database:
        real = urlsplit(database)
        site = installed(DATABASE_URL=f"postgres://any@127.0.0.1:{port}/site")
        password = f" password={real.password}" if real.password else ""
        (site.folder / "pgbouncer.ini").write_text(
            f"[databases]\nsite = host={real.hostname} port={real.port or 5432} "
            f"dbname={real.path[1:]} user={real.username}{password}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 5\n"
        )
        words = [program("pgbouncer"), "-q", "pgbouncer.ini"]
        with running(words, port=port, cwd=site.folder, **AS_USER):
            for _ in range(2):
                started = at_once([lambda: site.run("prepare")] * 2)
                assert [(each.returncode, each.stderr) for each in started] == [(0, "")] * 2
            with site.serving("--host", "127.0.0.1"):
                assert all(site.get("/games/1/journal/") for _ in range(5))
                site.run("shell", "-c", "User.objects.create(username='ada')")
                assert site.run("backup", "site.zip").returncode == 0


@pytest.mark.parametrize(("name", "trusted"), [("localhost", 1), ("localhost", 0), ("other", 1)])
def test_the_broker_checks_the_certificate_of_a_redis_over_tls(installed, name, trusted):
    port = free_port()
    site = installed(REDIS_URL=f"rediss://localhost:{port}/0")
    issued = Certificates(site.folder, name)
    site.env |= {"SSL_CERT_FILE": str(issued.authority)} if trusted else {}
    words = ["redis-server", "--bind", "127.0.0.1", "--port", 0, "--tls-port", port, "--save", ""]
    words += ["--tls-cert-file", issued.own, "--tls-key-file", issued.own]
    connect = "from config.celery import app; app.connection().ensure_connection(max_retries=0)"
    with running([*words, "--tls-auth-clients", "no"], port=port):
        done = site.run("shell", "-c", connect)
    sound = name == "localhost" and bool(trusted)
    assert (done.returncode == 0, "CERTIFICATE_VERIFY_FAILED" in done.stderr) == (sound, not sound)


def test_web_processes_share_their_limits_and_end_with_the_first(installed):
    with empty_database() as database:
        site = installed(DATABASE_URL=database)
        with site.serving("--processes", "2"):
            assert all(site.get("/rules/") for _ in range(20))
            put = "from django.core.cache import cache; print(cache.get_or_set('n', %d))"
            counts = [site.run("shell", "-v0", "-c", put % n).stdout.strip() for n in (1, 2)]
            assert counts == ["1", "1"]
        words = ["turnhall", "serve", "--port", site.port, "--processes", 2]
        with running(words, port=site.port, env=site.env, cwd=site.folder, **AS_USER):
            assert site.get("/rules/")
        eventually(lambda: not is_listening(site.port))
