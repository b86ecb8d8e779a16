"""House rules: figures with playable ranges, and changes that wait for the next turn."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel, Field

from apps.engine.text import sentence


def ranged(usual: int, least: int, most: int, title: str) -> Any:
    """A figure that a group may change. The form has a box for each field with a title."""
    return Field(default=usual, strict=True, ge=least, le=most, title=title)


def merged(present: Any, change: Any) -> Any:
    """A table with only the entries that `change` names changed. Null takes one out."""
    if not (isinstance(present, Mapping) and isinstance(change, Mapping)):
        return change
    both = {str(key): each for key, each in present.items()}
    both |= {str(key): merged(both.get(str(key)), each) for key, each in change.items()}
    return {key: each for key, each in both.items() if each is not None}


def changes_from(old: Any, new: Any) -> Any:
    """The least that, `merged` into `old`, gives `new`."""
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        return new
    differing = (key for key in {**old, **new} if old.get(key) != new.get(key))
    return {key: changes_from(old.get(key), new.get(key)) for key in differing}


def entries(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A house rule or, if it is a table, each entry, under a name like "talents.crafter.craft"."""
    if isinstance(value, Mapping):
        for key in sorted(value, key=str):
            yield from entries(f"{name}.{key}", value[key])
    else:
        yield name, value


def differences(old: BaseModel, new: BaseModel) -> Iterator[tuple[str, Any, Any]]:
    """Each entry that differs: in words, as it was, and as it is."""
    before, after = old.model_dump(mode="json"), new.model_dump(mode="json")
    for name, field in type(new).model_fields.items():
        was, now = dict(entries("", before[name])), dict(entries("", after[name]))
        for path in (each for each in {**was, **now} if was.get(each) != now.get(each)):
            label = (field.title or sentence(name)) + path.replace(".", ", ")
            yield label.replace("_", " "), was.get(path), now.get(path)


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(str(each).title() for each in value) or "none"
    return "none" if value is None else re.sub(r"^(\d\d:\d\d):00$", r"\1", str(value))


class UnderHouseRules(BaseModel):
    """A base for such a game's state, which narrows both fields to its own type."""

    house_rules: Any
    coming_rules: Any = None

    def adopt_coming_rules(self) -> None:
        self.house_rules, self.coming_rules = self.coming_rules or self.house_rules, None
