"""`make bench`, or `make bench ONLY="pages beat"`. docs/performance.md describes each."""

import os
import subprocess
import sys
import tempfile

from benchmarks.support import empty_database

BENCHMARKS = (
    "pages",
    "weight",
    "beat",
    "journal",
    "ages",
    "cores",
    "load",
    "idle",
    "crowd",
    "memory",
    "imports",
    "planner_odds",
)

for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    # Each in a process and a database of its own, cut off from any site that this machine hosts.
    clean = {key: value for key, value in os.environ.items() if not key.startswith("TURNHALL_")}
    with tempfile.TemporaryDirectory() as folder, empty_database() as database:
        site = {
            "TURNHALL_DATA_DIR": folder,
            "DATABASE_URL": database,
            "REDIS_URL": "",
            "EMAIL_URL": "",
        }
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], env=clean | site, check=True)
