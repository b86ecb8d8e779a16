"""Leaving a game, and being removed from one."""

from collections.abc import Iterable

from django.urls import path, reverse

from apps.engine.audiences import GMS
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.text import Reason
from apps.engine.wording import named
from apps.notices.sending import NewNotice, notify
from apps.pages.fields import reason_field
from apps.pages.form_pages import table_view
from apps.pages.move_form import TableForm
from apps.seating.sitting import OnSeat, stand_up
from apps.turns.moving_in import unannounced
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove, who


class Leave(TableMove):
    needs = "seat"
    outlasts_the_game = True

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        seat = opened.acting_seat(context)
        text = f"{who(context.actor)} leaves the game."
        return [self.event(text, Notify(GMS, text, "seats")), *stand_up(opened, seat)]


class RemoveSeat(OnSeat):
    reason: Reason

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        target = self.target(opened)
        if target.is_gm and not context.by_host:
            raise Refusal("Only the host can remove a GM.")
        target.barred = target.user is not None
        events = stand_up(opened, target)
        if target.user:
            text = f"A GM removed you from this game. Reason: {self.reason}"
            notify(opened.game, [NewNotice(target.user, text, reverse("browse"))], now=opened.now)
        text = (
            f"{who(context.actor)} removes {named(target.key)} from the game. Reason: {self.reason}"
        )
        events.insert(0, self.event(text))
        return unannounced(events) if opened.game.moving_in and not target.user else events


class LiftBar(OnSeat):
    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        target = self.target(opened, present=False)
        target.barred = False
        target.save()
        return ()


class LeaveForm(TableForm):
    move, done, drastic = Leave, "You have left the game.", True
    heading = button = "Leave this game"
    intro = (
        "Your posts stay. Your character stops playing at once, and a GM may then park it, hand "
        "it on or retire it. You can join again as a newcomer would, while a seat is free."
    )


class RemoveSeatForm(TableForm):
    move, button, drastic = RemoveSeat, "Remove them", True
    intro = "They cannot rejoin, even by invitation, until a GM lets them."
    reason = reason_field()

    def prepare(self) -> None:
        self.heading = f"Remove {self.table.name_of(self.fixed['seat'])}"
        seat = self.table.directory.seat_at(self.fixed["seat"])
        if self.table.game.moving_in and seat and not seat.user:
            self.intro, self.fixed["reason"] = "Their link will stop working.", "Kept by mistake."
            del self.fields["reason"]


class LiftBarForm(TableForm):
    move, done = LiftBar, "They may join again."
    heading = button = "Let them rejoin"


urlpatterns = [
    path("leave/", table_view(LeaveForm, then="front"), name="leave"),
    path("seats/<str:seat>/remove/", table_view(RemoveSeatForm), name="remove_seat"),
    path("seats/<str:seat>/allow/", table_view(LiftBarForm), name="lift_bar"),
]
