"""Unsent text. A save replaces only the draft in its own box, so no tab undoes another."""

from datetime import datetime

from django.db import transaction

from apps.engine.events import Refusal
from apps.engine.text import LONGEST_POST
from apps.games.models import Seat
from apps.posts.models import Draft

LONGEST_DRAFT = 4 * LONGEST_POST  # a post that is too long is still kept while it is cut down
MOST_DRAFTS = 100  # for one seat


@transaction.atomic
def save_draft(
    seat: Seat, place: str, text: str, *, replacing: int | None, now: datetime
) -> Draft | None:
    if len(text) > LONGEST_DRAFT:
        raise Refusal(f"A draft has at most {LONGEST_DRAFT:,} characters.")
    here = seat.drafts.filter(place=place)
    (here.filter(pk=replacing or 0) | here.filter(text=text)).delete()
    if text and seat.drafts.count() >= MOST_DRAFTS:
        raise Refusal(f"You have {MOST_DRAFTS} drafts in this game. Discard some first.")
    return seat.drafts.create(place=place, text=text, at=now) if text else None


def drafts_at(seat: Seat, place: str) -> list[Draft]:
    return list(seat.drafts.filter(place=place).order_by("-pk"))


def clear_drafts(seat: Seat, place: str, sent: str, *, shown: int | None) -> None:
    """Those that became `sent`: the one in the box, and any that it merely carries on from."""
    spent = [d.pk for d in drafts_at(seat, place) if d.pk == shown or sent.startswith(d.text)]
    if spent:
        seat.drafts.filter(pk__in=spent).delete()
