"""Web server, Celery worker and beat, as threads of one process."""

import gc
import signal
import sys
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass

import redis
from celery import beat
from celery.worker import state as worker_state
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import ProgrammingError, connection
from django.utils import timezone
from waitress.server import create_server

from apps.turns.outages import note_sweep
from config.celery import app
from config.wsgi import application

PATIENCE_SECONDS = 10


@dataclass(frozen=True)
class Part:
    run: Callable[[], object]
    stop: Callable[[], object]
    returns: bool = True  # whether `run` ends once `stop` is called


def _web(*, host: str, port: int) -> Part:
    try:
        server = create_server(
            application,
            host=host,
            port=port,
            threads=6,
            clear_untrusted_proxy_headers=False,  # TURNHALL_PROXIES says how far they are believed
            max_request_body_size=2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        )
    except (OSError, ValueError) as error:
        raise ImproperlyConfigured(
            f"Cannot listen on {host}:{port} ({error}). Choose another with --port or --host."
        ) from error
    return Part(server.run, server.task_dispatcher.shutdown, returns=False)


def _worker() -> Part:
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=3,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )

    def stop() -> None:
        # The worker's loop watches this alone. The value is its exit code.
        worker_state.should_stop = 0  # type: ignore[assignment]

    return Part(worker.start, stop)


def _beat() -> Part:
    # The default scheduler keeps files in the current folder, and has nothing here to remember.
    service = beat.Service(app, max_interval=1, scheduler_cls=beat.Scheduler)
    return Part(service.start, service.stop)


def _check_services() -> None:
    connection.ensure_connection()
    try:
        if settings.REDIS_URL:
            with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as broker:
                broker.ping()
    except (redis.RedisError, TypeError, ValueError) as error:
        raise ImproperlyConfigured(f"REDIS_URL cannot be used: {error}") from error
    if settings.STATIC_ROOT:
        shipped = {name for finder in get_finders() for name, _ in finder.list([])}
        if shipped - ManifestStaticFilesStorage().hashed_files.keys():
            raise ImproperlyConfigured(
                "TURNHALL_STATIC_DIR lacks files. Run `turnhall collectstatic`."
            )


def serve(*, host: str, port: int, parts: Collection[str]) -> int:
    running: dict[str, Part] = {}
    _check_services()
    try:
        if "web" in parts:
            # Bound first, so a second start on a busy port does not replace the first one's link.
            running["web"] = _web(host=host, port=port)
            call_command("prepare")
        if "worker" in parts:
            note_sweep(timezone.now())
            running["worker"] = _worker()
    except ProgrammingError as error:
        raise ImproperlyConfigured("The database is not set up. Start a web part first.") from error
    if "beat" in parts:
        running["beat"] = _beat()
    connection.close()
    gc.freeze()  # what is loaded by now lives for good, and need not be searched for garbage
    gc.set_threshold(20_000)  # a move makes thousands of objects, and frees them unaided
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
    for name, thread in threads.items():
        if parts[name].returns:
            thread.join(PATIENCE_SECONDS)
    if fallen:
        print(f"turnhall: the {fallen[0]} stopped by itself; see above.", file=sys.stderr)
        return 1
    print("Turnhall has stopped.", flush=True)
    return 0
