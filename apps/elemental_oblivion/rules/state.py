"""What a game of Elemental Oblivion still needs in order to go on."""

import hashlib
import json
from datetime import datetime, time
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from apps.elemental_oblivion.rules import changes
from apps.elemental_oblivion.rules.elements import ELEMENTS, Element, Power, Totals
from apps.elemental_oblivion.rules.hierarchy import Hierarchy
from apps.engine.audiences import HOST, SeatId
from apps.engine.calendars import WallTime, Weekday
from apps.engine.moves import Arguments

Phase = Literal["founding", "heartbeat", "break", "waiting"]
Status = Literal[
    "modification", "voting", "vetoing", "passed", "failed", "void", "withdrawn", "lapsed"
]
OPEN: tuple[Status, ...] = ("modification", "voting", "vetoing")


class HouseRules(Arguments):
    """The founding form of the rule of the Heart."""

    beat_days: tuple[Weekday, ...] = Field(default=("tuesday", "thursday", "sunday"), min_length=1)
    beat_time: WallTime = time(23, 59)


class Transfer(BaseModel):
    kind: Literal["transfer"] = "transfer"
    gain: Element
    lose: Element
    points: int


class Trade(BaseModel):
    kind: Literal["trade"] = "trade"
    gives: list[tuple[SeatId, Element]]


class NewKeeper(BaseModel):
    kind: Literal["keeper"] = "keeper"
    seat: SeatId


class Words(BaseModel):
    """Something for people to apply."""

    kind: Literal["ruling", "clarification", "question"]
    text: str


class Fix(BaseModel):
    strengths: Totals = {}  # what to add to each, since transfers go on during a vote
    pawns: dict[SeatId, str] = {}


class Remedy(Fix):
    kind: Literal["remedy"] = "remedy"
    text: str
    before: int | None = None  # a journal entry to back out, with all that followed


class Overturn(BaseModel):
    kind: Literal["overturn"] = "overturn"
    prophecy: int
    to: Literal["fulfilled", "unfulfilled"]


Act = Annotated[
    changes.Shift
    | changes.Renumber
    | changes.Reword
    | changes.Repeal
    | changes.Split
    | changes.Merge
    | changes.AddRule
    | Transfer
    | Trade
    | NewKeeper
    | Words
    | Remedy
    | Overturn,
    Field(discriminator="kind"),
]


class Mage(BaseModel):
    seat: SeatId
    pawns: str
    active: bool = True
    since_epoch_began: bool = False
    arrived: int = 0  # the game's count of beats when they last entered
    heartbeat_mana: int = 0
    undealt: bool = False  # while the game moves in, that mana follows what their pawns are worth
    met: bool = False  # in this heartbeat
    missed: int = 0  # whole heartbeats running without a Meeting
    prophesied: int = 0  # in this heartbeat
    has_pass: bool = False


class Applicant(BaseModel):
    seat: SeatId
    pawns: str
    sponsors: list[SeatId]
    vouched: list[SeatId] = []
    group: list[SeatId]  # all who are judged together, this one included


class Motion(BaseModel):
    number: int
    mover: SeatId
    act: Act
    gist: str
    contest: str


class Side(BaseModel):
    motion: int = 0  # 0 is "no action"
    abstains: bool = False
    favours: int | None = None  # the side that an abstainer names, for breaking ties alone


class Agreement(BaseModel):
    number: int
    motions: list[int]
    signers: list[SeatId]
    signed: list[SeatId]

    @property
    def binding(self) -> bool:
        return set(self.signed) == set(self.signers)


class Spending(BaseModel):
    seat: SeatId
    mana: int  # negative to weaken
    prophecy: int | None = None  # None for a new one
    text: str = ""


class Meeting(BaseModel):
    number: int
    status: Literal["called", "open", "reported"] = "called"
    caller: SeatId
    invited: list[SeatId]  # the caller too
    accepted: list[SeatId]
    declined: list[SeatId] = []
    topic: str = ""
    minutes: int = 0
    due_at: datetime | None = None  # its opening while called, its close while open
    pawns: dict[SeatId, str] = {}  # of each attendee, at the opening
    # What it will do to passes. The Mages' own records are public, so they wait for its close.
    large: bool = False
    latest_for: list[SeatId] = []  # attendees who have been to no later Meeting
    left: list[SeatId] = []
    done: list[SeatId] = []
    version: int = 0  # of what those who are done have seen
    last_motion: int = 0
    last_agreement: int = 0
    motions: list[Motion] = []
    sides: dict[str, dict[SeatId, Side]] = {}  # by contest
    agreements: list[Agreement] = []
    spendings: list[Spending] = []

    @property
    def attendees(self) -> list[SeatId]:
        return [seat for seat in self.invited if seat in self.pawns]

    @property
    def present(self) -> list[SeatId]:
        """Those who may know what is going on in it."""
        party = self.invited if self.status == "called" else self.attendees
        return [seat for seat in party if seat not in (*self.left, *self.declined)]

    @property
    def room(self) -> str:
        return f"meeting-{self.number}"

    def reopen_for_comment(self) -> None:
        self.done, self.version = [], self.version + 1


class Request(BaseModel):
    """What one of a proposal's Masters asks, until the others agree."""

    what: Literal["amend", "withdraw", "extend"]
    act: Act | None = None
    gist: str = ""
    agreed: list[SeatId]

    @property
    def mark(self) -> str:
        """Differs between requests, so that a Master consents only to the one that they read."""
        act = json.dumps(self.act and self.act.model_dump(mode="json"), sort_keys=True)
        return hashlib.sha256(f"{self.what}{act}".encode()).hexdigest()[:12]


class Proposal(BaseModel):
    number: int
    act: Act
    gist: str
    power: Power | None  # None in a break
    masters: list[SeatId]
    status: Status = "modification"
    delay: int = 0  # heartbeats by which its freeze is put off
    extensions: int = 0
    request: Request | None = None
    votes: dict[SeatId, Literal["for", "against"]] = {}  # in a break, the vetoes
    verdict: str = ""  # the count, or why it is void
    record: str = ""  # its text as the beat published it
    texts: tuple[str, str] | None = None  # its rule before and after, once it is settled
    standings: tuple[str, str] = ("", "")  # and what the engine made of each


class Prophecy(BaseModel):
    number: int
    prophet: SeatId
    text: str
    strength: int
    overruled: bool = False
    counts_from: int | None = None  # once marked fulfilled: the first beat at which that counts


class MinorEdit(BaseModel):
    number: int
    seat: SeatId
    rule: int
    old: str
    text: str


class State(BaseModel):
    hierarchy: Hierarchy
    phase: Phase = "founding"
    epoch: int = 1
    heartbeat: int = 0
    beats: int = 0  # in the whole game
    due_at: datetime | None = None  # the next beat, or the end of this part of the break
    vetoing: bool = False
    strengths: Totals
    powers: list[Element] = list(ELEMENTS)  # Primus first
    pawns_each: int | None  # in this Epoch
    queued: list[Transfer] = []
    keeper: SeatId = HOST
    mages: list[Mage] = []  # by seniority
    applicants: list[Applicant] = []
    sponsorships: list[list[SeatId]] = []  # this Epoch's
    meetings: list[Meeting] = []  # those not yet over
    gatherings: list[list[SeatId]] = []  # the Meetings that have closed in this heartbeat
    proposals: list[Proposal] = []  # this Epoch's
    prophecies: list[Prophecy] = []
    edits: list[MinorEdit] = []
    winners: list[SeatId] = []  # of the last Epoch to end
    mana_by_beat: list[dict[SeatId, int]] = []  # the latest heartbeats of this Epoch
    counters_by_beat: list[dict[str, dict[SeatId, int]]] = []  # the same, by each counter's id
    actions_taken: dict[str, int] = {}  # in this heartbeat
    last: dict[str, int] = {}  # the last number given to a Meeting, a proposal and so on

    @property
    def active(self) -> list[Mage]:
        return [mage for mage in self.mages if mage.active]

    def mage(self, seat: SeatId | None) -> Mage | None:
        return next((mage for mage in self.mages if mage.seat == seat), None)

    def is_active(self, seat: SeatId | None) -> bool:
        return any(mage.seat == seat for mage in self.active)

    def next_number(self, of: str) -> int:
        self.last[of] = self.last.get(of, 0) + 1
        return self.last[of]
