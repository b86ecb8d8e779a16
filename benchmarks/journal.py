"""A move in a game with 10,000 journal entries, beside the same move in a new game."""

import statistics
import time

from django.db import connection

from benchmarks.support import set_up_site

ENTRIES, SAMPLES, PLAYERS = 10_000, 300, 6


def stored_bytes() -> int:
    """Every table and index, but for mail, which is not kept once it has gone."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM FULL")
        cursor.execute(
            "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables "
            "WHERE relname <> 'notices_letter'"
        )
        return int(cursor.fetchone()[0])


def main() -> None:
    set_up_site()
    from benchmarks.games import do, people, voyage

    old = voyage(people(PLAYERS + 1))
    before, first = stored_bytes(), old.entries.count()
    while old.last_entry < ENTRIES:
        if old.state["phase"] == "ended":
            do(old, "gm", "next_cycle")
        for number in range(1, PLAYERS + 1):
            do(old, f"s{number}", "gather", text="I go down to the shore, and turn over stones.")
        do(old, "gm", "roll_turn")
        do(old, "gm", "post_turn", text="The tide goes out, and the crew comes back.")
        old.refresh_from_db()
    if old.state["phase"] == "ended":
        do(old, "gm", "next_cycle")
    each = (stored_bytes() - before) / (old.last_entry - first)
    new, times = voyage(people(PLAYERS + 1)), ([], [])  # type: ignore[var-annotated]
    for sample in range(SAMPLES):
        for game, taken in zip((old, new), times, strict=True):
            start = time.perf_counter()
            do(game, "s1", "gather", search=f"shell {sample}")
            taken.append(1000 * (time.perf_counter() - start))
    aged, fresh = map(statistics.median, times)
    print(f"{aged:.1f} ms against {fresh:.1f} ms: {aged / fresh:.2f} times (at most 1.2)")
    print(f"{each / 1000:.2f} KB stored for each move (at most 3)")


if __name__ == "__main__":
    main()
