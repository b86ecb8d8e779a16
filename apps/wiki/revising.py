"""From a page's typed text to its next revision."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from apps.engine.audiences import EVERYONE, NOBODY, Audience, only
from apps.engine.events import Refusal
from apps.engine.passages import cut_out
from apps.engine.text import LONGEST_PAGE, fold
from apps.games.access import audience_column
from apps.games.fulltext import plain, words_of
from apps.markup.render import RenderedPage, render_page
from apps.wiki.access import WikiAccess
from apps.wiki.models import Excerpt, Link, Page
from apps.wiki.passages import Passage, dumped, loaded, moved

ENOUGH_TO_FIND = 1000  # characters of a line. SQLite refuses a much longer pattern


class Text(NamedTuple):
    source: str
    drawn: RenderedPage
    passages: dict[Passage, str]  # with the words of each


def _readers(wiki: WikiAccess, to: str, page: Page) -> Audience:
    assert wiki.people
    for passage in wiki.passages_of(page):  # whose readers may since have left
        if fold(wiki.names_in_a_tag(passage.audience)) == fold(to):
            return passage.audience
    named = wiki.people.readers(to, within=EVERYONE)
    return named if named.admits(wiki.viewer) else named | only(wiki.seat)


def draw(wiki: WikiAccess, typed: str, *, over: Page) -> Text:
    """Render a page's text. That can take seconds, so it is done before any lock is taken."""
    if len(typed) > LONGEST_PAGE:
        raise Refusal(
            f"The page would have {len(typed):,} characters, and the most is {LONGEST_PAGE:,}."
        )
    source, cuts = cut_out(typed) if wiki.people else (typed, [])
    unseen = [each for each in loaded(over.passages) if not each.audience.admits(wiki.viewer)]
    passages = moved(unseen, old=over.source, new=source) + [
        Passage(at=at, lead=lead, text=each.text, audience=_readers(wiki, each.to, over))
        for at, lead, each in cuts
    ]
    return drawn(source, passages)


def drawn(source: str, passages: list[Passage]) -> Text:
    words = {each: plain(render_page(each.text).html) for each in passages}
    return Text(source, render_page(source), words)


def preview(wiki: WikiAccess, typed: str, *, over: Page) -> str:
    text = draw(wiki, typed, over=over)
    return wiki.html_of(
        Page(source=text.source, html=text.drawn.html, passages=dumped(text.passages))
    )


def _who_can_tell(page: Page, text: Text) -> Audience:
    changed = {*loaded(page.passages)} ^ {*text.passages}
    if text.source != page.source or not changed or not page.revisions.exists():
        return EVERYONE
    return reduce(or_, (each.audience for each in changed), NOBODY)


def _seal_what_showed_its_passages(wiki: WikiAccess, page: Page, text: Text) -> None:
    """Words that this edit makes private must not stay open in the history.

    That is for their writer or a GM, or a member could put everyone's work out of reach.
    """
    seen = (each for each in text.passages if each.audience.admits(wiki.viewer))
    lines = (max(map(str.strip, each.text.split("\n")), key=len) for each in seen)
    hidden = {line for line in lines if line in page.source and line not in text.source}
    for line in hidden:
        showing = page.revisions.filter(source__contains=line[:ENOUGH_TO_FIND]).order_by("pk")
        if showing.values_list("seat").first() == (wiki.seat,) or not wiki.why_not_manage(page):
            showing.update(sealed=True)


def set_text(page: Page, text: Text | None) -> None:
    """Save a page, with this text if one is given, and bring its links and its index in line."""
    if text:
        page.source, page.html, page.contents = text.source, text.drawn.html, text.drawn.contents
        page.passages = dumped(text.passages)
        page.links.all().delete()
        keys = set(map(fold, text.drawn.links))
        Link.objects.bulk_create(Link(page=page, key=key) for key in keys)
        page.excerpts.exclude(audience="").delete()
        Excerpt.objects.bulk_create(
            Excerpt(page=page, audience=audience_column(p.audience), words=" ".join(words_of(said)))
            for p, said in text.passages.items()
        )
    page.save()
    words = " ".join(words_of(f"{page.title} {plain(page.html)}"))
    page.excerpts.update_or_create(audience="", defaults={"words": words})


def revise(wiki: WikiAccess, page: Page, text: Text | None = None, *, summary: str) -> Page:
    audience = _who_can_tell(page, text) if text else EVERYONE
    if text:
        _seal_what_showed_its_passages(wiki, page, text)
    set_text(page, text)
    page.revisions.create(
        title=page.title,
        source=page.source,
        passages=page.passages,
        audience=audience_column(audience),
        summary=summary,
        secret=page.secret,
        seat=wiki.seat,
        user=wiki.user,
        at=wiki.now,
    )
    return page
