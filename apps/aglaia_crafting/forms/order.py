"""The order form, and the odds that it shows as it is filled in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms

from apps.aglaia_crafting.page_types import AglaiaForm
from apps.aglaia_crafting.rules import attempt, orders
from apps.aglaia_crafting.rules.moves import creator_at
from apps.aglaia_crafting.rules.numbers import ACTIONS
from apps.aglaia_crafting.rules.odds import Odds, odds
from apps.aglaia_crafting.rules.state import Order
from apps.aglaia_crafting.rules.view import CreatorView
from apps.engine.events import Refusal
from apps.engine.ids import find, label
from apps.engine.moves import Move, parse
from apps.engine.text import tidy_line
from apps.kit import LineField, PostField, WholeNumberField

GOODS = "goods:"
USED_BY = {"search": ["gather"], "item": ["craft"], "skill": ["craft"], "goods": ["craft", "trade"]}
NEW_CRAFT = "a new craft"


@dataclass(frozen=True)
class Preview:
    action: str
    odds: Odds
    hitch: Refusal | None  # what would stop the order as it stands


class OrderForm(AglaiaForm):
    preview_template = "aglaia_crafting/odds.html"
    action = forms.ChoiceField(choices=[(each, each.title()) for each in ACTIONS], initial="gather")
    search = LineField(label="Search for something in particular", required=False)
    item = LineField(label="What you are making", required=False)
    skill = LineField(
        label="With which craft",
        help_text="Pick one that you have, or name a new one: stoneworking, brewing.",
        required=False,
        widget=forms.TextInput({"list": "crafts", "autocomplete": "off"}),
    )
    test = forms.BooleanField(label="Declare this as my equipment test", required=False)
    standing = forms.BooleanField(
        label="Make this my standing order, for any turn that I miss",
        required=False,
        help_text="A turn passes only if somebody gives a fresh order.",
    )
    text = PostField(label="Tell it as a story")

    def prepare(self) -> None:
        self.creator: CreatorView = self.table.view.creators[self.table.viewer.seat or ""]
        self.crafts = self.creator.crafts
        may_change = " You can change it until orders lock."
        self.done = "Your order is in." + may_change * (self.table.view.phase == "orders")
        self.fields[
            "search"
        ].help_text = (
            f"Optional. A search here takes {self.table.state.here.difficulty} off the attempt."
        )
        # What was typed for an item that has since gone must be refused, not skipped.
        typed = [key.removeprefix(GOODS) for key in self.data if key.startswith(GOODS)]
        lots = {lot.pinned: lot for lot in self.creator.inventory.values()}
        given = [*lots, *(each for each in typed if self.data[GOODS + each].strip())]
        for number, name in enumerate(dict.fromkeys(given)):
            lot = find(lots.values(), name)
            self.fields[GOODS + name] = WholeNumberField(
                label=tidy_line(label(name)),
                required=False,
                help_text=f"you have {lot.count:,}, of base influence {lot.influence:,} each"
                if lot
                else "none left",
                widget=forms.TextInput({"id": f"goods-{number}", "placeholder": "0"}),
            )
        self.initial = self._as_it_stands()
        if self.creator.order and self.table.prose.get(self.creator.order.text):
            self.fields["text"].label = "Add to your story, in a new post"

    def _as_it_stands(self) -> dict[str, Any]:
        order, held = self.creator.order, self.creator.inventory.values()
        if order is None:
            usual = {"action": self._usual_action()}
            return usual | ({"skill": self.crafts[0]} if len(self.crafts) == 1 else {})
        return {
            "action": order.action,
            "search" if order.action == "gather" else "item": order.item,
            "skill": order.skill if order.action == "craft" else "",
            "test": order.test,
            **{GOODS + lot.pinned: order.goods.get(lot.name) for lot in held},
        }

    def _usual_action(self) -> str:
        """What their talent favours, once they have something to put in."""
        talent = self.table.state.house_rules.talents[self.creator.type]
        return max(ACTIONS, key=lambda each: talent[each]) if self.creator.inventory else "gather"

    def goods_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(GOODS)]

    def clean(self) -> dict[str, Any]:
        action = self.cleaned_data.get("action")
        for name in list(self.errors):  # the fields of other actions are out of sight, and unused
            if action not in USED_BY.get(name.partition(":")[0], (action,)):
                del self.errors[name]
        if self.creator.tests_due and action not in self.creator.tests_due:
            self.cleaned_data["test"] = False
        if action == "craft":
            needs = {"item": "Say what you are making.", "skill": "Name the craft that it takes."}
            for name, complaint in needs.items():
                if self.cleaned_data.get(name) == "":
                    self.add_error(name, complaint)
        return self.cleaned_data

    def moves(self) -> Sequence[Move]:
        return [_main_action(self.cleaned_data)]

    @cached_property
    def preview(self) -> Preview:
        """The odds of the form as it stands, however unfinished."""
        self.is_valid()
        values = self.cleaned_data if self.is_bound else self.initial
        state, action = self.table.state, values.get("action", "gather")
        creator, hitch = creator_at(state, self.creator.seat), None
        stand_ins = {"item": values.get("item") or "?", "skill": values.get("skill") or NEW_CRAFT}
        try:
            order = _main_action({**values, **stand_ins, "action": action}).order_for(
                creator, state.house_rules
            )
        except Refusal as refusal:
            skill = stand_ins["skill"] if action == "craft" else action
            skill = attempt.known_skill(creator, skill) or skill
            item = values.get("search", "") if action == "gather" else ""
            order, hitch = Order(action=action, skill=skill, item=item), refusal
        return Preview(action, odds(creator, order, state), hitch)


def _main_action(values: dict[str, Any]) -> orders.MainAction:
    goods = {
        name.removeprefix(GOODS): count
        for name, count in values.items()
        if name.startswith(GOODS) and count
    }
    common: dict[str, Any] = {
        name: values[name] for name in ("test", "standing", "text") if name in values
    }
    if values["action"] == "gather":
        return parse(orders.Gather, {**common, "search": values.get("search") or None})
    if values["action"] == "trade":
        return parse(orders.Trade, {**common, "offer": goods})
    craft = {"item": values["item"], "skill": values["skill"], "using": goods}
    return parse(orders.Craft, common | craft)


class WithdrawForm(AglaiaForm):
    move, done = orders.WithdrawOrder, "Your order is withdrawn."
    heading = button = "Withdraw my order"
    intro = "With no order, your creator sleeps through the turn and loses nothing."

    def prepare(self) -> None:
        creator = self.table.view.creators.get(self.table.viewer.seat or "")
        if creator and creator.standing_order:
            self.intro = (
                f"By standing order, {creator.name} will then {creator.standing_order}. To sleep "
                "through the turn, drop that too."
            )
