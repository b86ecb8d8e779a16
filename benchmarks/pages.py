"""A signed-in page of 25 posts from a thread of 10,000, beside a bare view and django-spirit."""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from benchmarks.peer import spirit
from benchmarks.support import ROOT, Client, free_port, running, set_up_site

POSTS, ROUNDS, SAMPLES, CLIENTS, SECONDS = 10_000, 5, 40, 4, 2
MARK = "measured prose"
HTML = f"<p>Some <em>{MARK}</em>. {'The ship leans into the long dark between worlds. ' * 8}</p>"


class Page(NamedTuple):
    port: int
    session: str
    path: str


def long_thread() -> tuple[str, dict[str, dict[str, str]]]:
    from apps.posts.bookmarks import read_up_to
    from apps.posts.models import Post
    from benchmarks import games

    users = games.people(7)
    game = games.voyage(users)
    story = game.threads.get(slug="story")
    story.posts.all().delete()
    posts = Post.objects.bulk_create(
        Post(
            thread=story,
            seat=f"s{n % 6 + 1}",
            voice=f"Creator {n % 6 + 1}",
            source=HTML,
            html=HTML,
            at=timezone.now(),
        )
        for n in range(POSTS)
    )
    game.threads.filter(slug="story").update(last_post=posts[-1].pk, open_posts=POSTS)
    read_up_to(game.seats.get(key="s1"), story, posts[-1].pk)
    connection.cursor().execute("ANALYZE")
    address = game.get_absolute_url()
    return games.session_of(users[1]), {
        "Turnhall": {"first": f"{address}?page=1", "last": address},
        "bare": {"first": f"/{story.pk}/0/", "last": f"/{story.pk}/{posts[-26].pk}/"},
    }


def latency(page: Page) -> list[float]:
    client = Client(page.port, page.session)
    held = client.get(page.path).count(f"<em>{MARK}</em>".encode())
    assert held == 25, f"{page.path} holds {held} posts"
    return [client.milliseconds(page.path) for _ in range(SAMPLES)]


def rate(page: Page, clients: int = CLIENTS) -> float:
    def hammer(_: int) -> int:
        client, count = Client(page.port, page.session), 0
        while time.perf_counter() < start + SECONDS:
            count += bool(client.get(page.path))
        return count

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        return sum(pool.map(hammer, range(clients))) / (time.perf_counter() - start)


def examples(site: Page, bare: Page) -> None:
    from apps.games.models import Game

    client, floor = Client(site.port, site.session), Client(bare.port, bare.session)
    for game in Game.objects.filter(kind=Game.Kind.EXAMPLE).order_by("ruleset"):
        path = game.get_absolute_url()
        pairs = [(client.milliseconds(path), floor.milliseconds(bare.path)) for _ in range(100)]
        ours, least = map(statistics.median, zip(*pairs, strict=True))
        print(f"{game.ruleset}: {ours:.1f} ms, {ours / least:.1f} times the bare view (at most 3)")


def main() -> None:
    set_up_site()
    from apps.hosting.examples import install_examples

    install_examples()
    session, paths = long_thread()
    with ExitStack() as stack:
        python, project, topic, peer_session = stack.enter_context(spirit(posts=POSTS, html=HTML))
        paths["Spirit"] = {"first": topic, "last": f"{topic}?page={POSTS // 25}"}
        pages = {}
        for name, interpreter, folder, module, key in [
            ("Turnhall", sys.executable, ROOT, "config.wsgi", session),
            ("bare", sys.executable, ROOT, "benchmarks.bare", session),
            ("Spirit", python, project, "peer.wsgi", peer_session),
        ]:
            port = free_port()
            words = [interpreter, "-m", "benchmarks.serving", module, port]
            settings = "peer.settings.dev" if name == "Spirit" else "config.settings"
            env = {"DJANGO_SETTINGS_MODULE": settings, "PYTHONPATH": str(ROOT)}
            stack.enter_context(running(words, port=port, cwd=folder, env=env))
            pages[name] = {end: Page(port, key, path) for end, path in paths[name].items()}
        for end in ("first", "last"):
            times: dict[str, list[float]] = {name: [] for name in pages}
            rates: dict[str, list[float]] = {name: [] for name in pages}
            for _ in range(ROUNDS):  # in turn, so that a slow minute falls on all three
                for name in pages:
                    times[name] += latency(pages[name][end])
                    rates[name].append(rate(pages[name][end]))
            ms, per_second = (
                {n: statistics.median(v) for n, v in d.items()} for d in (times, rates)
            )
            for name in pages:
                print(f"{end} page, {name}: {ms[name]:.1f} ms, {per_second[name]:.0f} requests/s")
            print(
                f"  {per_second['Turnhall'] / per_second['Spirit']:.1f} times Spirit's rate "
                "(at least 5); "
                f"{ms['Turnhall'] / ms['bare']:.1f} times the bare view's latency (at most 2)"
            )
        examples(pages["Turnhall"]["last"], pages["bare"]["last"])


if __name__ == "__main__":
    main()
