"""The typed records in a game's row, and the fields that store JSON."""

import json
from datetime import datetime
from typing import Any

from django.db import models
from pydantic import BaseModel
from pydantic_core import to_json


class Timer(BaseModel):
    """What the site keeps about one running deadline."""

    falls_at: datetime
    really_at: datetime | None = None  # where a planned pause will move it to
    set_at: datetime  # when it was given that time, so that a calendar can tell that it has moved
    remind_at: datetime | None = None  # None once the reminder is sent, or if none is wanted


class PollTimer(BaseModel):
    closes_at: datetime | None = None
    remind_at: datetime | None = None


class Clock(BaseModel):
    """Pauses and reminders. The deadlines themselves are in the ruleset's state."""

    paused_at: datetime | None = None  # while paused, the time that the deadlines count from
    pause_at: datetime | None = None  # a planned pause begins
    resume_at: datetime | None = None  # a pause with a last day ends
    needs_fresh_deadlines: bool = False  # on resuming, as after a rewind
    timers: dict[str, Timer] = {}  # by the deadline's name
    spared: dict[str, datetime] = {}  # where each was moved to for an outage, which happens once
    polls: dict[int, PollTimer] = {}  # that wait for a vote or for their closing time, by post

    def real_time(self, at: datetime) -> datetime | None:
        """When a deadline that the rules have at `at` will fall. None if a pause has no end."""
        start = self.paused_at or self.pause_at
        if start is None or (at < start and not self.paused_at):
            return at
        return at + (self.resume_at - start) if self.resume_at else None


class Reopened(BaseModel):
    """A posted turn that is a draft again. The numbers are those of journal entries."""

    posting: int  # had posted it
    later: list[int]  # the moves since, which are made again when it is posted
    promised_until: datetime | None  # the next turn's deadline, which will not come sooner
    promised: str = "lock"  # that deadline's name
    at: datetime | None = None  # when the turn was reopened
    story: str = ""  # saved for the next turn


class RecordField(models.JSONField[Any, Any]):
    """Migrations and backups see a plain JSON column, so that they depend on no record's class."""

    def __init__(self, record: type[BaseModel], **options: Any) -> None:
        self.record = record
        super().__init__(**options)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return None if value is None else self.record.model_validate_json(value)

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, BaseModel):
            return value.model_dump(mode="json", exclude_defaults=True)
        return super().get_prep_value(value)

    def clone(self) -> Any:
        return (
            models.JSONField(null=True, blank=True) if self.null else models.JSONField(default=dict)
        )


def record_field(record: type[BaseModel], *, optional: bool = False) -> Any:
    return RecordField(record, **{"null": True, "blank": True} if optional else {"default": record})


class QuickEncoder(json.JSONEncoder):
    """Several times as fast as the standard one, for a state that every write stores whole."""

    def encode(self, o: Any) -> str:
        return to_json(o).decode()


class OrderedJSONField(models.JSONField[Any, Any]):
    """Stored as text, since PostgreSQL's own type does not keep the order of keys."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value)
