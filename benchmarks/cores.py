"""The page rate of `turnhall serve` on PostgreSQL, given one core and then two. It needs Linux."""

import os
import statistics
import time
from functools import partial
from pathlib import Path

from benchmarks.pages import Page, long_thread, rate
from benchmarks.support import free_port, serving, set_up_site

CLIENTS, ROUNDS = 16, 5


def busy_seconds() -> float:
    """Of all the machine's cores, so with the database's and the client's."""
    user, nice, system, _, _, *interrupts = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + sum(interrupts)) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    set_up_site()
    session, paths = long_thread()
    rates, mine = [], sorted(os.sched_getaffinity(0))
    for cores in (1, 2):
        allowed = partial(os.sched_setaffinity, 0, mine[:cores])
        with serving(port := free_port(), preexec_fn=allowed):
            page = Page(port, session, paths["Turnhall"]["last"])
            rate(page, CLIENTS)
            time.sleep(5)  # for the second process to start
            rate(page, CLIENTS)
            busy, start = busy_seconds(), time.perf_counter()
            rates.append(statistics.median(rate(page, CLIENTS) for _ in range(ROUNDS)))
            in_use = (busy_seconds() - busy) / (time.perf_counter() - start)
            print(f"the server on {cores}: {in_use:.2f} of the machine's cores were busy")
    one, two = rates
    print(f"{one:.0f} and {two:.0f} requests/s: {two / one:.2f} times (at least 1.6)")
