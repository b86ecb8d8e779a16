"""Searching the posts and wikis that one person may read."""

from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.accounts.requests import query_number, user_of
from apps.engine.text import tidy_line
from apps.games import fulltext
from apps.games.access import addressed_to
from apps.games.models import Game
from apps.home.agenda import my_tables
from apps.markup.extracts import without_spoilers
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.posts import models as posts
from apps.posts.reading import to_show
from apps.posts.writing import event_text
from apps.wiki.access import WikiAccess
from apps.wiki.models import Excerpt as WikiExcerpt
from apps.wiki.models import Page

RESULTS = 25
WORDS_BEFORE, WORDS_AFTER = 10, 24

Phrases = list[fulltext.Phrase]


@dataclass(frozen=True)
class Hit:
    title: str
    link: str
    game: Game | None
    snippet: SafeString
    by: str = ""
    at: datetime | None = None
    id: int = 0


def snippet(text: str, phrases: Phrases) -> SafeString:
    """The text around the first match. The engines stem words, so a near match is marked too."""
    stems = tuple(word[: max(4, len(word) - 3)] for phrase in phrases for word in phrase.words)

    def matches(chunk: str) -> bool:
        return any(word.startswith(stems) for word in fulltext.words_of(chunk))

    chunks = text.split()
    first = next((place for place, chunk in enumerate(chunks) if matches(chunk)), 0)
    start, end = max(first - WORDS_BEFORE, 0), first + WORDS_AFTER
    shown = [
        format_html("<mark>{}</mark>" if matches(chunk) else "{}", chunk[:300])
        for chunk in chunks[start:end]
    ]
    return SafeString(" ".join(["…"] * bool(start) + shown + ["…"] * (end < len(chunks))))


def _posts(tables: dict[int, GamePage], phrases: Phrases, before: int | None) -> list[Hit]:
    readable = (
        Q(post__thread__game=game_id)
        & addressed_to(table.viewer)
        & addressed_to(table.viewer, "post__audience")
        & addressed_to(table.viewer, "post__thread__audience")
        for game_id, table in tables.items()
    )
    excerpts = posts.Excerpt.objects.filter(
        reduce(or_, readable, Q(pk=None)), pk__in=fulltext.matching("posts_excerpt", phrases)
    )
    found = posts.Post.objects.filter(pk__in=excerpts.values("post"))
    found = to_show(found.exclude(gone=posts.Post.Gone.HIDDEN)).select_related("thread")
    hits = []
    for post in (found.filter(pk__lt=before) if before else found).order_by("-pk")[: RESULTS + 1]:
        table = tables[post.thread.game_id]
        prose = map(without_spoilers, post.body.parts_for(table.viewer))
        text = " ".join([*prose, table.worded(event_text(post.event))])
        by, link = post.voice or table.name_of(post.seat), table.url("post", post.pk)
        title = post.thread.title + (" (void)" if post.void else "")
        hits.append(Hit(title, link, table.game, snippet(text, phrases), by, post.at, post.pk))
    return hits


def _pages(wikis: list[WikiAccess], phrases: Phrases, skipped: int) -> list[Hit]:
    by_game = {wiki.game.pk if wiki.game else None: wiki for wiki in wikis}
    excerpts = WikiExcerpt.objects.filter(
        reduce(or_, (Q(page__game=wiki.game) & addressed_to(wiki.viewer) for wiki in wikis)),
        pk__in=fulltext.matching("wiki_excerpt", phrases),
    )
    readable = reduce(or_, (wiki.readable for wiki in wikis))
    pages = Page.objects.filter(readable, pk__in=excerpts.values("page"))
    hits = []
    for page in pages.order_by("title", "pk")[skipped : skipped + RESULTS + 1]:
        wiki = by_game[page.game_id]
        text = snippet(without_spoilers(wiki.html_of(page)), phrases)
        hits.append(Hit(page.title, wiki.url("page", page.pk), wiki.game, text))
    return hits


def _results(
    request: HttpRequest, tables: list[GamePage], wikis: list[WikiAccess]
) -> dict[str, object]:
    query, before = tidy_line(request.GET.get("q", "")), query_number(request, "before")
    phrases = fulltext.phrases_of(query)
    if query and not phrases:
        return {"query": query, "hitch": "Search finds words and numbers, and that has none."}
    if sum(len(phrase.words) for phrase in phrases) > fulltext.MOST_WORDS:
        return {"query": query, "hitch": f"Search for {fulltext.MOST_WORDS} words at most."}
    skipped, by_game = query_number(request, "pages") or 0, {t.game.pk: t for t in tables}
    hits = _posts(by_game, phrases, before) if phrases and not skipped else []
    pages = _pages(wikis, phrases, skipped) if phrases and not before else []
    return {
        "query": query,
        "pages": pages[:RESULTS],
        "more_pages": skipped + RESULTS if len(pages) > RESULTS else None,
        "posts": hits[:RESULTS],
        "older": hits[RESULTS - 1].id if len(hits) > RESULTS else None,
    }


@game_view()
def in_a_game(request: HttpRequest, table: GamePage) -> HttpResponse:
    results = _results(request, [table], [table.wiki])
    context = {"frame": "pages/game.html", "tab": "search", "table": table, "game": table.game}
    return render(request, "home/search.html", results | context)


def everywhere(request: HttpRequest) -> HttpResponse:
    """Search all of one's own games, and the site's wiki."""
    user = user_of(request)
    tables = my_tables(user) if user else []
    wikis = [WikiAccess.of_the_site(user), *(table.wiki for table in tables)]
    context = {"frame": "home/search_frame.html"}
    return render(request, "home/search.html", _results(request, tables, wikis) | context)
