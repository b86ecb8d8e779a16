"""How many players, each with a story page open, `turnhall serve` on PostgreSQL keeps up with."""

import random
import re
import resource
import statistics
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from itertools import cycle, islice

from benchmarks.support import Client, free_port, serving, set_up_site

COUNTS, GAMES, SECONDS, SLOW_MS = (500, 1000, 1500, 2000), 100, 30, 500
POLL, READ, MOVE = 5, 120, 600  # seconds between each, for one player
POLLED = re.compile(r'id="poll" hx-get="(.*?)"')
TICKET = re.compile(r'name="(turn|acting_seat)" value="(.*?)"')


class Player:
    def __init__(self, port: int, session: str, story: str) -> None:
        self.client, self.story, self.poll = Client(port, session), story, ""
        self.ticket: dict[str, str] = {}
        self.read(story)

    def read(self, path: str) -> None:
        if html := self.client.get(path).decode():
            self.poll = unescape(POLLED.findall(html)[0])
            self.ticket = dict(TICKET.findall(html)) or self.ticket

    def play(self, start: float, seed: int) -> list[float]:
        """Each wait counts from when the request was due, so that falling behind shows."""
        dice, waits = random.Random(seed), []
        for due in (start + POLL * (dice.random() + n) for n in range(SECONDS // POLL)):
            time.sleep(max(due - time.perf_counter(), 0))
            if moves := dice.random() < POLL / MOVE:
                post = {"text": "I try the door. [roll]1d20[/roll]", "key": uuid.uuid4().hex}
                self.client.get(self.story, self.ticket | post)
            self.read(self.story if moves or dice.random() < POLL / READ else self.poll)
            waits.append(1000 * (time.perf_counter() - due))
        return waits


def main() -> None:
    set_up_site()
    from benchmarks import games

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    seats = []
    for users in (games.people(7) for _ in range(GAMES)):
        story = games.voyage(users).get_absolute_url()
        seats += [(games.session_of(user), story) for user in users[1:]]
    with serving(port := free_port()), ThreadPoolExecutor(max(COUNTS)) as pool:
        for count in COUNTS:
            with ThreadPoolExecutor(8) as few:
                players = list(few.map(lambda s: Player(port, *s), islice(cycle(seats), count)))
            start = time.perf_counter() + 1
            played = [pool.submit(each.play, start, n) for n, each in enumerate(players)]
            waits = [wait for each in played for wait in each.result()]
            middle, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
            print(f"{count} players: {middle:.0f} ms, and 95% within {slow:.0f} (under {SLOW_MS})")
            if slow > SLOW_MS:
                break


if __name__ == "__main__":
    main()
