"""One wiki as one person may use it. All access to pages is decided here."""

import html
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Protocol
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.accounts.models import User
from apps.engine.audiences import VISITOR, Audience, SeatId, Viewer
from apps.engine.passages import gap
from apps.engine.text import fold
from apps.games.access import addressed_to
from apps.games.models import Game
from apps.markup.render import fill_gap, render_page, section_anchor
from apps.wiki.models import GMS, MEMBERS, SECRET, Page, Revision, Title
from apps.wiki.passages import Passage, loaded, woven

STORED_LINK = re.compile(r'<a data-wiki="([^"]*)"[^>]*>(.*?)</a>')


class People(Protocol):
    """The people at a game's table."""

    def name_of(self, key: SeatId) -> str: ...

    def readers(self, typed: str, *, within: Audience) -> Audience: ...

    def describe(self, audience: Audience, *, you: SeatId | None) -> str: ...


@dataclass(frozen=True)
class WikiAccess:
    game: Game | None
    now: datetime
    is_member: bool
    is_gm: bool  # on the site's wiki, staff
    seat: str = ""
    user: User | None = None
    roles: Mapping[str, Collection[str]] = field(default_factory=dict)  # their holders' seats
    impartial: bool = True  # False for a GM who plays, where the rules then bind them like anyone
    viewer: Viewer = VISITOR
    people: People | None = None  # without them, a page takes no private passage
    frame: Mapping[str, Any] = field(default_factory=dict)  # what its pages are drawn in

    @classmethod
    def of_the_site(cls, user: User | None) -> "WikiAccess":
        staff = user is not None and user.is_staff
        return cls(None, timezone.now(), is_member=user is not None, is_gm=staff, user=user)

    @property
    def managers(self) -> str:
        return "GMs" if self.game else "staff"

    def url(self, name: str, *parts: object) -> str:
        if self.game:
            return reverse(f"game_wiki:{name}", args=[self.game.pk, *parts])
        return reverse(f"wiki:{name}", args=parts)

    @property
    def readable(self) -> Q:
        return Q(game=self.game) if self.is_gm else Q(game=self.game) & ~Q(protection=SECRET)

    def pages(self) -> QuerySet[Page]:
        return Page.objects.filter(self.readable)

    def titles(self) -> QuerySet[Title]:
        titles = Title.objects.filter(game=self.game)
        return titles if self.is_gm else titles.filter(secret=False)

    def revisions(self) -> QuerySet[Revision]:
        """A sealed one is for its author alone or, if it has none here, for the GMs."""
        own = Q(seat__in=[self.seat, *[""] * self.is_gm]) if self.seat else Q(pk=None)
        return self.bases().filter(Q(sealed=False) | own)

    def bases(self) -> QuerySet[Revision]:
        """Those that an edit may have begun from. A merge shows nothing of its base."""
        revisions = Revision.objects.filter(
            addressed_to(self.viewer), page__in=self.pages()
        ).order_by("-pk")
        return revisions if self.is_gm else revisions.filter(secret=False)

    def find(self, key: str) -> Page | None:
        title = self.titles().filter(key=key).order_by("secret").select_related("page").first()
        return title.page if title else None

    def backlinks(self, page: Page) -> QuerySet[Page]:
        keys = self.titles().filter(page=page).values("key")
        return self.pages().filter(links__key__in=keys).exclude(pk=page.pk).only("title").distinct()

    def protections(self) -> dict[str, str]:
        return {
            MEMBERS: "Any member can edit",
            GMS: f"Only {self.managers} can edit",
            **{role: f"Only the {role} can edit" for role in self.roles},
            SECRET: f"Only {self.managers} can see it",
        }

    def why_not_edit(self, page: Page) -> str:
        if not self.is_member:
            return "Only members can write in this wiki."
        if page.protection in (GMS, SECRET):
            return "" if self.is_gm else f"This page is locked: only {self.managers} can edit it."
        if page.protection == MEMBERS or self.seat in self.roles.get(page.protection, ()):
            return ""
        return f"This page is locked: only the {page.protection} can edit it."

    def why_not_manage(self, page: Page) -> str:
        """Why this person may not lock, hide or delete the page, or "" if they may."""
        if not self.is_gm:
            return f"Only {self.managers} can lock, hide or delete a page."
        if page.protection in self.roles and not self.impartial and self.why_not_edit(page):
            return f"This page is the {page.protection}'s, and you play in this game."
        return ""

    def author(self, revision: Revision) -> str:
        if revision.by and not revision.seat:
            return revision.by
        if self.people:
            return self.people.name_of(revision.seat)
        return revision.user.username if revision.user else "A former member"

    def wrote_the_latest(self, page: Page) -> bool:
        latest = self.revisions().filter(page=page)[0]
        return latest.seat == self.seat if self.game else latest.user == self.user

    def passages_of(self, text: Page | Revision) -> list[Passage]:
        return [each for each in loaded(text.passages) if each.audience.admits(self.viewer)]

    def names_in_a_tag(self, audience: Audience) -> str:
        """Every reader, its writer too, so that whoever adds to a passage sees who can read it."""
        assert self.people
        return ", ".join([*["GM"] * audience.gms, *map(self.people.name_of, audience.seats)])

    def text_of(self, text: Page | Revision) -> str:
        """Its source, with the passages that this person may read."""
        return woven(
            text.source,
            self.passages_of(text),
            lambda _, each: f"[private={self.names_in_a_tag(each.audience)}]{each.text}[/private]",
        )

    def html_of(self, page: Page) -> SafeString:
        drawn, passages = page.html, self.passages_of(page)
        if passages and self.people:
            drawn = render_page(woven(page.source, passages, lambda n, _: f"\n\n{gap(n)}\n\n")).html
            for number, each in enumerate(passages):
                readers = self.people.describe(each.audience, you=self.viewer.seat)
                drawn = fill_gap(drawn, number, render_page(each.text).html, readers)
        return self.linked(drawn)

    @cached_property
    def page_ids(self) -> dict[str, int]:
        """The page that each title's key leads to."""
        return dict(self.titles().order_by("-secret").values_list("key", "page"))

    def linked(self, stored: str) -> SafeString:
        """Stored HTML with its [[links]] aimed, and red where this reader has no such page."""
        return SafeString(STORED_LINK.sub(self._link, stored))

    def _aim(self, target: str) -> tuple[str, str]:
        """The title and the section that a link means. [[Rule #5]] can be all title."""
        title, _, section = target.partition("#")
        spaced = title.endswith(" ") and fold(title) not in self.page_ids
        return (
            (target, "")
            if title and (fold(target) in self.page_ids or spaced)
            else (title, section)
        )

    def _link(self, found: re.Match[str]) -> str:
        title, section = self._aim(html.unescape(found[1]))
        link, label = f"{self.url('index')}?{urlencode({'title': title})}", SafeString(found[2])
        if not title.strip():
            return format_html('<a href="#{}">{}</a>', section_anchor(section), label)
        if fold(title) not in self.page_ids:
            missing = '<a class="missing" href="{}" title="Not written yet" rel="nofollow">{}</a>'
            return format_html(missing, link, label)
        anchor = f"#{section_anchor(section)}" if section else ""
        return format_html('<a href="{}{}">{}</a>', link, anchor, label)
