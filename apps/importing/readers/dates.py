"""Dates as forums show them. What a date leaves open is asked about, and never guessed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple, get_args
from zoneinfo import ZoneInfo

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[Order, ...] = get_args(Order)
FIRST_YEAR, LAST_YEAR = 1971, 2199
CLOCK = re.compile(
    r"(?:\b(?:at|um|à|a las|om|в) )?(?<![\d:])(\d{1,2})[:h](\d\d)(?::(\d\d))?(?!\d)"
    r" ?(?:([ap])\.? ?m\b\.?|Uhr)?",
    re.I,
)
FIGURES = re.compile(r"(\d{1,4})([./-]) ?(\d{1,2})\2 ?(\d{1,4})")
# Japanese, Chinese and Korean
EASTERN_DAY = re.compile(r"(\d{4}) ?[年년] ?(\d{1,2}) ?[月월] ?(\d{1,2}) ?[日일]")
EASTERN_CLOCK = re.compile(r"(午[前後]|[上下]午|오[전후]) ?(\d{1,2}:\d\d(?::\d\d)?)")
AFTERNOON = ("午後", "下午", "오후")
A_DAY, ANOTHER_DAY = date(2030, 6, 15), date(2033, 2, 3)


class Reading(NamedTuple):
    """All that one date could mean."""

    exact: datetime | None = None
    days: tuple[tuple[Order, date], ...] = ()  # by each order of its figures that gives a day
    clock: time = time(12)
    relative: str = ""  # such as "Yesterday"

    @property
    def is_ambiguous(self) -> bool:
        return len({day for _, day in self.days}) > 1


def _days(first: str, second: str, third: str) -> tuple[tuple[Order, date], ...]:
    found = []
    for order in ORDERS:
        parts = dict(zip(order, (first, second, third), strict=True))
        year = int(parts["y"])
        year += 0 if year >= 100 else 1900 if year >= 80 else 2000
        if len(parts["y"]) in (2, 4) and max(len(parts["d"]), len(parts["m"])) <= 2:
            with suppress(ValueError):
                found.append((order, date(year, int(parts["m"]), int(parts["d"]))))
    return tuple((order, day) for order, day in found if FIRST_YEAR <= day.year <= LAST_YEAR)


@lru_cache(maxsize=8192)
def _in_words(text: str, language: str, saved: date) -> date | None:
    import dateparser
    from dateparser.data.languages_info import language_order

    settings = {"RELATIVE_BASE": datetime.combine(saved, time(12)), "PREFER_DATES_FROM": "past"}
    words = text.split()
    # A theme may put a word or two first, and a forum's language need not be its page's.
    for languages in ([language if language in language_order else "en"], None):
        for start in range(min(len(words), 3)):
            rest = " ".join(words[start:])
            if re.search(r"[^\W\d]", rest) and (
                found := dateparser.parse(rest, languages=languages, settings=settings)
            ):
                return found.date() if FIRST_YEAR <= found.year <= LAST_YEAR else None
    return None


def read_date(shown: str, language: str = "") -> Reading | None:
    with suppress(ValueError):
        at = datetime.fromisoformat(shown)
        if at.tzinfo and FIRST_YEAR <= at.year <= LAST_YEAR:
            return Reading(exact=at)
    text, clock = re.sub(r"(?<=\d)T(?=\d)|[«»]", " ", shown[:120]), time(12)
    text = EASTERN_DAY.sub(r"\1-\2-\3 ", text)
    text = EASTERN_CLOCK.sub(lambda at: f" {at[2]} {'pm' if at[1] in AFTERNOON else 'am'}", text)
    if found := CLOCK.search(text):
        hour = int(found[1]) % 12 + 12 * (found[4] in "pP") if found[4] else int(found[1])
        if hour > 23 or int(found[2]) > 59:
            return None
        clock, text = (
            time(hour, int(found[2]), min(int(found[3] or 0), 59)),
            text.replace(found[0], " "),
        )
    if figures := FIGURES.search(text):
        days = _days(figures[1], figures[3], figures[4])
        return Reading(days=days, clock=clock) if days else None
    text = text.strip(" ,-–@")
    if not (day := _in_words(text, language, A_DAY)):
        return None
    if day != _in_words(text, language, ANOTHER_DAY):
        return Reading(clock=clock, relative=text)
    return Reading(days=tuple((order, day) for order in ORDERS), clock=clock)


@dataclass(frozen=True)
class Answers:
    zone: ZoneInfo | None = None
    order: Order | None = None
    saved: date | None = None

    def instant(self, shown: str, language: str, *, after: datetime | None = None) -> datetime:
        """Of an hour that the clocks repeat, take the second if that keeps the posts in order."""
        reading = read_date(shown, language)
        assert reading is not None
        if reading.exact:
            return reading.exact
        if reading.relative:
            assert self.saved is not None
            day = _in_words(reading.relative, language, self.saved) or self.saved
        else:
            day = next((d for order, d in reading.days if order == self.order), reading.days[0][1])
        at = datetime.combine(day, reading.clock, self.zone)
        behind = after.timestamp() - at.timestamp() if after and self.zone else 0
        return at.replace(fold=1) if 0 < behind <= timedelta(hours=1).total_seconds() else at
