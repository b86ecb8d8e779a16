"""What a success brings, from two more unmodified dice."""

from dataclasses import dataclass

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.holds import inventory
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.numbers import Action, half
from apps.aglaia_crafting.rules.state import Creator, Die, Order
from apps.engine.events import Term, Working, at_least

DICE: dict[Action, tuple[str, str]] = {
    "gather": ("quality", "quantity"),
    "craft": ("quality", "influence"),
    "trade": ("economy", "haggle"),
}
AWARDED = "Influence awarded"


@dataclass(frozen=True)
class Reward:
    count: int
    base_influence: int
    award: Working
    workings: list[Working]  # of the item


def worth(creator: Creator, order: Order) -> int:
    """The summed base influence of the units that an order puts in."""
    hold = inventory(creator)
    return sum(hold.lot(lot).influence * count for lot, count in order.goods.items())


def reward(action: Action, rules: HouseRules, *, put_in: int, second: Die, third: Die) -> Reward:
    lead = Term(
        label=f"{DICE[action][0].title()} die", value=second.face, operator="", roll=second.roll
    )
    other = Term(label=f"{DICE[action][1].title()} die", value=third.face, roll=third.roll)
    if action == "gather":
        return _gathered(quality=lead, quantity=other)
    if action == "craft":
        return _crafted(quality=lead, influence=other, put_in=put_in)
    return _traded(rules, economy=lead, haggle=other, put_in=put_in)


def doubled(award: Working, rules: HouseRules) -> Working:
    term = Term(label="Critical success", value=rules.critical_multiplier, operator="×")
    return award.model_copy(
        update={"terms": (*award.terms, term), "total": award.total * rules.critical_multiplier}
    )


def _gathered(*, quality: Term, quantity: Term) -> Reward:
    count = max(1, quantity.value - quality.value)
    terms = (
        quantity.model_copy(update={"operator": ""}),
        Term(label="Less the quality", value=-quality.value),
    )
    units = Working(label="Units found", terms=at_least(1, terms), total=count, rule=Rule.GATHER)
    award = Working(label=AWARDED, terms=(quality,), total=quality.value, rule=Rule.GATHER)
    return Reward(count, quality.value, award, [units])


def _crafted(*, quality: Term, influence: Term, put_in: int) -> Reward:
    terms = (quality, influence, Term(label=f"Half of the {put_in:,} put in", value=half(put_in)))
    base = sum(term.value for term in terms)
    item = Working(label="Base influence", terms=terms, total=base, rule=Rule.CRAFT)
    halved = (
        Term(label="Base influence", value=base, operator=""),
        Term(label="Halved, rounded up", value=2, operator="÷"),
    )
    award = Working(label=AWARDED, terms=halved, total=half(base), rule=Rule.CRAFT)
    return Reward(1, base, award, [item])


def _traded(rules: HouseRules, *, economy: Term, haggle: Term, put_in: int) -> Reward:
    percent = rules.haggle_base + haggle.value
    opening = Term(label="Opening offer", value=rules.haggle_base, operator="")
    workings = [
        Working(label="Base influence", terms=(economy,), total=economy.value, rule=Rule.TRADE),
        Working(label="Percent paid", terms=(opening, haggle), total=percent, rule=Rule.TRADE),
    ]
    terms = (
        Term(label="Base influence of the goods", value=put_in, operator=""),
        Term(label="Percent paid", value=percent, operator="×"),
        Term(label="As a percentage, rounded up", value=100, operator="÷"),
    )
    award = Working(label=AWARDED, terms=terms, total=-(-put_in * percent // 100), rule=Rule.TRADE)
    return Reward(1, economy.value, award, workings)
