"""forum-dl's JSON lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from apps.importing.readers.engines import ENGINES
from apps.importing.readers.files import File, Files
from apps.importing.readers.forums import HOST
from apps.importing.readers.inert import Album
from apps.importing.readers.old_html import OldHtml
from apps.importing.readers.records import TIES, OldPost, OldThread


def _alias(address: str) -> str:
    host = (HOST.findall(address) or [""])[0]
    found = (re.search(engine.post_link, address) for engine in ENGINES)
    return next((f"{host}/p{each[1]}" for each in found if each), address.rstrip("/"))


def _items(file: File, kind: str) -> Iterator[dict[str, Any]]:
    with file.stream() as lines:
        entries = (json.loads(line) for line in lines if line.strip())
        yield from (entry["item"] for entry in entries if entry["type"] == kind)


def read(file: File, files: Files) -> Iterator[OldPost]:
    threads = {str(item["path"]): item for item in _items(file, "thread")}
    for place, item in enumerate(_items(file, "post")):
        address, path = item.get("url") or "", str(item["path"])
        site, thread = (HOST.findall(address) or [""])[0], threads.get(path, {})
        convert = OldHtml(Album(files, file), address, _alias)
        text = convert.convert(item.get("content") or "")
        number = "".join(map(str, item.get("subpath", [])[-1:]))
        yield OldPost(
            origin=f"forum-dl/{site}/{path}/{item.get('subpath')}",
            alias=_alias(address),
            tie=(int(number) if number.isdecimal() else place * bool(number)) % TIES,
            thread=OldThread(
                key=f"forum-dl/{site}/{path}",
                title=thread.get("title") or f"Thread {item['path'][-1]}",
                source="forum-dl",
                alias=_alias(thread.get("url") or ""),
            ),
            author=item.get("author") or "Guest",
            when=item.get("creation_time") or "",
            text=text,
            pictures=convert.album.pictures,
            links=convert.links,
        )
