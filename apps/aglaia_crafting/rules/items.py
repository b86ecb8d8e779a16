"""The sub actions that move items. They take effect at once."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.holds import Hold, Manifest, describe, inventory, storage
from apps.aglaia_crafting.rules.moves import creator_at, own_creator, sub_actor
from apps.aglaia_crafting.rules.state import Creator, Lot, State
from apps.engine.audiences import SeatId, only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.ids import label
from apps.engine.moves import Count, Move
from apps.engine.text import Line, Prose, fold


class ItemMove(Move):
    item: Line
    count: Count | None = None  # None: all that are free
    text: Prose = ""

    def refers_to(self, state: State, context: Context) -> dict[str, list[Lot]]:
        return {"item": own_creator(state, context).inventory}

    def carry(self, manifest: Manifest, *, source: Hold, target: Hold | None) -> str:
        """Move the goods, to nowhere if there is no target, and describe them."""
        lot, count = source.free_lot(self.item, self.count)
        taken = manifest.remove(source, lot, count)
        name = manifest.add(target, taken).name if target else taken.name
        renamed = "" if fold(name) == fold(taken.name) else f" (now “{name}”)"
        return describe(taken.name, count) + renamed

    def event(self, text: str, manifest: Manifest, *effects: Notify) -> Event:
        return Event(
            kind=self.move_name(),
            text=text,
            prose=self.text,
            in_character=True,
            facts=manifest.facts,
            effects=effects,
        )


class Give(ItemMove):
    to: SeatId

    def play(self, state: State, context: Context) -> Iterator[Event]:
        giver, taker = sub_actor(state, context), creator_at(state, self.to)
        if taker is giver:
            raise Refusal("That is yours already. Choose another creator.", Rule.INVENTORY)
        if not taker.is_aboard:
            raise Refusal(f"{taker.name} is not aboard to take it.", Rule.INVENTORY)
        manifest = Manifest(state)
        goods = self.carry(manifest, source=inventory(giver), target=inventory(taker))
        text = f"{giver.name} gives {goods} to {taker.name}."
        yield self.event(text, manifest, Notify(only(taker.seat), text))


class Stow(ItemMove):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator, manifest = sub_actor(state, context), Manifest(state)
        goods = self.carry(manifest, source=inventory(creator), target=storage(state))
        yield self.event(f"{creator.name} stows {goods} in group storage.", manifest)


class Drop(ItemMove):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator, manifest = sub_actor(state, context), Manifest(state)
        goods = self.carry(manifest, source=inventory(creator), target=None)
        yield self.event(f"{creator.name} drops {goods} overboard.", manifest)


class Claim(ItemMove):
    def refers_to(self, state: State, context: Context) -> dict[str, list[Lot]]:
        return {"item": state.storage}

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator, manifest = sub_actor(state, context), Manifest(state)
        self._refuse_if_beaten(state, creator)
        goods = self.carry(manifest, source=storage(state), target=inventory(creator))
        state.claimed_by[fold(label(self.item))] = creator.seat
        yield self.event(f"{creator.name} claims {goods} from group storage.", manifest)

    def _refuse_if_beaten(self, state: State, claimant: Creator) -> None:
        """Rule of creation 6: the first claim wins, and the second learns whose it was."""
        lot = storage(state).find(self.item)
        left = lot.count if lot else 0
        first = state.creator_of(state.claimed_by.get(fold(label(self.item))))
        if first and first is not claimant and left < (self.count or 1):
            rest = f"Only {left:,} left." if left else "There is none left."
            raise Refusal(f"{first.name} claimed {label(self.item)} first. {rest}", Rule.STORAGE)
