"""Unsent text. A save replaces only the draft in its own box, so no tab undoes another."""

from datetime import datetime
from difflib import SequenceMatcher

from django.db import transaction
from django.db.models import Exists, OuterRef

from apps.engine.events import Refusal
from apps.engine.text import LONGEST_POST
from apps.games.models import Seat
from apps.posts.models import Draft

LONGEST_DRAFT = 4 * LONGEST_POST  # a post that is too long is still kept while it is cut down
MOST_DRAFTS = 100  # for one seat


# Before the id of a draft that a box was given, which another tab may still be showing.
INHERITED = "i"
ENOUGH_TO_KNOW_IT = 40  # characters


def _spent(drafts: list[Draft], text: str, shown: str) -> list[int]:
    """The drafts that `text` replaces: the box's own, and any that it carries on from."""

    def carried_on(draft: Draft) -> bool:
        ends = (draft.text[:ENOUGH_TO_KNOW_IT], draft.text[-ENOUGH_TO_KNOW_IT:])
        alike = SequenceMatcher(None, draft.text.split(), text.split()).quick_ratio() >= 0.5
        return shown == f"{INHERITED}{draft.pk}" and (alike or any(end in text for end in ends))

    return [d.pk for d in drafts if shown == str(d.pk) or text.startswith(d.text) or carried_on(d)]


def drafts_at(seat: Seat, place: str) -> list[Draft]:
    return list(seat.drafts.filter(place=place).order_by("-pk"))


def clear_drafts(seat: Seat, place: str, text: str, *, shown: str) -> None:
    seat.drafts.filter(pk__in=_spent(drafts_at(seat, place), text, shown)).delete()
    note_drafts(seat)


def note_drafts(seat: Seat) -> None:
    any_left = Exists(Draft.objects.filter(seat=OuterRef("pk")))
    Seat.objects.filter(pk=seat.pk).update(has_drafts=any_left)


@transaction.atomic
def save_draft(
    seat: Seat, place: str, text: str, *, beside: dict[str, list[str]], shown: str, now: datetime
) -> Draft | None:
    if len(text) + len(str(beside)) > LONGEST_DRAFT:
        raise Refusal(f"A draft has at most {LONGEST_DRAFT:,} characters.")
    clear_drafts(seat, place, text, shown=shown)
    if text and seat.drafts.count() >= MOST_DRAFTS:
        raise Refusal(f"You have {MOST_DRAFTS} drafts in this game. Discard some first.")
    draft = seat.drafts.create(place=place, text=text, beside=beside, at=now) if text else None
    note_drafts(seat)
    return draft
