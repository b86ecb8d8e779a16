"""Any WSGI application under the site's own server: `python -m benchmarks.serving MODULE PORT`."""

import sys
from importlib import import_module

from config import web

if __name__ == "__main__":
    server = web.server_for(import_module(sys.argv[1]).application, largest_body=2**20)
    web.settle_memory()
    server.run([web.listen("127.0.0.1", int(sys.argv[2]))])
