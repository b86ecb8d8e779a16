"""What the next beat, or the end of the break, would do: the real step, run on a copy."""

from collections.abc import Iterator
from dataclasses import replace

from apps.elemental_oblivion.rules import world
from apps.elemental_oblivion.rules.beat import steps
from apps.elemental_oblivion.rules.changes import Change
from apps.elemental_oblivion.rules.epochs import begin, count_vetoes, open_to_veto
from apps.elemental_oblivion.rules.state import OPEN, Proposal, State
from apps.engine.audiences import Viewer, only
from apps.engine.context import Context
from apps.engine.counters.effects import has_dice
from apps.engine.dice import Dice, MiddlingDice
from apps.engine.events import Event
from apps.engine.protocol import copied


def forecast(state: State, viewer: Viewer) -> tuple[State, list[Event]]:
    """The next beat as one person can foresee it: without the Meetings that they are not in."""
    known = [meeting for meeting in state.meetings if only(*meeting.present).admits(viewer)]
    after = copied(state.model_copy(update={"meetings": known}))
    return after, [event for event in steps(after, Dice(MiddlingDice())) if event.audience.everyone]


def fates(state: State, viewer: Viewer) -> dict[int, Proposal]:
    """Each open proposal as it would be settled if nobody did anything more."""
    if state.phase == "heartbeat":
        after = forecast(state, viewer)[0]
    else:
        after = copied(state)
        open_to_veto(after)
        count_vetoes(after, Dice(MiddlingDice()))
    return {each.number: each for each in after.proposals if each.status not in OPEN}


def depends_on_dice(state: State) -> bool:
    board = world.board(state)
    return any(has_dice(board, clause) for clause in board.clauses if clause.when)


def beats_under(change: Change, state: State, context: Context, *, beats: int) -> Iterator[State]:
    """The World with the change in force, then after each beat, if Mages meet and do no more."""
    context = replace(context, dice=Dice(MiddlingDice()))
    rules, _ = change.applied(state.hierarchy, free=state.phase == "break")
    trial = copied(state.model_copy(update={"hierarchy": rules, "meetings": [], "proposals": []}))
    if trial.phase != "heartbeat":
        begin(trial, context, [])
    yield copied(trial)
    for _ in range(beats):
        for mage in trial.mages:
            mage.met = True
        list(steps(trial, context.dice))
        yield copied(trial)
        if trial.phase != "heartbeat":
            return
