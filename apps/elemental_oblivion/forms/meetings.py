"""Calling a Meeting, and what is done in one besides moving a motion."""

from collections.abc import Sequence

from django import forms

from apps.elemental_oblivion.page_types import OblivionForm
from apps.elemental_oblivion.rules import floor, meetings, prophecies, spending
from apps.elemental_oblivion.rules.moves import own_mage, require_heartbeat
from apps.elemental_oblivion.rules.view import CampView, MeetingView
from apps.engine.events import Refusal
from apps.engine.moves import Move, parse
from apps.engine.text import LONGEST_REASON, counted
from apps.kit import LineField, Pick, PickNumber, WholeNumberField

LENGTHS = (0.25, 0.5, 1, 2, 4, 8, 12, 24)


def _topic() -> LineField:
    return LineField(label="What it is about", max_length=LONGEST_REASON, required=False)


def _other_mages(form: OblivionForm) -> list[str]:
    mages = form.table.view.mages.values()
    return [m.seat for m in mages if m.status == "active" and m.seat != form.table.viewer.seat]


def _why_not_meet(form: OblivionForm) -> str:
    try:
        require_heartbeat(form.table.state)
        own_mage(form.table.state, form.table.context)
    except Refusal as refusal:
        return refusal.text
    return ""


class CallForm(OblivionForm):
    move, heading, button = meetings.CallMeeting, "Call a Meeting", "Send the call"
    intro = "It opens when all have accepted. Nobody else hears of it until its minutes appear."
    invite = Pick(many=True, label="With")
    hours = forms.TypedChoiceField(
        label="For at most",
        coerce=float,
        initial=1,
        choices=[
            (h, counted(int(h), "hour") if h >= 1 else f"{h * 60:.0f} minutes") for h in LENGTHS
        ],
    )
    when = forms.DateTimeField(
        required=False,
        help_text="Optional, and in your own time zone. Leave it empty to meet as soon as you can.",
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    topic = _topic()

    def prepare(self) -> None:
        self.offer_seats("invite", _other_mages(self))
        self.why_not = _why_not_meet(self)


class ReportForm(OblivionForm):
    move, heading, button = (
        meetings.ReportMeeting,
        "Report a Meeting held elsewhere",
        "Start the report",
    )
    intro = "Next you enter what was decided. It counts once all who were there confirm it."
    attendees = Pick(many=True, label="Who else was there")
    topic = _topic()

    def prepare(self) -> None:
        self.offer_seats("attendees", _other_mages(self))
        self.why_not = _why_not_meet(self)


class FloorForm(OblivionForm):
    @property
    def meeting(self) -> MeetingView | None:
        found: MeetingView | None = self.table.view.meetings.get(self.fixed["meeting"])
        return found

    def camps(self, contest: str | None = None) -> list[CampView]:
        contests = self.meeting.contests if self.meeting else []
        return [camp for each in contests if contest in (None, each.key) for camp in each.camps]

    def label(self, camp: CampView) -> str:
        gist = self.table.worded(camp.gist)
        return f"Motion {camp.motion}: {gist}" if camp.motion else "No action"


class AbstainForm(FloorForm):
    move, heading, button = floor.Abstain, "Abstain", "Abstain"
    intro = "Your pawns then count for no side. Your Primus pawns can still break a tie."
    favour = PickNumber(radio=True, required=False, label="In a tie, favour", initial="")

    def prepare(self) -> None:
        sides = {camp.motion: self.label(camp) for camp in self.camps(self.fixed["contest"])}
        self.offer("favour", {"": "Nobody", **sides})


class AgreementForm(FloorForm):
    move, heading, button = floor.OfferAgreement, "Offer a binding Agreement", "Sign and offer it"
    intro = "Once all have signed, you all back these motions and none of you can change side."
    motions = PickNumber(many=True)
    signers = Pick(many=True, label="With")

    def prepare(self) -> None:
        self.offer(
            "motions", {camp.motion: self.label(camp) for camp in self.camps() if camp.motion}
        )
        present = self.meeting.present if self.meeting else []
        self.offer_seats("signers", [seat for seat in present if seat != self.table.viewer.seat])


class SpendingForm(FloorForm):
    mana = WholeNumberField(label="Heartbeat Mana to spend", min_value=1)

    def prepare(self) -> None:
        left = prophecies.unspent(self.table.state, self.table.viewer.seat or "")
        self.fields[
            "mana"
        ].help_text = f"You have {left:,}. What you do not spend is lost at the beat."


class ProphecyForm(SpendingForm):
    move, heading, button = spending.Prophesy, "Make a prophecy", "Prophesy"
    intro = (
        "Foretell something. Once enough prophecies come true, the Mage with the most mana wins."
    )
    field_order = ["text"]
    text = LineField(label="What will come to pass", max_length=LONGEST_REASON)


class SwayForm(SpendingForm):
    move, heading, button = spending.SwayProphecy, "Sway a prophecy", "Sway it"
    intro = "A prophecy whose strength falls to nothing is Disproved."
    field_order = ["prophecy", "way"]
    prophecy = PickNumber(radio=True)
    way = forms.TypedChoiceField(
        label="To",
        choices=[(1, "Strengthen it"), (-1, "Weaken it")],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def prepare(self) -> None:
        super().prepare()
        standing = self.table.view.prophecies.values()
        self.offer("prophecy", {p.number: f"{p.text} (strength {p.strength:,})" for p in standing})

    def moves(self) -> Sequence[Move]:
        values = self.cleaned_data
        swayed = {"prophecy": values["prophecy"], "mana": values["way"] * values["mana"]}
        return [parse(self.move, swayed | self.fixed)]
