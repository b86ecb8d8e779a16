"""Whole games played at random. The first fault is cut down to a short scenario file."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction

from apps.engine.audiences import HOST
from apps.scenarios.format import Scenario
from apps.scenarios.live_game import LiveGame
from apps.scenarios.random_players import PLAYERS, RandomPlayers
from apps.scenarios.watching import Fault
from apps.turns.rulesets import RulesetApp

START = datetime(2027, 1, 4, 9, tzinfo=UTC)
FEWEST_STEPS, MOST_STEPS = 40, 160
MOST_REPLAYS = 150  # spent on shortening one fault
Values = dict[str, Any]


@dataclass
class Tally:
    tried: Counter[str] = field(default_factory=Counter)
    made: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Finding:
    scenario: Scenario  # its last step is the one that fails
    fault: Fault


@contextmanager
def thrown_away() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def opening(app: RulesetApp, seed: int) -> Scenario:
    pick = Random(seed)
    return Scenario(
        title=f"Simulated game {seed}",
        ruleset=app.label,
        start=START,
        timezone=ZoneInfo(pick.choice(["UTC", "Europe/London", "Pacific/Auckland"])),
        players=PLAYERS[: pick.randint(2, len(PLAYERS))],
        seed=seed,
        moving_in=pick.random() < 0.2,
        steps=[],
    )


def random_game(app: RulesetApp, scenario: Scenario, tally: Tally) -> Iterator[LiveGame]:
    """Play one game, adding its steps to `scenario`, and yield it after each."""
    pick = Random(f"{app.label}/{scenario.seed}")
    live = LiveGame(scenario, app, app.rules.house_rules_type())
    players, steps = RandomPlayers(live, pick), scenario.steps
    for left in reversed(range(pick.randint(FEWEST_STEPS, MOST_STEPS))):
        last = steps[-1] if steps else {}
        steps.append(players.next_step(last) if left else {"by": HOST, "move": "finish"})
        name = steps[-1].get("move", "jump_clock")
        tally.tried[name] += 1
        if live.take(steps[-1]):
            steps[-1]["refused"] = True
        else:
            tally.made[name] += 1
            players.made[name] += 1
        yield live


def simulate(app: RulesetApp, seeds: Iterable[int], tally: Tally) -> Finding | None:
    for seed in seeds:
        scenario = opening(app, seed)
        try:
            with thrown_away():
                deque(random_game(app, scenario, tally), maxlen=0)
        except Fault as fault:
            return _shortened(app, Finding(scenario, fault))
    return None


def _replayed(app: RulesetApp, scenario: Scenario, steps: list[Values]) -> Finding | None:
    """Any fault that these steps meet. Those that are now refused are left out of it."""
    taken: list[Values] = []
    try:
        with thrown_away():
            live = LiveGame(scenario, app, app.rules.house_rules_type())
            for step in steps:
                step.pop("refused", None)
                taken.append(step)
                if live.take(step):
                    taken.pop()
    except Fault as fault:
        return Finding(scenario.model_copy(update={"steps": taken}), fault)
    return None


def _cuts(steps: list[Values]) -> Iterator[list[Values]]:
    """Steps to try leaving out: all of one move, and then runs that get ever shorter."""
    *lead_up, _ = steps
    for name in dict.fromkeys(step.get("move") for step in reversed(lead_up)):
        yield [step for step in lead_up if step.get("move") == name]
    for size in (8, 3, 1):
        yield from (lead_up[max(end - size, 0) : end] for end in range(len(lead_up), 0, -size))


def _shortened(app: RulesetApp, found: Finding) -> Finding:
    steps, replays = list(found.scenario.steps), 0
    for cut in _cuts(steps):
        rest = [step for step in steps if not any(step is each for each in cut)]
        if len(rest) < len(steps) and (replays := replays + 1) <= MOST_REPLAYS:
            again = _replayed(app, found.scenario, rest)
            if again and again.fault.check == found.fault.check:
                found, steps = again, again.scenario.steps
    return found
