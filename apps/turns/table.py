"""One person's look at one game: what every game page is drawn from."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import User
from apps.engine.audiences import VISITOR, SeatId, Viewer
from apps.engine.desk import TurnClock
from apps.engine.dice import Dice, NoDice
from apps.engine.protocol import Context, Deadline, Duty, Stage
from apps.engine.sheets import Sheet
from apps.games import access
from apps.games.models import Game, Seat
from apps.posts import bookmarks
from apps.posts.company import Company
from apps.posts.models import Thread
from apps.posts.reading import threads_for
from apps.turns.moves.reopening import last_posting
from apps.turns.moves.seating import why_not_join
from apps.turns.newsroom import worded
from apps.turns.rulesets import ruleset_app
from apps.turns.table_duties import table_duties
from apps.turns.write import turn_mark
from apps.wiki.shelf import Shelf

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
    """With as much of each user as a page shows."""
    seats = game.seats.select_related("user").defer(*(f"user__{name}" for name in UNSHOWN))
    return list(seats)


class Table:
    def __init__(
        self, game: Game, user: User | None, *, chair: str = "", seats: list[Seat] | None = None
    ) -> None:
        self.game, self.user = game, user
        self.app = ruleset_app(game.ruleset)
        self.rules = self.app.rules
        self.seats = seats or seats_at(game)
        self.seat = access.seat_of(user, game, self.seats, chair)
        self.viewer = self.seat.viewer if self.seat else VISITOR
        self.now: datetime = game.clock(timezone.now())

    def look_as(self, key: SeatId) -> None:
        """A GM sees the game as one player does, less what the GM may not know, and cannot act."""
        player = self.seat_at(key)
        if self.viewer.is_gm and player and player.present and not (player.is_gm or player.minded):
            self.viewer = Viewer(player.key, through=self.viewer)
            self.seat = None

    def afresh(self) -> "Table":
        game = Game.objects.get(pk=self.game.pk)
        return Table(game, self.user, chair=self.viewer.seat or "")

    @cached_property
    def state(self) -> Any:
        """For asking the rules. Templates read `view`, which holds no secret."""
        return self.app.state_from(self.game.state, self.game.state_version)

    @cached_property
    def view(self) -> Any:
        return self.rules.view(self.state, self.viewer)

    @cached_property
    def stage(self) -> Stage:
        return self.rules.stage_for(self.state, self.viewer)

    @cached_property
    def characters(self) -> Mapping[SeatId, str]:
        return self.rules.characters(self.state)

    @cached_property
    def company(self) -> Company:
        return Company(self.game, self.seats, self.characters)

    @property
    def context(self) -> Context:
        """For asking the rules what a move would do."""
        game, dice = self.game, Dice(NoDice())
        roster = access.roster(self.seats)
        return Context(self.viewer.seat, roster, self.now, game.zone, dice, game.moving_in)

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
    def shelf(self) -> Shelf:
        return Shelf(
            self.game,
            self.now,
            is_member=self.seat is not None,
            is_gm=self.viewer.is_gm,
            seat=self.viewer.seat or "",
            roles=self.rules.roles(self.state),
            impartial=self.rules.may_correct(self.state, self.viewer),
            seat_name=self.name_of,
            frame={"frame": "turns/game.html", "table": self, "game": self.game},
        )

    @cached_property
    def duties(self) -> list[Duty]:
        if self.game.finished_at or self.game.moving_in:
            return []
        roster = access.roster(self.seats)
        duties = self.rules.duties(self.state, roster)
        # While a turn is reopened, what a player seems to owe may be among the moves set aside.
        return [each for each in duties if each.seat in roster.gms or not self.game.set_aside]

    @cached_property
    def threads(self) -> dict[Thread, bookmarks.Unread | None]:
        if self.seat and self.game.is_live:
            return bookmarks.threads_with_news(self.seat)
        return dict.fromkeys(threads_for(self.game, self.viewer))

    @cached_property
    def unread(self) -> list[bookmarks.Unread]:
        """The oldest news first."""
        return sorted(filter(None, self.threads.values()), key=lambda each: each.first)

    @property
    def unread_posts(self) -> int:
        return sum(each.posts for each in self.unread)

    @cached_property
    def applications(self) -> int:
        counted = getattr(self.game, "applications", None)
        return len(self.game.seat_requests.all()) if counted is None else int(counted)

    @property
    def has_applied(self) -> bool:
        if self.user is None or self.seat or not self.applications:
            return False
        return any(each.user_id == self.user.pk for each in self.game.seat_requests.all())

    @cached_property
    def my_duties(self) -> list[Duty]:
        mine = [duty for duty in self.duties if duty.seat == self.viewer.seat]
        if self.viewer.through:
            return [duty for duty in mine if not duty.private]
        return [*mine, *table_duties(self)] if self.seat else mine

    @cached_property
    def owing(self) -> list[SeatId]:
        """For a practice table, whose owner may know of every duty."""
        return [duty.seat for duty in self.duties if not duty.optional]

    @property
    def waiting_for(self) -> list[str]:
        namesakes = Counter(self.characters.values())
        told_apart = {s: name for s, name in self.characters.items() if namesakes[name] == 1}
        names = (
            (duty.page != self.desk_page and told_apart.get(duty.seat)) or self._called(duty.seat)
            for duty in self.duties
            if not duty.private
        )
        return list(dict.fromkeys(names))

    def _called(self, key: SeatId) -> str:
        return "the GM" if self.role_of(key) else self.name_of(key)

    @cached_property
    def deadlines(self) -> list[Deadline]:
        if self.game.finished_at or self.game.needs_fresh_deadlines:
            return []
        known = (d for d in self.rules.deadlines(self.state) if d.audience.admits(self.viewer))
        return sorted(known, key=lambda deadline: deadline.at)

    @property
    def time_left(self) -> timedelta:
        return self.deadlines[0].at - (self.game.paused_at or self.now)

    @cached_property
    def turn_mark(self) -> str:
        return turn_mark(self.game, self.stage)

    @property
    def may_play(self) -> bool:
        return self.seat is not None and not self.game.finished_at

    @property
    def may_correct(self) -> bool:
        entering = self.game.moving_in and self.viewer.is_gm
        return self.may_play and (entering or self.rules.may_correct(self.state, self.viewer))

    @cached_property
    def present_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.present]

    @property
    def desk_page(self) -> str:
        """For a game that goes by turns."""
        return self.rules.desk.page if isinstance(self.rules, TurnClock) else ""

    @property
    def may_reopen(self) -> bool:
        return bool(self.desk_page) and not self.game.set_aside and bool(last_posting(self.game))

    @property
    def on_leave(self) -> list[User]:
        users = (seat.user for seat in self.present_seats if seat.user)
        return [user for user in users if user.has_leave(self.now)]

    @cached_property
    def chairs(self) -> list[Seat]:
        """A GM's own seat and those that the GMs mind, if there are any."""
        own = access.seat_of(self.user, self.game, self.seats)
        minded = [seat for seat in self.present_seats if seat.minded]
        return [own, *minded] if own and own.is_gm and minded and self.game.is_live else []

    @property
    def host(self) -> Seat:
        return next(seat for seat in self.seats if seat.is_host)

    @property
    def free_seats(self) -> int:
        return access.free_seats(self.game, self.seats)

    def why_not_join(self, *, invited: bool = False) -> str:
        user_id = self.user.pk if self.user else None
        return why_not_join(self.game, self.seats, user_id, invited=invited)

    def seat_at(self, key: SeatId) -> Seat | None:
        return next((seat for seat in self.seats if seat.key == key), None)

    def name_of(self, key: SeatId) -> str:
        seat = self.seat_at(key)
        return seat.name if seat else "The site"

    def role_of(self, key: SeatId) -> str:
        seat = self.seat_at(key)
        if seat is None or not seat.is_gm:
            return ""
        return seat.get_role_display() + (", also playing" if key in self.characters else "")

    def worded(self, text: str) -> str:
        return worded(text, self.seats)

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
