"""Counters and clauses as they are written down, and what each ruleset calls their parts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, model_validator

from apps.engine.events import Refusal
from apps.engine.formulas import tidy_formula
from apps.engine.ids import id_from
from apps.engine.moves import LARGEST_NUMBER, Arguments, Count, Number
from apps.engine.text import Line, Name, figure, fold

MOST_COUNTERS, MOST_CLAUSES, MOST_EFFECTS = 60, 40, 8  # in a game; and effects in a clause
LONGEST_FORMULA = 200
WORLD = ""  # the subject of a counter that there is one of

PLAIN = ("per", "holds")  # all that is said of a tally that someone keeps by hand

Value = Number | StrictBool | Line


@dataclass(frozen=True, eq=False)
class Vocabulary:
    per: str  # what a counter's `per` and an action's `target` say, as in "mage"
    subject: str  # "Mage"
    world: str  # "the World"
    keeper: str  # "the Keeper"
    period: str  # in which an action's uses are counted
    events: Mapping[str, tuple[str, str]]  # each as "At each beat", and for whom
    own_figures: tuple[str, ...] = ()  # the game's names for formulas: a subject's,
    world_figures: tuple[str, ...] = ()  # and the World's
    places: Mapping[str, str] = field(default_factory=dict)  # for `where`, as "in a Meeting"
    has_mana: bool = False  # and so the clauses `mana` and `wins`
    has_sheets: bool = False  # on which counters are grouped, and may be secret
    rule: str = ""  # the anchor of the rule that explains them


def _as_formula(value: object) -> object:
    if isinstance(value, int):
        return str(int(value))
    return tidy_formula(value) if isinstance(value, str) else value


FormulaText = Annotated[str, Field(max_length=LONGEST_FORMULA), BeforeValidator(_as_formula)]


class _Written(Arguments):
    """Some of the keys are Python's keywords, so their fields go by other names."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)


class Adjustment(_Written):
    """One effect of a clause."""

    counter: Name
    add: FormulaText = ""
    to: FormulaText = Field(default="", alias="set")
    of: Literal["target"] | None = None
    condition: FormulaText = Field(default="", alias="if")

    @model_validator(mode="after")
    def _adds_or_sets(self) -> Self:
        if bool(self.add) == bool(self.to):
            raise ValueError("An effect needs an amount, either to add or to set")
        return self


class Clause(_Written):
    when: Line = ""
    scope: Literal["world"] | None = Field(default=None, alias="for")
    action: Name | None = None
    where: Line = ""
    times: Count | None = None
    target: Line = ""
    asks: Literal["amount"] | None = None
    condition: FormulaText = Field(default="", alias="if")
    then: Annotated[list[Adjustment], Field(max_length=MOST_EFFECTS)] = []
    mana: FormulaText = ""
    wins: FormulaText = ""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if sum(map(bool, (self.when, self.action, self.mana, self.wins))) != 1:
            raise ValueError("A clause has just one of when, action, mana and wins")
        if bool(self.when or self.action) != bool(self.then) or (self.condition and not self.then):
            raise ValueError("An action or an event needs an effect, and nothing else takes one")
        if not self.action and (self.where or self.times or self.target or self.asks):
            raise ValueError("Only an action has where, times, target or asks")
        if self.scope and not self.when:
            raise ValueError("Only an event can be for the world")
        return self


class _Definition(BaseModel):
    per: Name
    holds: Literal["number", "text", "yes_no"] = "number"
    start: Value | None = None
    least: Number | None = None
    most: Number | None = None
    formula: FormulaText = ""
    set_by: Literal["keeper", "owner", "anyone"] = "keeper"
    seen_by: Literal["everyone", "owner", "gm"] = "everyone"
    group: Line = ""
    beside_story: bool = False


class CounterTerms(_Definition, Arguments):
    was: Name | None = None  # its name until now, if it is being renamed

    @model_validator(mode="before")
    @classmethod
    def _short_form(cls, given: Any) -> Any:
        return {"per": given} if isinstance(given, str) else given


CounterTable = Annotated[dict[Name, CounterTerms], Field(max_length=MOST_COUNTERS)]
Clauses = Annotated[list[Clause], Field(max_length=MOST_CLAUSES)]


class Counter(_Definition):
    name: str
    id: str = ""
    values: dict[str, Value] = {}  # by subject

    def model_post_init(self, context: Any) -> None:
        self.id = self.id or id_from(self.name)

    @property
    def is_the_worlds(self) -> bool:
        return self.per == "world"

    @property
    def terms(self) -> CounterTerms:
        return CounterTerms(**self.model_dump(include=set(_Definition.model_fields)))

    @property
    def is_a_plain_tally(self) -> bool:
        fields = _Definition.model_fields.items()
        return all(getattr(self, name) == f.default for name, f in fields if name not in PLAIN)

    def nearest(self, number: int) -> Value:
        """The value closest to this that it can hold."""
        if self.holds == "yes_no":
            return number > 0
        least = -LARGEST_NUMBER if self.least is None else self.least
        return min(max(number, least), LARGEST_NUMBER if self.most is None else self.most)

    def stored(self, subject: str) -> Value:
        value = self.values.get(subject, self.start or 0)
        return str(value or "") if self.holds == "text" else self.nearest(int(value))

    def checked(self, value: Value) -> Value:
        """`value` as this counter holds it, or a refusal."""
        if self.holds == "text":
            return str(value)
        if self.holds == "yes_no":
            answers: dict[Value, bool] = {"yes": True, "no": False, 1: True, 0: False}
            if (answer := answers.get(fold(value) if isinstance(value, str) else value)) is None:
                raise Refusal(f"{self.name} holds a yes or a no.")
            return answer
        if isinstance(value, str | bool):
            raise Refusal(f"{self.name} holds a whole number.")
        if (limit := self.nearest(value)) != value:
            side = "below" if value < int(limit) else "above"
            raise Refusal(
                f"{self.name} would be {said(value)}, and cannot go {side} {said(limit)}."
            )
        return value


def said(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return figure(value) if isinstance(value, int) else f"“{value}”" if value else "blank"
