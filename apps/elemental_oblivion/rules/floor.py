"""What happens inside a Meeting: motions, sides, Agreements, and saying that one is done."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import acts, minutes
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.contests import NO_ACTION, side_of
from apps.elemental_oblivion.rules.meetings import in_room, known_meeting, open_meeting_of
from apps.elemental_oblivion.rules.moves import meeting_key, names, numbered, own_mage, settling
from apps.elemental_oblivion.rules.state import Agreement, Meeting, Side, State
from apps.elemental_oblivion.rules.state import Motion as Moved
from apps.elemental_oblivion.rules.terms import Terms
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.dice import Dice
from apps.engine.events import Card, Event, Refusal
from apps.engine.moves import Amount, Count, Move
from apps.engine.text import Line, listed
from apps.engine.wording import named


class OnTheFloor(Move):
    meeting: Count | None = None  # by default, the open one that the actor is in

    def floor(self, state: State, context: Context) -> tuple[Meeting, SeatId]:
        seat = own_mage(state, context).seat
        if self.meeting:
            return known_meeting(state, context, self.meeting, "open", "reported"), seat
        meeting = open_meeting_of(state, seat)
        if meeting is None:
            raise Refusal("That can be done only in a Meeting. Call one first.", Topic.CALLING)
        return meeting, seat


def _motion(meeting: Meeting, number: int) -> Moved:
    return numbered(meeting.motions, number, "Motion", Topic.CONTESTS)


def bound_to(meeting: Meeting, contest: str, seat: SeatId) -> int | None:
    binding = (each for each in meeting.agreements if each.binding and seat in each.signers)
    motions = (_motion(meeting, number) for each in binding for number in each.motions)
    return next((motion.number for motion in motions if motion.contest == contest), None)


def _take_side(meeting: Meeting, contest: str, seat: SeatId, side: Side) -> None:
    if side == side_of(meeting, contest, seat):
        return
    if bound := bound_to(meeting, contest, seat):
        raise Refusal(f"An Agreement binds {named(seat)} to motion {bound}.", Topic.AGREEMENTS)
    meeting.sides.setdefault(contest, {})[seat] = side
    meeting.reopen_for_comment()


class Motion(OnTheFloor, Terms):
    # For a Meeting held elsewhere: who took which side. The rest stood on "no action".
    backers: list[SeatId] = []
    abstainers: list[SeatId] = []

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        others = {*self.backers, *self.abstainers}
        if others and (meeting.status == "open" or not others <= set(meeting.attendees)):
            raise Refusal("Only a report can give sides for others who were there.", Topic.REPORTS)
        if both := sorted({*self.abstainers} & {*(self.backers or [seat])}):
            raise Refusal(f"{names(both)} cannot both back it and abstain.", Topic.REPORTS)
        if self.kind == "question":
            raise Refusal("The Keeper publishes a question directly.", Topic.KEEPER)
        act = self.act(state, context.roster.seats)
        gist, contest = acts.check(state, act, meeting), acts.contest_of(act)
        for twin in meeting.motions if meeting.status == "open" else ():
            if (twin.mover, twin.act) == (seat, act):
                raise Refusal(f"You have moved that already: motion {twin.number}.", Topic.CONTESTS)
        number = meeting.last_motion = meeting.last_motion + 1
        if contest == acts.RULING:  # rulings are contested one by one
            contest = f"{acts.RULING}-{number}"
        meeting.motions.append(
            Moved(number=number, mover=seat, act=act, gist=gist, contest=contest)
        )
        for abstainer in self.abstainers:
            _take_side(meeting, contest, abstainer, Side(abstains=True))
        for backer in self.backers or [seat]:
            _take_side(meeting, contest, backer, Side(motion=number))
        text = f"Motion {number}: {named(seat)} moves to {gist}."
        if meeting.status == "reported":
            text = f"Motion {number}, backed by {names(self.backers or [seat])}: {gist}."
        lines = acts.lines_of(state, act)
        cards = (Card(title="", lines=lines),) if lines else ()
        yield in_room(meeting, "motion", text).model_copy(update={"cards": cards})


class WithdrawMotion(OnTheFloor):
    motion: Count

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        motion = _motion(meeting, self.motion)
        sides = meeting.sides.get(motion.contest, {})
        backed = any(side.motion == motion.number for each, side in sides.items() if each != seat)
        if motion.mover != seat or (backed and meeting.status == "open"):
            raise Refusal(
                "Only its mover can withdraw a motion, while nobody else backs it.", Topic.CONTESTS
            )
        for each, side in list(sides.items()):
            if side.motion == motion.number:
                _take_side(meeting, motion.contest, each, Side())
        meeting.agreements = [a for a in meeting.agreements if motion.number not in a.motions]
        meeting.motions.remove(motion)
        yield in_room(
            meeting, "withdraw_motion", f"{named(seat)} withdraws motion {motion.number}."
        )


class Back(OnTheFloor):
    motion: Count

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        _take_side(meeting, _motion(meeting, self.motion).contest, seat, Side(motion=self.motion))
        yield in_room(meeting, "back", f"{named(seat)} backs motion {self.motion}.")


class InContest(OnTheFloor):
    contest: Line

    def label(self, meeting: Meeting) -> str:
        if self.contest in acts.CONTESTS:
            return acts.TITLES[self.contest].lower()
        if self.contest not in (motion.contest for motion in meeting.motions):
            raise Refusal(f"The contests are {listed(list(acts.CONTESTS))}.", Topic.CONTESTS)
        return f"motion {self.contest.partition('-')[2]}"


class Oppose(InContest):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        text = f"{named(seat)} stands on “no action”: {self.label(meeting)}."
        _take_side(meeting, self.contest, seat, Side())
        yield in_room(meeting, "oppose", text)


class Abstain(InContest):
    favour: Amount | None = None  # a motion, or 0 for "no action", to favour in a tie

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        text = f"{named(seat)} abstains: {self.label(meeting)}."
        if self.favour and _motion(meeting, self.favour).contest != self.contest:
            raise Refusal(f"Motion {self.favour} is in another contest.", Topic.CONTESTS)
        if self.favour is not None:
            side = "“no action”" if self.favour == NO_ACTION else f"motion {self.favour}"
            text += f" In a tie they favour {side}."
        _take_side(meeting, self.contest, seat, Side(abstains=True, favours=self.favour))
        yield in_room(meeting, "abstain", text)


class OfferAgreement(OnTheFloor):
    motions: list[Count]
    signers: list[SeatId]

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        state.hierarchy.require(Law.AGREEMENTS, "binding Agreements", Topic.AGREEMENTS)
        motions, signers = sorted(set(self.motions)), list(dict.fromkeys([seat, *self.signers]))
        contests = {_motion(meeting, number).contest for number in motions}
        if not motions or len(contests) < len(motions):
            raise Refusal("Choose some motions, and only one from a contest.", Topic.AGREEMENTS)
        if len(signers) < 2 or not set(signers) <= set(meeting.present):
            raise Refusal("An Agreement needs another Mage who is in the room.", Topic.AGREEMENTS)
        number = meeting.last_agreement = meeting.last_agreement + 1
        meeting.agreements.append(
            Agreement(number=number, motions=motions, signers=signers, signed=[seat])
        )
        which = listed([f"motion {motion}" for motion in motions])
        text = f"{named(seat)} offers Agreement {number}: {names(signers)} will all back {which}."
        yield in_room(meeting, "offer_agreement", text)


class Sign(OnTheFloor):
    agreement: Count

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        agreement = numbered(meeting.agreements, self.agreement, "Agreement", Topic.AGREEMENTS)
        if seat not in agreement.signers or seat in agreement.signed:
            raise Refusal("That Agreement does not wait for your signature.", Topic.AGREEMENTS)
        last = len(agreement.signed) + 1 == len(agreement.signers)
        for number in agreement.motions if last else ():
            for signer in agreement.signers:
                _take_side(meeting, _motion(meeting, number).contest, signer, Side(motion=number))
        agreement.signed.append(seat)
        text = f"{named(seat)} signs Agreement {agreement.number}"
        yield in_room(meeting, "sign", text + (", which now binds." if last else "."))


class Done(OnTheFloor):
    """In a report, this confirms it."""

    version: Amount | None = None  # of the Meeting as it was shown

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        if seat in meeting.done:
            raise Refusal("You have said so already.", Topic.CONTESTS)
        if self.version not in (None, meeting.version):
            raise Refusal("Something changed just now. Look at the board again.", Topic.CONTESTS)
        meeting.done.append(seat)
        said = "is done" if meeting.status == "open" else "confirms the report"
        yield in_room(meeting, "done", f"{named(seat)} {said}.")
        yield from _close_if_done(state, meeting, context.dice)


class LeaveMeeting(Move):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat = own_mage(state, context).seat
        meeting = open_meeting_of(state, seat)
        if meeting is None:
            raise Refusal("You are not in a Meeting.", Topic.CALLING)
        yield from leave(state, meeting, seat, context.dice)


def leave(state: State, meeting: Meeting, seat: SeatId, dice: Dice) -> Iterator[Event]:
    text = f"{named(seat)} leaves. Their sides stand."
    yield settling(in_room(meeting, "leave_meeting", text), meeting_key(meeting, seat))
    meeting.left.append(seat)
    yield from _close_if_done(state, meeting, dice)


def _close_if_done(state: State, meeting: Meeting, dice: Dice) -> Iterator[Event]:
    if set(meeting.present) <= set(meeting.done):
        yield from minutes.close(state, meeting, dice)
