"""Bringing a stored state up to date, one version at a time."""

import re
from typing import Any

from apps.engine.audiences import HOST
from apps.fairy_flows.rules.state import THE_GM

Stored = dict[str, Any]
DEED_WORDS = re.compile(
    r"'s (?:spell (?P<spell>.*)|act on (?:link (?P<link>\d+)|(?P<on>.*?))(?: \(“(?P<aim>.*)”\))?)$"
)


def _to_2(stored: Stored) -> Stored:
    cast = [c | {"owner": THE_GM} if c["owner"] == HOST else c for c in stored["characters"]]
    return stored | {"characters": cast, "coming_rules": None}


def _deed_to_3(deed: Stored) -> Stored:
    found = DEED_WORDS.search(deed["words"])
    parts = found.groupdict("") if found else {}
    return deed | parts | ({"on": f"#{parts['link']}"} if parts.get("link") else {})


def _to_3(stored: Stored) -> Stored:
    public = {each["number"] for each in stored["scenes"] if each["readers"] is None}
    cast = [
        each | {"last_public_roll": each["last_roll"]}
        if each["last_roll"] and each["last_roll"]["scene"] in public
        else each
        for each in stored["characters"]
    ]
    scenes = [each | {"deeds": list(map(_deed_to_3, each["deeds"]))} for each in stored["scenes"]]
    return stored | {"characters": cast, "scenes": scenes}


UPGRADES = {1: _to_2, 2: _to_3}
