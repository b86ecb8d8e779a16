"""Fairy Flows, as the site sees it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from random import Random
from typing import Any

from apps.engine.audiences import VISITOR, Audience, Roster, SeatId, Viewer
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Move, by_name
from apps.engine.pending import Pending
from apps.engine.protocol import (
    Deadline,
    Duty,
    Fate,
    Outcome,
    Ruleset,
    Stage,
    Step,
    copied,
    on_a_copy,
)
from apps.engine.sheets import Sheet
from apps.engine.text import counted
from apps.fairy_flows.rules import (
    acting,
    actions,
    anchors,
    characters,
    checks,
    flows,
    linking,
    magic,
    rounds,
    scenes,
    staging,
)
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.hints import hints
from apps.fairy_flows.rules.moves import refuse_if_shut_out
from apps.fairy_flows.rules.pending import pending
from apps.fairy_flows.rules.sheets import sheets
from apps.fairy_flows.rules.state import Character, HouseRules, Scene, State, number_of
from apps.fairy_flows.rules.upgrades import UPGRADES
from apps.fairy_flows.rules.view import View, build_view

MOVES: list[type[Move]] = [
    *(characters.CreateCharacter, characters.Revise, characters.Correct, characters.ClearBurns),
    *(characters.Retire, scenes.Start, scenes.OpenScene, scenes.Enter, scenes.LeaveScene),
    *(actions.Say, linking.Connect, linking.Diode, linking.Slow, linking.Release),
    *(acting.Act, acting.Interfere, magic.Source, magic.Deplete, magic.MoveTokens, magic.Cast),
    *(magic.EndSpell, flows.Sharpen, flows.ForceShut, flows.RuleBid, flows.SharpenFlow),
    *(flows.ResolveFlow, flows.KeepReal, rounds.NextRound, staging.Place, staging.Cut),
    *(staging.SetTokens, staging.AddThing, staging.RemoveThing, staging.SetDifficulty),
]
REDRAWS = "redraws"  # the fact that makes an event a step in its scene's history


def _mark_redrawing(before: State, outcome: Outcome[State]) -> Outcome[State]:
    was = {scene.thread: scene.web for scene in before.scenes}
    changed = {scene.thread for scene in outcome.state.scenes if scene.web != was.get(scene.thread)}
    marked = [
        event.model_copy(update={"facts": {REDRAWS: True}}) if event.thread in changed else event
        for event in outcome.events
    ]
    return Outcome(outcome.state, marked)


def _owed_for(character: Character, scene: Scene) -> Iterator[Duty]:
    name, parts = character.name, (scene.number, character.number)
    owes = partial(Duty, character.owner, parts=parts, room=scene.thread)
    if scene.may_act(name):
        text = f"{name} has an action in “{scene.name}”."
        yield owes(text, anchors.ACTION_FORM, "Post and act", private=scene.readers is not None)
    for deed in scene.deeds if scene.may_interfere(name) else ():
        if deed.target == name != deed.actor:
            yield owes(
                f"{deed.words} can still be undone.",
                anchors.INTERFERENCE_FORM,
                "Interfere",
                parts=(*parts, deed.number),
                private=True,
                optional=True,
            )


class FairyFlows(Ruleset[State]):
    state_type = State
    state_version = 3
    house_rules_type, house_rules_wait = HouseRules, True
    moves = by_name(MOVES)
    gm_rule = Rule.GM

    def upgrade(self, stored: dict[str, Any], *, version: int) -> dict[str, Any]:
        return UPGRADES[version](stored)

    def pending(self, state: State) -> Iterable[Pending]:
        return pending(state)

    def faults(self, state: State) -> Iterable[str]:
        return checks.faults(state)

    def audit(self, before: State, after: State, step: Step) -> Iterable[str]:
        return checks.audit(before, after, step)

    def hints(self, state: State, seat: SeatId, pick: Random) -> dict[str, Sequence[Any]]:
        return hints(state, seat, pick)

    def apply(self, state: State, move: Move, context: Context) -> Outcome[State]:
        return _mark_redrawing(state, super().apply(state, move, context))

    def afterwards(self, state: State, context: Context) -> Iterable[Event]:
        return scenes.follow_the_cast(state, context)

    def reseat(self, state: State, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, scenes.follow_the_cast)

    def deadlines(self, state: State) -> list[Deadline]:
        return list(rounds.deadlines(state))

    def meet_deadline(self, state: State, name: str, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, partial(rounds.meet_deadline, name))

    def postpone(self, state: State, name: str, *, until: datetime) -> State:
        state = copied(state)
        rounds.postpone(state, name, until)
        return state

    def rewind(self, *, past: State, present: State) -> State:
        counters = present.model_dump(include={"last_scene", "last_link", "last_number"})
        state = past.model_copy(update=counters, deep=True)
        for scene in state.scenes:  # an entrance can be undone, but not what was read
            seen = (present.scene(scene.number) or scene).ever_seen_by.seats
            scene.former_readers = sorted({*seen} - {*scene.audience.seats})
        return state

    def restart_clock(self, state: State, context: Context) -> State:
        return on_a_copy(state, context, rounds.restart).state

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def stage(self, state: State) -> Stage:
        return self.stage_for(state, VISITOR)

    def stage_for(self, state: State, viewer: Viewer) -> Stage:
        # Scenes keep their own time, so one scene's round must not make another's forms stale.
        if not state.started:
            return Stage("Gathering", "Characters are being made.", "0", started=False)
        match [scene for scene in state.open_scenes if scene.audience.admits(viewer)]:
            case []:
                return Stage("Between scenes", "No public scene is open.", "0")
            case [scene]:
                return Stage(f"{scene.name}, round {scene.round}", scene.flows[-1], "0")
            case several:
                names = "; ".join(scene.name for scene in several)
                return Stage(f"{len(several)} scenes are open", f"{names}.", "0")

    def duties(self, state: State, roster: Roster) -> list[Duty]:
        owed = [
            Duty(seat, "Make your character.", anchors.CHARACTER_FORM, "Make a character")
            for seat in sorted(roster.seats - roster.gms)
            if state.character_of(seat) is None
        ]
        for scene in state.open_scenes:
            for character in rounds.players_in(state, scene, roster):
                owed += _owed_for(character, scene)
        return owed + [d for gm in sorted(roster.gms) for d in self._owed_by(gm, state, roster)]

    def _owed_by(self, gm: SeatId, state: State, roster: Roster) -> Iterator[Duty]:
        for scene in state.scenes:
            owes = partial(Duty, gm, private=scene.readers is not None, room=scene.thread)
            for bid in scene.bids:
                text = f"{bid.character} has rolled on the flow of {scene.name}."
                yield owes(text, anchors.BID_FORM, "Rule on it", (scene.number, bid.number))
            if not scene.ending and rounds.all_have_acted(state, scene, roster):
                text = f"Every player has acted in “{scene.name}”."
                yield owes(text, anchors.ROUND_FORM, "End the round", (scene.number,))
            if not (scene.ending or scene.round_ends or rounds.players_in(state, scene, roster)):
                text = f"No player is in “{scene.name}”, and its clock has stopped."
                yield owes(text, anchors.ENTRANCE_FORM, "Bring someone in", (scene.number,))
            if scene.dreamlike and not scene.real:
                text = f"{scene.name} was dreamlike."
                yield owes(text, anchors.REAL_FORM, "List what stays real", (scene.number,))
        if state.characters and not state.open_scenes:
            yield Duty(gm, "No scene is open.", anchors.OPENING_FORM, "Open a scene")

    def characters(self, state: State) -> dict[SeatId, str]:
        played = (each for each in state.characters if each is state.character_of(each.owner))
        return {each.owner: each.name for each in played}

    def listeners(self, state: State, speaker: Viewer, thread: str) -> Audience:
        if scene := state.scene(number_of(thread)):
            refuse_if_shut_out(scene, speaker)
            return scene.audience
        raise Refusal("This scene was undone by a rewind.", Rule.GM)

    def change_house_rules(self, state: State, house_rules: HouseRules) -> State:
        state.coming_rules = house_rules
        if not state.open_scenes:
            state.adopt_coming_rules()
        return state

    def sheets(self, state: State, context: Context) -> list[Sheet]:
        return list(sheets(state, context))

    def take_up(self, state: State) -> State:
        return state.model_copy(update={"started": True})

    def settle_seat(
        self, state: State, seat: SeatId, fate: Fate, context: Context
    ) -> Outcome[State]:
        return _mark_redrawing(
            state, on_a_copy(state, context, partial(scenes.settle_seat, seat, fate))
        )

    def turn_hours(self, state: State) -> int:
        return state.house_rules.round_hours

    def pace(self, state: State) -> str:
        return f"A round lasts up to {counted(state.house_rules.round_hours, 'hour')}"
