"""Markdown and text files, each of which is a page."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator

from apps.engine.text import fold
from apps.importing.readers.files import PICTURES, File, Files
from apps.importing.readers.inert import (
    FOR_GMS,
    Album,
    as_a_title,
    closed,
    literally,
    with_passages_for_gms,
)
from apps.importing.readers.records import OldPage
from apps.markup.from_html import block, finished

MARKDOWN, TEXT = (".md", ".markdown"), (".txt", ".text")
FRONT_MATTER = re.compile(r"(---|\+\+\+)\n((?:[\w -]+[:=].*\n|[ -] .*\n)+)\1\n")
NOT_FOR_ALL = re.compile(
    rf"^(?:{FOR_GMS} *[:=]\W*(?:true|yes)|(?:publish(?:ed)?|public|share) *[:=]\W*(?:false|no)"
    rf"|(?:visibility|access|audience|status|tags?) *[:=].*\b{FOR_GMS}| *- \W?{FOR_GMS})",
    re.I | re.M,
)
# One that is never closed runs to the end, as it does in Obsidian and in a browser.
COMMENT = re.compile(
    rf"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)|(^> ?\[!{FOR_GMS}[^\n]*(?:\n>[^\n]*)*)",
    re.S | re.M | re.I,
)
FOLDED = re.compile(r"<details[^>]*>\s*(?:<summary>([^<\[\]\n]*)</summary>)?(.*?)</details>", re.S)
LINK = re.compile(
    r"(!?)\[([^\[\]\n]*)\]\(<?([^()<>\n]+?)>?(?: \"[^\"]*\")?\)"
    r"|(!?)\[\[([^\[\]|#\n]+)([^\[\]\n]*)\]\]"
)


def is_a_note(file: File) -> bool:
    return file.name.lower().endswith(MARKDOWN + TEXT)


def _stem(file: File) -> str:
    name = posixpath.splitext(posixpath.basename(file.name))[0]
    return re.sub(r" [0-9a-f]{32}$", "", name).replace("_", " ")  # Notion adds an id


class Notes:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._uses = Counter(fold(_stem(file)) for file in files.all if is_a_note(file))

    def title_of(self, file: File) -> str:
        """Its file's name, with its folder's if another has that name too."""
        folder = posixpath.basename(posixpath.dirname(file.name))
        return as_a_title(
            _stem(file) if self._uses[fold(_stem(file))] == 1 else f"{folder}/{_stem(file)}"
        )

    def _link(self, found: re.Match[str], album: Album) -> str:
        address, words = found[3] or found[5], found[2] or ""
        if found[1] or (found[4] and address.lower().endswith(PICTURES)):
            return album.show(address, words or posixpath.basename(address))
        path = address.partition("#")[0]
        other = self.files.beside(album.file, path) or self.files.beside(album.file, f"{path}.md")
        if not (other and is_a_note(other)):
            return found[0].removeprefix("!")
        return f"[[{self.title_of(other)}{found[6] or f'|{words}' * bool(words)}]]"

    def read(self, file: File) -> Iterator[OldPage]:
        text, album = file.text(), Album(self.files, file)
        front = FRONT_MATTER.match(text)
        if file.name.lower().endswith(TEXT):
            marked = "\n".join(map(literally, text.split("\n")))
        else:
            # Its properties may be the GM's own, so they are kept, and kept closed.
            properties = closed(literally(front[2])) if front else ""
            marked = with_passages_for_gms(text[front.end() if front else 0 :], file)
            marked = FOLDED.sub(
                lambda found: finished(block("spoiler", found[2], found[1] or "")), marked
            )
            marked = LINK.sub(lambda found: self._link(found, album), marked)
            marked = f"{_with_comments_closed(marked).rstrip()}\n\n{properties}".rstrip()
        yield OldPage(
            origin=f"Notes/{self.title_of(file)}/{text}",
            title=self.title_of(file),
            when=file.changed.isoformat() if file.changed else "",
            text=marked,
            pictures=album.pictures,
            hidden=bool(front and NOT_FOR_ALL.search(front[2])),
        )


def _with_comments_closed(text: str) -> str:
    parts = re.split(r"(\[private\].*?\[/private\])", text, flags=re.S)
    parts[::2] = (
        COMMENT.sub(lambda found: closed("".join(found.groups(""))), p) for p in parts[::2]
    )
    return "".join(parts)
