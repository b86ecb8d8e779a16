"""What a move gives back: events with their working, or a refusal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from apps.engine.audiences import EVERYONE, Audience, SeatId
from apps.engine.text import signed

Tone = Literal["plain", "triumph", "good", "bad", "disaster"]


class Refusal(Exception):
    """Says, in the player's words, what is wrong and what would be allowed.

    `rule` is an anchor on the ruleset's page of full rules.
    """

    def __init__(self, text: str, rule: str = "") -> None:
        super().__init__(text)
        self.text = text
        self.rule = rule


class Term(BaseModel, frozen=True):
    label: str
    value: int
    operator: Literal["", "+", "×", "÷"] = "+"
    roll: int | None = None  # the number of the stored roll, if this term is a die

    @property
    def figure(self) -> str:
        if self.operator == "+":
            return signed(self.value)
        return f"{self.operator}{self.value:,}"


class Working(BaseModel, frozen=True):
    """One sum, term by term."""

    label: str
    terms: tuple[Term, ...]
    total: int
    rule: str = ""
    faces: tuple[int, ...] = ()  # of a pool of dice
    heading: str = ""  # over it and those that follow, on a card that has many

    @property
    def comes_to(self) -> int:
        """What its terms give, read from the top. Division rounds up."""
        total = 0
        for term in self.terms:
            if term.operator == "×":
                total *= term.value
            else:
                total = -(-total // term.value) if term.operator == "÷" else total + term.value
        return total


class Card(BaseModel, frozen=True):
    """A result, compact in the thread, that opens to show its workings."""

    title: str
    verdict: str = ""
    tone: Tone = "plain"
    die: int | None = None
    lines: tuple[str, ...] = ()
    workings: tuple[Working, ...] = ()


@dataclass(frozen=True)
class Notify:
    """Tell these seats, on the site and by mail. `page` is the URL name that the notice opens."""

    audience: Audience
    text: str
    page: str = "story"
    parts: tuple[str | int, ...] = ()  # that URL's arguments, after the game's id
    urgent: bool = False  # too pressing to wait for a daily digest
    owed: bool = False  # `page` is a form that they have to fill in
    even_the_actor: bool = False  # whose move brought it about, but who did not ask for it


@dataclass(frozen=True)
class OpenThread:
    """Create a thread or, if it exists, give it this title and audience."""

    slug: str
    title: str
    in_character: bool
    audience: Audience = EVERYONE
    tab: str = ""  # the ruleset's tab that it belongs under, if it is a room and not mere talk


@dataclass(frozen=True)
class WriteWiki:
    """Start a page with this text, or add it to the end of the one that is there."""

    title: str
    text: str
    protection: str


@dataclass(frozen=True)
class RewindGame:
    """A rewind that the rules themselves have decided on."""

    before: int
    reason: str


@dataclass(frozen=True)
class KeepLooks:
    """A character keeps their portrait and colour of speech under a new name, or in new hands."""

    old_name: str
    old_speakers: Audience
    name: str
    speakers: Audience


@dataclass(frozen=True)
class Say:
    """Post plain words that a seat gave earlier, under seal. An empty `seat` is the GMs.

    The post is its writer's own, so no rewind or reopening undoes it.
    """

    seat: SeatId
    voice: str
    text: str
    audience: Audience = EVERYONE


Effect = Notify | OpenThread | WriteWiki | RewindGame | KeepLooks | Say


class Event(BaseModel, frozen=True):
    kind: str
    text: str
    audience: Audience = EVERYONE
    thread: str = Field(default="story", exclude=True)
    prose: str = Field(default="", exclude=True)  # the actor's Markdown, which the post keeps
    about: str = Field(default="", exclude=True)  # a key by which `wording.posted` finds the prose
    in_character: bool = False  # the prose is their character's
    voice: str = Field(default="", exclude=True)  # which character, for a seat that has several
    final: bool = False  # its writer can neither edit nor delete the prose
    headline: bool = False  # opens a new chapter of the thread
    quiet: bool = False  # for the journal alone
    rule: str = ""
    cards: tuple[Card, ...] = ()
    facts: dict[str, JsonValue] = {}  # the same news, for programs
    # The beginnings of the keys of what was pending, and has now been carried out or explained.
    settles: tuple[str, ...] = Field(default=(), exclude=True)
    effects: tuple[Effect, ...] = Field(default=(), exclude=True)


def at_least(floor: int, terms: Iterable[Term]) -> tuple[Term, ...]:
    """A sum's terms, with one more if it takes that to bring them up to `floor`."""
    terms = tuple(terms)
    short = floor - sum(term.value for term in terms)
    return (*terms, Term(label=f"Never below {floor}", value=short)) if short > 0 else terms


def wrong_workings(events: Iterable[Event]) -> Iterator[str]:
    for working in (each for event in events for card in event.cards for each in card.workings):
        if working.comes_to != working.total:
            yield f"“{working.label}” says {working.total}, and its terms give {working.comes_to}."
