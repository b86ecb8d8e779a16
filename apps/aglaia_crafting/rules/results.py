"""From a rolled order to a changed sheet and its card in the turn post.

The GM's draft is this same code run on a copy, so the post cannot differ from it.
"""

from dataclasses import dataclass, field

from apps.aglaia_crafting.rules import attempt, rewards, themes
from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.equipment import awaits_test
from apps.aglaia_crafting.rules.holds import (
    Manifest,
    describe,
    describe_goods,
    inventory,
    new_lot,
    storage,
)
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.numbers import Result
from apps.aglaia_crafting.rules.orders import bored_of
from apps.aglaia_crafting.rules.state import Creator, Critical, Draft, Order, State, World
from apps.engine.audiences import SeatId
from apps.engine.events import Card, Term, Tone, Working
from apps.engine.text import figure, fold, signed

TONES: dict[Result, Tone] = {
    "critical_failure": "disaster",
    "failure": "bad",
    "success": "good",
    "critical_success": "triumph",
}


def settle_orders(state: State, manifest: Manifest) -> dict[SeatId, Card]:
    return {
        creator.seat: Settlement(state, creator, order, order.draft, manifest).settle()
        for creator, order in state.orders_in_hand()
        if order.draft
    }


def default_name(order: Order, draft: Draft, world: World) -> str:
    face = draft.reward_dice[0].face
    if order.action == "trade":
        return themes.ware_name(world, economy=face)
    return order.item or themes.find_name(world, quality=face)


def critical_effect(draft: Draft, rules: HouseRules) -> Critical:
    result = attempt.result_of(draft, rules)
    if draft.critical and draft.critical.result == result:
        return draft.critical
    return Critical(result=result)


def put_out(state: State, creator: Creator, manifest: Manifest) -> None:
    creator.out, creator.order = True, None
    for lot in list(creator.inventory):
        manifest.move(lot, lot.count, source=inventory(creator), target=storage(state))


@dataclass
class Settlement:
    state: State
    creator: Creator
    order: Order
    draft: Draft
    manifest: Manifest
    lines: list[str] = field(default_factory=list)
    workings: list[Working] = field(default_factory=list)

    @property
    def rules(self) -> HouseRules:
        return self.state.house_rules

    def settle(self) -> Card:
        total, effect = attempt.total_of(self.draft), critical_effect(self.draft, self.rules)
        result = attempt.judge(total, self.rules)
        self._show_attempt(total)
        if result in attempt.SUCCESSES:
            self._succeed(effect)
        else:
            self._fail(effect)
        self._learn(total)
        self._watch_for_boredom(result)
        if effect.note:
            self.lines.append(effect.note)
        self.creator.last_result = result
        return Card(
            title=self._title(),
            verdict=f"{attempt.result_label(result)} ({figure(total)})",
            tone=TONES[result],
            die=self.draft.attempt.face,
            lines=tuple(self.lines),
            workings=tuple(self.workings),
        )

    def _title(self) -> str:
        name, order = self.creator.name, self.order
        if order.action == "gather":
            return f"{name} searches for {order.item}" if order.item else f"{name} gathers"
        if order.action == "craft":
            return f"{name} crafts {order.item}"
        return f"{name} trades {describe_goods(order.goods)}"

    def _show_attempt(self, total: int) -> None:
        draft, at_roll = self.draft, self.order.modifier
        die = Term(
            label="Attempt die", value=draft.attempt.face, operator="", roll=draft.attempt.roll
        )
        terms = [die, *draft.terms]
        if draft.modifier or at_roll:
            terms.append(attempt.modifier_term(draft.modifier, draft.modifier_reason))
        if draft.modifier != at_roll:
            self.lines.append(
                f"The GM changed the modifier after the roll, from {signed(at_roll)} to "
                f"{signed(draft.modifier)}."
            )
        self.workings.append(
            Working(label="Attempt", terms=tuple(terms), total=total, rule=Rule.ATTEMPT)
        )

    def _succeed(self, effect: Critical) -> None:
        creator, order = self.creator, self.order
        second, third = self.draft.reward_dice
        put_in = rewards.worth(creator, order)
        reward = rewards.reward(order.action, self.rules, put_in=put_in, second=second, third=third)
        self._use_up_goods()
        if order.action == "craft":
            self.lines.append(f"Used {describe_goods(order.goods)}.")
        self._win(reward)
        award = reward.award
        if effect.result == "critical_success":
            award = rewards.doubled(award, self.rules)
        self.workings += [*reward.workings, award]
        self._award(award.total, effect)
        if order.test and awaits_test(creator, order.action, self.rules):
            creator.tests_passed[order.action] = creator.equipment[order.action]
            self.lines.append(f"Passed the {order.action} equipment test.")

    def _win(self, reward: rewards.Reward) -> None:
        lot = new_lot(
            self.draft.find_name or default_name(self.order, self.draft, self.state.here),
            count=reward.count,
            influence=reward.base_influence,
            crafted=self.order.action == "craft",
            origin=(self.draft.attempt.roll, self.creator.seat),
        )
        fits = inventory(self.creator).fits(lot, self.rules.slots)
        kept = self.manifest.add(inventory(self.creator) if fits else storage(self.state), lot)
        verb = {"gather": "Found", "craft": "Made", "trade": "Received"}[self.order.action]
        each = " each" if lot.count > 1 else ""
        self.lines.append(
            f"{verb} {describe(kept.name, lot.count)}, of base influence {lot.influence:,}{each}."
        )
        if not fits:
            self.lines.append("No slot was free, so it went to group storage.")

    def _fail(self, effect: Critical) -> None:
        if self.order.goods:
            lost = effect.result == "critical_failure" and not effect.keep_items
            if lost:
                self._use_up_goods()
            self.lines.append(f"{'Lost' if lost else 'Kept'} {describe_goods(self.order.goods)}.")
        self._award(0, effect)
        if effect.put_out:
            stowed = " Their items went to group storage." if self.creator.inventory else ""
            put_out(self.state, self.creator, self.manifest)
            self.lines.append(f"Out until the next cycle.{stowed}")

    def _use_up_goods(self) -> None:
        hold = inventory(self.creator)
        for name, count in self.order.goods.items():
            self.manifest.remove(hold, hold.lot(name), count)

    def _award(self, usual: int, effect: Critical) -> None:
        award = usual if effect.influence is None else effect.influence
        self.creator.influence += award
        self.creator.standing += award
        if award != usual:
            self.lines.append(f"{signed(award)} influence, by the GM's ruling (usually {usual:,}).")
        elif award:
            self.lines.append(f"{signed(award)} influence.")

    def _learn(self, total: int) -> None:
        skill, gained = self.order.skill, attempt.experience(self.order.action, total)
        before = self.creator.xp.get(skill, 0)
        self.creator.xp[skill] = before + gained
        terms = [Term(label="Attempt, if above 0", value=max(total, 0), operator="")]
        if self.order.action != "craft":
            terms.append(Term(label="Halved, rounded up", value=2, operator="÷"))
        self.workings.append(
            Working(label="Experience", terms=tuple(terms), total=gained, rule=Rule.SKILLS)
        )
        level = attempt.skill_level(before + gained, self.rules)
        rise = (
            f", reaching level {level}" if level > attempt.skill_level(before, self.rules) else ""
        )
        self.lines.append(f"{signed(gained)} {skill} experience{rise}.")

    def _watch_for_boredom(self, result: Result) -> None:
        creator, item = self.creator, self.order.item
        if result in attempt.SUCCESSES or not item:
            creator.failed_item, creator.failures = "", 0
            return
        again = fold(item) == fold(creator.failed_item)
        creator.failed_item, creator.failures = item, creator.failures + 1 if again else 1
        if bored_of(creator, self.rules):
            self.lines.append(f"The ship is bored of {item}: try something else next.")
