"""An Open Table, as the site sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from random import Random
from typing import Any

from apps.engine.audiences import Roster, SeatId, Viewer
from apps.engine.context import Context
from apps.engine.events import Event
from apps.engine.ids import find, pin
from apps.engine.moves import Move, by_name
from apps.engine.protocol import Deadline, Duty, Fate, Outcome, Ruleset, Score, Stage, on_a_copy
from apps.engine.sheets import Sheet
from apps.engine.text import counted, listed
from apps.open_table.rules import characters, checks, counter_moves, rounds
from apps.open_table.rules.anchors import NEW_CHARACTER, ROUND_FORM, START_FORM
from apps.open_table.rules.sheets import sheets
from apps.open_table.rules.state import HouseRules, State
from apps.open_table.rules.view import View, build_view

MOVES: list[type[Move]] = [
    *(characters.CreateCharacter, characters.Revise),
    *(rounds.Start, rounds.OpenRound, rounds.EndTurn, rounds.EndRounds),
    *(counter_moves.DefineSheet, counter_moves.SetCounter, counter_moves.SetCounters),
    counter_moves.TakeAction,
]


class OpenTable(Ruleset[State]):
    state_type, house_rules_type, moves = State, HouseRules, by_name(MOVES)

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def stage(self, state: State) -> Stage:
        label, turn = f"Round {state.round}", str(state.round)
        if state.phase == "round":
            return Stage(
                label,
                f"{len(state.cast) - len(state.waiting)} of {len(state.cast)} have posted.",
                turn,
            )
        if state.phase == "gms_move":
            return Stage(label, "It is the GM's move.", turn)
        if state.phase == "free":
            return Stage("In play", "Post when you like.", turn, is_free_play=True)
        return Stage("Gathering", "The Story is open for posts already.", turn, started=False)

    def duties(self, state: State, roster: Roster) -> list[Duty]:
        owed = []
        for seat in sorted(roster.seats):
            viewer = Viewer(seat, seat in roster.gms)
            if names := [each.name for each in state.owing if each.speakers.admits(viewer)]:
                owed.append(Duty(seat, f"Post for {listed(names)}.", "story", "Write your post"))
            elif viewer.is_gm and state.phase == "gms_move":
                owed.append(Duty(seat, "It is your move.", ROUND_FORM, "Open the next round"))
            elif viewer.is_gm and state.phase == "gathering":
                text = "Start the game once your players are here."
                owed.append(Duty(seat, text, START_FORM, "Start", private=True, optional=True))
            elif not (viewer.is_gm or state.played_by(viewer)):
                text, button = "You have no character yet.", "Make one"
                owed.append(Duty(seat, text, NEW_CHARACTER, button, private=True, optional=True))
        return owed

    def afterwards(self, state: State, context: Context) -> Iterable[Event]:
        return rounds.follow_the_cast(state, context)

    def reseat(self, state: State, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, rounds.follow_the_cast)

    def settle_seat(
        self, state: State, seat: SeatId, fate: Fate, context: Context
    ) -> Outcome[State]:
        def retire(state: State, context: Context) -> Iterator[Event]:
            for each in state.characters:
                each.retired |= fate == "retire" and each.player == seat
            return rounds.follow_the_cast(state, context)

        return on_a_copy(state, context, retire)

    def characters(self, state: State) -> Mapping[SeatId, str]:
        """Of a player's several, the one who owes a post, or else the first."""
        played = (each for each in [*state.owing, *state.characters] if not each.retired)
        return {each.player: each.name for each in reversed(list(played)) if each.player}

    def voices(self, state: State, speaker: Viewer) -> list[str]:
        return [each.name for each in state.played_by(speaker)]

    def signature(self, state: State, speaker: Viewer, voice: str) -> str:
        character = find(state.known_to(speaker), voice)
        return "" if character and character.hidden else voice

    def scores(self, state: State, speaker: Viewer, voice: str) -> Mapping[str, Score]:
        """A GM can roll for anyone."""
        board, character = state.board(), find(state.known_to(speaker), voice)
        return board.scores(board.subject(character.id, speaker) if character else None, speaker)

    def after_a_post(self, state: State, speaker: Viewer, voice: str) -> list[Move]:
        """A GM's narration speaks for all of the GMs' characters."""
        spoken = find(state.played_by(speaker), voice)
        own = (each for each in state.owing if each.speakers.admits(speaker))
        done = (each for each in own if each is spoken or not (spoken or each.player))
        return [rounds.EndTurn(character=pin(each), posted=True) for each in done]

    def deadlines(self, state: State) -> list[Deadline]:
        ends = f"{state.owing[0].name}'s turn" if state.in_order and state.owing else "The round"
        return [Deadline("round", state.due_at, f"{ends} ends")] if state.due_at else []

    def meet_deadline(self, state: State, name: str, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, rounds.run_out)

    def postpone(self, state: State, name: str, *, until: datetime) -> State:
        return state.model_copy(update={"due_at": until})

    def restart_clock(self, state: State, context: Context) -> State:
        rounds.set_the_clock(state := state.model_copy(), context)
        return state

    def take_up(self, state: State) -> State:
        return state.model_copy(update={"phase": "free"})

    def system(self, state: State) -> str:
        return state.house_rules.system

    def turn_hours(self, state: State) -> int:
        return 0 if state.phase == "free" else state.hours or 0

    def pace(self, state: State) -> str:
        if not state.hours or state.phase == "free":
            return super().pace(state)
        return f"{'Turns' if state.in_order else 'Rounds'} of {counted(state.hours, 'hour')}"

    def sheets(self, state: State, context: Context) -> list[Sheet]:
        return list(sheets(state, context))

    def faults(self, state: State) -> Iterable[str]:
        return checks.faults(state)

    def hints(self, state: State, seat: SeatId, pick: Random) -> Mapping[str, Sequence[Any]]:
        return checks.hints(state, seat, pick)
