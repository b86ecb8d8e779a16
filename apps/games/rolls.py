"""The log of a game's rolls, as one person may read it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import BooleanField, ExpressionWrapper, Q

from apps.engine.audiences import Viewer
from apps.games.access import addressed_to
from apps.games.models import Game


@dataclass(frozen=True)
class LoggedRoll:
    """A roll as one person sees it. Of a secret one, they get only its number and time."""

    number: int
    at: datetime
    void: bool
    label: str = ""
    sides: int = 0
    faces: tuple[int, ...] = ()


def read_rolls(
    game: Game, viewer: Viewer, *, sealed: Collection[int], up_to: int | None, count: int
) -> list[LoggedRoll]:
    """The newest rolls first. Players get no row for a sealed one: the count can give it away."""
    rolls = game.rolls.order_by("-number")
    if not viewer.is_gm:
        rolls = rolls.exclude(number__in=sealed)
    if up_to is not None:
        rolls = rolls.filter(number__lte=up_to)
    rows = rolls.annotate(
        seen=ExpressionWrapper(addressed_to(viewer), BooleanField()),
        void=ExpressionWrapper(Q(entry__void=True, entry__dice_kept=False), BooleanField()),
    ).values_list("seen", "number", "entry__at", "void", "label", "sides", "faces")
    return [
        LoggedRoll(number, at, void, label, sides, tuple(faces))
        if seen
        else LoggedRoll(number, at, void)
        for seen, number, at, void, label, sides, faces in rows[:count]
    ]
