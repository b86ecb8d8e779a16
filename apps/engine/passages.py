"""Private passages are cut out of a text before anything else reads it.

Whatever looks like an attempt at one counts as one, even in code or a quotation: a slip must
end in a refusal, and never in a published secret. A backslash before the bracket opts out.
"""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from apps.engine.events import Refusal

MOST_PASSAGES = 30
TAG = re.compile(
    r"""(?<!\\)\[\s{0,3}(?:
          (?P<closer>[/\\]\s{0,3}(?:private|whisper|note|pm)\s{0,3}\]?)
        | (?:private|whisper|note(?=\s{0,3}=)|pm(?=\s{0,3}=))
          (?:\s{0,3}\](?!\(http)|(?:\s{0,3}[=:]|\s+to\b)(?P<to>[^\[\]\n]{0,300})(?P<shut>\])?)
    )""",
    re.I | re.X,
)
# What is left of an opening tag that lacks its "=", once its closing tag has gone missing too.
LOOSE = re.compile(r"(?<![\\\[])\[(?:private|whisper)\b(?![^\[\]\n]{0,300}\]\(http)", re.I)
CLOSER = re.compile(r"(?<!\\)\[/(\w{2,10})\]")
COMMAND = re.compile(r"^ *(/(?:w|whisper|pm|dm|msg|tell|gm|private)) +\S", re.I | re.M)
HIDING_WORDS = ("private", "whisper", "secret", "hide", "hidden", "gm", "dm", "gmonly", "priv")
HOW = "Write [private=name, name]the passage[/private]."


@dataclass(frozen=True)
class Private:
    to: str  # as typed; empty for the GMs
    text: str


def split(source: str) -> list[str | Private]:
    parts: list[str | Private] = []
    opener, start = None, 0
    for tag in TAG.finditer(source):
        between, start = source[start : tag.start()], tag.end()
        if tag["closer"] and opener:
            parts.append(Private((opener["to"] or "").strip(" \"'“”"), between.strip()))
            opener = None
        elif tag["closer"]:
            raise Refusal(f"{tag[0]} closes a private passage that was never opened. {HOW}")
        elif opener:
            raise Refusal(f"{opener[0]} is not closed before {tag[0]} opens. {HOW}")
        elif tag["to"] is not None and not tag["shut"]:
            raise Refusal(f"The tag that opens a private passage lacks its ]. {HOW}")
        else:
            parts.append(between)
            opener = tag
    if opener:
        raise Refusal(f"The private passage {opener[0]} is never closed. End it with [/private].")
    parts.append(source[start:])
    if any(isinstance(part, str) and LOOSE.search(part) for part in parts):
        raise Refusal(f"That looks like a private passage, but it would hide nothing. {HOW}")
    for name in CLOSER.findall(" ".join(part for part in parts if isinstance(part, str))):
        if get_close_matches(name.lower(), HIDING_WORDS, cutoff=0.82):
            raise Refusal(f"[{name}] hides nothing on this site. {HOW}")
    if len(parts) > 2 * MOST_PASSAGES + 1:
        raise Refusal(f"A post has at most {MOST_PASSAGES} private passages.")
    return parts


class Cut(NamedTuple):
    at: int  # in the open text
    lead: str  # the white space that was typed before it
    passage: Private


def cut_out(source: str) -> tuple[str, list[Cut]]:
    """The text with its private passages gone, and no sign of where they were; and those."""
    text, cuts = "", []
    for part in split(source):
        before = text.rstrip()
        if isinstance(part, str):
            after = part.lstrip()
            gaps = (text[len(before) :], part[: len(part) - len(after)])
            text = (
                before + max(gaps, key=lambda gap: (gap.count("\n"), len(gap))) + after
            ).lstrip()
        elif part.text:
            cuts.append(Cut(len(before), text[len(before) :], part))
    return text.strip(), cuts


def in_the_open(source: str) -> str:
    return cut_out(source)[0]


def refuse_a_whisper_command(source: str, *, was: str = "") -> None:
    """Chat rooms and other game sites have these. An old post that holds one can be edited."""
    added = {*in_the_open(source).splitlines()} - {*was.splitlines()}
    if found := COMMAND.search("\n".join(sorted(added))):
        raise Refusal(f"{found[1]} hides nothing on this site. {HOW}")


def gap(number: int) -> str:
    """The mark left where a passage goes. Its control characters are stripped from typed text."""
    return f"\x02{number}\x03"
