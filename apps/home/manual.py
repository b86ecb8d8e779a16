"""The manual's pages for players and GMs, drawn from the same files as the repository shows."""

import re
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.safestring import SafeString
from django.utils.text import slugify
from markdown_it import MarkdownIt

PAGES = {
    "first-game": "Your first game",
    "playing": "Playing",
    "writing": "Writing posts",
    "wikis": "Wikis",
    "running-a-game": "Running a game",
    "importing": "Importing",
    "api": "Bots and tools",
    "scenarios": "Scenario files",
    "moves": "Moves",
}
LINK = re.compile(r'href="([\w-]+)\.md')
PICTURE = re.compile(r'<img src="pictures/([^"]+)"')
HEADING = re.compile(r"<(h[23])>(.*?)</\1>")


@cache
def _drawn(slug: str) -> SafeString:
    source = (settings.ASSETS_DIR / "docs" / f"{slug}.md").read_text("utf-8")
    html = MarkdownIt("commonmark").enable("table").render(source)
    html = LINK.sub(r'href="/manual/\1/', html)
    html = PICTURE.sub(lambda found: f'<img src="{static(f"manual/{found[1]}")}"', html)
    html = HEADING.sub(lambda h: f'<{h[1]} id="{slugify(h[2])}">{h[2]}</{h[1]}>', html)
    # What scrolls sideways on a phone has to be reachable by keyboard.
    return SafeString(re.sub("<(table|pre)>", r'<\1 tabindex="0">', html))


def page(request: HttpRequest, slug: str = "first-game") -> HttpResponse:
    if slug not in PAGES:
        raise Http404
    context = {"pages": PAGES, "slug": slug, "html": _drawn(slug)}
    return render(request, "home/manual.html", context)
