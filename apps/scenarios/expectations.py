"""Comparing a view with what a scenario expects of it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic_core import to_jsonable_python


def look_up(view: Any, path: str) -> Any:
    """The value at a dotted path, or None. A key may itself hold dots: "storage.No. 5.count"."""
    if not isinstance(view, dict):
        return None
    if path in view:
        return view[path]
    keys = [key for key in view if path.startswith(f"{key}.")]
    key = max(keys, key=len, default=None)
    return None if key is None else look_up(view[key], path[len(key) + 1 :])


def _spelt(value: Any) -> str:
    """A value as JSON. Values are compared in that form, in which `true` is not 1."""
    return json.dumps(to_jsonable_python(value), sort_keys=True, ensure_ascii=False)


def mismatches(view: dict[str, Any], expected: Mapping[str, Any]) -> Iterator[str]:
    for path, value in expected.items():
        found = look_up(view, path)
        if _spelt(found) != _spelt(value):
            yield f"{path}: expected {_spelt(value)}, found {_spelt(found)}"
