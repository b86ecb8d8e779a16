"""The checks that a simulated game has to pass after every step."""

import json
import logging
import re
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models.expressions import RawSQL
from pydantic_core import to_jsonable_python

from apps.engine.amending import AMENDING_MOVES, Amend
from apps.engine.context import Context
from apps.engine.desk_moves import PostTurn
from apps.engine.dice import Dice, NoDice
from apps.engine.events import Event, Refusal, Say, wrong_workings
from apps.engine.moves import Move, by_name
from apps.engine.pending import spoiled
from apps.engine.protocol import Deadline, Step, copied
from apps.games.access import roster
from apps.games.models import Entry, Game
from apps.games.patches import patch
from apps.notices.models import Notice
from apps.scenarios.seat_checks import Makers, untrue_of_seats
from apps.turns.failures import logger
from apps.turns.forecast import as_they_will_fall
from apps.turns.notice_batch import worded
from apps.turns.open_game import OpenGame, recorded
from apps.turns.rulesets import RulesetApp

MARKED_WORDS = re.compile(r"zq\d+qz")  # random players put one in all their prose
AMENDING = by_name(AMENDING_MOVES)
INNERMOST_CALLS = 6
FEWEST_PLAYERS = 2  # with fewer, a game may be waiting for people
ROWS = """SELECT (SELECT count(*) FROM posts_post) + (SELECT count(*) FROM games_roll)
    + (SELECT count(*) FROM notices_notice) + (SELECT count(*) FROM posts_thread)"""
MISCOUNTED = """(SELECT sum(open_posts) FROM posts_thread)
    - (SELECT count(*) FROM posts_post WHERE audience = '')"""


class Fault(Exception):
    def __init__(self, check: str, text: str) -> None:
        super().__init__(f"{check}: {text}")
        self.check = check


@dataclass
class Outcome:
    refused: bool = False


def _as_a_fault(error: BaseException | None) -> Fault:
    lines = traceback.format_exception(error, limit=-INNERMOST_CALLS, chain=False)
    return Fault("errors", "".join(lines))


class _Failures(logging.Handler):
    """A live game logs an error in its rules and carries on, so the log is where to look."""

    def __init__(self, found: list[Fault]) -> None:
        super().__init__()
        self.found = found

    def emit(self, record: logging.LogRecord) -> None:
        self.found.append(_as_a_fault(record.exc_info[1] if record.exc_info else None))


class Watcher:
    def __init__(self, app: RulesetApp, game_id: int, now: datetime) -> None:
        self.app, self.rules, self.game_id, self.now = app, app.rules, game_id, now
        self._found: list[Fault] = []
        self._owed: list[tuple[int, str]] = []  # notices that this step has to send, by user
        self._met: set[str] = set()  # the deadlines that it has met
        self._before_reopening: Any = None
        self._makers = Makers()
        self._as_written: Game | None = None  # the row as this step's write left it in memory
        self._look()

    def _look(self) -> None:
        stored = Game.objects.annotate(rows=RawSQL(ROWS, ()), miscounted=RawSQL(MISCOUNTED, ()))
        self.game = stored.get(pk=self.game_id)
        self.seats = list(self.game.seats.all())
        self.state = self.app.state_from(self.game.state, self.game.state_version)

    @property
    def context(self) -> Context:
        game, seats, dice = self.game, roster(self.seats), Dice(NoDice())
        return Context(self.rules, None, seats, self.now, game.zone, dice, game.moving_in)

    @property
    def shown_deadlines(self) -> list[Deadline]:
        if self.game.finished_at or self.game.clock.needs_fresh_deadlines:
            return []
        return as_they_will_fall(self.rules.deadlines(self.state), self.game.clock)

    @contextmanager
    def watching(self, now: datetime, move: Move | None = None) -> Iterator[Outcome]:
        """Check the write that is made inside. With no `move`, only time has passed."""
        outcome, failures = Outcome(), _Failures(self._found)
        before, shown, state = self._fingerprint(), self.shown_deadlines, self.state
        holders, was_reopened = self._holders(), self.game.reopened
        self.now, self._owed, self._met, self._as_written = now, [], set(), None
        logger.addHandler(failures)
        recorded.connect(self._check_entry)
        try:
            yield outcome
        except Refusal:
            outcome.refused = True
        except Exception as error:
            self._found.append(_as_a_fault(error))
        finally:
            recorded.disconnect(self._check_entry)
            logger.removeHandler(failures)
        if self._found:
            raise self._found[0]
        self._look()
        if outcome.refused and self._fingerprint() != before:
            raise Fault("refusals", "A refused move changed something.")
        if self.game.miscounted:
            raise Fault("soundness", "A thread's count of its posts is wrong.")
        if self.game.moving_in and self.rules.coming_house_rules(self.state):
            raise Fault("moving_in", "House rules are waiting, and would miss the first turn.")
        if self._holders() != holders or (was_reopened and not self.game.reopened):
            _expect("seats", self._makers.miscredited(self.game, self.seats))
        self._check_notices()
        self._check_that_it_can_go_on()
        if move is None:
            self._check_deadlines(shown)
        elif isinstance(move, Amend):
            _expect("sheets", self._changes_on_saving(move.sheet))
        if not outcome.refused:
            _expect("soundness", self._left_unsaved())
            self._check_reopening(move, state)
            if self._plans(self.state).keys() - self._plans(state).keys():
                _expect("names", self._spoiled_by_renaming())

    def _holders(self) -> list[int | None]:
        return [seat.user_id for seat in self.seats]

    def _fingerprint(self) -> object:
        rows = [vars(row) for row in (self.game, *self.seats)]
        return [{name: value for name, value in row.items() if name != "_state"} for row in rows]

    def _left_unsaved(self) -> Iterator[str]:
        for column in Game._meta.concrete_fields if self._as_written else ():
            if getattr(self._as_written, column.attname) != getattr(self.game, column.attname):
                yield f"The game's {column.name} was changed, and not saved."

    def _check_entry(
        self, *, opened: OpenGame, entry: Entry, before: Any, step: Step, **_: Any
    ) -> None:
        after, events = opened.state, step.events
        ruled = entry.kind != Entry.Kind.TABLE and step.name not in AMENDING
        found = {
            "soundness": self.rules.faults(after),
            "audit": self.rules.audit(before, after, step) if ruled else (),
            "workings": wrong_workings(events),
            "seats": untrue_of_seats(entry, events, opened.seats),
            "words": _copied_words(entry, events),
        }
        self._found += [Fault(check, text) for check, texts in found.items() for text in texts]
        self._makers.note(entry, opened.seats)
        self._as_written = opened.game
        self._met |= {step.name} if step.is_a_deadline else set()
        if not (opened.game.reopened or self.game.reopened):
            for notice in spoiled(self.rules.pending(before), self.rules.pending(after), events):
                told = (s for s in opened.directory.among(notice.audience) if s.user)
                for seat in told:
                    assert seat.user is not None
                    text = worded(notice.text, opened.seats, seat.user.timezone)
                    self._owed.append((seat.user.pk, text))

    def _check_notices(self) -> None:
        for user, text in self._owed:
            sent = Notice.objects.filter(game=self.game, user=user, text__contains=text)
            if any(s.present and s.user_id == user for s in self.seats) and not sent.exists():
                raise Fault("notices", f"Nobody was told: {text}")

    def _check_that_it_can_go_on(self) -> None:
        game, seats = self.game, roster(self.seats)
        too_few = len(seats.seats - seats.gms) < FEWEST_PLAYERS
        waits = game.finished_at or game.clock.paused_at or too_few
        waits = waits or self.rules.stage(self.state).is_free_play
        if not (waits or self.rules.deadlines(self.state) or self.rules.duties(self.state, seats)):
            raise Fault("progress", "No deadline runs, and nobody has a duty.")

    def _check_deadlines(self, shown: list[Deadline]) -> None:
        """Time passes one waking at a time, so each deadline is met at exactly its own."""
        still = {each.name: each.at for each in self.shown_deadlines}
        for deadline in shown:
            due, met = deadline.at <= self.now, deadline.name in self._met
            moved = still.get(deadline.name) != deadline.at
            if (due and not moved) or (met and deadline.at != self.now):
                raise Fault("deadlines", f"“{deadline.label}” was shown for {deadline.at}.")
            if not (due or self._met) and moved:
                raise Fault("deadlines", f"“{deadline.label}” moved by itself from {deadline.at}.")

    def _changes_on_saving(self, key: str) -> Iterator[str]:
        state = copied(self.state)
        for sheet in self.rules.sheets(state, self.context):
            if sheet.key == key and not sheet.new:
                with suppress(Refusal):
                    sheet.save(sheet.values)
                    yield from _differences(self.state.model_dump(), state.model_dump())

    def _plans(self, state: Any) -> dict[str, bool]:
        return {each.key: bool(each.warning) for each in self.rules.pending(state)}

    def _spoiled_by_renaming(self) -> Iterator[str]:
        """Rename all that has a name, on a copy."""
        state = copied(self.state)
        for number, sheet in enumerate(self.rules.sheets(state, self.context)):
            if "name" in sheet.values and not sheet.new:
                with suppress(Refusal):
                    sheet.save(sheet.values | {"name": f"Renamed {number}"})
        yield from self.rules.faults(state)
        if self._plans(state) != self._plans(self.state):
            yield "Renaming things spoils a plan."

    def _check_reopening(self, move: Move | None, before: Any) -> None:
        was, self._before_reopening = self._before_reopening, None
        if move and move.move_name() == "reopen_turn":
            self._before_reopening = self._as_players_see(before)
        elif was and move == PostTurn():
            _expect("reopening", _differences(was, self._as_players_see(self.state)))

    def _as_players_see(self, state: Any) -> dict[str, Any]:
        timeless = self.game.clock.paused_at is not None  # resuming sets its deadlines
        views = {s.key: self.rules.view(state, s.viewer).model_dump() for s in self.seats}
        return {
            seat: {n: v for n, v in view.items() if not (timeless and n.endswith("_at"))}
            for seat, view in views.items()
        }


def _expect(check: str, faults: Iterable[str]) -> None:
    for text in faults:
        raise Fault(check, text)


def _differences(old: Any, new: Any) -> Iterator[str]:
    for change in patch(to_jsonable_python(old), to_jsonable_python(new)):
        yield f"Done with no change, it changed {change['path']} ({change.get('value')})."


def _copied_words(entry: Entry, events: Sequence[Event]) -> Iterator[str]:
    posted = [event.prose for event in events]
    posted += [each.text for event in events for each in event.effects if isinstance(each, Say)]
    for word in MARKED_WORDS.findall(" ".join(posted)):
        if word in json.dumps([entry.arguments, entry.events, entry.patch, entry.snapshot]):
            yield "A post's words are also in the state or the journal."
