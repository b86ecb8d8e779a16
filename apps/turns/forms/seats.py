"""Coming, going, and who sits where."""

from django import forms

from apps.accounts.fields import LineField, ProseField
from apps.games.models import Game
from apps.markup.render import render_post
from apps.turns.forms import TableForm, reason_field
from apps.turns.moves import applications, chair, moving_in, seating, succession


class JoinForm(TableForm):
    move, button = seating.Join, "Take a seat"
    message = ProseField(
        label="Your application",
        help_text="Only the GMs see this. Say who you would like to play, and how often you post.",
        max_length=seating.LONGEST_APPLICATION,
        required=False,
    )

    def prepare(self) -> None:
        if self.table.game.admission == Game.Admission.APPLICATION:
            self.button, self.done = "Apply for a seat", "Your application is with the GM."
        else:
            del self.fields["message"]


class WithdrawRequestForm(TableForm):
    move, done = applications.WithdrawRequest, "Your application is withdrawn."


class AdmitForm(TableForm):
    move, heading, button, done = (
        applications.Admit,
        "Admit an applicant",
        "Admit",
        "They have a seat.",
    )


class DeclineForm(TableForm):
    move, heading, button = applications.Decline, "Decline an application", "Decline"
    done = "The applicant has been told."
    reason = reason_field(required=False, help_text="Only the applicant will see it.")


class LeaveForm(TableForm):
    move, done, drastic = seating.Leave, "You have left the game.", True
    heading = button = "Leave this game"
    intro = (
        "Your posts stay, and the GM decides what becomes of your character. To come back "
        "you will need a free "
        "seat and, unless the game is open to all, a GM's say-so."
    )


class RemoveSeatForm(TableForm):
    move, button, drastic = seating.RemoveSeat, "Remove them", True
    intro = "They cannot rejoin, even by invitation, until a GM lets them."
    reason = reason_field()

    def prepare(self) -> None:
        self.heading = f"Remove {self.table.name_of(self.fixed['seat'])}"


class LiftBarForm(TableForm):
    move, done = seating.LiftBar, "They may join again."
    heading = button = "Let them rejoin"


class AppointGmForm(TableForm):
    move = seating.AppointGm
    intro = "A co-GM can do all that you can, except appoint GMs and change the game's settings."

    def prepare(self) -> None:
        name = self.table.name_of(self.fixed["seat"])
        self.heading = self.button = f"Make {name} a {'co-GM' if self.fixed['gm'] else 'player'}"


class RemarkForm(TableForm):
    move, button = applications.SayToApplicant, "Send"
    text = ProseField(label="Your reply", max_length=seating.LONGEST_APPLICATION, rows=3)


class PassChairForm(TableForm):
    move, drastic = chair.PassChair, True
    intro = (
        "They get the game's settings and choose its GMs. You stay as a co-GM, and can then leave."
    )

    def prepare(self) -> None:
        self.heading = self.button = f"Make {self.table.name_of(self.fixed['seat'])} the host"


class ReserveSeatForm(TableForm):
    move = moving_in.ReserveSeat
    heading = button = "Keep a seat"
    name = LineField(label="A player's name")


class SettleSeatForm(TableForm):
    move, button = succession.SettleSeat, "Do it"
    fate = forms.ChoiceField(label="What becomes of their character?", widget=forms.RadioSelect)

    def prepare(self) -> None:
        seat, app = self.fixed["seat"], self.table.app
        self.heading = self.table.characters.get(seat) or f"{self.table.name_of(seat)}'s seat"
        self.fields["fate"].choices = {  # type: ignore[attr-defined]
            "park": f"Park them, in case their player returns. {app.when_parked}",
            "hand_over": (
                "Hand them over. You get a link for a new player, who inherits no private talk."
            ),
            "play": "Play them yourselves. Any GM can take the chair, and it is labelled so.",
            "retire": f"Retire them. {app.when_retired}",
        }


class ClaimSeatForm(TableForm):
    move, button = succession.ClaimSeat, "This is my seat"


class RecapForm(TableForm):
    move, heading, button = succession.WriteRecap, "The story so far", "Pin it"
    intro = "It is pinned over the story, and opens by itself for anyone with much to catch up on."
    text = ProseField(label="Recap", required=False, rows=10, help_text="Markdown works.")

    def prepare(self) -> None:
        self.initial["text"] = self.table.game.recap
        if late := self.fixed.get("welcomes"):
            self.heading = f"Welcome {self.table.name_of(late)}"

    def draw_ahead(self) -> None:
        render_post(self.cleaned_data["text"])
