"""Playing a scenario through the site's own write path."""

from typing import Any

from apps.accounts.models import User
from apps.engine import audiences
from apps.engine.dice import RandomSource, ScriptedSource, ScriptError
from apps.engine.events import Refusal
from apps.engine.moves import Arguments, UnknownArgument, parse
from apps.games.models import Game, Seat
from apps.posts.prose import with_prose
from apps.scenarios.expectations import mismatches
from apps.scenarios.format import (
    VISITOR,
    ClockStep,
    ExpectStep,
    MoveStep,
    Scenario,
    ScenarioError,
    read_step,
)
from apps.scenarios.live_game import LiveGame
from apps.scenarios.watching import Fault
from apps.turns.founding import create_practice_table
from apps.turns.listing import Listing
from apps.turns.notice_batch import worded
from apps.turns.registry import every_move
from apps.turns.rulesets import RulesetApp, installed_rulesets
from apps.turns.write import write


def _set_up(scenario: Scenario, owner: User | None) -> "Playing | LiveGame":
    apps = {app.label: app for app in installed_rulesets()}
    if scenario.ruleset not in apps:
        raise ScenarioError(f"unknown ruleset '{scenario.ruleset}' (known: {', '.join(apps)})")
    app = apps[scenario.ruleset]
    try:
        house_rules = parse(app.rules.house_rules_type, scenario.house_rules or {})
    except (Refusal, UnknownArgument) as error:
        raise ScenarioError(f"house_rules: {error}") from None
    if scenario.moving_in and scenario.seed is None:
        raise ScenarioError("only a file with a `seed` can have `moving_in`")
    if scenario.seed is None:
        return Playing(scenario, app, house_rules, owner)
    return LiveGame(scenario, app, house_rules)


def play(scenario: Scenario, *, owner: User | None = None) -> Game:
    playing = _set_up(scenario, owner)
    for number, values in enumerate(scenario.steps, start=1):
        try:
            playing.take(values)
        except (ScenarioError, ScriptError, UnknownArgument, Fault) as error:
            keys = ("by", "move", "at", "as")
            gist = ", ".join(f"{key}: {values[key]}" for key in keys if key in values)
            raise ScenarioError(f"step {number} ({gist}): {error}") from None
    playing.game.refresh_from_db()
    return playing.game


class Playing:
    def __init__(
        self, scenario: Scenario, app: RulesetApp, house_rules: Arguments, owner: User | None
    ) -> None:
        self.app, self.moves, self.seeded = app, every_move(app.rules), RandomSource(seed=0)
        self.game = create_practice_table(
            app=self.app,
            owner=owner,
            listing=Listing(title=scenario.title, pitch=scenario.pitch),
            players={name: name[0].upper() + name[1:] for name in scenario.players},
            house_rules=house_rules,
            zone=scenario.timezone.key,
            now=scenario.start,
        )

    def take(self, values: dict[str, Any]) -> None:
        step = read_step(values)
        if isinstance(step, ExpectStep):
            self._expect(step)
            return
        script = None if step.dice is None else ScriptedSource(step.dice)
        refused = isinstance(step, MoveStep) and step.refused
        try:
            self._write(step, script)
        except Refusal as refusal:
            if not refused:
                why = worded(refusal.text, self.game.seats.all())
                raise ScenarioError(f"expected it to be allowed, found a refusal: {why}") from None
        else:
            if refused:
                raise ScenarioError("expected a refusal, found it allowed")
        if script:
            script.check_all_used()

    def _seat(self, name: str) -> Seat:
        seat = self.game.seats.filter(key=name).first()
        if seat is None:
            known = ", ".join(self.game.seats.values_list("key", flat=True))
            raise ScenarioError(f"nobody is called '{name}' (known: {known})")
        return seat

    def _write(self, step: MoveStep | ClockStep, script: ScriptedSource | None) -> None:
        actor: str | None = None
        if isinstance(step, ClockStep):
            move = parse(self.moves["jump_clock"], {"to": step.at})
        elif step.move in self.moves:
            actor = None if step.by == VISITOR else self._seat(step.by).key
            move = parse(self.moves[step.move], step.model_extra or {})
        else:
            raise ScenarioError(f"unknown move (known: {', '.join(sorted(self.moves))})")
        source = script or self.seeded
        write(
            game_id=self.game.pk, now=self.game.created_at, actor=actor, moves=[move], source=source
        )

    def _expect(self, step: ExpectStep) -> None:
        game = Game.objects.get(pk=self.game.pk)
        viewer = audiences.VISITOR if step.viewer == VISITOR else self._seat(step.viewer).viewer
        state = self.app.state_from(game.state, game.state_version)
        view = with_prose(self.app.rules.view(state, viewer).model_dump(mode="json"), game, viewer)
        view["table"] = {"paused": bool(game.clock.paused_at), "finished": bool(game.finished_at)}
        if wrong := list(mismatches(view, step.expect)):
            raise ScenarioError("; ".join(wrong))
