"""A game's position, laid out as sheets of blanks.

A ruleset says once what its records hold and how to save them. From that come the forms for moving
a game in and for correcting it, the account of what a correction or rewind changes, and the export.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from apps.engine.audiences import EVERYONE, Audience, SeatId
from apps.engine.calendars import WallTime
from apps.engine.events import Effect, Refusal
from apps.engine.moves import LARGEST_NUMBER, fault
from apps.engine.text import (
    LONGEST_NAME,
    LONGEST_REASON,
    figure,
    fold,
    listed,
    tidy_line,
    tidy_prose,
)

MOST_NEW_ROWS = 100  # in one change. Play can carry a list to any length

Kind = Literal["whole", "line", "prose", "lines", "tick", "time", "choice", "choices", "rows"]
Values = dict[str, Any]
Save = Callable[[Values], Iterable[Effect] | None]


@dataclass(frozen=True)
class Blank:
    name: str
    label: str
    value: Any
    kind: Kind
    least: int = 0
    most: int = LARGEST_NUMBER  # for text, characters
    options: Mapping[str, str] = field(default_factory=dict)
    columns: Sequence["Blank"] = ()  # each holds its default. A row is there if its first is filled
    optional: bool = False
    hint: str = ""
    follows: bool = False  # not listed as a change when a correction to another sheet shifted it

    def read(self, value: Any) -> Any:
        """Check and tidy a value that was sent for this blank, or refuse it."""
        if value in (None, "") and self.optional:
            return "" if self.kind in ("line", "prose", "choice") else None
        try:
            return self._read(value)
        except ValidationError as invalid:
            raise Refusal(f"{self.label}: {fault(invalid.errors()[0])}.") from None

    def _read(self, value: Any) -> Any:
        def as_a(kind: Any, **limits: Any) -> Any:
            return TypeAdapter(Annotated[kind, Field(**limits)]).validate_python(value)

        match self.kind:
            case "whole":
                return as_a(int, strict=True, ge=self.least, le=self.most)
            case "tick":
                return as_a(bool, strict=True)
            case "time":
                return f"{as_a(WallTime):%H:%M}"
            case "choice":
                return self._option(as_a(str))
            case "choices":
                chosen = set(map(self._option, as_a(list[str])))
                return [option for option in self.options if option in chosen]
            case "lines" | "rows":
                items = as_a(list[Values] if self.kind == "rows" else list[str])
                if len(items) > len(self.value) + MOST_NEW_ROWS:
                    raise Refusal(f"{self.label}: add {MOST_NEW_ROWS} at a time at most.")
                # What play put there stands, even if it is more than could be typed.
                return [each if each in self.value else self._item(each) for each in items]
        return self._text(as_a(str))

    def _item(self, item: Any) -> Any:
        if self.kind == "lines":
            return self._text(item)
        return {c.name: c.read(item.get(c.name, c.value)) for c in self.columns}

    def _option(self, chosen: str) -> str:
        if chosen not in self.options:
            why = "that is not one of the choices now" if chosen else "choose one"
            raise Refusal(f"{self.label}: {why}.")
        return chosen

    def _text(self, typed: str) -> str:
        text = tidy_prose(typed) if self.kind == "prose" else tidy_line(typed)
        if not (text or self.optional) or len(text) > self.most:
            raise Refusal(f"{self.label} needs from 1 to {self.most:,} characters.")
        return text

    def say(self, value: Any) -> str:
        """A value of this blank in words, with gaps for seats' names."""
        if self.kind == "tick":
            return "yes" if value else "no"
        if value in (None, "", []):
            return "none"
        if self.kind in ("rows", "lines"):
            return "; ".join(self.say_each(value))
        if self.kind in ("choice", "choices"):
            chosen = [value] if self.kind == "choice" else value
            return listed([self.options.get(each, each) for each in chosen])
        return figure(value) if self.kind == "whole" else str(value)

    def say_each(self, value: Any) -> list[str]:
        return [self._say_row(each) if self.kind == "rows" else each for each in value]

    def _say_row(self, row: Values) -> str:
        first, *rest = self.columns
        details = [
            each.label.lower() + ("" if each.kind == "tick" else f" {each.say(row[each.name])}")
            for each in rest
            if row[each.name] not in (None, "", []) and row[each.name] is not False
        ]
        return first.say(row[first.name]) + (f" ({', '.join(details)})" if details else "")


def whole(name: str, label: str, value: int | None = 0, **more: Any) -> Blank:
    return Blank(name, label, value, "whole", **more)


def line(name: str, label: str, value: str = "", most: int = LONGEST_NAME, **more: Any) -> Blank:
    return Blank(name, label, value, "line", most=most, **more)


def prose(name: str, label: str, value: str, most: int, **more: Any) -> Blank:
    return Blank(name, label, value, "prose", most=most, **more)


def lines(name: str, label: str, value: Iterable[str], **more: Any) -> Blank:
    return Blank(name, label, list(value), "lines", most=LONGEST_REASON, **more)


def tick(name: str, label: str, value: bool = False, **more: Any) -> Blank:
    return Blank(name, label, value, "tick", **more)


def choice(name: str, label: str, value: str, options: Mapping[Any, str], **more: Any) -> Blank:
    return Blank(name, label, value, "choice", options=options, **more)


def choices(name: str, label: str, value: Collection[str], options: Mapping[Any, str]) -> Blank:
    return Blank(name, label, [e for e in options if e in value], "choices", options=options)


def rows(
    name: str, label: str, value: Iterable[Sequence[Any]], *columns: Blank, hint: str = ""
) -> Blank:
    """A blank that holds a table. Each row of `value` has one item for each column."""
    names = [column.name for column in columns]
    table = [dict(zip(names, row, strict=True)) for row in value]
    return Blank(name, label, table, "rows", columns=columns, hint=hint)


def titled(words: Iterable[str]) -> dict[str, str]:
    return {word: word.replace("_", " ").capitalize() for word in words}


@dataclass(frozen=True)
class Sheet:
    """One record as a form. `save` and `remove` change the state that it was drawn from."""

    key: str  # in addresses
    section: str
    title: str
    blanks: Sequence[Blank]
    save: Save
    remove: Callable[[], None] | None = None
    new: bool = False  # saving it adds a record
    seats: Collection[SeatId] = ()  # whose it is
    audience: Audience = EVERYONE
    thread: str = "story"  # where a correction to it is announced
    gist: str = ""  # tells it from its neighbours, where the title does not
    head_start: Values = field(default_factory=dict)  # what would bring a latecomer level

    @property
    def removable(self) -> bool:
        """Whether it has a `remove`. A template that named `remove` itself would call it."""
        return self.remove is not None

    @property
    def values(self) -> Values:
        return {blank.name: blank.value for blank in self.blanks}


def copy_into(record: BaseModel, values: Values) -> None:
    """Set each of a record's plain fields from the blank of the same name."""
    for name, value in values.items():
        if name in type(record).model_fields and not isinstance(value, list):
            setattr(record, name, value)


def distinct(names: Iterable[str], what: str) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"{name} appears twice among {what}.")
        seen.add(fold(name))


def matched(
    old: Sequence[Values], new: Sequence[Values], *likenesses: Sequence[str]
) -> list[int | None]:
    """For each row of `new`, the place in `old` of the row that it is a correction of, if any.

    Each likeness names columns that must be equal. They are tried from the surest on.
    """
    found: list[int | None] = [None] * len(new)
    for columns in likenesses:
        for place, row in enumerate(new):
            alike = (i for i, was in enumerate(old) if all(was[c] == row[c] for c in columns))
            if found[place] is None:
                found[place] = next((each for each in alike if each not in found), None)
    return found


def rename(model: BaseModel, old: str, new: str, *, fields: Collection[str]) -> None:
    """Replace `old` in every field of these names, at any depth, as a value or as a key."""

    def walk(value: Any, named: bool) -> Any:
        if isinstance(value, dict):
            return {
                new if named and key == old else key: walk(inner, not named and key in fields)
                for key, inner in value.items()
            }
        if isinstance(value, list | tuple):
            return [walk(each, named) for each in value]
        return new if named and value == old else value

    for name, value in model.model_validate(walk(model.model_dump(), False)):
        setattr(model, name, value)


@dataclass(frozen=True)
class Difference:
    sheet: Sheet
    lines: list[str]


def differences(
    before: Iterable[Sheet], after: Iterable[Sheet], *, about: str = ""
) -> Iterator[Difference]:
    old, new = ({each.key: each for each in sheets if not each.new} for sheets in (before, after))
    renamed = about in old and about in new and old[about].title != new[about].title
    for key in [about] if renamed else {**new, **old}:  # a new name shows on others, and is no news
        if key not in new:
            yield Difference(old[key], ["Removed."])
        elif found := list(_changes(old.get(key), new[key], whole=about in ("", key))):
            # It says what the sheet held, so it is only for those who could read that too.
            readers = new[key].audience & old.get(key, new[key]).audience
            yield Difference(replace(new[key], audience=readers), found)


def _changes(before: Sheet | None, after: Sheet, *, whole: bool) -> Iterator[str]:
    was = {blank.name: blank for blank in before.blanks} if before else {}
    for blank in after.blanks:
        old = was.get(blank.name)
        if old is None:
            yield from [f"{blank.label}: {blank.say(blank.value)}"] if blank.value else []
        elif old.value != blank.value and blank.kind in ("rows", "lines"):
            yield from (f"{blank.label}: {each}" for each in _changes_to_a_list(old, blank))
        elif old.value != blank.value and (whole or not blank.follows):
            yield f"{blank.label}: {old.say(old.value)} → {blank.say(blank.value)}"
    for old in (each for each in was.values() if each.value and each.name not in after.values):
        yield f"{old.label}, which was {old.say(old.value)}, is no longer here."


def _changes_to_a_list(old: Blank, new: Blank) -> Iterator[str]:
    had, has = old.say_each(old.value), new.say_each(new.value)
    if {*had} == {*has}:
        yield f"now {new.say(new.value)}"
    added = [each for each in has if each not in had]
    for gone in (each for each in had if each not in has):
        name = gone.partition(" (")[0]
        if same := next((each for each in added if each.partition(" (")[0] == name), None):
            added.remove(same)
        yield f"{gone} → {same}" if same else f"removed {gone}"
    yield from (f"added {each}" for each in added)
