"""Reading a scenario file. docs/scenarios.md describes the format."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from apps.engine.audiences import HOST
from apps.engine.moves import Arguments
from apps.engine.text import Line, Prose, fold
from apps.scenarios.bounds import why_too_much

YEARS = range(1000, 9000)  # well clear of the ends of the calendar
VISITOR = "visitor"


class ScenarioError(Exception):
    """The file cannot be played, or a step does not hold."""


def _in_utc(instant: datetime) -> datetime:
    if instant.tzinfo is None:
        raise ValueError("the time needs its zone, as in 2027-01-04T09:00:00Z")
    if instant.year not in YEARS:
        raise ValueError(f"the year must be from {YEARS[0]} to {YEARS[-1]}")
    return instant.astimezone(UTC)


def _distinct(players: list[str]) -> list[str]:
    names = [fold(name) for name in (*players, HOST, VISITOR)]
    if len(set(names)) < len(names):
        raise ValueError(f"names must differ from each other, and from {HOST} and {VISITOR}")
    return players


Instant = Annotated[datetime, AfterValidator(_in_utc)]
PlayerName = Annotated[Line, Field(pattern=r"^\w[\w -]{0,39}$")]


class Scenario(Arguments):
    title: Line = Field(min_length=1, max_length=80)
    pitch: Prose = Field(default="", max_length=2000)
    ruleset: Line
    start: Instant
    timezone: ZoneInfo = ZoneInfo("UTC")
    players: Annotated[list[PlayerName], AfterValidator(_distinct)]
    house_rules: dict[str, Any] | None = None
    seed: StrictInt | None = None  # makes it a simulated game: live, and checked at every step
    moving_in: bool = False  # of a simulated game: it begins with its position being entered
    steps: list[dict[str, Any]]


class MoveStep(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)  # the move's arguments
    by: Line
    move: Line
    refused: bool = False
    dice: list[StrictInt] | None = None


class ClockStep(Arguments):
    at: Instant
    dice: list[StrictInt] | None = None


class ExpectStep(Arguments):
    viewer: Line = Field(alias="as")
    expect: dict[str, Any] = Field(min_length=1)


Step = MoveStep | ClockStep | ExpectStep
ModelT = TypeVar("ModelT", bound=BaseModel)


def _validated(model: type[ModelT], values: object) -> ModelT:
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        faults = (
            f"{'.'.join(map(str, error['loc'])) or 'the file'}: {error['msg']}"
            for error in invalid.errors()
        )
        raise ScenarioError("; ".join(faults)) from None


def read_step(values: dict[str, Any]) -> Step:
    if "move" in values or "by" in values:
        return _validated(MoveStep, values)
    if "at" in values:
        return _validated(ClockStep, values)
    if "as" in values or "expect" in values:
        return _validated(ExpectStep, values)
    raise ScenarioError("a step needs `by` and `move`, or `at`, or `as` and `expect`")


def read_scenario(file: Path) -> Scenario:
    try:
        text = file.read_bytes()
        if why := why_too_much(text):
            raise ScenarioError(why)
        # YAML 1.2, in which 20:00 and `no` are text, and a repeated key is an error.
        return _validated(Scenario, YAML(typ="safe", pure=True).load(text))
    except OSError as error:
        raise ScenarioError(f"cannot be read: {error.strerror}") from None
    except (YAMLError, ValueError, TypeError, OverflowError) as error:
        raise ScenarioError(f"is not valid YAML: {' '.join(str(error).split())}") from None
