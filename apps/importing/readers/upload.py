"""Telling what each file of an upload is by what is in it, and reading them all."""

import re
from collections.abc import Callable, Iterator
from json import JSONDecodeError
from xml.etree.ElementTree import ParseError

import ijson
from defusedxml import DefusedXmlException

from apps.engine.events import Refusal
from apps.engine.passages import split
from apps.engine.text import LONGEST_NAME, LONGEST_PAGE, tidy_line, tidy_prose
from apps.importing.readers import discord, forum_dl, forums, mediawiki, turnhall
from apps.importing.readers.files import DAMAGE, PICTURES, File, Files, decoded
from apps.importing.readers.notes import Notes, is_a_note
from apps.importing.readers.records import BadFile, OldPost, Record

Reader = Callable[[File, Files], Iterator[Record]]
BEGINNINGS: dict[str, Reader] = {
    r'^\s*\{.*?"guild"\s*:': discord.read,
    r'^\s*\{\s*"format"\s*:': turnhall.read,
    r'^\s*\{[^\n]*"(?:extractor|item)"\s*:': forum_dl.read,
    r"^\s*(?:<\?xml[^>]*>\s*)?<mediawiki": mediawiki.read,
    r"^\s*<.*?(?:html|head|body)\b": forums.read,
}
PAGE_PARTS = re.compile(r"(?:_files|-Dateien|_fichiers|_archivos)/|\.(?:css|js|svg)$", re.I)
MALFORMED = (
    KeyError,
    TypeError,
    AttributeError,
    IndexError,
    StopIteration,
    RuntimeError,
    ValueError,
)
UNKNOWN = (
    "this is not a saved forum page, forum-dl's JSON lines, DiscordChatExporter's JSON, a "
    "MediaWiki export, a Markdown or text file, or a Turnhall download."
)


def _reader(file: File, notes: Notes) -> Reader | None:
    if file.name.lower().endswith(PICTURES) or PAGE_PARTS.search(file.name):
        return None
    if is_a_note(file):
        return lambda file, _: notes.read(file)
    start = decoded(file.read(4096))
    found = (read for pattern, read in BEGINNINGS.items() if re.search(pattern, start, re.I | re.S))
    reader = next(found, None)
    if reader is None and (not file.packed or file.name.lower().endswith((".htm", ".html"))):
        raise BadFile(file.name, UNKNOWN if file.size else "it is empty.")
    return reader


def _tidied(record: Record, file: File) -> Record:
    record.author = tidy_line(record.author)[:LONGEST_NAME]
    record.text = tidy_prose(record.text)
    if len(record.text) > LONGEST_PAGE:
        what = f"a post by {record.author}" if isinstance(record, OldPost) else record.title
        raise BadFile(file.name, f"{what} has over {LONGEST_PAGE:,} characters, which is the most.")
    try:
        split(record.text)
    except Refusal as refusal:
        raise BadFile(file.name, refusal.text) from None
    return record


def records_in(files: Files) -> Iterator[tuple[File, Record]]:
    """Raises `BadFile` at the first that cannot be read whole."""
    notes, found = Notes(files), False
    for file in files.all:
        reader = _reader(file, notes)
        try:
            for record in reader(file, files) if reader else ():
                found = True
                yield file, _tidied(record, file)
        except DefusedXmlException:
            raise BadFile(file.name, "it defines entities, as no MediaWiki export does.") from None
        except (ijson.JSONError, ParseError, JSONDecodeError, *DAMAGE):
            raise BadFile(file.name, "it is cut short or damaged. Export it again.") from None
        except MALFORMED as error:
            raise BadFile(file.name, "it lacks parts that such an export has.") from error
    if not found:
        raise BadFile(files.all[0].name if files.all else "The upload", "it holds no post or page.")
