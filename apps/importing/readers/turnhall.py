"""Another Turnhall's JSON download."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import ijson

from apps.importing.readers.files import File, Files
from apps.importing.readers.inert import Album, as_a_title, closed, with_passages_for_gms
from apps.importing.readers.old_html import OldHtml
from apps.importing.readers.records import TIES, BadFile, OldPage, OldPost, OldThread, Record

FORMAT = 1


def _each(file: File, name: str) -> Iterator[Any]:
    with file.stream() as stream:
        yield from ijson.items(stream, name)


def _alias(game: str, address: str) -> str:
    found = re.match(rf"{re.escape(game)}posts/(\d+)/", address)
    return f"{game}p{found[1]}" if found else ""


def read(file: File, files: Files) -> Iterator[Record]:
    if next(_each(file, "format")) != FORMAT:
        raise BadFile(file.name, "it is from a newer Turnhall. Upgrade this one first.")
    game, at = next(_each(file, "address"), ""), next(_each(file, "at"))
    threads = {
        each["slug"]: OldThread(
            key=f"{game}{each['slug']}",
            title=each["title"],
            source="Turnhall",
            closed=each["private"],
            in_character=each["in_character"],
        )
        for each in _each(file, "threads.item")
    }
    for place, post in enumerate(_each(file, "posts.item")):
        convert, thread = (
            OldHtml(Album(files, file), game, partial(_alias, game)),
            threads[post["thread"]],
        )
        text = convert.convert(post["html"])
        yield OldPost(
            origin=f"{game}p{post['id']}",
            alias=f"{game}p{post['id']}",
            tie=place % TIES,
            thread=thread,
            author=post["author"],
            voice=post["voice"],
            when=post["at"],
            text=closed(text) if post["private"] else text,
            links=convert.links,
        )
    for page in _each(file, "wiki.item"):
        yield OldPage(
            origin=f"{game}{page['title']}/{page['source']}",
            title=as_a_title(page["title"]),
            when=at,
            text=with_passages_for_gms(page["source"], file),
            hidden=page.get("hidden", True),  # a download that does not say may hold a GM's secrets
        )
