"""Work that only one of a site's processes may do at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def one_at_a_time(work: str, *, on_waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    if connection.vendor != "postgresql":  # which alone can have several
        yield
        return
    # The lock ends with the transaction. A session's lock would stay behind in PgBouncer.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(hashtext(%s))", [work])
        if not cursor.fetchone()[0]:
            on_waiting()
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [work])
        yield
