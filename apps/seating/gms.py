"""Who runs a game: its co-GMs, its host, and a new host when the old one has gone."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.urls import path
from pydantic import Field

from apps.accounts.models import User
from apps.engine.audiences import only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.wording import named
from apps.games.access import free_seats
from apps.games.models import Seat
from apps.pages.form_pages import table_view
from apps.pages.move_form import TableForm
from apps.posts.models import Post
from apps.seating.sitting import OnSeat, sit_down, stand_up
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove

SILENT_DAYS = 21


class AppointGm(OnSeat):
    needs = "host"
    gm: bool = True

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        target = self.target(opened)
        if self.gm and opened.game.is_live and target.user is None:
            raise Refusal("Nobody is in that seat.")
        if target.is_host or target.is_gm == self.gm:
            raise Refusal(f"{named(target.key)} is {'already' if target.is_gm else 'not'} a GM.")
        target.role = Seat.Role.CO_GM if self.gm else Seat.Role.PLAYER
        target.save()
        text = f"{named(target.key)} is {'now' if self.gm else 'no longer'} a co-GM."
        return [self.event(text, Notify(only(target.key), text)), *opened.reseat()]


class MakeHost(OnSeat):
    """Make another member the host. The old host stays as a co-GM, and is then free to leave."""

    needs = "host"
    outlasts_the_game = True

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        heir = self.target(opened)
        if heir.user is None:
            raise Refusal("Nobody is in that seat.")
        if heir.is_host:
            raise Refusal("You are the host already.")
        for each in opened.seats:
            if each.is_host or each == heir:
                each.role = Seat.Role.HOST if each == heir else Seat.Role.CO_GM
                each.save()
        return [self.announcement(f"{named(heir.key)} is now the host."), *opened.reseat()]


class Reassign(TableMove):
    """Give an abandoned game a new host. One that its GMs are still running cannot be taken."""

    needs = "staff"
    is_a_seats_own = False
    heir: int = Field(exclude=True)  # a user's id, which the journal never holds

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        if not opened.acting_user.has_perm("games.change_game"):
            raise Refusal("Your staff account may not change games.")
        game, user = opened.game, User.objects.filter(pk=self.heir, is_active=True).first()
        if user is None:
            raise Refusal("There is no such user.")
        host = next(each for each in opened.seats if each.is_host)
        since, gms = (
            opened.now - timedelta(days=SILENT_DAYS),
            [s.key for s in opened.seats if s.is_gm],
        )
        heard = (
            game.entries.filter(actor__in=gms, at__gt=since).exists()
            or Post.objects.filter(thread__game=game, seat__in=gms, at__gt=since).exists()
        )
        if not game.is_live or (heard and host.user and host.user.is_active):
            raise Refusal(
                f"It is not abandoned: a GM has been heard from in the last {SILENT_DAYS} days."
            )
        if all(each.user != user for each in opened.directory.present):
            game.seat_limit += not free_seats(game, opened.seats)
            yield from sit_down(opened, user)
        heir = next(each for each in opened.directory.present if each.user == user)
        heir.needs_gm = False
        yield self.event(
            f"The site's staff find that {named(host.key)} has left this game untended."
        )
        yield from MakeHost(seat=heir.key).play(opened, context)
        if host.user is None or not host.user.is_active:
            yield from stand_up(opened, host)


class AppointGmForm(TableForm):
    move = AppointGm
    intro = (
        "A co-GM can do all that you can, except appoint GMs and change the game's settings, "
        "banner, Discord channel or spectators."
    )

    def prepare(self) -> None:
        name = self.table.name_of(self.fixed["seat"])
        self.heading = self.button = f"Make {name} a {'co-GM' if self.fixed['gm'] else 'player'}"


class MakeHostForm(TableForm):
    move, drastic = MakeHost, True
    intro = (
        "They get the game's settings and choose its GMs. You stay as a co-GM, and can then leave."
    )

    def prepare(self) -> None:
        self.heading = self.button = f"Make {self.table.name_of(self.fixed['seat'])} the host"


urlpatterns = [
    path("seats/<str:seat>/appoint/", table_view(AppointGmForm), {"gm": True}, "appoint"),
    path("seats/<str:seat>/dismiss/", table_view(AppointGmForm), {"gm": False}, "dismiss"),
    path("seats/<str:seat>/host/", table_view(MakeHostForm), name="make_host"),
]
