"""The rolls that wait on the GM, or on nobody interfering."""

from collections.abc import Iterator

from apps.engine.pending import Pending
from apps.fairy_flows.rules.moves import BID, DEED, players_of
from apps.fairy_flows.rules.state import State


def pending(state: State) -> Iterator[Pending]:
    for scene in state.open_scenes:
        waiting = [(BID, e.number, e.character, "roll on the flow") for e in scene.bids]
        waiting += [(DEED, e.number, e.actor, "act or spell") for e in scene.deeds]
        for kind, number, name, what in waiting:
            if character := state.character(name):
                gone = f"{scene.name}: {name}'s {what} no longer stands."
                owner, where = players_of([character]), (scene.thread,)
                yield Pending(f"{kind}{scene.number}/{number}", owner, gone, "", "thread", where)
