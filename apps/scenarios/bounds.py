"""YAML can describe far more than it spells out, so its shape is measured before it is built."""

from dataclasses import dataclass

from ruamel.yaml import YAML, events

DEEPEST = 30
MOST_VALUES = 500_000  # with each alias counted as all that it stands for


@dataclass
class _Node:
    anchor: str | None = None
    values: int = 1
    depth: int = 0


def why_too_much(text: bytes) -> str:
    anchored: dict[str, _Node | None] = {}  # None while it is still open
    opened, total = [_Node()], 0
    for event in YAML(typ="safe", pure=True).parse(text):
        line = f"line {event.start_mark.line + 1}"
        if isinstance(event, events.CollectionStartEvent):
            opened.append(_Node(event.anchor))
            anchored[event.anchor] = None
            node = None
        elif isinstance(event, events.CollectionEndEvent):
            node = opened.pop()
        elif isinstance(event, events.AliasEvent):
            if not (node := anchored.get(event.anchor, _Node())):
                return f"{line}: *{event.anchor} stands inside the value that it names"
            node, total = _Node(None, node.values, node.depth), total + node.values
        elif isinstance(event, events.ScalarEvent):
            node, total = _Node(event.anchor), total + 1
        else:
            continue
        if node:
            anchored[node.anchor or ""] = node
            opened[-1].values += node.values
            opened[-1].depth = max(opened[-1].depth, node.depth + 1)
        if len(opened) + opened[-1].depth > DEEPEST + 2:
            return f"{line}: values can be nested {DEEPEST} deep at most"
        if total > MOST_VALUES:
            return f"{line}: a file can have {MOST_VALUES:,} values at most, counting its aliases"
    return ""
