"""How long the Mandate's planner takes over a 120-dice pool, with nothing cached."""

import statistics
import time

from apps.crm_domains.rules import pools
from apps.crm_domains.rules.odds import outlook
from apps.crm_domains.rules.ruleset import Mandate
from apps.engine.rehearsal import Rehearsal

RUNS = 20


def milliseconds(action: str) -> list[float]:
    game = Rehearsal(Mandate(), [])
    leader = {"name": "L", "attributes": {"wits": 10}, "abilities": {"bureaucracy": 10}}
    traits = {"power": 10, "magnitude": 10, "quality": 9, "corruption": 5}
    game.do("gm", "create_domain", name="Realm", traits=traits, leader=leader)
    game.do("gm", "start")
    game.do("gm", "grant_raid", domain="Realm", talents=50)
    game.do(
        "gm",
        "order",
        domain="Realm",
        works=[{"kind": "improve", "trait": "quality", "talents": 115}],
        leader={"action": action, "work": 1, "attribute": "wits", "ability": "bureaucracy"},
    )
    ((domain, claimant),) = game.state.claims()
    times = []
    for _ in range(RUNS):
        pools.ways.cache_clear()
        start = time.perf_counter()
        odds = outlook(game.state, domain, claimant, claimant.order)
        times.append(1000 * (time.perf_counter() - start))
        assert odds.works[0].dice == 120
    return times


if __name__ == "__main__":
    for action in ("fight", "assist"):
        times = milliseconds(action)
        print(
            f"Leader's {action}: median {statistics.median(times):.1f} "
            f"ms, worst {max(times):.1f} ms"
        )
