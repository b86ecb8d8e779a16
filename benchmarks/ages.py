"""State, a move, a page and a poll, in a young game and in one 40 times as old."""

import json
import re
import statistics
import time
from collections.abc import Callable
from html import unescape
from typing import Any

from benchmarks.support import Client, free_port, serving, set_up_site

SAMPLES, SEATS = 60, [f"s{n}" for n in range(1, 7)]
Move = Callable[[int], object]


def scenes(games: Any, count: int) -> tuple[Any, Move]:
    game, do = games.table_of("fairy_flows", games.people(7)), games.do
    for seat in SEATS:
        do(game, seat, "create_character", name=f"Fairy {seat}", kind="watch_fey")
    do(game, "gm", "start")
    cast = [f"Fairy {seat}" for seat in SEATS]
    for number in range(1, count + 2):
        do(game, "gm", "open_scene", name=f"Glade {number}", flow="Who goes there?", cast=cast)
        for other in cast[1:4]:
            do(game, "gm", "place", kind="connection", speed="fast", ends=[cast[0], other])
        if number <= count:
            do(game, "gm", "resolve_flow", scene=number, answer="An owl.")
    return game, lambda n: do(game, "gm", "set_tokens", character=cast[0], power=n % 2, mist=0)


def meetings(games: Any, count: int) -> tuple[Any, Move]:
    game, do = games.table_of("elemental_oblivion", games.people(7)), games.do
    for seat in SEATS:
        do(game, seat, "join", pawns="AAFFEEWW")
    do(game, "gm", "start")
    for number in range(1, count + 1):
        do(game, "s1", "call_meeting", invite=["s2"], hours=1.0)
        do(game, "s2", "accept_meeting", meeting=number)
        do(game, "s1", "leave_meeting")
        game.refresh_from_db()
        if game.state["meetings"]:
            do(game, "s2", "leave_meeting")
        game.refresh_from_db()
        game.state["gatherings"] = []  # as a beat would, so that they may meet again
        game.save(update_fields=["state"])

    def call_and_cancel(sample: int) -> None:
        do(game, "s1", "call_meeting", invite=["s2"], hours=1.0)
        do(game, "s1", "cancel_meeting", meeting=count + sample + 1)

    return game, call_and_cancel


def seasons(games: Any, count: int) -> tuple[Any, Move]:
    game, do = games.table_of("crm_domains", games.people(7)), games.do
    traits = {"military": 1, "power": 2, "quality": 2, "magnitude": 2, "corruption": 1}
    for seat in SEATS:
        leader = {"name": f"Lord {seat}"}
        do(game, seat, "apply", name=f"Land {seat}", backgrounds=1, traits=traits, leader=leader)
        do(game, "gm", "approve", domain=f"Land {seat}")
    do(game, "gm", "start")
    for _ in range(count):
        do(game, "s1", "order", domain="Land s1")
        do(game, "gm", "roll_turn")
        do(game, "gm", "post_turn", text="The season turns.")
    return game, lambda n: do(game, "s1", "order", domain="Land s1", text=f"Plan {n}")


def measure(port: int, pair: list[tuple[Any, Move]]) -> str:
    from apps.posts.bookmarks import read_up_to
    from benchmarks.games import session_of

    clients = []
    for game, _ in pair:
        seat = game.seats.get(key="s1")
        for thread in game.threads.all():
            read_up_to(seat, thread, thread.last_post)
        clients.append(Client(port, session_of(seat.user)))
    figures: dict[str, tuple[list[float], ...]] = {
        name: ([], []) for name in ("state, KB", "move, ms", "page, ms", "poll, ms")
    }
    for sample in range(SAMPLES):
        for age, (game, move) in enumerate(pair):
            client, path = clients[age], game.get_absolute_url()
            game.refresh_from_db()
            size, start = len(json.dumps(game.state)) / 1000, time.perf_counter()
            move(sample)
            moved = 1000 * (time.perf_counter() - start)
            poll = unescape(re.findall(r'id="poll" hx-get="(.*?)"', client.get(path).decode())[0])
            found = size, moved, client.milliseconds(path), client.milliseconds(poll)
            for each, figure in zip(figures.values(), found, strict=True):
                each[age].append(figure)
    medians = {name: list(map(statistics.median, both)) for name, both in figures.items()}
    return "; ".join(f"{n} {a:.1f} to {b:.1f} ({b / a:.2f})" for n, (a, b) in medians.items())


if __name__ == "__main__":
    set_up_site()
    from benchmarks import games

    with serving(port := free_port(), "--only", "web", "--processes", 1):
        for play, young in ((scenes, 5), (meetings, 8), (seasons, 2)):
            pair = [play(games, young), play(games, 40 * young)]
            print(f"{young} and {40 * young} {play.__name__}: {measure(port, pair)}; at most 1.5")
