"""A game's settings: how it is listed, and its invitation link."""

from collections.abc import Iterable, Iterator

from django import forms
from django.urls import path

from apps.accounts.fields import (
    LineField,
    MarkupField,
    WholeNumberField,
    YesNoField,
)
from apps.accounts.models import Invitation
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.games.models import Game
from apps.pages.form_pages import table_view
from apps.pages.move_form import MoveForm, TableForm
from apps.turns.listing import LONGEST_PITCH, LONGEST_TITLE, MOST_SEATS, Listing
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove, who


class Relist(Listing, TableMove):
    needs = "host"
    outlasts_the_game = True

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        game = opened.game
        if not game.is_live:
            raise Refusal("A practice table is never listed.")
        taken = sum(each.takes_a_place for each in opened.seats)
        if self.seat_limit < taken:
            raise Refusal(f"{taken} seats are taken, so there must be at least that many.")
        was_public = game.is_public
        for field, value in self.model_dump().items():
            setattr(game, field, value)
        if game.is_public == was_public:
            yield Event(
                kind="relist", text=f"{who(context.actor)} changes the game's settings.", quiet=True
            )
        else:
            readers = "anyone" if game.is_public else "its members alone"
            yield self.announcement(f"{who(context.actor)} lets {readers} read this game.")


class RenewInvitation(TableMove):
    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        if opened.game.invitation is None:
            raise Refusal("A practice table admits nobody else.")
        opened.game.invitation.delete()
        opened.game.invitation = Invitation.objects.create()
        opened.game.save(update_fields=["invitation"])
        return ()


class ListingFields(forms.Form):
    title = LineField(max_length=LONGEST_TITLE)
    pitch = MarkupField(
        max_length=LONGEST_PITCH,
        required=False,
        rows=3,
        help_text="A few lines on the mood, and on the players you hope for.",
    )
    is_public = YesNoField(
        label="Who can read it",
        choices=[(False, "Private: its members"), (True, "Public: anyone, and it is listed")],
        initial=False,
    )
    admission = forms.ChoiceField(
        label="Who can join",
        choices=[
            (Game.Admission.INVITATION, "By invitation: anyone with your link"),
            (Game.Admission.APPLICATION, "By application: people ask, and a GM decides"),
            (Game.Admission.OPEN, "Open: anyone who finds it"),
        ],
        initial=Game.Admission.INVITATION,
        widget=forms.RadioSelect,
        help_text="A private game can be found only by its invitation link.",
    )
    seat_limit = WholeNumberField(
        label="Seats",
        help_text="Besides yours.",
        min_value=1,
        max_value=MOST_SEATS,
        initial=6,
    )


class SettingsForm(ListingFields, MoveForm):
    move, tied_to_turn = Relist, False
    heading, done = "Settings", "The settings are saved."
    intro = "Making a game public opens all of its story and table talk so far to anyone."

    def prepare(self) -> None:
        self.initial = {name: getattr(self.table.game, name) for name in self.fields}


class RenewInvitationForm(TableForm):
    move, done = RenewInvitation, "There is a new link, and the old one no longer works."
    heading = button = "Replace the invitation link"
    intro = "The present link will stop working. Nobody loses their seat."


urlpatterns = [
    path("settings/", table_view(SettingsForm), name="settings"),
    path("invitation/", table_view(RenewInvitationForm), name="renew_invitation"),
]
