"""The page rate of `turnhall serve` on PostgreSQL, given one core and then two. It needs Linux."""

import os
import statistics
import time
from functools import partial

from benchmarks.pages import Page, long_thread, rate
from benchmarks.support import free_port, serving, set_up_site

CLIENTS, ROUNDS = 16, 5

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
            rates.append(statistics.median(rate(page, CLIENTS) for _ in range(ROUNDS)))
    one, two = rates
    print(f"{one:.0f} and {two:.0f} requests/s: {two / one:.2f} times (at least 1.6)")
