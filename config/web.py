"""The web server: uvicorn holds the connections, and a few threads draw the pages."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from config.bridge import Bridge, Wsgi

THREADS = 8
MOST_OPEN_FILES = 65_536


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host.strip("[]"), port), family=family, backlog=2048)
    except (OSError, ValueError) as error:
        raise ImproperlyConfigured(
            f"Cannot listen on {host}:{port} ({error}). Choose another with --port or --host."
        ) from error
    # Each connection inherits these. The first ends one whose phone has left the network.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_connections() -> None:
    """Raise the limit on open files, which is usually 1,024. Each connection is one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS may allow less than its own hard limit says
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, min(hard, MOST_OPEN_FILES)), hard)
            )


def server_for(site: Wsgi, *, largest_body: int) -> uvicorn.Server:
    _allow_many_connections()
    config = uvicorn.Config(
        Bridge(site, threads=THREADS, largest_body=largest_body),
        interface="asgi3",
        http="h11",  # the faster parser has no limit on the size of headers
        ws="none",
        lifespan="off",
        workers=1,
        proxy_headers=False,  # TURNHALL_PROXIES says how far they are believed
        server_header=False,
        log_config=None,
        access_log=False,
        timeout_keep_alive=130,  # outlasts a proxy, which could else reuse a closing one
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def settle_memory() -> None:
    gc.freeze()  # what is loaded by now lives for good, and need not be searched for garbage
    gc.set_threshold(20_000)  # a move makes thousands of objects, and frees them unaided


def site_server() -> uvicorn.Server:
    from config.wsgi import application

    return server_for(application, largest_body=settings.LARGEST_REQUEST)


def serve_beside(listener: socket.socket) -> None:
    """The whole life of a further web process, which shares the first one's port."""

    def end_with_the_first() -> None:  # or it would keep the port, if that one were killed
        if first := multiprocessing.parent_process():
            first.join()
            os._exit(1)

    threading.Thread(target=end_with_the_first, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the first one's to report
    server = site_server()
    settle_memory()
    server.run([listener])
