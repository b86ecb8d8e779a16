"""The logs of a game's rolls, as one person may read them.

There is one for the rules' dice, one for dice in open posts, and one for each circle of private
readers. Each is numbered without a gap, and an outsider sees nothing at all of a private one.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import (
    BooleanField,
    Case,
    Count,
    ExpressionWrapper,
    F,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)

from apps.engine.audiences import Viewer
from apps.engine.wording import named
from apps.games.access import addressed_to
from apps.games.models import Game, Roll


@dataclass(frozen=True)
class LoggedRoll:
    """Of a [gmroll] in an open post, a player gets only its number and time."""

    id: int
    log: str
    number: int
    at: datetime
    void: bool
    label: str = ""
    sides: int = 0
    faces: tuple[int, ...] = ()
    readers: str = ""  # of a private one, as an audience column

    @property
    def name(self) -> str:
        kind = {"rules": "Roll", "posts": "Post roll", "private": "Private roll"}[self.log]
        return f"{kind} {self.number}"


def rolls_for(game: Game, viewer: Viewer, *, sealed: Collection[int]) -> QuerySet[Roll]:
    """Players get no row for a sealed roll, since the count of them can give a result away."""
    rolls = game.rolls.filter(~Q(log="private") | addressed_to(viewer))
    return rolls if viewer.is_gm else rolls.exclude(log="rules", number__in=sealed)


def read_rolls(rolls: QuerySet[Roll], viewer: Viewer, *, count: int) -> Iterator[LoggedRoll]:
    """The first of `rolls`, which have come from `rolls_for`."""
    circle = Roll.objects.filter(
        game=OuterRef("game"), log="private", audience=OuterRef("audience"), pk__lte=OuterRef("pk")
    )
    place = Subquery(circle.values("game").annotate(count=Count("pk")).values("count"))
    rows = rolls.annotate(
        seen=ExpressionWrapper(addressed_to(viewer), BooleanField()),
        void=ExpressionWrapper(Q(entry__void=True, entry__dice_kept=False), BooleanField()),
        place=Case(
            When(log="private", then=place), default=F("number"), output_field=IntegerField()
        ),
        at=F("entry__at"),
        gone=F("post__gone"),
        writer=F("post__seat"),
    )
    for row in rows[:count]:
        bare = (row.pk, row.log, row.place, row.at, row.void)
        who = named(row.writer) if row.writer else "The GM"
        label = f"{who} rolls, in a post that is {row.gone}" if row.gone else row.label
        readers = row.audience if row.log == "private" else ""
        yield LoggedRoll(
            *bare, *((label, row.sides, tuple(row.faces), readers) if row.seen else ())
        )
