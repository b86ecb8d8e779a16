"""Web server, Celery worker and beat, as threads of one process, and any further web processes."""

import os
import posixpath
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from celery import beat
from celery.worker import state as worker_state
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import ProgrammingError, connection
from django.utils import timezone

from apps.accounts.site_key import why_not_the_sites_key
from apps.importing.tasks import IMPORTS
from apps.notices.tasks import DISCORD, MAIL, PUSH
from apps.turns.outages import note_sweep
from apps.turns.tasks import SETTLING
from config import web
from config.celery import app

PATIENCE_SECONDS = 10
MOST_PROCESSES = 4  # unless more are asked for. Each holds up to eight database connections


@dataclass(frozen=True)
class Part:
    run: Callable[[], object]
    stop: Callable[[], object]


def _web(*, host: str, port: int, processes: int) -> dict[str, Part]:
    # Bound first, so a second start on a busy port does not replace the first one's link.
    listener, server = web.listen(host, port), web.site_server()
    call_command("prepare")
    parts = {
        "web": Part(partial(server.run, [listener]), partial(setattr, server, "should_exit", True))
    }
    for number in range(2, processes + 1):
        other = get_context("spawn").Process(target=web.serve_beside, args=[listener], daemon=True)
        other.start()
        parts[f"web process {number}"] = Part(other.join, other.terminate)
    return parts


def _processes(asked: int | None) -> int:
    if connection.vendor != "postgresql":
        if asked not in (None, 1):
            raise ImproperlyConfigured("More than one web process needs PostgreSQL.")
        return 1
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return asked or min(cores, MOST_PROCESSES)


def _worker() -> Part:
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=sum(shift.threads for shift in (SETTLING, MAIL, DISCORD, PUSH, IMPORTS))
        + 1,  # for sweeps
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    # The worker's loop watches this alone. The value is its exit code.
    return Part(worker.start, partial(setattr, worker_state, "should_stop", 0))


def _beat() -> Part:
    service = beat.Service(app, scheduler_cls=app.conf.beat_scheduler)
    return Part(service.start, service.stop)


def _check_redis() -> None:
    import redis  # only a site that uses it pays its megabytes

    try:
        patience = {"socket_connect_timeout": 5, "socket_timeout": 5}
        with redis.Redis.from_url(settings.REDIS_URL, **patience) as broker:
            broker.ping()
    except (redis.RedisError, TypeError, ValueError) as error:
        raise ImproperlyConfigured(f"REDIS_URL cannot be used: {error}") from error


def _check_services() -> None:
    connection.ensure_connection()
    if settings.REDIS_URL:
        _check_redis()
    if settings.STATIC_ROOT:
        shipped = {
            posixpath.join(getattr(storage, "prefix", None) or "", name)
            for finder in get_finders()
            for name, storage in finder.list([])
        }
        if shipped - ManifestStaticFilesStorage().hashed_files.keys():
            raise ImproperlyConfigured(
                "TURNHALL_STATIC_DIR lacks files. Run `turnhall collectstatic`."
            )


def serve(*, host: str, port: int, parts: Collection[str], processes: int | None) -> int:
    running: dict[str, Part] = {}
    _check_services()
    try:
        if "web" in parts:
            running |= _web(host=host, port=port, processes=_processes(processes))
        if "worker" in parts:
            note_sweep(timezone.now())
            if why := why_not_the_sites_key():  # the links in its mail would not work
                raise ImproperlyConfigured(why)
            running["worker"] = _worker()
    except ProgrammingError as error:
        raise ImproperlyConfigured("The database is not set up. Start a web part first.") from error
    if "beat" in parts:
        running["beat"] = _beat()
    connection.close()
    web.settle_memory()
    return _run_until_stopped(running)


def _run_until_stopped(parts: dict[str, Part]) -> int:
    stopping = threading.Event()
    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, lambda *_: stopping.set())
    threads = {name: threading.Thread(target=part.run, daemon=True) for name, part in parts.items()}
    for thread in threads.values():
        thread.start()
    where = f"at {settings.SITE_URL}/" if "web" in parts else f"its {', '.join(parts)}"
    print(f"Turnhall is running {where} (Ctrl-C stops it)", flush=True)

    # A site that went on serving pages with its clock dead would be worse than one that stopped.
    fallen: list[str] = []
    while not fallen and not stopping.wait(1):
        fallen = [name for name, thread in threads.items() if not thread.is_alive()]
    for part in parts.values():
        part.stop()
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    for thread in threads.values():
        thread.join(max(give_up_at - time.monotonic(), 0))
    if fallen:
        print(f"turnhall: the {fallen[0]} stopped by itself; see above.", file=sys.stderr)
    else:
        print("Turnhall has stopped.", flush=True)
    if any(thread.is_alive() for thread in threads.values()):
        # Python would wait for it, and a mail server may take minutes. What it had is still due.
        os._exit(bool(fallen))
    return int(bool(fallen))
