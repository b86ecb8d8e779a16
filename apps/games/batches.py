"""Reading many rows in flat memory. No cursor stays open, so it works through PgBouncer too."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeVar

from django.db.models import QuerySet

RowT = TypeVar("RowT")


def in_batches(rows: QuerySet[Any, RowT], size: int, *, by: str = "pk") -> Iterator[list[RowT]]:
    """Lists of rows, in order of the unique field `by`, or backwards if it has a minus.

    Rows from `values_list` must have that field first.
    """
    field, beyond = by.removeprefix("-"), "lt" if by.startswith("-") else "gt"
    rest = rows = rows.order_by(by)
    while batch := list(rest[:size]):
        last = batch[-1][0] if isinstance(batch[-1], tuple) else getattr(batch[-1], field)
        yield batch
        rest = rows.filter(**{f"{field}__{beyond}": last}) if len(batch) == size else rows.none()


def one_by_one(rows: QuerySet[Any, RowT], size: int, *, by: str = "pk") -> Iterator[RowT]:
    return chain.from_iterable(in_batches(rows, size, by=by))
