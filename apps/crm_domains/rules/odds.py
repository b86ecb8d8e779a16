"""The exact chances of an order, from the same plan that the roll uses. No dice are drawn.

They count what its giver can know: their own Leader, Heroes and Charms. They suppose that each
Charm is allowed, and that each Route's partner agrees and adds nothing.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from apps.crm_domains.rules import pools, works
from apps.crm_domains.rules.budget import Ledger
from apps.crm_domains.rules.numbers import TOP_TRAIT, TRAITS
from apps.crm_domains.rules.orders import is_agreed, own_charms
from apps.crm_domains.rules.plan import Boosts, Check, Effort, Plan, total
from apps.crm_domains.rules.season import corruption_pools
from apps.crm_domains.rules.state import Claimant, Domain, Order, State, Work
from apps.engine.protocol import copied

Chances = dict[int, Fraction]


@dataclass(frozen=True)
class WorkOdds:
    label: str
    hitch: str = ""
    dice: int = 0  # before any Leader or Hero
    difficulty: int = 0
    progress: int = 0
    need: int = 0
    finish: Fraction = Fraction(0)
    expected: Fraction = Fraction(0)  # more progress, not counting any that would be lost
    replaces: int | None = None  # this Domain's side of the Route that it has now
    awaits: str = ""  # the partner of a Route, who has not ordered it


@dataclass(frozen=True)
class Outlook:
    ledger: Ledger
    works: list[WorkOdds]
    corruption: Fraction


def _as_known(state: State, domain: Domain, seat: str, order: Order) -> State:
    known = copied(state)
    known.invocations = own_charms(known, seat)
    known.interventions = [
        e for e in known.interventions if e.seat == seat and e.effect != "damage"
    ]
    offers = {
        work.partner: works.mirrored(domain, work) for work in order.works if work.kind == "route"
    }
    for owner, claimant in known.claims():
        accepts = [offers[owner.id]] if owner.id in offers else []
        mine = (owner.id, claimant.seat) == (domain.id, seat)
        claimant.order = order if mine else Order(works=accepts)
    return known


def _summed(checks: list[Check], most: int) -> Chances:
    """The successes beyond their difficulties, over all of these rolls."""
    summed: Chances = {0: Fraction(1)}
    for check in checks:
        more, before = (
            pools.chances(total(check.pool), difficulty=total(check.difficulty), most=most),
            summed,
        )
        summed = defaultdict(Fraction)
        for (a, p), (b, q) in product(before.items(), more.items()):
            summed[min(a + b, most)] += p * q
    return summed


def _gains(plan: Plan, effort: Effort, fight: int, target: works.Target, left: int) -> Chances:
    """The chance of each gain up to `left`, given how the fight against Corruption went."""
    kinds = {check.kind for check in plan.checks if check.effort is effort}
    spreads = [
        _summed(
            [c for c in plan.checks if c.effort is effort and c.kind == kind], most=1000
        ).items()
        for kind in kinds
    ]
    shapes = defaultdict[tuple[int, int], Fraction](Fraction)
    for outcome in product(*spreads):
        boosts = Boosts(
            fight=fight, **{kind: n for kind, (n, _) in zip(kinds, outcome, strict=True)}
        )
        dice = max(total(plan.pool(effort, boosts)), 0)
        shapes[dice, min(boosts.assist, dice)] += prod(p for _, p in outcome)
    gains: Chances = defaultdict(Fraction)
    difficulty = target.difficulty - (effort.work.kind == "purchase")  # meeting it is enough
    for (dice, sure), p in shapes.items():
        for gain, q in pools.chances(dice - sure, difficulty=difficulty - sure, most=left).items():
            gains[gain] += p * q
    return gains


def _rise(state: State, domain: Domain, finishing: list[tuple[Work, Fraction]]) -> Fraction:
    """Over every way that the Works could turn out."""
    start = (tuple(domain.traits[trait] for trait in TRAITS), domain.trade)
    worlds = {start: Fraction(1)}
    for work, p in finishing:
        trade = work.ours - domain.routes.get(work.partner, 0) if work.kind == "route" else 0
        before, worlds = worlds, defaultdict(Fraction)
        for (values, traded), q in before.items():
            traits = dict(zip(TRAITS, values, strict=True))
            after = works.traits_after(traits, work) or traits
            worlds[tuple(after[trait] for trait in TRAITS), traded + trade] += q * p
            worlds[values, traded] += q * (1 - p)
    pairs = defaultdict[tuple[int, int], Fraction](Fraction)
    for (values, traded), q in worlds.items():
        then = domain.model_copy(
            update={"traits": dict(zip(TRAITS, values, strict=True)), "routes": {"": traded}}
        )
        if then.traits["corruption"] < TOP_TRAIT:
            tempting, resisting = corruption_pools(state, then)
            pairs[total(tempting), total(resisting)] += q
    return sum((q * pools.chance_of_more(*pair) for pair, q in pairs.items()), Fraction(0))


def outlook(state: State, domain: Domain, claimant: Claimant, order: Order) -> Outlook:
    plan = Plan(_as_known(state, domain, claimant.seat, order))
    domain, _, _, ledger = next(
        e for e in plan.ledgers if (e[0].id, e[1].seat) == (domain.id, claimant.seat)
    )
    efforts = [effort for effort in plan.efforts if effort.domain is domain]
    finish, expected, rise = (
        dict.fromkeys(efforts, Fraction(0)),
        dict.fromkeys(efforts, Fraction(0)),
        Fraction(0),
    )
    fights = [check for check in plan.checks if check.kind == "fight"]
    for fight, p in _summed(fights, most=3 * TOP_TRAIT).items():
        finishing = []
        for effort in efforts:
            target = works.target(state.house_rules, domain, effort.work)
            if target and not effort.hitch:
                purchase = effort.work.kind == "purchase"
                left = (
                    1 if purchase else max(target.need - works.progress_on(domain, effort.work), 0)
                )
                gains = _gains(plan, effort, fight, target, left)
                finishing.append((effort.work, gains[left]))
                finish[effort] += p * gains[left]
                expected[effort] += p * sum(gain * q for gain, q in gains.items())
        rise += p * _rise(plan.state, domain, finishing)
    return Outlook(ledger, [_row(state, plan, e, finish[e], expected[e]) for e in efforts], rise)


def _row(
    state: State, plan: Plan, effort: Effort, finish: Fraction, expected: Fraction
) -> WorkOdds:
    domain, work = effort.domain, effort.work
    label, target = works.describe(state, work), works.target(state.house_rules, domain, work)
    if effort.hitch or target is None:
        return WorkOdds(label, effort.hitch)
    dice, progress = max(total(plan.pool(effort, Boosts())), 0), works.progress_on(domain, work)
    old, awaits = domain.routes.get(work.partner), ""
    if work.kind == "route" and not is_agreed(state, domain, work):
        awaits = state.domain(work.partner).name
    return WorkOdds(
        label, "", dice, target.difficulty, progress, target.need, finish, expected, old, awaits
    )
