"""What an old text needs in order to stand in a game: its pictures stored, and its links aimed."""

import re
from dataclasses import dataclass, field

from django.core.files.base import ContentFile
from django.urls import reverse

from apps.engine.events import Refusal
from apps.games.models import Seat
from apps.importing import leases
from apps.importing.models import Brought, Import
from apps.importing.plan import LEAVE_OUT, Plan, mark
from apps.importing.readers.records import Text
from apps.importing.readers.survey import Survey
from apps.posts.models import Picture
from apps.posts.pictures import store_picture


@dataclass
class Arrival:
    job: Import
    _stored: dict[tuple[str, str], Picture | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.survey, self.plan = (
            Survey.model_validate(self.job.survey),
            Plan.model_validate(self.job.plan),
        )
        coming = (t.old for t in self.survey.threads if t.old.key in self.plan.places)
        self._threads = {
            t.alias: mark(t.key) for t in coming if self.plan.places[t.key].thread != LEAVE_OUT
        }

    def _picture(self, name: str, owner: Seat) -> Picture | None:
        if (name, owner.key) not in self._stored:
            data = (
                self.job.items.filter(origin=mark(name)).values_list("picture", flat=True).first()
            )
            try:
                picture = store_picture(ContentFile(bytes(data or b"")), owner)
            except Refusal:
                self._stored[name, owner.key] = None
                return None
            picture.webp, self._stored[name, owner.key] = b"", picture
            self.job.pictures.add(picture)
            leases.renew(self.job)
        return self._stored[name, owner.key]

    def _address(self, alias: str) -> str:
        """Where a link leads if its aim has been imported, or is about to be."""
        job, key = self.job, self._threads.get(alias) or mark(alias)
        here = Brought.objects.filter(game=job.game_id, alias=key)
        known = alias in self._threads or job.items.filter(alias=key).exists() or here.exists()
        return reverse("imported", args=[job.game_id, key]) if known else ""

    def text_of(self, old: Text, owner: Seat) -> tuple[str, dict[str, Picture]]:
        text, pictures = old.text, {}
        for token, name in old.pictures.items():
            if picture := self._picture(name, owner):
                pictures[picture.token] = picture
                text = text.replace(f"(picture:{token})", f"(picture:{picture.token})")
        text = without_pictures(text, " that could not be read")
        for address, alias in old.links.items():
            if here := self._address(alias):
                old_way = re.escape(address)
                bare = rf"\[url\]{old_way}\[/url\]|(?<![=\]]){old_way}(?![\w/\]])"
                text = re.sub(bare, f"[url={here}]an earlier post[/url]", text)
                text = text.replace(f"[url={address}]", f"[url={here}]")
        return text, pictures


def without_pictures(text: str, why: str = "") -> str:
    """Words in place of each picture that is still only a file."""
    return re.sub(r"!\[[^\[\]]*\]\(picture:file-\w+\)", f"(a picture{why})", text)
