"""The forms that every game has."""

from typing import Any

from django import forms
from django.http import QueryDict

from apps.accounts.fields import (
    DayField,
    LineField,
    Pick,
    ProseField,
    WholeNumberField,
    YesNoField,
    ZoneField,
)
from apps.engine.desk import TurnClock
from apps.engine.moves import Arguments
from apps.engine.text import LONGEST_REASON, listed
from apps.games.models import Game
from apps.turns.composer import PostField
from apps.turns.move_form import MoveForm
from apps.turns.moves import clock, listing, reopening, rewind


def reason_field(*, required: bool = True, help_text: str = "Everyone will see it.") -> LineField:
    return LineField(max_length=LONGEST_REASON, required=required, help_text=help_text)


class HouseRulesForm(forms.Form):
    """Each ruleset has one. `values` gives what its house rules are parsed from."""

    prefix = "house"
    asks = False  # whether it has a question that the host should not skip

    def __init__(self, data: QueryDict | None, *, current: Arguments) -> None:
        super().__init__(data, initial=current.model_dump())

    def values(self) -> dict[str, object]:
        return self.cleaned_data

    @staticmethod
    def describe(house_rules: Any) -> list[str]:
        """The house rules in a few sentences, for the Table tab."""
        raise NotImplementedError


class ListingFields(forms.Form):
    title = LineField(max_length=listing.LONGEST_TITLE)
    pitch = ProseField(
        max_length=listing.LONGEST_PITCH,
        required=False,
        rows=3,
        help_text="A few lines of plain text on the mood, and on the players you hope for.",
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
        max_value=listing.MOST_SEATS,
        initial=6,
    )


class NewGameForm(ListingFields):
    timezone = ZoneField(help_text="Deadlines keep to this clock, through summer and winter time.")
    moving_in = forms.BooleanField(
        label="We are already playing, elsewhere",
        help_text="You will enter where the game stands, and your players will claim their seats.",
        required=False,
    )


class NewTableForm(forms.Form):
    title = LineField(max_length=listing.LONGEST_TITLE)
    players = WholeNumberField(
        help_text="You play them all, and the GM.", min_value=1, max_value=12
    )


class SettingsForm(ListingFields, MoveForm):
    move, tied_to_turn = listing.Relist, False
    heading, done = "Settings", "The settings are saved."
    intro = "Making a game public opens all of its story and table talk so far to anyone."

    def prepare(self) -> None:
        self.initial = {name: getattr(self.table.game, name) for name in self.fields}


class TableForm(MoveForm):
    """About the table and not the turn, so it does not go stale."""

    tied_to_turn = False


class RenewInvitationForm(TableForm):
    move, done = listing.RenewInvitation, "There is a new link, and the old one no longer works."
    heading = button = "Replace the invitation link"
    intro = "The present link will stop working. Nobody loses their seat."


class DiscordForm(TableForm):
    move, heading, done = listing.ConnectDiscord, "Send news to Discord", "It is done."
    intro = (
        "The headlines and announcements that every member sees go to the channel, even from a "
        "private game. Posts and secrets never do, and nobody is pinged."
    )
    address = LineField(
        label="Webhook address",
        max_length=LONGEST_REASON,
        required=False,
        help_text="In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL. "
        "For a thread or a forum's post, add ?thread_id= and its id.",
    )

    def prepare(self) -> None:
        if self.table.game.discord:
            self.intro += " A channel is connected. To disconnect it, save with the box empty."


class PauseForm(TableForm):
    move = clock.Pause
    heading = button = "Pause the clock"
    intro = "Every timer keeps the time that it has left. People can still post and make moves."
    first_day = DayField(help_text="Leave it empty to pause now.")
    last_day = DayField(help_text="Leave it empty to resume by hand. Days are the game's own.")
    reason = reason_field(required=False)


class ResumeForm(TableForm):
    move = clock.Resume
    heading = button = "Resume the clock"

    def prepare(self) -> None:
        if self.table.game.moving_in:
            self.heading = self.button = "Start the clock"
            waiting = [seat.name for seat in self.table.present_seats if seat.claim]
            self.intro = "Play begins. From then on, a change to a sheet is a public correction."
            self.intro += f" Yet to claim a seat, and still able to: {listed(waiting)}." * bool(
                waiting
            )


class CallOffPauseForm(TableForm):
    move = clock.CallOffPause
    heading = button = "Call off the planned pause"


class ExtendForm(MoveForm):
    move, heading, button = clock.Extend, "Extend a deadline", "Extend"
    deadline = Pick(radio=True, required=False)
    hours = WholeNumberField(
        label="Hours more", min_value=1, max_value=clock.LONGEST_EXTENSION_HOURS, initial=24
    )
    reason = reason_field(required=False)

    def prepare(self) -> None:
        choices = [
            (deadline.name, deadline.label)
            for deadline in self.table.deadlines
            if deadline.audience.everyone
        ]
        self.offer("deadline", dict(choices))
        self.initial["deadline"] = choices[0][0] if choices else ""


class FinishForm(TableForm):
    move, drastic = clock.Finish, True
    heading = button = "Finish the game"
    intro = (
        "The story closes as it stands, with any open turn or scene left unresolved. An epilogue "
        "opens, and a GM can reopen the game."
    )
    text = PostField(label="Closing words")


class JumpClockForm(MoveForm):
    move = clock.JumpClock
    heading = button = "Jump to the next deadline"


class RewindForm(MoveForm):
    move, heading, button, drastic = rewind.Rewind, "Rewind the game", "Rewind", True
    reason = reason_field()


class ReviveForm(TableForm):
    move = clock.Revive
    heading = button = "Reopen the game"
    intro = "It goes on from where it stopped. Its clock is paused until you resume it."


class ReopenForm(MoveForm):
    move = reopening.ReopenTurn
    reason = reason_field()

    def prepare(self) -> None:
        noun = self.table.rules.desk.noun if isinstance(self.table.rules, TurnClock) else "turn"
        self.heading = self.button = f"Reopen the last {noun}"
