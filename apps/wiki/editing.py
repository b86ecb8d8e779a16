"""Every change to a page. Each locks the page, checks, and adds a revision."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from django.db import IntegrityError, transaction

from apps.engine.events import Refusal, WriteWiki
from apps.engine.text import fold
from apps.games.models import Game
from apps.wiki.access import WikiAccess
from apps.wiki.merging import merge
from apps.wiki.models import (
    GMS,
    MEMBERS,
    SECRET,
    Page,
    Revision,
    Title,
)
from apps.wiki.revising import draw, revise

NOT_IN_TITLES = "[]|"


def title_key(title: str) -> str:
    if fold(title)[:1] in ("", "#") or any(mark in title for mark in NOT_IN_TITLES):
        raise Refusal(
            "A title needs some text, and cannot hold [ ] | or begin with #: links use those."
        )
    return fold(title)


def note_key(rule_page: str) -> str:
    return f"notes {rule_page}"  # no title's key has a space


def _locked(wiki: WikiAccess, page: Page) -> Page:
    current = wiki.pages().select_for_update().filter(pk=page.pk).first()
    if current is None:
        raise Refusal("This page is no longer there.")
    return current


def _editable(wiki: WikiAccess, page: Page) -> Page:
    page = _locked(wiki, page)
    if why := wiki.why_not_edit(page):
        raise Refusal(why)
    return page


def _manageable(wiki: WikiAccess, page: Page) -> Page:
    page = _locked(wiki, page)
    if why := wiki.why_not_manage(page):
        raise Refusal(why)
    return page


def _check_protection(wiki: WikiAccess, protection: str) -> None:
    if not wiki.is_gm:
        raise Refusal(f"Only {wiki.managers} can lock or hide a page.")
    if protection not in wiki.protections():
        raise Refusal("That is not one of this wiki's protections.")


def create(
    wiki: WikiAccess,
    *,
    title: str,
    source: str,
    summary: str = "",
    protection: str = MEMBERS,
    beside: str = "",
    choices: Mapping[str, str] = {},
) -> Page:
    """Create a page. If it is a rule page's notes and someone started them first, merge the two."""
    page = Page(
        game=wiki.game, title=title, protection=GMS if beside else protection, beside=beside
    )
    if not wiki.is_member:
        raise Refusal(wiki.why_not_edit(page))
    if page.protection != MEMBERS:
        _check_protection(wiki, page.protection)
    name = {"game": wiki.game, "key": note_key(beside) if beside else title_key(title)}
    text = draw(wiki, source, over=page)
    try:
        with transaction.atomic():
            page.save()
            Title.objects.create(page=page, secret=page.secret, **name)
            return revise(wiki, page, text, summary=summary or "Created the page")
    except IntegrityError:
        first = Title.objects.get(secret=page.secret, **name).page
        # After Back, its writer goes on in the form that made the page.
        saved, own = wiki.text_of(first), wiki.wrote_the_latest(first)
        if not (beside or ((own or saved == source) and first.protection == page.protection)):
            raise Refusal(
                f"“{title}” already leads to a page, {first.title}. Give yours another title, or "
                "copy your text and add it to that one."
            ) from None
        base = saved if own and saved.strip() in source else ""  # or they choose what to keep
        return edit(wiki, first, base=base, source=source, summary=summary, choices=choices)


def edit(
    wiki: WikiAccess,
    page: Page,
    *,
    base: str,
    source: str,
    summary: str = "",
    choices: Mapping[str, str] = {},
) -> Page:
    """Save `source`, merged with any edit since `base`, the text that the editor started from."""
    while True:  # again only if someone else saved while this was being drawn
        with transaction.atomic():
            seen = _editable(wiki, page)
        merged, theirs = source, wiki.text_of(seen)
        if theirs != base:
            merged = merge(base=base, theirs=theirs, mine=source, choices=choices)
        if merged == theirs:
            return seen
        text = draw(wiki, merged, over=seen)
        with transaction.atomic():
            page = _editable(wiki, page)
            if (page.source, page.passages) == (seen.source, seen.passages):
                return revise(wiki, page, text, summary=summary)


def revert(wiki: WikiAccess, page: Page, *, to: Revision, seen: str) -> Page:
    text, drawn_over = draw(wiki, wiki.text_of(to), over=page), page.passages
    with transaction.atomic():
        page = _editable(wiki, page)
        if (wiki.text_of(page), page.title) == (wiki.text_of(to), to.title):
            return page
        if wiki.text_of(page) != seen or page.passages != drawn_over:
            raise Refusal("The page was edited after you opened this. Look at the changes again.")
        if to.title != page.title:
            _take_title(page, to.title)
            page.title = to.title
        return revise(wiki, page, text, summary="Restored an earlier version")


def _take_title(page: Page, title: str, *, take_over: bool = True) -> None:
    """Give a page this title.

    One that only redirects is taken over, and a page's own is refused.
    """
    held, _ = Title.objects.get_or_create(
        game=page.game, key=title_key(title), secret=page.secret, defaults={"page": page}
    )
    if held.page_id != page.pk:
        if fold(held.page.title) == held.key and held.page.secret == page.secret:
            raise Refusal(f"There is already a page called {held.page.title}. Rename one of them.")
        if not take_over:
            raise Refusal(
                f"Links to “{title}” lead to {held.page.title}, which once had that title. If they "
                "should lead here instead, say so below."
            )
        held.page = page
        held.save()


def _refuse_notes(page: Page) -> None:
    if page.beside:
        raise Refusal("Notes on a rule page keep their name and their lock.")


@transaction.atomic
def rename(wiki: WikiAccess, page: Page, *, title: str, take_over: bool = False) -> Page:
    page = _editable(wiki, page)
    _refuse_notes(page)
    if title == page.title:
        return page
    _take_title(page, title, take_over=take_over)
    summary, page.title = f"Renamed from {page.title}", title
    return revise(wiki, page, summary=summary)


@transaction.atomic
def protect(wiki: WikiAccess, page: Page, *, protection: str) -> Page:
    page = _manageable(wiki, page)
    _refuse_notes(page)
    _check_protection(wiki, protection)
    if protection == page.protection:
        return page
    page.protection = protection
    _take_title(page, page.title)
    if protection == SECRET:
        for redirect in page.titles.filter(secret=False):
            Title.objects.get_or_create(
                game=page.game, key=redirect.key, secret=True, defaults={"page": page}
            )
            redirect.delete()
    else:
        once_public = page.revisions.filter(secret=False).values_list("title", flat=True)
        for key in {fold(page.title), *map(fold, once_public)}:
            Title.objects.get_or_create(
                game=page.game, key=key, secret=False, defaults={"page": page}
            )
            page.titles.filter(secret=True, key=key).delete()
    return revise(wiki, page, summary=wiki.protections()[protection])


@transaction.atomic
def delete(wiki: WikiAccess, page: Page) -> None:
    page = _manageable(wiki, page)
    if page.protection in wiki.roles:  # or any member could write a new one in its place
        raise Refusal(f"This page is the {page.protection}'s. Unlock it before deleting it.")
    page.delete()


def write_for_the_rules(game: Game, wanted: WriteWiki, *, now: datetime) -> None:
    wiki = WikiAccess(game, now, is_member=True, is_gm=True, roles={wanted.protection: ()})
    title = wiki.titles().filter(key=fold(wanted.title), secret=False).first()
    if title is None:
        create(wiki, title=wanted.title, source=wanted.text, protection=wanted.protection)
        return
    page = _locked(wiki, title.page)
    page.protection = wanted.protection
    text = None
    if wanted.text not in page.source:
        # A full page must not stop a turn from being posted. The report has the same news.
        with suppress(Refusal):
            text = draw(wiki, f"{page.source}\n\n{wanted.text}", over=page)
    revise(wiki, page, text, summary="Brought up to date by the rules")
