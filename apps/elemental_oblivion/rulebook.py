"""What the rule pages print. Inside a game, every figure is that game's own, as voted."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from apps.elemental_oblivion.rules import epochs, keeper, meetings
from apps.elemental_oblivion.rules.charter import LIVE_NUMBERS, VITAL, Law
from apps.elemental_oblivion.rules.hierarchy import Mechanism
from apps.elemental_oblivion.rules.ruleset import ElementalOblivion
from apps.elemental_oblivion.rules.state import State
from apps.elemental_oblivion.rules.view import hierarchy_view
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.counters import terms
from apps.engine.events import Card
from apps.engine.rehearsal import Rehearsal


@dataclass(frozen=True)
class InForce:
    """A mechanism for a page to quote. Once switched off it is false, and says nothing."""

    cell: int | None
    mechanism: Mechanism | None

    def __bool__(self) -> bool:
        return self.mechanism is not None

    @property
    def numbers(self) -> list[int]:
        return self.mechanism.numbers if self.mechanism else []

    @property
    def says(self) -> str:
        return self.mechanism.wording if self.mechanism else ""


@cache
def _examples() -> dict[str, Card]:
    game = Rehearsal(ElementalOblivion(), ["Gale", "Loam", "Brook"])
    for seat, pawns in {"Gale": "AAAAFFFF", "Loam": "FFEEEWWW", "Brook": "AAEEEWWW"}.items():
        game.do(seat, "join", pawns=pawns)
    game.do("gm", "start")
    game.do("Gale", "call_meeting", invite=["Loam"], hours=1)
    game.do("Loam", "accept_meeting", meeting=1)
    game.do("Loam", "motion", kind="transfer", gain="fire", lose="water")
    game.do("Gale", "motion", kind="renumber", rule=39, old=8, new=10)
    game.do("Gale", "done")
    present, transfer, change = next(e for e in game.do("Loam", "done") if e.headline).cards
    shift = game.wait()[0].cards[0]
    game.do("Gale", "vote", proposal=1, side="for")
    game.do("Brook", "vote", proposal=1, side="against")
    vote = game.wait()[0].cards[0]
    return {
        "present": present,
        "transfer": transfer,
        "change": change,
        "shift": shift,
        "vote": vote,
    }


def facts(state: State) -> dict[str, Any]:
    rules = state.hierarchy
    return {
        "law": {law.name: InForce(rules.cell_of_law(law), rules.mechanism(law)) for law in Law},
        "hierarchy": hierarchy_view(rules).values(),
        "quarter": rules.quarter_size,
        "live_numbers": [
            {"cell": rules.cell_of_law(law), "spec": spec, "value": rules.number(law, index)}
            for law, specs in LIVE_NUMBERS.items()
            for index, spec in enumerate(specs)
            if rules.has(law)
        ],
        "vital": sorted({rules.cell_of_law(law) or 0 for law in VITAL}),
        "shortest_meeting": round(meetings.SHORTEST_HOURS * 60),
        "longest_meeting": meetings.LONGEST_HOURS,
        "first_heartbeat": round(epochs.FIRST_HEARTBEAT.total_seconds() / 3600),
        "shortest_heartbeat": round(epochs.SHORTEST_HEARTBEAT.total_seconds() / 3600),
        "time_to_choose": round(epochs.TIME_TO_CHOOSE_PAWNS.total_seconds() / 3600),
        "mark_delay": keeper.BEATS_BEFORE_A_MAGES_MARK_COUNTS,
        "figures": (*WORDS.own_figures, *WORDS.world_figures),
        "longest_formula": terms.LONGEST_FORMULA,
        "most_counters": terms.MOST_COUNTERS,
        "most_clauses": terms.MOST_CLAUSES,
        "examples": _examples,
    }
