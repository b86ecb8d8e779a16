"""One person's look at one game: what every game page is drawn from."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import cached_property, wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import User
from apps.accounts.requests import ask_to_sign_in, user_of
from apps.engine.audiences import VISITOR, SeatId, Viewer
from apps.engine.protocol import Deadline, Duty, Stage
from apps.engine.text import counted
from apps.games import access
from apps.games.models import Game, Seat, SeatRequest
from apps.posts import bookmarks
from apps.posts.company import Company
from apps.posts.models import Draft, Thread
from apps.posts.reading import threads_for
from apps.turns.moves.base import Rank, why_outranked
from apps.turns.moves.seating import why_not_join
from apps.turns.newsroom import worded
from apps.turns.rulesets import installed_rulesets, ruleset_app
from apps.turns.write import turn_mark
from apps.wiki.shelf import Shelf

View = Callable[..., HttpResponse]


def with_users(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Knowing who has drafts here spares most pages a query for them."""
    drafts = Draft.objects.filter(seat=OuterRef("pk"))
    return seats.select_related("user").annotate(has_drafts=Exists(drafts))


class Table:
    def __init__(
        self, game: Game, user: User | None, *, chair: str = "", seats: list[Seat] | None = None
    ) -> None:
        self.game, self.user = game, user
        self.app = ruleset_app(game.ruleset)
        self.rules = self.app.rules
        self.seats = seats or list(with_users(game.seats.all()))
        self.seat = access.seat_of(user, game, self.seats, chair)
        self.viewer = self.seat.viewer if self.seat else VISITOR
        self.now: datetime = game.clock(timezone.now())

    def look_as(self, key: SeatId) -> None:
        """A GM sees the game as one player does, less what the GM may not know, and cannot act."""
        player = self.seat_at(key)
        if self.seat and self.seat.is_gm and player and player.present and not player.is_gm:
            self.viewer = Viewer(player.key, through=self.seat.viewer)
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
        return self.rules.stage(self.state)

    @cached_property
    def characters(self) -> Mapping[SeatId, str]:
        return self.rules.characters(self.state)

    @cached_property
    def company(self) -> Company:
        return Company(self.game, self.seats, self.characters)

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
            seat_name=self.name_of,
            frame={"frame": "turns/game.html", "table": self, "game": self.game},
        )

    @cached_property
    def duties(self) -> list[Duty]:
        if self.game.finished_at:
            return []
        return self.rules.duties(self.state, access.roster(self.seats))

    @cached_property
    def threads(self) -> dict[Thread, bookmarks.Unread | None]:
        if self.seat and self.game.is_live:
            return bookmarks.threads_with_news(self.seat)
        return dict.fromkeys(threads_for(self.game, self.viewer))

    @property
    def unread(self) -> list[bookmarks.Unread]:
        """The oldest news first."""
        return sorted(filter(None, self.threads.values()), key=lambda each: each.first)

    @property
    def unread_posts(self) -> int:
        return sum(each.posts for each in self.unread)

    @cached_property
    def seat_requests(self) -> list[SeatRequest]:
        by_application = self.game.admission == Game.Admission.APPLICATION
        return list(self.game.seat_requests.all()) if by_application and self.user else []

    @property
    def has_applied(self) -> bool:
        return any(self.user and self.user.pk == each.user_id for each in self.seat_requests)

    @property
    def has_drafts(self) -> bool:
        return bool(getattr(self.seat, "has_drafts", True))

    @cached_property
    def my_duties(self) -> list[Duty]:
        mine = [duty for duty in self.duties if duty.seat == self.viewer.seat]
        if self.viewer.through:
            return [duty for duty in mine if not duty.private]
        if self.seat and self.seat.is_gm and self.game.open_reports:
            text = f"Look at {counted(self.game.open_reports, 'reported post')}."
            mine.append(Duty(self.seat.key, text, "reports", "See the reports", optional=True))
        if self.seat and self.seat.is_gm and self.seat_requests:
            text = f"Answer {counted(len(self.seat_requests), 'application')}."
            mine.append(Duty(self.seat.key, text, "seats", "See who applied", optional=True))
        return mine

    @property
    def waiting_for(self) -> list[str]:
        seats = dict.fromkeys(duty.seat for duty in self.duties if not duty.private)
        names = (self.characters.get(seat) or self._called(seat) for seat in seats)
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

    @property
    def turn_mark(self) -> str:
        return turn_mark(self.game, self.stage)

    @property
    def may_play(self) -> bool:
        return self.seat is not None and not self.game.finished_at

    @property
    def may_correct(self) -> bool:
        return self.may_play and self.rules.may_correct(self.state, self.viewer)

    @property
    def present_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.present]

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
        return reverse(name, args=[self.game.pk, *parts])

    def render(
        self, request: HttpRequest, template: str, status: int = 200, **context: Any
    ) -> HttpResponse:
        # A refused move may still have settled a deadline, so the page is drawn from afresh.
        table = self.afresh() if request.method == "POST" else self
        context |= {"table": table, "game": table.game}
        return render(request, template, context, status=status)


def looking_key(game: Game) -> str:
    """Where a GM's session holds the player whose view they have taken."""
    return f"looking/{game.pk}"


def _is_for_another_ruleset(request: HttpRequest, game: Game) -> bool:
    section = request.resolver_match.app_name if request.resolver_match else ""
    return section != game.ruleset and any(app.label == section for app in installed_rulesets())


def at_table(needs: Rank = "nobody") -> Callable[[View], View]:
    """Hand the view its `Table`. A game that one may not see answers like one that is not there."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, game_id: int, **parts: Any) -> HttpResponse:
            user = user_of(request)
            game = access.games_open_to(user).filter(pk=game_id).first()
            if user is None and (game is None or needs != "nobody"):
                return ask_to_sign_in(request)
            if game is None or _is_for_another_ruleset(request, game):
                raise Http404
            table = Table(game, user, chair=request.POST.get("chair", ""))
            if needs == "nobody" and request.method == "GET":
                table.look_as(request.session.get(looking_key(game), ""))
            if why := why_outranked(table.seat, needs):
                raise PermissionDenied(why)
            with timezone.override(user.timezone if user else game.timezone):
                return view(request, table, **parts)

        return guarded

    return decorate
