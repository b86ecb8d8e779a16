"""What `turnhall play` and `turnhall simulate` print."""

from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from apps.engine.text import counted
from apps.scenarios.format import Scenario, ScenarioError, read_scenario
from apps.scenarios.playing import play
from apps.scenarios.simulation import Tally, simulate, thrown_away
from apps.turns.registry import every_move
from apps.turns.rulesets import RulesetApp


def play_files(files: Iterable[Path], *, out: TextIO, errors: TextIO) -> bool:
    """Play every file, say how each went, and return whether all held."""
    all_held = True
    for file in files:
        try:
            scenario = read_scenario(file)
            with thrown_away():
                play(scenario)
        except ScenarioError as error:
            print(f"FAILED {file}: {error}", file=errors)
            all_held = False
        else:
            print(f"ok {file}: {counted(len(scenario.steps), 'step')}", file=out)
    return all_held


def _write_scenario(scenario: Scenario, out: TextIO) -> None:
    values = scenario.model_dump(mode="json", exclude_none=True, exclude={"pitch"})
    values["steps"] = list(map(CommentedMap, values["steps"]))
    for step in values["steps"]:
        step.fa.set_flow_style()
    yaml = YAML()
    yaml.width = 10_000  # a line for each step
    yaml.dump(values, out)


def simulate_games(app: RulesetApp, seeds: range, *, out: TextIO, errors: TextIO) -> bool:
    """Print how each move fared or, on a fault, a scenario file. Returns whether all was well."""
    tally = Tally()
    if found := simulate(app, seeds, tally):
        print(f"FAILED game {found.scenario.seed}, at the last step below.", file=errors)
        print(*(f"# {line}" for line in str(found.fault).splitlines()), sep="\n", file=out)
        _write_scenario(found.scenario, out)
        return False
    print(f"{'move':24}{'tried':>9}{'made':>9}", file=out)
    for name in sorted(every_move(app.rules)):
        print(f"{name:24}{tally.tried[name]:9,}{tally.made[name]:9,}", file=out)
    steps = counted(tally.tried.total(), "step")
    print(f"ok {app.label}: {counted(len(seeds), 'game')}, {steps}", file=out)
    return True
