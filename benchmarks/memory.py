"""The web process's peak, under the largest uploads and downloads. It reads /proc: Linux only."""

import io
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone
from PIL import Image

from benchmarks.pages import HTML
from benchmarks.support import Client, free_port, megabytes, serving, set_up_site

UPLOADS, PICTURES, POSTS = 4, 2_000, 100_000
KINDS: dict[str, tuple[str, tuple[int, int], dict[str, Any]]] = {
    "64-megapixel RGBA PNGs": ("RGBA", (8000, 8000), {"format": "PNG"}),
    "64-megapixel progressive JPEGs": (
        "RGB",
        (8000, 8000),
        {"format": "JPEG", "progressive": True, "subsampling": 0},
    ),
    "20-megapixel WebPs": ("RGBA", (5000, 4000), {"format": "WEBP", "lossless": True, "method": 0}),
}


def measure(session: str, address: str, work: Callable[[Client], str], *, at_once: int = 1) -> str:
    """In a process of its own, so that none inherits memory that another has freed."""
    port = free_port()
    with serving(port, "--processes", 1) as site:
        Client(port, session).get(address)
        idle, start = megabytes(site.pid, "VmRSS"), time.perf_counter()
        Path(f"/proc/{site.pid}/clear_refs").write_text("5")  # the peak starts again from here
        with ThreadPoolExecutor(at_once) as pool:
            said, *_ = pool.map(work, [Client(port, session) for _ in range(at_once)])
        peak, seconds = megabytes(site.pid, "VmHWM"), time.perf_counter() - start
    return f"{said} in {seconds:.0f} s: a peak of {peak:.0f} MB, {peak - idle:.0f} over idle"


def upload(address: str, picture: bytes, client: Client) -> str:
    fields = {"csrfmiddlewaretoken": "a" * 32, "picture": SimpleUploadedFile("a", picture)}
    headers = client.headers | {"Content-Type": MULTIPART_CONTENT}
    body = encode_multipart(BOUNDARY, fields)
    client.connection.request("POST", f"{address}pictures/", body, headers)
    answer = client.connection.getresponse().read()
    assert b"picture:" in answer, answer
    return "stored"


def download(address: str, mark: bytes, count: int, client: Client) -> str:
    whole = client.get(f"{address}story.html")
    assert whole.count(mark) == count, whole.count(mark)
    return f"{len(whole) / 1e6:.0f} MB sent"


def a_game(*, posts: int, pictures: bool) -> tuple[str, str]:
    from apps.posts.models import Picture, Post
    from benchmarks import games

    users = games.people(3)
    game, noise = games.voyage(users), random.Random(0).randbytes(200_000)
    story = game.threads.get(slug="story")
    for start in range(0, posts, 100):
        htmls = [HTML] * 100
        if pictures:
            made = Picture.objects.bulk_create(
                Picture(game=game, seat="s1", token=f"t{start + n}", webp=noise, width=9, height=9)
                for n in range(100)
            )
            htmls = [f'<p><img src="{each.get_absolute_url()}"></p>' for each in made]
        *_, last = Post.objects.bulk_create(
            Post(thread=story, seat="s1", source=html, html=html, at=timezone.now())
            for html in htmls
        )
        game.threads.filter(slug="story").update(last_post=last.pk)
    return games.session_of(users[1]), game.get_absolute_url()


def main() -> None:
    set_up_site()
    session, address = a_game(posts=0, pictures=False)
    for name, (mode, size, options) in KINDS.items():
        Image.new(mode, size, (200, 30, 30, 128)).save(file := io.BytesIO(), **options)
        work = partial(upload, address, file.getvalue())
        print(f"{UPLOADS} {name} at once, {measure(session, address, work, at_once=UPLOADS)} (600)")
    for count, what, mark in [(PICTURES, "pictures", b";base64,"), (POSTS, "posts", b"<em>meas")]:
        session, address = a_game(posts=count, pictures=what == "pictures")
        work = partial(download, address, mark, count)
        print(f"{count:,} {what}, {measure(session, address, work)} (at most 100 over)")


if __name__ == "__main__":
    main()
