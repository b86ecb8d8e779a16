"""Fields that many of a game's forms have."""

from typing import Any

from apps.accounts.fields import (
    LineField,
)
from apps.engine.text import LONGEST_REASON


def reason_field(*, required: bool = True, help_text: str = "Everyone will see it.") -> LineField:
    return LineField(max_length=LONGEST_REASON, required=required, help_text=help_text)


def line_field(label: str, initial: str = "", **options: Any) -> LineField:
    options.setdefault("max_length", LONGEST_REASON)
    return LineField(label=label, initial=initial, required=False, **options)
