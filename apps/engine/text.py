"""Text as people type it, made safe to store and to compare."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field

LONGEST_NAME = 60
LONGEST_REASON = 500
LONGEST_POST = 50_000
LONGEST_PAGE = 200_000

# PostgreSQL cannot store NUL or a lone surrogate, and `wording` keeps two controls for itself.
CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def tidy_prose(text: str) -> str:
    return CONTROLS.sub("", text.replace("\r\n", "\n")).strip()


def tidy_line(text: str) -> str:
    line = unicodedata.normalize("NFC", CONTROLS.sub("", " ".join(text.split()))).strip()
    return line if any(unicodedata.category(c) != "Cf" and c != " " for c in line) else ""


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: no case, no spacing, nothing invisible."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if not c.isspace() and unicodedata.category(c) != "Cf")


def counted(number: int, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("ss") else "s"
    return f"{number:,} {noun}{ending}"


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"−{-number:,}" if number < 0 else f"+{number:,}"


# A sentence's last stop is left alone, since a person may have to edit the result.
MARKUP = re.compile(r"[\\`*_~\[\]<>|&#@+-]|[!.:](?=\S)|(?<=\d)\.|^/")


def literal(text: str) -> str:
    """Text that Markdown will show exactly as it is."""
    return MARKUP.sub(lambda mark: f"\\{mark[0]}", " ".join(text.split()))


def sentence(text: str) -> str:
    """The text with a capital first letter, and the rest left alone."""
    return text[:1].upper() + text[1:]


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def shortened(names: Iterable[str], longest: int) -> dict[str, str]:
    """Each name cut to fit a picture, and still unlike the rest."""
    whole = list(names)
    short = {name: name if len(name) <= longest else f"{name[: longest - 1]}…" for name in whole}
    for name in whole:
        twins = [each for each in whole if each[: longest - 1] == name[: longest - 1]]
        if len(twins) > 1 and len(name) > longest:
            tail = longest // 2
            ends_differ = len({each[-tail:] for each in twins}) == len(twins)
            ending = name[-tail:] if ends_differ else str(twins.index(name) + 1)
            short[name] = f"{name[: longest - len(ending) - 1]}…{ending}"
    return short


def _as_line(value: object) -> object:
    return tidy_line(value) if isinstance(value, str) else value


def _as_prose(value: object) -> object:
    return tidy_prose(value) if isinstance(value, str) else value


Line = Annotated[str, Field(max_length=LONGEST_REASON), BeforeValidator(_as_line)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_as_line)]
# It names something by a whole `Line`, and has room for a prefix.
Key = Annotated[str, Field(max_length=2 * LONGEST_REASON), BeforeValidator(_as_line)]
Reason = Annotated[str, Field(min_length=1, max_length=LONGEST_REASON), BeforeValidator(_as_line)]
Prose = Annotated[str, Field(max_length=LONGEST_POST), BeforeValidator(_as_prose)]
