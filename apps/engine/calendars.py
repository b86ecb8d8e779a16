"""Deadlines that recur on the wall clock of a game's own time zone."""

from collections.abc import Collection
from datetime import UTC, datetime, time, timedelta
from typing import Annotated, Literal, get_args
from zoneinfo import ZoneInfo

from pydantic import AfterValidator

from apps.engine.text import listed

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEK: tuple[Weekday, ...] = get_args(Weekday)
HOURS_IN_A_WEEK = 7 * 24


def next_weekly(
    *, not_before: datetime, days: Collection[Weekday], at: time, zone: ZoneInfo
) -> datetime:
    """The first instant from `not_before` on which the clock in `zone` shows `at`.

    Each day gives exactly one instant: a time that the clocks repeat counts the first time,
    and one that they skip falls as long after the change as it would have without it.
    """
    today = not_before.astimezone(zone).date()
    dates = (today + timedelta(days=ahead) for ahead in range(len(WEEK) + 1))
    instants = (
        datetime.combine(date, at, zone).astimezone(UTC)
        for date in dates
        if WEEK[date.weekday()] in days
    )
    return next(instant for instant in instants if instant >= not_before)


def next_monthly(*, not_before: datetime, day: int, at: time, zone: ZoneInfo) -> datetime:
    """As `next_weekly`, for a day that every month has."""
    today = not_before.astimezone(zone).date()
    dates = (today.replace(day=day), (today.replace(day=1) + timedelta(days=31)).replace(day=day))
    instants = (datetime.combine(date, at, zone).astimezone(UTC) for date in dates)
    return next(instant for instant in instants if instant >= not_before)


def describe_days(days: Collection[Weekday]) -> str:
    if set(days) == set(WEEK):
        return "every day"
    return "on " + listed([f"{day.title()}s" for day in WEEK if day in days])


def _on_the_wall_clock(value: time) -> time:
    if value.tzinfo is not None:
        raise ValueError('write it like "20:00"; the time zone is the game\'s')
    return value


WallTime = Annotated[time, AfterValidator(_on_the_wall_clock)]
