"""Six-Mage games with open votes, all due at one instant, settled by two worker processes."""

import statistics
import sys
import time
from contextlib import ExitStack
from copy import copy
from datetime import timedelta
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from benchmarks.support import ROOT, Client, free_port, running, set_up_site

COUNTS = (1_000, 10_000)
GAMES_EACH = 10  # for every person
LEAD = timedelta(seconds=10)


def copy_of(row: Any, **changes: Any) -> Any:
    twin = copy(row)
    twin.pk, twin._state = None, copy(row._state)
    twin._state.adding, twin._state.fields_cache = True, {}
    for name, value in changes.items():
        setattr(twin, name, value)
    return twin


def lay_out(count: int) -> tuple[str, str]:
    """Copies of one game. Returns a session and a page, from a game that is not due."""
    from apps.games.models import Game, Seat
    from apps.notices.models import Letter, Notice
    from apps.posts.models import Thread
    from benchmarks import games

    call_command("flush", interactive=False, verbosity=0)
    users = games.people(7 * count // GAMES_EACH)
    model, watched = games.world_with_open_votes(users[:7]), games.voyage(users[:7])
    seats, threads = list(model.seats.all()), list(model.threads.all())
    for start in range(1, count, 500):
        twins = [copy_of(model, invitation=None) for _ in range(start, min(start + 500, count))]
        Game.objects.bulk_create(twins)
        Seat.objects.bulk_create(
            copy_of(seat, game=game, user=users[(7 * game.pk + n) % len(users)])
            for game in twins
            for n, seat in enumerate(seats)
        )
        Thread.objects.bulk_create(copy_of(each, game=game) for game in twins for each in threads)
    Letter.objects.all().delete()
    Notice.objects.all().delete()
    return games.session_of(users[1]), watched.get_absolute_url()


def measure(count: int, env: dict[str, str]) -> None:
    from apps.games.models import Entry, Game
    from apps.notices.models import Notice

    session, page = lay_out(count)
    worlds, port = Game.objects.filter(ruleset="elemental_oblivion", kind="live"), free_port()
    due = timezone.now() + LEAD * (1 + count // 2500)
    state = worlds[0].state | {"due_at": due.isoformat()}
    worlds.update(state=state, next_deadline=due, wake_at=due)
    connection.cursor().execute("VACUUM ANALYZE")
    with ExitStack() as stack:
        serve = [
            sys.executable,
            ROOT / "manage.py",
            "serve",
            "--port",
            port,
            "--processes",
            1,
            "--only",
        ]
        for part in ("worker", "worker", "beat", "web"):
            stack.enter_context(running([*serve, part], env=env, port=port * (part == "web")))
        client, waits = Client(port, session), []
        client.get(page)
        assert timezone.now() < due, "the processes were not ready in time"
        time.sleep((due - timezone.now()).total_seconds())
        while Game.objects.filter(wake_at__lte=due).exists():
            waits.append(client.milliseconds(page))
            time.sleep(0.5)
        seconds = (timezone.now() - due).total_seconds()
    assert Entry.objects.filter(move="beat", game__in=worlds).count() == count
    assert [each["status"] for each in worlds.latest("pk").state["proposals"]] == ["passed"] * 3
    print(
        f"{count:,} games: {seconds:.0f} s, {1000 * seconds / count:.1f} ms each; "
        f"{Notice.objects.count():,} notices; meanwhile a page took "
        f"{statistics.median(waits):.0f} ms, and {max(waits):.0f} ms at worst"
    )


if __name__ == "__main__":
    set_up_site()
    redis = free_port()
    with running(
        ["redis-server", "--bind", "127.0.0.1", "--port", redis, "--save", ""], port=redis
    ):
        for count in list(map(int, sys.argv[1:])) or COUNTS:
            measure(count, {"REDIS_URL": f"redis://127.0.0.1:{redis}/0"})
