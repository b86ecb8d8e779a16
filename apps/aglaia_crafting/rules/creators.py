"""Making a creator, and coming and going."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.holds import Manifest
from apps.aglaia_crafting.rules.results import put_out
from apps.aglaia_crafting.rules.state import Creator, State
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Move
from apps.engine.text import Name, Prose, fold


def refuse_taken_name(state: State, name: str, *, wanted_by: Creator | None) -> None:
    for other in state.creators:
        if other is not wanted_by and fold(other.name) == fold(name):
            raise Refusal(f"{other.name} is aboard already. Pick another name.", Rule.CREATORS)


class CreateCreator(Move):
    name: Name
    type: Name
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        assert context.actor is not None
        creator = state.creator_of(context.actor)
        if creator and state.phase != "waiting":
            raise Refusal(
                f"You already play {creator.name}. Now that the voyage has begun, only the GM "
                "can change a creator's name or type.",
                Rule.CREATORS,
            )
        refuse_taken_name(state, self.name, wanted_by=creator)
        kind = state.house_rules.type_called(self.type)
        one = f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
        if creator:
            text = f"{creator.name} thinks again, and boards as {self.name}, {one}."
            creator.name, creator.type = self.name, kind
        else:
            text = f"{self.name}, {one}, comes aboard."
            creator = Creator(seat=context.actor, name=self.name, type=kind)
            if state.phase not in ("waiting", "ended"):
                creator.standing_by_turn = [*[None] * state.turns_past, 0]
            state.creators.append(creator)
        yield Event(kind="create_creator", text=text, prose=self.text, in_character=True)


def follow_roster(state: State, context: Context) -> Iterator[Event]:
    """A leaver's creator waits ashore with all that is theirs. An order already rolled stands."""
    for creator in state.creators:
        gone = creator.seat not in context.roster.seats
        if gone == creator.ashore:
            continue
        creator.ashore = gone
        if gone and state.phase != "rolled":
            creator.order = None
        text = f"{creator.name} goes ashore." if gone else f"{creator.name} is back aboard."
        yield Event(kind="ashore" if gone else "aboard", text=text)


def retire(state: State, creator: Creator) -> Event:
    """Their items go to group storage."""
    if creator.order and creator.order.draft:
        raise Refusal(f"{creator.name}'s order is rolled. Post the turn first.", Rule.CORRECTIONS)
    manifest = Manifest(state)
    put_out(state, creator, manifest)
    state.creators.remove(creator)
    text = f"{creator.name} leaves the ship for good, and their items go to group storage."
    return Event(kind="retire", text=text, facts=manifest.facts)
