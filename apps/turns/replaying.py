"""When a reopened turn is posted, each move that was set aside is made again if it still fits."""

from dataclasses import dataclass, field, replace
from typing import Any

from apps.engine.audiences import GMS, SeatId, only
from apps.engine.context import Context
from apps.engine.desk import TURN_POSTED
from apps.engine.desk_moves import LockTurn
from apps.engine.dice import Dice, NoDice
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move, UnknownArgument, parse
from apps.engine.playing import make, moves_of
from apps.engine.protocol import Outcome
from apps.engine.sheets import differences
from apps.engine.wording import timed
from apps.games.models import Entry, Game
from apps.games.records import Reopened
from apps.turns import seat_changes
from apps.turns.open_game import OpenGame
from apps.turns.rulesets import RulesetApp
from apps.turns.seat_changes import SeatChange
from apps.turns.table_move import announce

SUPERSEDED = "A later one had replaced it."
UNREADABLE = "The site has changed since it was made, and can no longer make it."


def _locks(entry: Entry) -> bool:
    return entry.kind == Entry.Kind.DEADLINE or entry.move == LockTurn.move_name()


def _first_made(entry: Entry) -> int:
    return entry.first_made or entry.number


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
        changes = seat_changes.since(self.game, min(map(_first_made, entries))) if entries else []
        while True:
            known = len(self.dropped)
            made = self._pass(state, entries, list(changes))
            if len(self.dropped) == known:
                return made

    def _pass(
        self, state: Any, entries: list[Entry], to_come: list[SeatChange]
    ) -> list[tuple[Entry, Outcome[Any]]]:
        """People come and go between the moves as they did, since a move may rest on either."""
        made = []
        state = self._reseated(state, to_come)
        for entry in entries:
            if entry in self.dropped or (_locks(entry) and self.must_be_replaced):
                continue
            while to_come and to_come[0].entry < _first_made(entry):
                state = self._after(to_come.pop(0), state, to_come)
            try:
                made.append((entry, self._make_again(state, entry, self._before(to_come))))
            except Refusal as refusal:
                self._drop(entry, refusal.text, entries)
                return []
            state = made[-1][1].state
        while to_come:
            state = self._after(to_come.pop(0), state, to_come)
        if made:  # the last move carries the changes of seat that came after it
            entry, last = made[-1]
            made[-1] = entry, replace(last, state=state)
        return made

    def _before(self, to_come: list[SeatChange]) -> Context:
        return replace(self.context, roster=seat_changes.before(to_come, self.context.roster))

    def _reseated(self, state: Any, to_come: list[SeatChange]) -> Any:
        return self.app.rules.reseat(state, self._before(to_come)).state

    def _after(self, change: SeatChange, state: Any, to_come: list[SeatChange]) -> Any:
        state, context = self._reseated(state, to_come), self._before(to_come)
        for seat in change.came:  # what was parked is taken up again
            state = self.app.rules.settle_seat(state, seat, "resume", context).state
        return self._reseated(state, to_come)

    def _drop(self, entry: Entry, why: str, entries: list[Entry]) -> None:
        """An order that this one replaced must not come back in its place."""
        self.dropped[entry] = why
        slot = self._slot(entry)
        for earlier in entries[: entries.index(entry)] if slot else ():
            if (earlier.actor, self._slot(earlier)) == (entry.actor, slot):
                self.dropped.setdefault(earlier, SUPERSEDED)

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

    def _make_again(self, state: Any, entry: Entry, context: Context) -> Outcome[Any]:
        rules, number = self.app.rules, _first_made(entry)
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
        if move.is_old_news(self.context):
            return replace(made, events=[e.model_copy(update={"quiet": True}) for e in made.events])
        return made

    def _as_its_maker(
        self, state: Any, move: Move, actor: SeatId, context: Context
    ) -> Outcome[Any]:
        """Journals of format 1 note no change of seats, so its maker is given their rank here."""
        rules, roster = self.app.rules, context.roster
        gms = roster.gms | {actor} if move.needs in ("gm", "corrector") else roster.gms
        then = replace(
            context, actor=actor, roster=replace(roster, seats=roster.seats | {actor}, gms=gms)
        )
        if actor in roster.seats:
            return make(state, move, then)
        made = make(rules.reseat(state, then).state, move, then)
        return Outcome(rules.reseat(made.state, context).state, made.events)

    def notices_of(self, entry: Entry) -> list[Notify]:
        """What people were told of a move. The journal keeps no notices, so it is rehearsed."""
        then = self.app.state_after(self.game, _first_made(entry) - 1)
        context = replace(self.context, dice=Dice(NoDice()), now=entry.at)
        try:
            made = self._as_its_maker(then, self._move_of(entry), entry.actor, context)
        except Refusal:
            return []
        return [each for e in made.events for each in e.effects if isinstance(each, Notify)]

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
        if why != SUPERSEDED:
            _tell_of_dropping(opened, replay, entry, why)
    _keep_the_promised_time(opened, turn, all_fit=not replay.must_be_replaced)


def _tell_of_dropping(opened: OpenGame, replay: Replay, entry: Entry, why: str) -> None:
    text = f"A move of yours ({entry.deed}) no longer fits the amended turn. {why}"
    opened.notices.tell(Notify(only(entry.actor), text, urgent=True))
    for told in () if _locks(entry) else replay.notices_of(entry):
        text = f"This no longer fits the amended turn, and is undone: {told.text}"
        opened.notices.tell(Notify(told.audience, text), but=entry.actor)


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
