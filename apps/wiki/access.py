"""One wiki as one person may use it. All access to pages is decided here."""

import html
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.accounts.models import User
from apps.engine.text import fold
from apps.games.models import Game
from apps.markup.render import section_anchor
from apps.wiki.models import GMS, MEMBERS, SECRET, Page, Revision, Title

STORED_LINK = re.compile(r'<a data-wiki="([^"]*)"[^>]*>(.*?)</a>')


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
    seat_name: Callable[[str], str] = str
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
        revisions = Revision.objects.filter(page__in=self.pages()).order_by("-pk")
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
        if self.game:
            return self.seat_name(revision.seat)
        return revision.user.username if revision.user else "A former member"

    @cached_property
    def page_ids(self) -> dict[str, int]:
        """The page that each title's key leads to."""
        return dict(self.titles().order_by("-secret").values_list("key", "page"))

    def linked(self, stored: str) -> SafeString:
        """Stored HTML with its [[links]] aimed, and red where this reader has no such page."""
        return SafeString(STORED_LINK.sub(self._link, stored))

    def _link(self, found: re.Match[str]) -> str:
        title, _, section = html.unescape(found[1]).partition("#")
        link, label = f"{self.url('index')}?{urlencode({'title': title})}", SafeString(found[2])
        if not title.strip():
            return format_html('<a href="#{}">{}</a>', section_anchor(section), label)
        if fold(title) not in self.page_ids:
            missing = '<a class="missing" href="{}" title="Not written yet" rel="nofollow">{}</a>'
            return format_html(missing, link, label)
        anchor = f"#{section_anchor(section)}" if section else ""
        return format_html('<a href="{}{}">{}</a>', link, anchor, label)
