"""A poll in a post: its terms as they are typed, and its votes."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from apps.engine.audiences import SeatId
from apps.engine.events import Refusal
from apps.engine.text import fold

MOST_OPTIONS = 20
LONGEST_WAIT = timedelta(days=365)
TERM = (
    r"(?P<many>several|multi(?:ple)?)|(?P<secret>secret|anonymous)|open"
    r"|closes?(?: ?[=:] ?| )(?:in |at |on )?(?P<closes>[^;|]+)"
)
FIRST_TERM = re.compile(rf"(?:[;|] ?|(?<=[?\"”]),? )(?=(?:{TERM})(?:$|[ ,;|]))", re.I)
NEXT_TERM = re.compile(rf"(?:{TERM})(?:$|[ ,;|]+)", re.I)
HOW = (
    "Write [poll=Which road?; several; secret; closes in 2 days], an option on each line, and "
    "[/poll]. All after the question is optional."
)


class Poll(BaseModel):
    question: str
    options: list[str]
    many: bool = False
    secret: bool = False  # no vote is named, and none is counted in sight until it closes
    closes: str = ""  # as typed
    closes_at: datetime | None = None
    votes: dict[SeatId, list[int]] = {}  # options, counted from 1

    def is_open(self, now: datetime) -> bool:
        return self.closes_at is None or now < self.closes_at

    def carry_on_from(self, earlier: "Poll") -> None:
        """Keep the votes and the closing time of the same poll, from before an edit."""
        terms = {"question", "options", "many", "secret"}
        if earlier.votes and self.model_dump(include=terms) != earlier.model_dump(include=terms):
            raise Refusal("Votes have been cast, so only the poll's closing time can be changed.")
        self.votes = earlier.votes
        self.closes_at = earlier.closes_at if self.closes == earlier.closes else self.closes_at


def _closing_time(typed: str, now: datetime, zone: ZoneInfo) -> datetime:
    if wait := re.fullmatch(r"(\d{1,4}) ?(h|d|w)(?:ours?|ays?|eeks?)?", typed, re.I):
        return now + timedelta(hours=int(wait[1]) * {"h": 1, "d": 24, "w": 168}[wait[2].lower()])
    try:
        at = datetime.fromisoformat(typed if ":" in typed else f"{typed} 23:59")
    except ValueError:
        raise Refusal(
            f"“{typed}” is not a closing time. Write “in 2 days” or 2027-03-28 20:00."
        ) from None
    return at if at.tzinfo else at.replace(tzinfo=zone)


def read_poll(terms: str, options: list[str], *, now: datetime, zone: ZoneInfo) -> Poll:
    first = FIRST_TERM.search(terms)
    question, at = (terms[: first.start()], first.end()) if first else (terms, len(terms))
    given: dict[str, str] = {}
    while term := NEXT_TERM.match(terms, at):
        given, at = given | {name: so for name, so in term.groupdict().items() if so}, term.end()
    # Taking a misspelt "secret" for part of the question would publish the votes.
    if unknown := terms[at:] or "".join(re.split(r"\? ?[;|]|\|", question)[1:]):
        raise Refusal(f"In the poll, “{unknown.strip()}” is not understood. {HOW}")
    if not question.strip('"“” ') or not 2 <= len(options) <= MOST_OPTIONS:
        raise Refusal(f"A poll needs a question, and from 2 to {MOST_OPTIONS} options. {HOW}")
    if len(set(map(fold, options))) < len(options):
        raise Refusal("Two of the poll's options are the same.")
    closes = given.get("closes", "").strip()
    if re.search(r"\b(?:several|multi|secret|anonymous)", closes, re.I):
        raise Refusal(f"Put the closing time last, or a semicolon after it. {HOW}")
    return Poll(
        question=question.strip('"“” '),
        options=options,
        many="many" in given,
        secret="secret" in given,
        closes=closes,
        closes_at=_closing_time(closes, now, zone) if closes else None,
    )


def check_closing_time(poll: Poll, now: datetime) -> None:
    if poll.closes_at and not now < poll.closes_at <= now + LONGEST_WAIT:
        raise Refusal("A poll's closing time has to be in the future, and within a year.")
