"""A proposal's life before its count: publication, amendment, extension, and votes."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal

from apps.elemental_oblivion.rules import acts
from apps.elemental_oblivion.rules.anchors import PROPOSALS, Topic
from apps.elemental_oblivion.rules.changes import Change
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import Power
from apps.elemental_oblivion.rules.moves import names, numbered, own_mage, proposal_key
from apps.elemental_oblivion.rules.state import Act, Proposal, Request, State
from apps.elemental_oblivion.rules.terms import Terms
from apps.engine.audiences import EVERYONE, SeatId, only
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.moves import Count, Move
from apps.engine.text import counted, sentence
from apps.engine.wording import named


def publish(
    state: State, act: Act, gist: str, power: Power | None, *, masters: list[SeatId]
) -> Proposal:
    number = state.next_number("proposal")
    state.proposals.append(
        Proposal(number=number, act=act, gist=gist, power=power, masters=masters)
    )
    return state.proposals[-1]


def announcement(state: State, proposal: Proposal, text: str) -> Event:
    lines = acts.lines_of(state, proposal.act)
    return Event(
        kind="proposal",
        text=text,
        cards=(
            Card(title=sentence(proposal.gist), verdict=f"Proposal {proposal.number}", lines=lines),
        ),
        effects=(Notify(EVERYONE, text, PROPOSALS),),
    )


class OnProposal(Move):
    proposal: Count

    def find(self, state: State) -> Proposal:
        return numbered(state.proposals, self.proposal, "Proposal", Topic.PROPOSALS)


def why_not_modify(state: State, proposal: Proposal, seat: SeatId | None) -> Refusal | None:
    if proposal.status != "modification":
        return Refusal(f"Proposal {proposal.number} can no longer be modified.", Topic.PROPOSALS)
    if seat not in proposal.masters:
        return Refusal(
            f"Only its Masters, {names(proposal.masters)}, can do that.", Topic.PROPOSALS
        )
    if proposal.power and not state.hierarchy.has(Law.AMENDMENT):
        return Refusal("The rule that let Masters modify a proposal is gone.", Topic.PROPOSALS)
    return None


def may_extend(state: State, proposal: Proposal) -> bool:
    law = state.hierarchy.mechanism(Law.AMENDMENT)
    return bool(law and proposal.power and law.numbers[0] and proposal.extensions < law.numbers[1])


class ByMasters(OnProposal):
    """It happens once every Master still in the World has asked for, or agreed to, the same."""

    def own(self, state: State, context: Context) -> Proposal:
        proposal = self.find(state)
        if refusal := why_not_modify(state, proposal, context.actor):
            raise refusal
        return proposal

    def ask(self, state: State, proposal: Proposal, seat: SeatId | None, asked: Request) -> Event:
        assert seat is not None
        pending = proposal.request
        request = pending if pending and pending.mark == asked.mark else asked
        if pending and request is not pending and pending.agreed != [seat]:
            raise Refusal(
                f"{names(pending.agreed)} would {pending.what} it. Agree to that or turn it down "
                "first, under Votes.",
                Topic.PROPOSALS,
            )
        proposal.request, request.agreed = request, sorted({*request.agreed, seat})
        waiting = [m for m in proposal.masters if state.is_active(m) and m not in request.agreed]
        if not waiting:
            return _grant(state, proposal, request)
        text = f"{named(seat)} would {request.what} proposal {proposal.number}, "
        text += f"if {names(waiting)} will too."
        lines = acts.lines_of(state, request.act) if request.act and request is not pending else ()
        return Event(
            kind="request",
            text=text,
            cards=(Card(title=sentence(request.gist), lines=lines),) if lines else (),
            effects=(Notify(only(*waiting), text, PROPOSALS),),
        )


def _grant(state: State, proposal: Proposal, request: Request) -> Event:
    proposal.request, title = None, f"Proposal {proposal.number}"
    if request.act:
        proposal.act, proposal.gist = request.act, request.gist
        return announcement(state, proposal, f"{title} is amended by its Masters.")
    if request.what == "withdraw":
        proposal.status = "withdrawn"
        text = f"{title} is withdrawn by its Masters."
        return Event(kind="withdraw_proposal", text=text, settles=(proposal_key(proposal),))
    beats = state.hierarchy.number(Law.AMENDMENT) or 0
    proposal.delay, proposal.extensions = proposal.delay + beats, proposal.extensions + 1
    return Event(
        kind="extend_proposal", text=f"{title} will freeze {counted(beats, 'heartbeat')} later."
    )


class AmendProposal(ByMasters, Terms):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        proposal, act = self.own(state, context), self.act(state, context.roster.seats)
        if not acts.may_replace(proposal, act):
            raise Refusal("An amendment must be the same sort of Action.", Topic.PROPOSALS)
        asked = Request(what="amend", act=act, gist=acts.check(state, act), agreed=[])
        yield self.ask(state, proposal, context.actor, asked)


class WithdrawProposal(ByMasters):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        proposal = self.own(state, context)
        yield self.ask(state, proposal, context.actor, Request(what="withdraw", agreed=[]))


class ExtendProposal(ByMasters):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        proposal = self.own(state, context)
        if not may_extend(state, proposal):
            raise Refusal("It has had every extension that the rules allow.", Topic.PROPOSALS)
        yield self.ask(state, proposal, context.actor, Request(what="extend", agreed=[]))


class Consent(ByMasters):
    shown: str | None = None  # the mark of the request that was read
    agree: bool = True  # False takes back one's agreement or, with none given, ends the request

    def play(self, state: State, context: Context) -> Iterator[Event]:
        proposal = self.own(state, context)
        request = proposal.request
        if request is None or (self.agree and context.actor in request.agreed):
            raise Refusal("Nothing about it waits for your consent.", Topic.PROPOSALS)
        if self.shown not in (None, request.mark):
            raise Refusal("The request has changed since you read it. Look again.", Topic.PROPOSALS)
        if self.agree:
            yield self.ask(state, proposal, context.actor, request)
            return
        others = [seat for seat in request.agreed if seat != context.actor]
        stands = context.actor in request.agreed and others
        proposal.request = request.model_copy(update={"agreed": others}) if stands else None
        text = f"{named(context.actor or '')} will not {request.what} proposal {proposal.number}."
        told = Notify(only(*proposal.masters), text, PROPOSALS)
        yield Event(kind="request", text=text, effects=(told,))


def vetoes_borne(state: State) -> int:
    return state.hierarchy.number(Law.BREAK, 2) or 0


def votes_are_hard(state: State, now: datetime) -> bool:
    hours = state.hierarchy.number(Law.VOTES_HARDEN)
    return bool(hours and state.due_at and state.due_at - now <= timedelta(hours=hours))


class Vote(OnProposal):
    side: Literal["for", "against", "none"]

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat, proposal = own_mage(state, context).seat, self.find(state)
        if proposal.status != "voting":
            when = (
                "opens once it freezes, at a beat"
                if proposal.status == "modification"
                else "is not open"
            )
            raise Refusal(f"Voting on proposal {proposal.number} {when}.", Topic.VOTING)
        if self.side == proposal.votes.get(seat, "none"):
            raise Refusal("That is where you stand already.", Topic.VOTING)
        if seat in proposal.votes and votes_are_hard(state, context.now):
            cite = state.hierarchy.cite(Law.VOTES_HARDEN)
            raise Refusal(f"By {cite}, it is too near the beat to change a vote.", Topic.VOTING)
        if self.side == "none":
            del proposal.votes[seat]
        else:
            proposal.votes[seat] = self.side
        verb = "takes back their vote on" if self.side == "none" else f"votes {self.side}"
        yield Event(kind="vote", text=f"{named(seat)} {verb} proposal {proposal.number}.")


class Propose(Terms):
    """In the first part of a break, any change to any cell."""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat = own_mage(state, context).seat
        if state.phase != "break" or state.vetoing:
            raise Refusal(
                "A Mage can propose alone only in the first part of a break. Otherwise it takes a "
                "motion in a Meeting.",
                Topic.BREAK,
            )
        act = self.act(state, context.roster.seats)
        if not isinstance(act, Change):
            raise Refusal("A break is for changes to the Hierarchy alone.", Topic.BREAK)
        for twin in state.proposals:
            if (twin.act, twin.status) == (act, "modification"):
                raise Refusal(f"Proposal {twin.number} is the very same.", Topic.BREAK)
        proposal = publish(state, act, acts.check(state, act), None, masters=[seat])
        yield announcement(state, proposal, f"{named(seat)} proposes a change for the next Epoch.")


class Veto(OnProposal):
    veto: bool = True

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat, proposal = own_mage(state, context).seat, self.find(state)
        if proposal.status != "vetoing":
            raise Refusal("Vetoes are cast in the second part of a break.", Topic.BREAK)
        if self.veto == (seat in proposal.votes):
            raise Refusal("That is where you stand already.", Topic.BREAK)
        if self.veto:
            proposal.votes[seat] = "against"
        else:
            del proposal.votes[seat]
        verb = "vetoes" if self.veto else "lifts their veto on"
        yield Event(kind="veto", text=f"{named(seat)} {verb} proposal {proposal.number}.")
