"""One game as one person sees it, which is what every page of a game is drawn from."""

import zlib
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, Generic, Self, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from pydantic import BaseModel
from typing_extensions import TypeVar

from apps.accounts.models import User
from apps.engine.audiences import VISITOR, Audience, SeatId, Viewer
from apps.engine.context import Context
from apps.engine.dice import Dice, NoDice
from apps.engine.protocol import Ruleset, Stage
from apps.engine.ranks import why_outranked
from apps.engine.sheets import Sheet
from apps.engine.wording import GAP
from apps.games import access, journal
from apps.games.models import Game, Seat
from apps.pages.agenda import Agenda
from apps.pages.members import Members
from apps.pages.reading import Reading
from apps.posts.models import Post
from apps.posts.pictures import portrait_of
from apps.posts.prose import posts_pointed_to
from apps.posts.seat_directory import SeatDirectory
from apps.turns import failures
from apps.turns.notice_batch import worded
from apps.turns.rulesets import ruleset_app
from apps.turns.write import turn_mark
from apps.wiki.access import WikiAccess

UNSHOWN = (
    "password",
    "last_login",
    "date_joined",
    "about",
    "email",
    "first_name",
    "last_name",
    "calendar_token",
    "session_salt",
)


@lru_cache(maxsize=4096)
def _address(name: str, *parts: object) -> str:
    return reverse(name, args=parts)


def seats_at(game: Game) -> list[Seat]:
    """A game's seats, with only those columns of each user that a page shows."""
    seats = game.seats.select_related("user").defer(*(f"user__{name}" for name in UNSHOWN))
    return list(seats)


StateT = TypeVar("StateT", bound=BaseModel, default=Any)
ViewT = TypeVar("ViewT", bound=BaseModel, default=Any)


class GamePage(Generic[StateT, ViewT]):
    """Views and templates call it `table`. A ruleset names its own types of state and view."""

    def __init__(
        self,
        game: Game,
        user: User | None,
        *,
        acting_seat: str = "",
        seats: list[Seat] | None = None,
        stand_in: bool = False,
    ) -> None:
        self.game, self.user = game, user
        self.app = (
            ruleset_app(game.ruleset).standing_in() if stand_in else ruleset_app(game.ruleset)
        )
        self.rules: Ruleset[StateT] = self.app.rules
        self.seats = seats or seats_at(game)
        self.seat = access.seat_of(user, game, self.seats, acting_seat)
        self.viewer = self.seat.viewer if self.seat else VISITOR
        self.now: datetime = game.time_at(timezone.now())
        self.members = Members(game, self.seats, user, self.now)

    def look_as(self, key: SeatId) -> None:
        """Let a GM see the game as one player does, less what a GM may not know, and not act."""
        players = (seat for seat in self.members.present if not (seat.is_gm or seat.minded))
        if self.viewer.is_gm and any(seat.key == key for seat in players):
            self.viewer, self.seat = Viewer(key, through=self.viewer), None

    def or_a_stand_in(self) -> Self:
        """For a list of games, in which one whose rules are failing must not take down the rest."""
        try:
            _ = self.stage, self.agenda.my_duties, self.agenda.deadlines, self.wiki
        except Exception as error:
            if not failures.is_a_fault_in(self.game, error):
                raise
            failures.flag_failure(self.game, error, now=self.now)
            return type(self)(self.game, self.user, seats=self.seats, stand_in=True)
        return self

    def afresh(self) -> Self:
        """The same person's page of the game as it is stored now."""
        game = Game.objects.get(pk=self.game.pk)
        return type(self)(
            game, self.user, acting_seat=self.viewer.seat or "", stand_in=self.app.stands_in
        )

    @cached_property
    def state(self) -> StateT:
        """The whole state, for asking the rules. Templates read `view`, which holds no secret."""
        return cast(StateT, self.app.state_from(self.game.state, self.game.state_version))

    def state_after(self, number: int) -> StateT:
        """The state as the journal entry of this number left it."""
        return cast(StateT, self.app.state_after(self.game, number))

    def facts_of(self, kind: str, *, made_by: Collection[str]) -> Iterator[dict[str, Any]]:
        """What events of this kind left in the journal. Like `state`, it can hold secrets."""
        return journal.facts(self.game, kind, made_by)

    @cached_property
    def view(self) -> ViewT:
        return cast(ViewT, self.rules.view(self.state, self.viewer))

    @cached_property
    def _view_in_full(self) -> str:
        return self.view.model_dump_json()

    @cached_property
    def view_mark(self) -> str:
        """It changes when `view` does. The journal's length would betray secret moves."""
        return str(zlib.crc32(self._view_in_full.encode()))

    @cached_property
    def view_key(self) -> str:
        """For `{% cache %}`, round what is drawn from `view` and the seats' names alone."""
        names = [(seat.key, seat.name) for seat in self.seats]
        return f"{self.game.pk} {self.game.finished_at} {names} {self._view_in_full}"

    @cached_property
    def prose(self) -> dict[str, list[Post]]:
        """The posts that `view` points to."""
        return posts_pointed_to(self.view.model_dump(), self.game, self.viewer)

    @cached_property
    def stage(self) -> Stage:
        return self.rules.stage_for(self.state, self.viewer)

    @cached_property
    def directory(self) -> SeatDirectory:
        return SeatDirectory.of(self.game, self.seats, self.rules, self.state)

    @property
    def characters(self) -> Mapping[SeatId, str]:
        return self.directory.characters

    @cached_property
    def voices(self) -> list[str]:
        return self.directory.voices_of(self.seat) if self.seat else []

    def portrait_of(self, name: str, speakers: Audience) -> str:
        """The address of a character's portrait, or "" if they have none."""
        token = portrait_of(name, speakers, self.seats)
        return token and self.url("picture", token)

    @property
    def system(self) -> str:
        return self.game.system or self.app.verbose_name

    @cached_property
    def agenda(self) -> Agenda:
        return Agenda(
            self.game,
            self.state,
            self.context,
            self.viewer,
            self.seat,
            self.members,
            self.directory,
        )

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.game, self.seat, self.viewer)

    @property
    def context(self) -> Context:
        """A context for asking the rules what a move would do. Its dice are not real."""
        return Context(
            rules=self.rules,
            actor=self.viewer.seat,
            roster=access.roster(self.seats),
            now=self.now,
            zone=self.game.zone,
            dice=Dice(NoDice()),
            moving_in=self.game.moving_in,
            account=access.account_of(self.user),
        )

    @cached_property
    def sheets(self) -> list[Sheet]:
        sheets = self.rules.sheets(self.state, self.context)
        return [each for each in sheets if each.audience.admits(self.viewer)]

    @cached_property
    def zone(self) -> str:
        return timezone.get_current_timezone_name()

    @cached_property
    def address(self) -> str:
        return self.url("story")

    @cached_property
    def wiki(self) -> WikiAccess:
        return WikiAccess(
            self.game,
            self.now,
            is_member=self.seat is not None,
            is_gm=self.viewer.is_gm,
            seat=self.viewer.seat or "",
            roles=self.rules.roles(self.state),
            impartial=self.rules.may_correct(self.state, self.viewer),
            viewer=self.viewer,
            people=self.directory,
            frame={"frame": "pages/game.html", "table": self, "game": self.game},
        )

    @cached_property
    def turn_mark(self) -> str:
        return turn_mark(self.game, self.stage)

    @property
    def may_play(self) -> bool:
        return self.seat is not None and not self.game.finished_at

    @property
    def may_correct(self) -> bool:
        return self.may_play and not why_outranked("corrector", self.state, self.context)

    def name_of(self, key: SeatId) -> str:
        return self.directory.name_of(key)

    def worded(self, text: str) -> str:
        return worded(text, self.seats) if GAP.search(text) else text

    def url(self, name: str, *parts: object) -> str:
        return _address(name, self.game.pk, *map(str, parts))

    def render(
        self, request: HttpRequest, template: str, status: int = 200, **context: Any
    ) -> HttpResponse:
        # A refused move may still have settled a deadline, so the page is drawn from afresh.
        table = self.afresh() if request.method == "POST" else self
        context |= {"table": table, "game": table.game}
        if hasattr(table.game, "notices"):
            context["unread_notices"] = table.game.notices
        return render(request, template, context, status=status)
