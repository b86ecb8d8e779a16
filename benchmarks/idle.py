"""`turnhall serve` on SQLite, with nothing to do. It reads /proc, so it needs Linux."""

import os
import sys
import time
from pathlib import Path

from benchmarks.support import ROOT, Client, free_port, megabytes, running

SECONDS = 60


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    port = free_port()
    words = [sys.executable, ROOT / "manage.py", "serve", "--port", port]
    with running(words, port=port, env={"DATABASE_URL": ""}) as site:
        for path in ("/", "/rules/", *(f"/games/{n}/" for n in range(1, 5))):
            Client(port).get(path)
        before = cpu_seconds(site.pid)
        time.sleep(SECONDS)
        share = (cpu_seconds(site.pid) - before) / SECONDS
        memory = megabytes(site.pid, "VmRSS")
    print(f"{memory:.0f} MB (under 150), {share:.1%} of a core (under 2%)")
