"""Counting a vote, and giving a passed proposal its effect or declaring it void."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from apps.elemental_oblivion.rules import acts, clauses, world
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.changes import Change
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.comparison import Comparison
from apps.elemental_oblivion.rules.elements import Element, count
from apps.elemental_oblivion.rules.limits import wins_at_the_outset
from apps.elemental_oblivion.rules.moves import names
from apps.elemental_oblivion.rules.state import NewKeeper, Overturn, Proposal, Remedy, State
from apps.engine.audiences import SeatId
from apps.engine.dice import Dice
from apps.engine.events import Card, Effect, Refusal, RewindGame, Term, Tone, Working
from apps.engine.protocol import copied
from apps.engine.text import sentence
from apps.engine.wording import named

TONES: dict[str, Tone] = {"passed": "good", "failed": "bad", "void": "disaster"}


def tally(state: State, proposal: Proposal, element: Element) -> dict[str, dict[SeatId, int]]:
    return {
        side: {
            mage.seat: count(mage.pawns)[element]
            for mage in state.active
            if proposal.votes.get(mage.seat) == side
        }
        for side in ("for", "against")
    }


def _working(side: str, element: Element, pawns: Mapping[SeatId, int]) -> Working:
    terms = tuple(Term(label=named(seat), value=held) for seat, held in pawns.items())
    label = f"{element.title()} pawns {side}"
    return Working(label=label, terms=terms, total=sum(pawns.values()), rule=Topic.VOTING)


@dataclass
class Enactment:
    """The proposals of one beat, or of one break, taken in the order published."""

    state: State
    dice: Dice | None = None  # None while a proposal is only being tried, which sets off no clause
    paid: list[Card] = field(default_factory=list)  # by the clauses for a proposal that passes
    effects: list[Effect] = field(default_factory=list)
    touched: Counter[tuple[int, bool]] = field(default_factory=Counter)  # by rule, and if a move

    def __post_init__(self) -> None:
        self.as_voted_on = self.state.hierarchy  # each change that passes may renumber the rest

    def count_vote(self, proposal: Proposal, element: Element) -> Card:
        sides = tally(self.state, proposal, element)
        ayes, noes = (sum(pawns.values()) for pawns in sides.values())
        proposal.verdict = f"{ayes} {element.title()} for, {noes} against."
        workings = tuple(_working(side, element, pawns) for side, pawns in sides.items() if pawns)
        return self.settle(proposal, carried=ayes > noes, workings=workings)

    def settle(
        self, proposal: Proposal, *, carried: bool, workings: tuple[Working, ...] = ()
    ) -> Card:
        proposal.status, proposal.request = "failed", None
        before, act, enacted = self.state.model_copy(), proposal.act, ""
        if carried:
            try:
                enacted = self._enact(proposal)
                proposal.status = "passed"
            except Refusal as refusal:
                proposal.status = "void"
                proposal.verdict += f" {refusal.text}"
        if proposal.status != "passed" and isinstance(act, Change):
            self._number_as_voted_on(proposal, act)
        rejected = proposal.status != "passed"
        if self.dice and not rejected:  # a clause never pays for the proposal that made it
            self.paid += clauses.run(
                self.state,
                "proposal_passed",
                self.dice,
                seats=proposal.masters,
                among=before.hierarchy.clauses,
            )
        lines = (enacted,) if enacted else acts.lines_of(before, act, rejected=rejected)
        proposal.record = "\n".join(lines)
        return Card(
            title=f"Proposal {proposal.number}: {sentence(proposal.gist)}",
            verdict=proposal.status.title(),
            tone=TONES[proposal.status],
            lines=(*lines, proposal.verdict),
            workings=workings,
        )

    def _number_as_voted_on(self, proposal: Proposal, change: Change) -> None:
        with suppress(Refusal):
            _, proposal.gist = change.applied(self.as_voted_on, free=self.state.phase == "break")

    def _enact(self, proposal: Proposal) -> str:
        """Returns how any rules that it changed now read."""
        state, act = self.state, proposal.act
        if isinstance(act, Change):
            return self._change(proposal, act)
        acts.check(state, act)
        if isinstance(act, NewKeeper):
            state.keeper = act.seat
        elif isinstance(act, Overturn):
            for prophecy in state.prophecies:
                if prophecy.number == act.prophecy:
                    prophecy.overruled = True
                    prophecy.counts_from = state.beats if act.to == "fulfilled" else None
        elif isinstance(act, Remedy):
            acts.make_fix(state, act)
            if act.before:
                proposal.verdict += " The game is rewound, and its clock paused."
                self.effects.append(RewindGame(act.before, f"Proposal {proposal.number} passed."))
        return ""

    def _change(self, proposal: Proposal, change: Change) -> str:
        state, moves = self.state, proposal.act.kind == "shift"
        most = state.hierarchy.number(Law.ONCE_A_BEAT, 0 if moves else 1)
        standing = [rule.id for rule in state.hierarchy.rules if rule.id in change.touches]
        limited = most is not None and state.phase != "break"  # which is no heartbeat
        if limited and any(self.touched[rule, moves] >= (most or 0) for rule in standing):
            done = "moved" if moves else "modified"
            raise Refusal(f"Its rule has been {done} as often as one beat allows.")
        after, gist = change.applied(state.hierarchy, free=state.phase == "break")
        self._check_world(state.model_copy(update={"hierarchy": after}))
        compared = Comparison(state.hierarchy, after)
        proposal.texts, proposal.standings = compared.texts, compared.standings
        if gist != proposal.gist:
            self._number_as_voted_on(proposal, change)
        if gist != proposal.gist:
            proposal.verdict += f" After the changes before it, that was to {gist}."
        when = "the break after" if state.phase == "break" else f"heartbeat {state.heartbeat} of"
        for rule in after.rules:
            if rule.id in change.touches or rule.id > state.hierarchy.last_id:
                rule.history.append(
                    f"Proposal {proposal.number}, in {when} Epoch {state.epoch}: {gist}."
                )
        self.touched.update((rule, moves) for rule in change.touches)
        state.hierarchy = after
        return compared.adopted

    def _check_world(self, after: State) -> None:
        before = self.state.model_copy()
        if before.phase == "break":  # what matters then is the World that the next Epoch opens on
            world.reset(before)
            world.reset(after)
            outset = wins_at_the_outset(after.hierarchy) > wins_at_the_outset(before.hierarchy)
            if outset and before.hierarchy.has(Law.NO_INSTANT_WIN):
                raise Refusal("It would hand an immediate win to every Mage.")
        world.check_strengths(after, after.strengths, Topic.VOID)
        gifted = [seat for seat in world.winners(after) if seat not in world.winners(before)]
        if gifted and before.hierarchy.has(Law.NO_INSTANT_WIN):
            raise Refusal(f"It would hand an immediate win to {names(gifted)}.")


def why_void(state: State, proposal: Proposal) -> str:
    """Why it would come to nothing, were it carried now and alone."""
    tried = proposal.model_copy(update={"verdict": ""})
    # A change replaces the Hierarchy and never alters it, so that large part needs no copy.
    parts = {name: list(map(copied, getattr(state, name))) for name in ("mages", "prophecies")}
    Enactment(state.model_copy(update=parts)).settle(tried, carried=True)
    return tried.verdict.strip() if tried.status == "void" else ""
