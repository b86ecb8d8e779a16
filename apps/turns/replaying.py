"""When a reopened turn is posted, each move that was set aside is made again if it still fits."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from apps.engine.amending import SettleCharacter
from apps.engine.audiences import GMS, SeatId, only
from apps.engine.context import Context
from apps.engine.desk import TURN_POSTED
from apps.engine.desk_moves import LockTurn
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move, UnknownArgument, parse
from apps.engine.playing import make, moves_of
from apps.engine.protocol import Outcome
from apps.engine.sheets import differences
from apps.engine.wording import timed
from apps.games.models import Entry, Game
from apps.games.records import Reopened
from apps.turns.open_game import OpenGame
from apps.turns.rulesets import RulesetApp
from apps.turns.table_move import announce

LEAVING = ("leave", "leave_for_good", "remove_seat")
UNREADABLE = "The site has changed since it was made, and can no longer make it."


def _locks(entry: Entry) -> bool:
    return entry.kind == Entry.Kind.DEADLINE or entry.move == LockTurn.move_name()


@dataclass
class Replay:
    """The desk's forecast and the real thing are both this, which stores nothing."""

    game: Game
    app: RulesetApp
    context: Context
    dropped: dict[Entry, str] = field(default_factory=dict)  # and why

    @property
    def must_be_replaced(self) -> bool:
        """Whether someone who is still here has lost a move, and so needs orders to be open."""
        lost = (entry for entry in self.dropped if not _locks(entry))
        return any(entry.actor not in self.context.roster.left for entry in lost)

    def run(self, state: Any) -> list[tuple[Entry, Outcome[Any]]]:
        """From the state just after the post: each move that fits, with what it gives."""
        later = self.game.reopened.later if self.game.reopened else []
        entries = list(self.game.entries.filter(number__in=later).order_by("number"))
        while True:
            known = len(self.dropped)
            made = list(self._pass(state, entries))
            if len(self.dropped) == known:
                break
        if made and self._leavings:
            entry, last = made[-1]
            made[-1] = (
                entry,
                replace(last, state=self.app.rules.reseat(last.state, self.context).state),
            )
        return made

    @cached_property
    def _leavings(self) -> dict[SeatId, int]:
        """The entry at which each seat that is now empty was left."""
        gone = self.game.entries.filter(move__in=LEAVING).order_by("number")
        rows = gone.values_list("arguments", "actor", "number")
        left = {arguments.get("seat", actor): number for arguments, actor, number in rows}
        return {seat: number for seat, number in left.items() if seat in self.context.roster.left}

    def _context_at(self, number: int) -> Context:
        """With those who left later still seated, since moves in between may rest on theirs."""
        roster, here = self.context.roster, {s for s, at in self._leavings.items() if at > number}
        return replace(
            self.context, roster=replace(roster, seats=roster.seats | here, left=roster.left - here)
        )

    def _pass(self, state: Any, entries: list[Entry]) -> Iterator[tuple[Entry, Outcome[Any]]]:
        for entry in entries:
            if entry in self.dropped or (_locks(entry) and self.must_be_replaced):
                continue
            try:
                outcome = self._make_again(state, entry)
            except Refusal as refusal:
                self._drop(entry, refusal.text, entries)
                return
            state = outcome.state
            yield entry, outcome

    def _drop(self, entry: Entry, why: str, entries: list[Entry]) -> None:
        """An order that this one replaced must not come back in its place."""
        self.dropped[entry] = why
        slot = self._slot(entry)
        for earlier in entries[: entries.index(entry)] if slot else ():
            if (earlier.actor, self._slot(earlier)) == (entry.actor, slot):
                self.dropped.setdefault(earlier, "A later one had replaced it.")

    def _slot(self, entry: Entry) -> str:
        try:
            return self._move_of(entry).slot
        except Refusal:
            return ""

    def _move_of(self, entry: Entry) -> Move:
        try:
            return parse(moves_of(self.app.rules)[entry.move], entry.arguments)
        except (KeyError, UnknownArgument, Refusal):
            raise Refusal(UNREADABLE) from None

    def _make_again(self, state: Any, entry: Entry) -> Outcome[Any]:
        rules, number = self.app.rules, entry.first_made or entry.number
        context = self._context_at(number)
        state = rules.reseat(state, context).state if self._leavings else state
        then = self.app.state_after(self.game, number - 1)
        # With the counters that it had then, whatever it makes gets the number that it had.
        state = rules.rewind(past=state, present=then)
        if entry.kind == Entry.Kind.DEADLINE:
            running = entry.move in (each.name for each in rules.deadlines(state))
            return (
                rules.meet_deadline(state, entry.move, context) if running else Outcome(state, [])
            )
        move = self._move_of(entry)
        made = self._as_its_maker(state, move, entry.actor, context)
        if move.sets_outright:
            first = self._changes(then, self.app.state_after(self.game, number))
            if self._changes(state, made.state) != first:
                raise Refusal("What it corrected has changed, so it would now do something else.")
        return made

    def _as_its_maker(
        self, state: Any, move: Move, actor: SeatId, context: Context
    ) -> Outcome[Any]:
        """One who has since left, or ceased to be a GM, is so again for as long as it takes."""
        rules, roster = self.app.rules, context.roster
        gms = roster.gms | {actor} if move.needs in ("gm", "corrector") else roster.gms
        then = replace(
            context, actor=actor, roster=replace(roster, seats=roster.seats | {actor}, gms=gms)
        )
        if isinstance(move, SettleCharacter) and move.seat in roster.seats:
            return self._while_the_seat_was_empty(state, move, then)
        if actor in roster.seats:
            return make(state, move, then)
        made = make(rules.reseat(state, then).state, move, then)
        return Outcome(rules.reseat(made.state, context).state, made.events)

    def _while_the_seat_was_empty(
        self, state: Any, move: SettleCharacter, context: Context
    ) -> Outcome[Any]:
        """It has since been taken again, so what was parked is taken up again too."""
        rules, now = self.app.rules, context.roster
        then = replace(now, seats=now.seats - {move.seat}, left=now.left | {move.seat})
        empty = replace(context, roster=then)
        made = make(rules.reseat(state, empty).state, move, empty)
        taken = rules.reseat(made.state, self.context).state
        resumed = rules.settle_seat(taken, move.seat, "resume", self.context).state
        return Outcome(rules.reseat(resumed, self.context).state, made.events)

    def _changes(self, before: Any, after: Any) -> dict[str, list[str]]:
        old, new = (self.app.rules.sheets(each, self.context) for each in (before, after))
        return {each.sheet.key: each.lines for each in differences(old, new)}


def replay_if_posted(opened: OpenGame, events: list[Event]) -> None:
    game, turn = opened.game, opened.game.reopened
    if not (turn and any(event.kind == TURN_POSTED for event in events)):
        return
    replay, posted = Replay(game, opened.app, opened.context(None)), opened.state
    made, game.reopened = replay.run(posted), None
    game.save(update_fields=["reopened"])
    for entry, outcome in made:
        opened.state = outcome.state
        if entry is made[-1][0]:  # no number that a dropped move had is used again
            opened.state = opened.rules.rewind(past=opened.state, present=posted)
        opened.record(
            kind=Entry.Kind(entry.kind),
            move=entry.move,
            actor=entry.actor or None,
            events=outcome.events,
            arguments=entry.arguments,
            repeats=entry,
        )
    if turn.story and not opened.state.story:  # it had outlived a rewind of its own move
        opened.state = opened.state.model_copy(update={"story": turn.story})
        kept = Event(kind="draft_story", text="The story is saved.", audience=GMS, quiet=True)
        opened.record(kind=Entry.Kind.TABLE, move="draft_story", actor=None, events=[kept])
    for entry, why in replay.dropped.items():
        text = f"A move of yours ({entry.deed}) no longer fits the amended turn. {why}"
        opened.notices.tell(Notify(only(entry.actor), text, urgent=True))
    _keep_the_promised_time(opened, turn, all_fit=not replay.must_be_replaced)


def _keep_the_promised_time(opened: OpenGame, turn: Reopened, *, all_fit: bool) -> None:
    """The next deadline is never sooner than it was, and is the same if little time was lost."""
    promised, now = turn.promised_until, opened.now
    running = (each for each in opened.rules.deadlines(opened.state) if each.name == turn.promised)
    deadline = next(running, None)
    if not (deadline and promised):
        return
    if opened.game.clock.paused_at and turn.at:
        promised += now - turn.at
    little_lost = turn.at is not None and 2 * (now - turn.at) <= promised - turn.at
    if deadline.at < promised or (deadline.at > promised and all_fit and little_lost):
        opened.postpone(deadline, promised - deadline.at)
        text = f"The time given before stands. {deadline.label}: {timed(promised)}."
        opened.record(
            kind=Entry.Kind.TABLE, move="extend", actor=None, events=[announce("extend", text)]
        )
