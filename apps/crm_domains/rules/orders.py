"""A claimant's order for the season. It is secret until the post, but for its offers of Routes."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from apps.crm_domains.rules import budget, works
from apps.crm_domains.rules.anchors import DESK_PAGE, DOMAINS, Rule
from apps.crm_domains.rules.house_rules import HouseRules
from apps.crm_domains.rules.moves import (
    AboutDomains,
    claim_of,
    claimants_of,
    domain_named,
    for_owner,
    judges_of,
)
from apps.crm_domains.rules.numbers import title
from apps.crm_domains.rules.plan import actions_allowed, leader_name, purged
from apps.crm_domains.rules.state import (
    Claimant,
    Domain,
    DomainId,
    Invocation,
    LeaderAction,
    State,
    Work,
)
from apps.crm_domains.rules.state import Order as Given
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.ids import label
from apps.engine.moves import Amount
from apps.engine.text import Line, Prose, counted, fold

MOST_WORKS = 30
LONGEST_FLAVOUR = 2000


def why_not_plan(state: State, *, returned: bool = False) -> Refusal | None:
    if state.phase == "waiting":
        return Refusal("The first season has not begun.", Rule.SEASON)
    if state.phase == "rolled" or (state.phase == "locked" and not returned):
        return Refusal("Orders are locked. They open again when the report is posted.", Rule.SEASON)
    return None


def why_not_order(state: State, claimant: Claimant) -> Refusal | None:
    return why_not_plan(state, returned=bool(claimant.order and claimant.order.returned))


def own_charms(state: State, seat: str) -> list[Invocation]:
    """As their owner hopes. A rival's are secret, so they play no part until the roll.

    One that awaits its ruling counts, since that may come only after the lock.
    """
    hoped = (each for each in state.invocations if each.seat == seat and each.status != "denied")
    return [each.model_copy(update={"status": "allowed"}) for each in hoped]


def routes_offered(state: State) -> Iterator[tuple[Domain, Work]]:
    """Each Route that a Domain has ordered, or would go on with."""
    for domain, claimant in state.claims():
        for work in budget.order_in_effect(state, domain, claimant).works:
            if work.kind == "route":
                yield domain, work


def is_agreed(state: State, domain: Domain, route: Work) -> bool:
    theirs = (work for owner, work in routes_offered(state) if owner.id == route.partner)
    return any(works.same_terms(work, works.mirrored(domain, route)) for work in theirs)


def check_budget(state: State, domain: Domain, claimant: Claimant, order: Given) -> None:
    talents = budget.talents_of(
        state.house_rules, domain, claimant.seat, own_charms(state, claimant.seat)
    )
    # An army already in the field may stay there unpaid, so that a Leader can still act.
    only_holds = budget.spending(order) == order.dragons_at_war <= claimant.dragons_at_war
    if budget.spending(order) > talents and not only_holds:
        raise Refusal(
            f"That spends {counted(budget.spending(order), 'Talent')}, and you have {talents:,} "
            "after upkeep.",
            Rule.BUDGET,
        )


def going_on(state: State, domain: Domain, claimant: Claimant) -> Given:
    """What silence would do, cut to this season's Talents, as the start of an order."""
    order = budget.order_in_effect(state, domain, claimant)
    purse = budget.purses(state.house_rules, domain, own_charms(state, claimant.seat))[
        claimant.seat
    ]
    funded = budget.ledger(
        state, order, purse, dragons_free=works.army(state.house_rules, domain)
    ).works
    return order.model_copy(update={"works": funded})


def trouble_with(state: State, domain: Domain, claimant: Claimant, order: Given) -> str:
    if order.returned:
        return f"Your order was sent back: {order.returned}"
    for which in (*order.tribute, *(work.partner for work in order.works if work.partner)):
        if (gone := state.domain(which)).destroyed:
            return (
                f"Your order deals with {gone.name}, which is destroyed. Take out that Route or "
                "tribute."
            )
    try:
        _check_order(state, domain, claimant, order)
        check_budget(state, domain, claimant, order)
    except Refusal as refusal:
        return f"Your order for {domain.name} no longer fits, and will be cut. {refusal.text}"
    return ""


def _check_order(state: State, domain: Domain, claimant: Claimant, order: Given) -> None:
    _check_works(state, domain, claimant, order.works, order.actions)
    for action in order.actions:
        _checked_action(state.house_rules, domain, action, order.works)
    if len(order.actions) > actions_hoped_for(state, domain, claimant):
        raise Refusal(
            "A Leader takes one action, unless a Charm divides their attention.", Rule.CHARMS
        )
    if order.dragons_at_war > works.army(state.house_rules, domain):
        raise Refusal(
            f"{domain.name} has only {counted(works.army(state.house_rules, domain), 'Dragon')}.",
            Rule.ARMIES,
        )


def _check_works(
    state: State,
    domain: Domain,
    claimant: Claimant,
    listed: list[Work],
    actions: list[LeaderAction],
) -> None:
    for work in listed:
        if refusal := works.why_not(state, domain, work):
            raise refusal
    if len({fold(work.key) for work in listed}) < len(listed):
        raise Refusal("An order names each Work once.", Rule.WORKS)
    most = budget.seeming(domain, "magnitude", own_charms(state, claimant.seat))
    purges = sum(
        a.trait == "magnitude" and bool(purged(domain.traits, a))
        for a in actions
        if a.action == "purge"
    )
    most, when = max(most - purges, 0), ", after the purge" if purges else ""
    if sum(work.talents > 0 for work in listed) > most:
        raise Refusal(
            f"At Magnitude {most}{when}, you can fund at most {counted(most, 'Work')}.", Rule.WORKS
        )


def _checked_action(
    rules: HouseRules, domain: Domain, action: LeaderAction, listed: list[Work]
) -> LeaderAction:
    if action.action == "purge":
        if purged(domain.traits, action) is None:
            raise Refusal(
                "A purge needs some Corruption, and another Trait that can fall by 1: not below "
                "1, and not Magnitude below Power.",
                Rule.LEADERS,
            )
        return LeaderAction(action="purge", trait=action.trait)
    if not (action.attribute and action.ability):
        raise Refusal("Choose the Attribute and the Ability that your Leader uses.", Rule.LEADERS)
    if (
        rules.penalty(action.ability) >= rules.penalty_needing_explanation
        and not action.explanation
    ):
        raise Refusal(f"Explain how {title(action.ability)} helps to run a Domain.", Rule.LEADERS)
    if action.action == "fight":
        return action.model_copy(update={"work": None, "trait": None})
    if not action.work or action.work > len(listed) or not listed[action.work - 1].talents:
        raise Refusal("Say which of this order's funded Works your Leader assists.", Rule.LEADERS)
    return action.model_copy(update={"trait": None})


class Order(AboutDomains):
    domain: Line
    works: Annotated[list[Work], Field(max_length=MOST_WORKS)] = []
    leader: LeaderAction | None = None
    more_actions: list[LeaderAction] = []  # with a Charm of divided attention
    tribute: dict[Line, Amount] = {}
    dragons_at_war: Amount = 0
    text: Annotated[Prose, Field(max_length=LONGEST_FLAVOUR)] = ""

    @property
    def slot(self) -> str:
        return f"order/{label(self.domain)}"

    def given(self, state: State, domain: Domain, claimant: Claimant) -> Given:
        """The order as it would stand, checked in all but its cost."""
        listed = [works.tidied(state, domain, work) for work in self.works]
        asked = [action for action in (self.leader, *self.more_actions) if action]
        _check_works(state, domain, claimant, listed, asked)
        actions = [_checked_action(state.house_rules, domain, action, listed) for action in asked]
        tribute = Counter[DomainId]()
        for name, talents in self.tribute.items():
            tribute[domain_named(state, name).id] += talents
        if domain.id in tribute:
            raise Refusal("Tribute is paid to another Domain.", Rule.BUDGET)
        order = Given(
            serial=state.orders_given + 1,
            works=listed,
            actions=actions,
            edges=[claimant.edge_for(action) for action in actions],
            tribute=dict(+tribute),
            dragons_at_war=self.dragons_at_war,
            text=self.text,
        )
        _check_order(state, domain, claimant, order)
        return order

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain, claimant = claim_of(state, context, self.domain)
        if refusal := why_not_order(state, claimant):
            raise refusal
        former, order = claimant.order, self.given(state, domain, claimant)
        check_budget(state, domain, claimant, order)
        claimant.order, state.orders_given = order, order.serial
        who = "The storyteller" if "leader" in domain.hidden else leader_name(claimant)
        text = f"{who} {'seals new' if former else 'seals the'} orders for {domain.name}."
        yield Event(kind="order", text=text)
        for work in order.works:
            if not any(works.same_terms(work, each) for each in (former.works if former else ())):
                yield from _word_of(state, domain, claimant, work, context)


def actions_hoped_for(state: State, domain: Domain, claimant: Claimant) -> int:
    return actions_allowed(own_charms(state, claimant.seat), claimant.seat, domain=domain.id)


def _word_of(
    state: State, domain: Domain, claimant: Claimant, work: Work, context: Context
) -> Iterator[Event]:
    if work.kind == "route":
        partner = state.domain(work.partner)
        text = (
            f"{domain.name} offers {partner.name} a Route: "
            f"{work.theirs} for you, {work.ours} for them."
        )
        notice = Notify(claimants_of(partner), text, DOMAINS)
    elif works.target(state.house_rules, domain, work) is None:
        text = "A Work needs a difficulty."
        notice = Notify(judges_of(state, context, claimant.seat), text, DESK_PAGE)
    else:
        return
    audience = for_owner(claimant.seat, context)
    yield Event(kind="word", text=text, audience=audience, quiet=True, effects=(notice,))
