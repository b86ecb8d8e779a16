"""An Act's form serves whether it is moved, put as an amendment, or proposed alone."""

from collections.abc import Sequence
from typing import Any

from apps.elemental_oblivion.page_types import OblivionForm
from apps.elemental_oblivion.rules import floor, proposals
from apps.elemental_oblivion.rules.meetings import open_meeting_of
from apps.elemental_oblivion.rules.state import Act, Meeting
from apps.engine.moves import Move, parse
from apps.kit import Pick


class ActForm(OblivionForm):
    kind: str
    template = "pages/form_page.html"

    def prepare(self) -> None:
        self.state = self.table.state
        self.rules, self.free = self.state.hierarchy, self.state.phase == "break"
        self.amending: int | None = self.fixed.pop("amend")
        seat, number = self.table.viewer.seat, self.fixed.pop("meeting")
        mine = (m for m in self.state.meetings if m.number == number and seat in m.present)
        self.meeting: Meeting | None = (
            next(mine, None) if number else open_meeting_of(self.state, seat)
        )
        self.pattern: tuple[str, str] = self.fixed.pop("pattern")
        self.carried = {k: n for k, n in (("meeting", number), ("amend", self.amending)) if n}
        self.meeting_number = number or (self.meeting and self.meeting.number)
        self.button = "Amend" if self.amending else "Propose it" if self.free else "Move it"
        amended = (p.act for p in self.state.proposals if p.number == self.amending)
        self.amended: Act | None = next((act for act in amended if act.kind == self.kind), None)
        self.fit()
        if self.amending:
            self.heading = f"Amend proposal {self.amending}: {self.heading.lower()}"
        elif not (self.meeting or self.free):
            self.why_not = "That can be moved only in a Meeting, and you are in none."
        if self.amended:
            self.initial.update(self._as_it_stands(self.amended))
        if self.meeting and self.meeting.status == "reported":
            self.fields["backers"] = Pick(many=True, label="Who backed it")
            self.fields["abstainers"] = Pick(many=True, label="Who abstained", required=False)
            for name in ("backers", "abstainers"):
                self.offer_seats(name, self.meeting.attendees)
            self.button = "Add it to the report"

    def _as_it_stands(self, act: Act) -> dict[str, Any]:
        """All of a proposal that is being amended, so that what is left alone stays as it was."""
        values = {name: value for name, value in act.model_dump().items() if value is not None}
        cells = {rule.id: cell for cell, rule in enumerate(self.rules.rules, start=1)}
        numbers = values.get("new") or values.get("numbers", [])
        values |= {f"number:{index}": number for index, number in enumerate(numbers)}
        values |= {f"pawns:{seat}": pawns for seat, pawns in values.get("pawns", {}).items()}
        values |= {e: self.state.strengths[e] + n for e, n in values.get("strengths", {}).items()}
        values["to"] = cells.get(values.get("rule", 0), 0) + values.get("by", 0) or values.get(
            "cell"
        )
        values["other"] = cells.get(values.get("other", 0))
        renamed = {"time": "at", "mage": "seat"}
        return values | {field: values[part] for field, part in renamed.items() if part in values}

    def fit(self) -> None:
        """Fit the fields to the game as it stands."""

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        return values

    def moves(self) -> Sequence[Move]:
        terms = self.terms(dict(self.cleaned_data)) | self.fixed | {"kind": self.kind}
        if self.amending:
            return [parse(proposals.AmendProposal, terms | {"proposal": self.amending})]
        if self.free:
            return [parse(proposals.Propose, terms)]
        return [parse(floor.Motion, terms | {"meeting": self.meeting_number})]
