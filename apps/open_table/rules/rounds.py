"""Rounds: who owes a post, and by when."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Annotated

from pydantic import Field

from apps.engine.audiences import EVERYONE, GMS, NOBODY
from apps.engine.context import Context
from apps.engine.counters.effects import run_event
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move
from apps.engine.text import Key, Prose, listed
from apps.engine.wording import timed
from apps.open_table.rules.anchors import ROUND_FORM, Rule
from apps.open_table.rules.characters import AboutCharacters, character_named, own_character
from apps.open_table.rules.state import State

LONGEST_ROUND_HOURS = 60 * 24
Hours = Annotated[int, Field(strict=True, ge=1, le=LONGEST_ROUND_HOURS)]


def set_the_clock(state: State, context: Context) -> None:
    hours = state.hours if state.waiting else None
    state.due_at = context.now + timedelta(hours=hours) if hours else None


def excuse(state: State, context: Context, gone: Collection[str]) -> Iterator[Event]:
    """These owe no more posts in this round. In a set order, the next one's time then starts."""
    first = state.waiting[:1]
    state.waiting = [each for each in state.waiting if each not in gone]
    if not state.waiting or (state.in_order and state.waiting[:1] != first):
        set_the_clock(state, context)
    if state.phase == "round" and not state.waiting:
        state.phase, text = "gms_move", f"Round {state.round} is over, and it is the GM's move."
        told = Notify(GMS, text, ROUND_FORM, owed=True)
        yield Event(kind="round_over", text=text, effects=(told,))


def follow_the_cast(state: State, context: Context) -> Iterator[Event]:
    """Nobody waits for a character who is gone, hidden or without a player."""
    for each in state.characters:
        each.parked = bool(each.player) and each.player not in context.roster.seats
    here = {each.id for each in state.characters if each.in_play and not each.hidden}
    state.cast = [each for each in state.cast if each in here]
    yield from excuse(state, context, set(state.waiting) - here)


def run_out(state: State, context: Context) -> Iterator[Event]:
    late = state.owing
    text = f"Time is up for {listed([each.name for each in late])}."
    yield Event(kind="time_up", text=text, effects=tuple(Notify(c.speakers, text) for c in late))
    yield from excuse(state, context, [each.id for each in late])


class Start(Move):
    needs = "gm"
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if state.phase != "gathering":
            raise Refusal("The story has begun already.")
        state.phase, text = "free", "The story begins"
        told = Notify(EVERYONE, f"{text}.")
        yield Event(kind="start", text=text, headline=True, prose=self.text, effects=(told,))


class OpenRound(AboutCharacters):
    """It ends any round that is still open. In a set order, each has `hours` in turn."""

    needs = "gm"
    characters: Annotated[list[Key], Field(max_length=100)] = []  # by default, all the players'
    hours: Hours | None = None
    in_order: bool = False
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        cast = [character_named(state, context, each) for each in self.characters]
        cast = cast or [each for each in state.characters if each.player and each.in_play]
        if not cast:
            raise Refusal("A round needs a character who is to post in it.", Rule.ROUNDS)
        if out := next((each for each in cast if each.hidden or not each.in_play), None):
            why = "is hidden" if out.hidden else "is not in play"
            raise Refusal(f"{out.name} {why}, so no round can wait for them.", Rule.ROUNDS)
        state.cast = list(dict.fromkeys(each.id for each in cast))
        state.phase, state.round, state.waiting = "round", state.round + 1, list(state.cast)
        state.in_order, state.hours, state.actions_taken = self.in_order, self.hours, {}
        set_the_clock(state, context)
        yield Event(kind="round", text=f"Round {state.round}", headline=True, prose=self.text)
        yield from self._opening(state, context)

    def _opening(self, state: State, context: Context) -> Iterator[Event]:
        board, names = state.board(), [state.character(each).name for each in state.cast]
        in_play = (each for each in board.subjects if each.active)
        cards = run_event(board, board.clauses, "round", in_play, context.dice).cards()
        text = f"To post{', in this order' * self.in_order}: {listed(names)}."
        if state.due_at:
            text += f" {'The first is due' if self.in_order else 'Due'} by {timed(state.due_at)}."
        owing = NOBODY
        for each in state.owing:
            owing |= each.speakers
        yield Event(
            kind="round_open",
            text=text,
            cards=(cards.pop(EVERYONE),) if EVERYONE in cards else (),
            effects=(Notify(owing, f"Round {state.round} is open."),),
        )
        for readers, card in cards.items():
            yield Event(kind="unseen", text="As the round opens", audience=readers, cards=(card,))


class EndTurn(AboutCharacters):
    """Posting makes this move. A player can also pass, and a GM pass for them."""

    character: Key
    posted: bool = False

    def play(self, state: State, context: Context) -> Iterator[Event]:
        character = own_character(state, context, self.character)
        if character not in state.owing:
            raise Refusal(f"No post is awaited from {character.name} now.", Rule.ROUNDS)
        text = f"{character.name} {'has posted' if self.posted else 'passes'}."
        told = () if self.posted else (Notify(character.speakers, text),)
        yield Event(kind="end_turn", text=text, quiet=self.posted, effects=told)
        yield from excuse(state, context, [character.id])


class EndRounds(Move):
    needs = "gm"

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if state.phase not in ("round", "gms_move"):
            raise Refusal("The game is not going by rounds.", Rule.ROUNDS)
        state.phase, state.waiting, state.due_at = "free", [], None
        text = "The rounds are over. Post when you like."
        yield Event(kind="free_play", text=text, effects=(Notify(EVERYONE, text),))
