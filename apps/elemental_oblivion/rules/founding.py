"""Evening out the founders' pawns, and starting the World."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import epochs, world
from apps.elemental_oblivion.rules.anchors import WORLD, Topic
from apps.elemental_oblivion.rules.beat import FEWEST_MAGES
from apps.elemental_oblivion.rules.elements import (
    ELEMENTS,
    count,
    is_even,
    swap,
)
from apps.elemental_oblivion.rules.state import State
from apps.engine.audiences import SeatId, only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal, WriteWiki
from apps.engine.moves import Move
from apps.engine.text import Prose, listed
from apps.engine.wording import named

KEEPER = "Keeper"
GUIDELINES = WriteWiki(
    "Publishing Guidelines",
    "The site publishes minutes, proposals, votes and the results of each beat in the story.\n\n"
    "Report a Meeting held elsewhere before the next beat. Mark anything else that you vouch for "
    "as a Formal Claim.\n\nThe Keeper owns this page, and may add to it.",
    protection=KEEPER,
)


def why_not_start(state: State) -> str:
    totals = world.totals(state)
    if state.phase != "founding":
        return "The World has already begun."
    if len(state.active) < FEWEST_MAGES:
        return "It takes two Mages to begin."
    if is_even(totals):
        return ""
    fair = -(-sum(totals.values()) // len(ELEMENTS))
    short = [f"{fair - totals[e]} {e.title()}" for e in ELEMENTS if totals[e] < fair]
    return f"The four totals must be equal. The World is short of {listed(short)}."


class Start(Move):
    needs = "gm"
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if why := why_not_start(state):
            raise Refusal(why, Topic.FOUNDING)
        event = epochs.begin(state, context, [])
        yield event.model_copy(update={"prose": self.text, "effects": (*event.effects, GUIDELINES)})


def balanced_deal(state: State) -> dict[SeatId, str]:
    """The founders' pawns, evened out by as few swaps as can be."""
    hands = {mage.seat: mage.pawns for mage in state.active}
    while not is_even(totals := count(*hands.values())):
        common, rare = max(ELEMENTS, key=totals.__getitem__), min(ELEMENTS, key=totals.__getitem__)
        lead = {seat: count(hand)[common] - count(hand)[rare] for seat, hand in hands.items()}
        seat = max(reversed(lead), key=lead.__getitem__)
        hands[seat] = swap(hands[seat], give=common, take=rare)
    return hands


class DealPawns(Move):
    needs = "gm"

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if state.phase != "founding" or is_even(world.totals(state)):
            raise Refusal(
                "A GM can deal only before the start, to even the totals.", Topic.FOUNDING
            )
        hands = balanced_deal(state)
        for mage in state.active:
            if mage.pawns != hands[mage.seat]:
                mage.pawns = hands[mage.seat]
                text = f"To even the totals, {named(mage.seat)} is dealt {mage.pawns}."
                yield Event(kind="deal", text=text, effects=(Notify(only(mage.seat), text, WORLD),))
