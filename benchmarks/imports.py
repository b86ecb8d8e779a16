"""A long forum thread, uploaded to `turnhall serve` and imported by its worker. Linux only."""

import re
import sys
import time
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks.support import Client, free_port, megabytes, serving, set_up_site

TARGETS = {10_000: "60 s, 150 MB", 100_000: "in step"}
WORDS = 'Day {n}. <span style="color: red">"Halt,"</span> she <i>said</i>.<br>' + (
    "The road ran on between the hills, and nobody on it was in any hurry to arrive. " * 10
)


def send(client: Client, address: str, **fields: object) -> str:
    body = encode_multipart(BOUNDARY, {"csrfmiddlewaretoken": "a" * 32, **fields})
    client.connection.request(
        "POST", address, body, client.headers | {"Content-Type": MULTIPART_CONTENT}
    )
    answer = client.connection.getresponse()
    assert answer.status == 302, answer.read()
    answer.read()
    return str(answer.getheader("Location"))


def wait_for(words: str, client: Client, address: str, story: str, waits: list[float]) -> None:
    while not re.search(words, client.get(address).decode()):
        start = time.perf_counter()
        client.get(story)
        waits.append(time.perf_counter() - start)
        time.sleep(1)


def measure(posts: int) -> str:
    from benchmarks import games
    from tests.importing.samples import QUOTES, long_thread, zipped

    users, port, waits = games.people(3), free_port(), list[float]()
    story = games.voyage(users).get_absolute_url()
    pages = long_thread(posts, each=25, words=QUOTES["phpbb"] + WORDS)
    upload = SimpleUploadedFile("gate.zip", zipped(pages))
    with serving(port, "--processes", 1) as site:
        client = Client(port, games.session_of(users[0]))
        client.get(story)
        idle, start = megabytes(site.pid, "VmRSS"), time.perf_counter()
        Path(f"/proc/{site.pid}/clear_refs").write_text("5")  # the peak starts again from here
        job = send(client, f"{story}imports/", files=upload)
        wait_for("Nothing has been imported yet", client, job, story, waits)
        send(client, job, zone="UTC", place0="story")
        wait_for(f"Imported {posts:,} posts", client, job, story, waits)
        seconds, more = time.perf_counter() - start, megabytes(site.pid, "VmHWM") - idle
    return (
        f"{seconds:.0f} s and {more:.0f} MB over idle; the story took {max(waits):.1f} s at worst"
    )


def main() -> None:
    set_up_site()
    for posts in list(map(int, sys.argv[1:])) or TARGETS:
        print(f"{posts:,} posts: {measure(posts)} ({TARGETS.get(posts, 'no target')})", flush=True)


if __name__ == "__main__":
    main()
