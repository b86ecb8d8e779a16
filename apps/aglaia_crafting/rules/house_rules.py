"""The defaults that a host may change for one game."""

from datetime import time

from pydantic import Field

from apps.engine.calendars import WEEK, WallTime, Weekday
from apps.engine.desk import LONGEST_WAIT_HOURS
from apps.engine.moves import Amount, Arguments
from apps.engine.text import Name


class HouseRules(Arguments):
    lock_time: WallTime = time(20, 0)
    lock_days: tuple[Weekday, ...] = Field(default=WEEK, min_length=1)
    # None: the site never posts by itself.
    post_after_hours: int | None = Field(default=12, strict=True, ge=1, le=LONGEST_WAIT_HOURS)
    stock_name: Name = "scrap"
    stock_count: Amount = 10
    stock_influence: Amount = 10
