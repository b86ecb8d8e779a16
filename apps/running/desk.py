"""All that a GM sends from the desk at once, as one move."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

from pydantic import JsonValue

from apps.engine.context import Context
from apps.engine.desk import TurnClock, TurnState
from apps.engine.desk_moves import DESK_MOVES, DraftStory, LockTurn, PostTurn, RollTurn
from apps.engine.events import Event, Refusal
from apps.engine.moves import Arguments, Move, parse
from apps.engine.protocol import AnyRuleset
from apps.engine.text import Prose
from apps.games.models import Game
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove

STEPS: dict[str, type[Move]] = {"lock": LockTurn, "roll": RollTurn, "post": PostTurn}


def _by_turns(rules: AnyRuleset) -> TurnClock[Any]:
    if not isinstance(rules, TurnClock):
        raise Refusal("This game has no desk.")
    return rules


class Ruling(Arguments):
    """One of the ruleset's own moves, by its name."""

    move: str
    arguments: dict[str, JsonValue] = {}

    @classmethod
    def of(cls, move: Move) -> Self:
        return cls(move=move.move_name(), arguments=move.model_dump(mode="json"))

    def parsed(self, rules: AnyRuleset) -> Move:
        kind = rules.moves.get(self.move)
        if not kind or kind in DESK_MOVES or self.arguments.keys() - kind.model_fields.keys():
            raise Refusal("That is not a ruling.")
        return parse(kind, self.arguments)


class SendDesk(TableMove):
    """Rulings and the story, and then a step of the turn, unless the GM should look again first."""

    seen: str  # the state's `orders_mark` when the GM looked
    rulings: list[Ruling] = []
    story: Prose | None = None  # None leaves the saved one
    story_was: str = ""  # the saved one, when the GM looked
    then: Literal["lock", "roll", "post"] | None = None

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        _by_turns(opened.rules)
        state: TurnState = opened.state
        if self.seen != state.orders_mark:
            rolled = state.phase == "rolled"
            what = "The dice were rolled" if rolled else "An order came in or changed"
            raise Refusal(f"{what} after you opened the desk. Look again, then send this again.")
        if self.story is not None and state.story not in (self.story_was, self.story):
            raise Refusal(
                f"Another story was saved meanwhile. Sending again replaces it: {state.story}"
            )
        return ()

    def sequel(self, opened: OpenGame, context: Context) -> Sequence[Move]:
        moves = [each.parsed(opened.rules) for each in self.rulings]
        if self.story is not None:
            moves.append(DraftStory(text=self.story))
        if self.then and not self.why_held_back(opened.game, opened.rules):
            moves.append(STEPS[self.then]())
        return moves

    def sends_back(self, rules: AnyRuleset) -> bool:
        return self._has(_by_turns(rules).sends_back, rules)

    def why_held_back(self, game: Game, rules: AnyRuleset) -> str:
        """Why the step is left out, though the rest is saved."""
        if self.then == "roll" and self.sends_back(rules):
            return "Not rolled yet, so that the returned order can be replaced."
        # In a reopened turn, any ruling may keep a later move from fitting.
        altering = (Move,) if game.reopened else _by_turns(rules).alter_the_result
        if self.then == "post" and self._has(altering, rules):
            return "Not posted yet: a ruling changed, so look over the new result."
        return ""

    def _has(self, kinds: tuple[type[Move], ...], rules: AnyRuleset) -> bool:
        return any(isinstance(each.parsed(rules), kinds) for each in self.rulings)
