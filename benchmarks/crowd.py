"""A page's latency with no other connection open, and with 2,000 idle ones."""

import resource
import statistics

from benchmarks.support import Client, free_port, megabytes, serving

IDLE, SAMPLES, PAGE = 2_000, 200, "/games/1/"


def latency(port: int) -> float:
    """Each from a new visitor, who has to be let in first."""
    return statistics.median(Client(port).milliseconds(PAGE) for _ in range(SAMPLES))


if __name__ == "__main__":
    port, (_, most) = free_port(), resource.getrlimit(resource.RLIMIT_NOFILE)
    with serving(port, "--processes", 1) as site:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
        Client(port).get(PAGE)
        alone, before = latency(port), megabytes(site.pid, "VmRSS")
        crowd = [Client(port) for _ in range(IDLE)]
        for visitor in crowd:
            visitor.get("/static/icon.svg")
        crowded, more = latency(port), megabytes(site.pid, "VmRSS") - before
        assert all(visitor.get("/static/icon.svg") for visitor in crowd), "some were dropped"
    print(f"{alone:.1f} ms alone; {crowded:.1f} ms and {more:.0f} MB more beside {IDLE:,} idle")
