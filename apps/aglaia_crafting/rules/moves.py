"""What all Aglaia moves share: who may make them, and when."""

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.state import Creator, State
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.events import Refusal


def creator_at(state: State, seat: SeatId) -> Creator:
    creator = state.creator_of(seat)
    if creator is None:
        raise Refusal("There is no such creator aboard.", Rule.CREATORS)
    return creator


def why_not_act(state: State, creator: Creator) -> Refusal | None:
    """What keeps this creator from all main and sub actions, if anything."""
    if state.phase == "waiting":
        return Refusal("The voyage has not begun. Wait for the GM to start it.", Rule.CYCLE)
    if creator.out:
        return Refusal(f"{creator.name} is out until the next cycle.", Rule.CRITICALS)
    return None


def why_not_sub_action(state: State, creator: Creator) -> Refusal | None:
    if state.phase in ("locked", "rolled"):
        return Refusal(
            "Orders are locked, so items and influence stay put until the turn is posted.",
            Rule.LOCK,
        )
    return why_not_act(state, creator)


def own_creator(state: State, context: Context) -> Creator:
    creator = state.creator_of(context.actor)
    if creator is None:
        raise Refusal("You have no creator yet. Make one first.", Rule.CREATORS)
    return creator


def sub_actor(state: State, context: Context) -> Creator:
    creator = own_creator(state, context)
    if refusal := why_not_sub_action(state, creator):
        raise refusal
    return creator
