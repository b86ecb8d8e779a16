from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from apps.engine.text import counted
from apps.scenarios.format import ScenarioError, read_scenario
from apps.scenarios.playing import play


def play_files(files: Iterable[Path], *, out: TextIO, errors: TextIO) -> bool:
    """Play every file, say how each went, and return whether all held."""
    all_held = True
    for file in files:
        try:
            scenario = read_scenario(file)
            play(scenario)
        except ScenarioError as error:
            print(f"FAILED {file}: {error}", file=errors)
            all_held = False
        else:
            print(f"ok {file}: {counted(len(scenario.steps), 'step')}", file=out)
    return all_held
