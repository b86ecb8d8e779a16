"""The files of an upload, with any archives opened, and the limits on them."""

import email
import email.policy
import io
import posixpath
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, cast
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile, is_zipfile

from apps.engine.events import Refusal
from apps.engine.text import fold
from apps.importing.readers.records import BadFile

MB = 1024 * 1024
MOST_FILES = 50_000
MOST_UNPACKED_MB = 2000
LARGEST_WHOLE_MB = 20  # a larger file is read as a stream, and has to be UTF-8
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError)
PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".heic")


@dataclass(frozen=True)
class File:
    name: str  # its path, from the name of any archive that it is in
    size: int
    open: Callable[[], IO[bytes]]
    packed: bool = False
    changed: datetime | None = None

    def read(self, most: int = -1) -> bytes:
        try:
            with self.open() as file:
                return file.read(most)
        except DAMAGE:
            raise BadFile(self.name, "it is damaged. Pack it again.") from None

    def text(self) -> str:
        if self.size > LARGEST_WHOLE_MB * MB:
            raise BadFile(self.name, f"a page can be {LARGEST_WHOLE_MB} MB at most.")
        return decoded(self.read())

    def stream(self) -> IO[bytes]:
        """As UTF-8, with no byte-order mark."""
        if self.size <= LARGEST_WHOLE_MB * MB:
            return io.BytesIO(self.text().encode())
        file = self.open()
        file.read(3 * (self.read(3) == b"\xef\xbb\xbf"))
        return file


def decoded(data: bytes) -> str:
    from bs4.dammit import EncodingDetector, UnicodeDammit

    # Named, or the library would guess, and turn a short file's Zoë into Zoė.
    other = EncodingDetector.find_declared_encoding(data, is_html=True) or "windows-1252"
    text = UnicodeDammit(data, user_encodings=["utf-8", other]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _in_zip(name: str, archive: ZipFile) -> Iterator[File]:
    for each in archive.infolist():
        path = each.filename.replace("\\", "/")
        litter = any(part.startswith((".", "__MACOSX")) for part in path.split("/"))
        if each.flag_bits & 1:
            raise BadFile(name, "it has a password. Pack it again without one.")
        if not (each.is_dir() or litter):
            year, month, day, *_ = each.date_time
            changed = datetime.fromisoformat(f"{year}-{min(max(month, 1), 12):02}-01T12:00Z")
            with suppress(ValueError):
                changed = changed.replace(day=day)
            yield File(f"{name}/{path}", each.file_size, partial(archive.open, each), True, changed)


def _in_mhtml(whole: File) -> Iterator[File]:
    """A phone's browser saves a page and its pictures as one message."""
    message = email.message_from_string(whole.text(), policy=email.policy.default)
    parts = (part for part in message.walk() if not part.is_multipart())
    for number, part in enumerate(parts):
        data = cast(bytes, part.get_payload(decode=True))
        name = f"{whole.name}_files/{part['Content-Location']}" if number else whole.name
        yield File(name, len(data), partial(io.BytesIO, data), packed=number > 0)


def _opened(name: str, path: Path, stack: ExitStack) -> Iterable[File]:
    try:
        file = File(name, path.stat().st_size, lambda: path.open("rb"))
        start = file.read(1000)
        if start.startswith(b"PK\x03\x04") and not is_zipfile(path):
            raise BadFile(name, "this zip is cut short. Pack it again.")
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return list(_in_zip(name, stack.enter_context(ZipFile(path))))
    except OSError as error:
        raise BadFile(name, f"it cannot be read ({error.strerror}).") from None
    except DAMAGE:
        raise BadFile(name, "it is damaged. Pack it again.") from None
    return _in_mhtml(file) if b"multipart/related" in start and b"<html" not in start else [file]


class Files:
    """`given` holds each file's name and where it is. Archives stay open as long as `stack`."""

    def __init__(self, given: Iterable[tuple[str, Path]], stack: ExitStack) -> None:
        self.all = [file for name, path in given for file in _opened(name, path, stack)]
        if len(self.all) > MOST_FILES:
            raise Refusal(f"That is {len(self.all):,} files, and the most is {MOST_FILES:,}.")
        if (size := sum(file.size for file in self.all) // MB) > MOST_UNPACKED_MB:
            raise Refusal(f"That unpacks to {size:,} MB, and the most is {MOST_UNPACKED_MB:,}.")
        self._by_path = {fold(file.name): file for file in self.all}
        self._by_name = {fold(posixpath.basename(file.name)): file for file in self.all}

    def __getitem__(self, name: str) -> File:
        return self._by_path[fold(name)]

    def beside(self, file: File, address: str) -> File | None:
        """The file that an address in `file` means. Loose files have lost their folders."""
        path = unquote(address.replace("\\", "/"))
        exact = posixpath.normpath(posixpath.join(posixpath.dirname(file.name), path))
        found = self._by_path.get(fold(exact)) or self._by_path.get(
            fold(f"{file.name}_files/{address}")
        )
        return found or (
            None if "//" in path else self._by_name.get(fold(posixpath.basename(path)))
        )
