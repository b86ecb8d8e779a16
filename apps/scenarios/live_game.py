"""A simulated game: a live one, whose players have accounts and whose steps are all checked."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from apps.accounts.models import User
from apps.engine.audiences import HOST, SeatId
from apps.engine.dice import RandomSource, Source
from apps.engine.events import Refusal
from apps.engine.ids import id_from
from apps.engine.moves import Arguments, parse
from apps.posts.models import Post
from apps.scenarios.format import (
    ClockStep,
    ExpectStep,
    MoveStep,
    Scenario,
    ScenarioError,
    read_step,
)
from apps.scenarios.watching import Watcher
from apps.turns.founding import host_game
from apps.turns.listing import Listing
from apps.turns.registry import every_move
from apps.turns.rulesets import RulesetApp
from apps.turns.write import write

STAFF = "staff"


class LiveGame:
    """Steps name people, and give posts and the like by their place in the game, from 1."""

    def __init__(self, scenario: Scenario, app: RulesetApp, house_rules: Arguments) -> None:
        self.app, self.seed, self.now = app, scenario.seed, scenario.start
        self.moves = every_move(app.rules)
        self.people: dict[str, User] = {}
        self.game = host_game(
            app=app,
            host=self.person(HOST),
            listing=Listing(title=scenario.title, is_public=True),
            house_rules=house_rules,
            zone=scenario.timezone.key,
            now=self.now,
            moving_in=scenario.moving_in,
        )
        self.watcher = Watcher(app, self.game.pk, self.now)
        for name in scenario.players:
            self.take({"by": name, "move": "take_seat", "invitation": True})

    def person(self, name: str) -> User:
        if name not in self.people:
            staff = name == STAFF
            self.people[name] = User.objects.create(
                username=name, is_staff=staff, is_superuser=staff
            )
        return self.people[name]

    def take(self, values: dict[str, Any]) -> bool:
        """Returns whether the step was refused, and raises `Fault` if a check fails."""
        step = read_step(values)
        # Seeded afresh for each step, so that dropping one leaves the others' dice alone.
        about = (self.seed, self.now, values.get("by"), values.get("move"), values.get("text"))
        source = RandomSource(int(id_from(about), 16))
        if isinstance(step, ExpectStep):
            raise ScenarioError("a simulated game has no `expect`")
        if isinstance(step, ClockStep):
            self._wait(step.at, source)
            return False
        if step.move not in self.moves:
            raise ScenarioError(f"unknown move (known: {', '.join(sorted(self.moves))})")
        try:
            move = parse(self.moves[step.move], self._resolved(step.model_extra or {}))
        except Refusal:
            return True
        seat, user = self._acting(step)
        with self.watcher.watching(self.now, move) as outcome:
            write(
                game_id=self.game.pk,
                now=self.now,
                actor=seat,
                user=user,
                moves=[move],
                source=source,
            )
        return outcome.refused

    def _wait(self, until: datetime, source: Source) -> None:
        """Wake the game whenever the scheduler would."""
        while self.now < until:
            self.now = max(self.now, min(until, self.watcher.game.wake_at or until))
            with self.watcher.watching(self.now):
                write(game_id=self.game.pk, now=self.now, source=source)

    def _acting(self, step: MoveStep) -> tuple[SeatId | None, User]:
        """A seat that the GMs play is named by its key."""
        seats = self.watcher.seats
        if any(seat.minded and seat.key == step.by for seat in seats):
            return step.by, self.person(HOST)
        user = self.person(step.by)
        user.is_active = step.move != "leave_for_good"
        if not user.is_active:
            user.save(update_fields=["is_active"])
        return next((s.key for s in seats if s.user_id == user.pk and s.present), None), user

    def _resolved(self, given: dict[str, Any]) -> dict[str, Any]:
        game, found = self.watcher.game, dict(given)
        rows: dict[str, QuerySet[Any]] = {
            "post": Post.objects.filter(thread__game=game),
            "report": game.reports.all(),
            "application": game.seat_requests.all(),
        }
        for name in rows.keys() & given.keys():
            if isinstance(place := given[name], int) and place > 0:
                ids = rows[name].order_by("pk").values_list("pk", flat=True)
                found[name] = next(iter(ids[place - 1 : place]), 0)
        if "thread" in given and (thread := game.threads.filter(title=given["thread"]).first()):
            found["thread"] = thread.slug
        if given.get("invitation") is True:
            found["invitation"] = game.invitation.token if game.invitation else ""
        for seat in self.watcher.seats if "link" in given else ():
            if seat.key == given["link"] and seat.claim:
                found["link"] = seat.claim.token
        if isinstance(given.get("heir"), str):
            found["heir"] = self.person(given["heir"]).pk
        return found
