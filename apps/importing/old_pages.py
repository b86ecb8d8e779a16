"""Bringing in wiki pages, with their versions and their redirects."""

from django.db import transaction

from apps.engine.audiences import Viewer
from apps.engine.events import Refusal
from apps.engine.text import fold
from apps.importing import leases
from apps.importing.arriving import Arrival
from apps.importing.models import Brought, Import, Item
from apps.importing.readers.inert import as_a_title
from apps.importing.readers.records import OldPage
from apps.posts.seat_directory import SeatDirectory
from apps.wiki.access import WikiAccess
from apps.wiki.models import MEMBERS, SECRET, Page, Title
from apps.wiki.revising import Text, draw, set_text

VERSIONS = 20  # in one transaction


def wiki_of(job: Import) -> WikiAccess:
    """The wiki, as the GM who imports has it."""
    people = SeatDirectory(job.game, list(job.game.seats.select_related("user")), {})
    key = job.seat.key
    return WikiAccess(job.game, job.at, True, True, key, viewer=Viewer(key, True), people=people)


class OldPages:
    def __init__(self, arrival: Arrival) -> None:
        self.arrival, self.job, self.wiki = arrival, arrival.job, wiki_of(arrival.job)

    def _earlier(self, group: str) -> Page | None:
        """The page that an import has made of this one already."""
        brought = Brought.objects.filter(game=self.job.game, group=group)
        return Page.objects.filter(revisions__in=brought.values("revision")).first()

    def _new_page(self, old: OldPage) -> Page:
        title, number = old.title, 1
        while self.wiki.titles().filter(key=fold(title)).exists():
            title, number = (
                as_a_title(f"{old.title} (imported{f' {number}' * (number > 1)})"),
                number + 1,
            )
        page = Page.objects.create(
            game=self.job.game, title=title, protection=SECRET if old.hidden else MEMBERS
        )
        Title.objects.create(game=self.job.game, key=fold(title), secret=page.secret, page=page)
        return page

    def _drawn(self, old: OldPage) -> Text:
        typed, _ = self.arrival.text_of(old, self.job.seat)
        try:
            return draw(self.wiki, typed, over=Page())
        except Refusal:
            raise Refusal(f"{old.title} is too much to draw as one page. Split it up.") from None

    def _add(self, page: Page, item: Item, old: OldPage, text: Text) -> None:
        set_text(page, text)
        revision = page.revisions.create(
            title=page.title,
            source=page.source,
            passages=page.passages,
            summary=f"Imported. {old.summary}".strip(),
            secret=page.secret,
            seat=self.arrival.plan.seats.get(old.author, "" if old.author else self.wiki.seat),
            by=old.author,
            at=item.at or self.job.at,
        )
        Brought.objects.create(
            game=self.job.game,
            job=self.job,
            origin=item.origin,
            group=item.group,
            revision=revision,
        )

    def _follows(self, page: Page | None, item: Item) -> bool:
        """A version goes only after older imported ones, so that it undoes nobody's edit."""
        if page is None:
            return True
        last = page.revisions.order_by("-pk")[0]
        return Brought.objects.filter(revision=last).exists() and (item.at or last.at) >= last.at

    def bring_some(self) -> bool:
        job, waiting = self.job, self.job.items.filter(kind="page")
        if not (first := waiting.order_by("pk").first()):
            return False
        versions = waiting.filter(group=first.group).order_by("at", "pk")
        latest = OldPage.model_validate_json(versions.reverse()[0].record)
        if latest.redirect:
            with transaction.atomic():
                leases.renew(job, done=job.done + versions.count(), tries=0)
                versions.update(kind="redirect")
            return True
        olds = {item: OldPage.model_validate_json(item.record) for item in versions[:VERSIONS]}
        texts = {item: self._drawn(old) for item, old in olds.items()}
        with transaction.atomic():
            leases.renew(job, done=job.done + len(olds), tries=0)
            page = self._earlier(first.group)
            page = page and Page.objects.select_for_update().get(pk=page.pk)
            for item, old in olds.items():
                is_new = not Brought.objects.filter(game=job.game, origin=item.origin).exists()
                if is_new and self._follows(page, item):
                    page = page or self._new_page(latest)
                    self._add(page, item, old, texts[item])
            Item.objects.filter(pk__in=[item.pk for item in olds]).delete()
        return True

    def lead_on(self) -> bool:
        """Redirects come last, when their pages are there."""
        waiting = self.job.items.filter(kind="redirect")
        items = list(waiting.order_by("-at", "-pk")[:VERSIONS])
        with transaction.atomic():
            leases.renew(self.job, tries=0)
            for item in items:
                old = OldPage.model_validate_json(item.record)
                if waiting.filter(group=item.group).delete()[0] and (
                    page := self.wiki.find(fold(old.redirect))
                ):
                    name = {"game": self.job.game, "key": fold(old.title), "secret": page.secret}
                    title, is_new = Title.objects.get_or_create(**name, defaults={"page": page})
                    self.job.titles.add(*[title] * is_new)
        return bool(items)
