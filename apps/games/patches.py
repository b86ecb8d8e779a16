"""Making JSON patches. The jsonpatch library applies them, but is too slow at making them."""

from collections.abc import Iterator
from typing import Any


def patch(old: Any, new: Any, path: str = "") -> Iterator[dict[str, Any]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            at = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
            if key not in new:
                yield {"op": "remove", "path": at}
            elif key not in old:
                yield {"op": "add", "path": at, "value": new[key]}
            else:
                yield from patch(old[key], new[key], at)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_patch(old, new, path)
    else:
        yield {"op": "replace", "path": path, "value": new}


def _list_patch(old: list[Any], new: list[Any], path: str) -> Iterator[dict[str, Any]]:
    if len(old) > 1 and old[1:] == new[: len(old) - 1]:  # the oldest has dropped off a history
        yield {"op": "remove", "path": f"{path}/0"}
        old = old[1:]
    old_end, new_end = len(old), len(new)
    while old_end and new_end and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    for place in range(min(old_end, new_end)):
        yield from patch(old[place], new[place], f"{path}/{place}")
    for place in reversed(range(new_end, old_end)):
        yield {"op": "remove", "path": f"{path}/{place}"}
    for place in range(old_end, new_end):
        yield {"op": "add", "path": f"{path}/{place}", "value": new[place]}
