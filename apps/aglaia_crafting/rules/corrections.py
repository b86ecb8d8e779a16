"""Corrections skip the turn's rules but keep the state valid. Each is public, with its reason."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.attempt import known_skill
from apps.aglaia_crafting.rules.creators import refuse_taken_name
from apps.aglaia_crafting.rules.holds import (
    STORAGE,
    Hold,
    Manifest,
    describe,
    inventory,
    new_lot,
    storage,
)
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.moves import creator_at
from apps.aglaia_crafting.rules.numbers import Action
from apps.aglaia_crafting.rules.orders import craft_skill
from apps.aglaia_crafting.rules.results import put_out
from apps.aglaia_crafting.rules.state import Creator, Lot, State
from apps.engine.audiences import SeatId, only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Amount, Count, Move, Number
from apps.engine.text import Line, Name, Reason, fold, listed


def _hold_of(state: State, holder: str) -> Hold:
    return storage(state) if holder == STORAGE else inventory(creator_at(state, holder))


class Correction(Move):
    needs = "gm"
    reason: Reason

    def event(
        self,
        text: str,
        creator: Creator | None,
        manifest: Manifest | None = None,
        rule: Rule = Rule.CORRECTIONS,
    ) -> Event:
        text = f"{text} Reason: {self.reason}"
        return Event(
            kind=self.move_name(),
            text=text,
            rule=rule,
            facts=manifest.facts if manifest else {},
            effects=(Notify(only(creator.seat), text),) if creator else (),
        )


class Correct(Correction):
    """Set parts of a sheet outright. What is not named stays as it is."""

    sets_outright = True

    creator: SeatId
    name: Name | None = None
    type: Name | None = None
    influence: Number | None = None
    standing: Number | None = None
    xp: dict[Name, Amount] = {}
    equipment: dict[Action, Amount] = {}
    out: bool | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator, manifest = creator_at(state, self.creator), Manifest(state)
        whose = f"{creator.name}'s"
        if self.name:
            refuse_taken_name(state, self.name, wanted_by=creator)
        changes = [
            *self._set_figures(creator, state.house_rules),
            *self._set_out(state, creator, manifest),
        ]
        if not changes:
            raise Refusal(f"That is what {whose} sheet says already.", Rule.CORRECTIONS)
        yield self.event(f"Correction to {whose} sheet: {listed(changes)}.", creator, manifest)

    def _set_figures(self, creator: Creator, rules: HouseRules) -> Iterator[str]:
        for field in ("name", "type", "influence", "standing"):
            old, new = getattr(creator, field), getattr(self, field)
            new = rules.type_called(new) if new and field == "type" else new
            if new is not None and new != old:
                setattr(creator, field, new)
                yield f"{field} from {old} to {new}"
        for name, xp in self.xp.items():
            skill = known_skill(creator, name) or name
            if xp != creator.xp.get(skill):
                yield f"{skill} experience from {creator.xp.get(skill, 0)} to {xp}"
                creator.xp[skill] = xp
        for action, level in self.equipment.items():
            if creator.equipment[action] != level > (top := rules.top_equipment_level):
                raise Refusal(f"Equipment: the most allowed is {top}.", Rule.EQUIPMENT)
            if level != creator.equipment[action]:
                yield f"{action} equipment from level {creator.equipment[action]} to {level}"
                creator.equipment[action] = level

    def _set_out(self, state: State, creator: Creator, manifest: Manifest) -> Iterator[str]:
        if self.out is None or self.out == creator.out:
            return
        if not self.out:
            creator.out = False
            yield "back in play"
            return
        if creator.order and creator.order.draft:
            raise Refusal(
                f"{creator.name}'s order is rolled. Post the turn first.", Rule.CORRECTIONS
            )
        put_out(state, creator, manifest)
        yield "out until the next cycle, with their items sent to group storage"


class GrantItem(Correction):
    to: SeatId  # or "storage"
    name: Name
    count: Count = 1
    influence: Amount
    crafted: bool = False

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if self.crafted and self.count > 1:
            raise Refusal("Crafted items do not stack. Grant them one at a time.", Rule.INVENTORY)
        hold, manifest = _hold_of(state, self.to), Manifest(state)
        lot = new_lot(self.name, count=self.count, influence=self.influence, crafted=self.crafted)
        goods = describe(manifest.add(hold, lot).name, self.count)
        text = f"The GM adds {goods}, of base influence {self.influence:,}, to {hold.label}."
        yield self.event(text, hold.owner, manifest)


class RemoveItem(Correction):
    holder: SeatId  # or "storage"
    item: Line
    count: Count | None = None  # None: all that no order reserves

    def refers_to(self, state: State, context: Context) -> dict[str, list[Lot]]:
        return {"item": _hold_of(state, self.holder).lots}

    def play(self, state: State, context: Context) -> Iterator[Event]:
        hold, manifest = _hold_of(state, self.holder), Manifest(state)
        taken = manifest.remove(hold, *hold.free_lot(self.item, self.count))
        text = f"The GM removes {describe(taken.name, taken.count)} from {hold.label}."
        yield self.event(text, hold.owner, manifest)


class RecordDamage(Correction):
    """Rule of creation 4: harm to ship or crew is paid for by its maker."""

    creator: SeatId
    amount: Count

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator = creator_at(state, self.creator)
        creator.influence -= self.amount
        creator.standing -= self.amount
        text = f"{creator.name} pays {self.amount:,} influence for damage."
        yield self.event(text, creator, rule=Rule.DAMAGE)


class RenameSkill(Correction):
    """Renaming a craft to one that the creator already has merges the two."""

    creator: SeatId
    skill: Name
    to: Name

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator = creator_at(state, self.creator)
        old, new = craft_skill(creator, self.skill), craft_skill(creator, self.to)
        if old not in creator.xp:
            raise Refusal(f"{creator.name} has no skill called {old}.", Rule.SKILLS)
        if new == old:
            new = self.to  # only the spelling changes
        xp = creator.xp.pop(old)
        done = "merged into" if new in creator.xp else "renamed"
        creator.xp[new] = creator.xp.get(new, 0) + xp
        for order in (creator.order, creator.standing_order):
            if order and fold(order.skill) in (fold(old), fold(new)):
                order.skill = new
        text = f"{creator.name}'s {old} skill is {done} {new}."
        yield self.event(text, creator, rule=Rule.SKILLS)
