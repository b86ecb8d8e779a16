"""What a game is waiting for, from whom and by when, as one person may know it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any

from apps.engine.audiences import SeatId, Viewer
from apps.engine.context import Context
from apps.engine.desk import desk_page
from apps.engine.protocol import AnyRuleset, Deadline, Duty
from apps.engine.text import counted
from apps.engine.wording import named, timed
from apps.games.models import Game, Seat
from apps.pages.members import Members
from apps.posts.seat_directory import SeatDirectory
from apps.turns import polls
from apps.turns.forecast import as_they_will_fall
from apps.turns.reminders import limit_of


@dataclass(frozen=True)
class Agenda:
    game: Game
    state: Any
    context: Context
    viewer: Viewer
    seat: Seat | None
    members: Members
    directory: SeatDirectory

    @property
    def _rules(self) -> AnyRuleset:
        rules: AnyRuleset = self.context.rules
        return rules

    @cached_property
    def _duties(self) -> list[Duty]:
        if self.game.finished_at or self.game.moving_in:
            return []
        roster = self.context.roster
        duties = self._rules.duties(self.state, roster)
        # While a turn is reopened, what a player seems to owe may be among the moves set aside.
        return [each for each in duties if each.seat in roster.gms or not self.game.reopened]

    @cached_property
    def my_duties(self) -> list[Duty]:
        mine = [duty for duty in self._duties if duty.seat == self.viewer.seat]
        if self.viewer.through:
            return [duty for duty in mine if not duty.private]
        return [*mine, *self._polls, *self._table_duties(self.seat)] if self.seat else mine

    @cached_property
    def _polls(self) -> dict[Duty, Deadline | None]:
        """The votes that this person owes, each with its closing time."""
        owed: dict[Duty, Deadline | None] = {}
        seat = self.seat
        for post in polls.running(self.game) if self.game.clock.polls and seat else ():
            poll, name = post.body.poll, f"poll-{post.pk}"
            if seat and poll and poll.is_open(self.context.now) and polls.owing(post, [seat]):
                at = poll.closes_at
                text = f"Vote in a poll in {post.thread.title}{f', by {timed(at)}' if at else ''}."
                duty = Duty(seat.key, text, "post", "See the poll", (post.pk,), room=name)
                owed[duty] = Deadline(name, at, "A poll closes", room=name) if at else None
        return owed

    @property
    def poll_deadlines(self) -> list[Deadline]:
        """Those that this person has to vote by. No pause puts them off."""
        return list(filter(None, self._polls.values()))

    def limit_of(self, duty: Duty) -> Deadline | None:
        return limit_of(duty, [*self.deadlines, *self.poll_deadlines])

    @cached_property
    def owing(self) -> list[SeatId]:
        """The seats that have a move to make. Only a practice table's owner may be shown it."""
        return [duty.seat for duty in self._duties if not duty.optional]

    @property
    def waiting_for(self) -> list[str]:
        characters, desk = self.directory.characters, desk_page(self._rules)
        namesakes = Counter(characters.values())
        told_apart = {seat: name for seat, name in characters.items() if namesakes[name] == 1}
        names = (
            (duty.page != desk and told_apart.get(duty.seat)) or self._called(duty.seat)
            for duty in self._duties
            if not duty.private
        )
        return list(dict.fromkeys(names))

    def _called(self, key: SeatId) -> str:
        return "the GM" if self.directory.role_of(key) else self.directory.name_of(key)

    @cached_property
    def running(self) -> list[Deadline]:
        """The deadlines that this person may know of, as the rules have them, the soonest first."""
        if self.game.finished_at or self.game.clock.needs_fresh_deadlines:
            return []
        known = (d for d in self._rules.deadlines(self.state) if d.audience.admits(self.viewer))
        return sorted(known, key=lambda deadline: deadline.at)

    @cached_property
    def deadlines(self) -> list[Deadline]:
        """The same, at the times that they will fall, less any behind a pause with no end."""
        return as_they_will_fall(self.running, self.game.clock)

    @property
    def extendable(self) -> list[Deadline]:
        return [each for each in self.running if each.is_the_gms_to_move]

    @property
    def time_left(self) -> timedelta:
        return self.deadlines[0].at - self.context.now

    @property
    def time_left_on_resuming(self) -> timedelta:
        clock = self.game.clock
        return self.running[0].at - (clock.paused_at or clock.pause_at or self.context.now)

    def real_time(self, at: datetime) -> datetime | None:
        """For a time in a ruleset's view. None if it hangs on a pause that has no end."""
        name = next((each.name for each in self.running if each.at == at), None)
        return next((each.at for each in self.deadlines if each.name == name), None)

    def _table_duties(self, own: Seat) -> Iterator[Duty]:
        """What the site asks of a seat, whatever the ruleset."""
        game, owes = self.game, partial(Duty, own.key, optional=True)
        if not own.is_gm:
            if game.moving_in:
                text = "Check your sheet, before the GM starts the clock."
                yield owes(text, "sheets", "See the sheets")
            return
        if game.open_reports:
            text = f"Look at {counted(game.open_reports, 'reported post')}."
            yield owes(text, "reports", "See the reports")
        if game.finished_at:
            return
        if game.moving_in:
            yield owes("Enter the position, then start the clock.", "sheets", "Open the sheets")
        if waiting := self.members.applications:
            yield owes(f"Answer {counted(waiting, 'application')}.", "seats", "See who applied")
        for seat in (each for each in self.members.seats if each.needs_gm):
            name, parts = named(seat.key), (seat.key,)
            if seat.present:
                text = f"{name} has joined late, and may want a recap."
                yield owes(text, "welcome_latecomer", "Welcome them", parts)
            else:
                yield owes(f"{name} has left a character.", "settle_seat", "Decide", parts)
        minded = {seat.key for seat in self.members.acting_seats if seat.minded}
        for duty in (each for each in self._duties if each.seat in minded):
            yield owes(f"For {named(duty.seat)}: {duty.text}", "story", "Play as them")
