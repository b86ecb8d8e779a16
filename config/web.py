"""The web server: uvicorn holds the connections, and a few threads draw the pages."""

import socket
import sys
from contextlib import suppress

import uvicorn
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
