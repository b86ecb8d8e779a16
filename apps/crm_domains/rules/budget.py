"""Income, upkeep, each claimant's share, and cutting an order to fit it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from apps.crm_domains.rules import works
from apps.crm_domains.rules.house_rules import HouseRules
from apps.crm_domains.rules.naming import by_domain_name
from apps.crm_domains.rules.numbers import (
    Trait,
    lowest,
    title,
)
from apps.crm_domains.rules.state import (
    CharmEffect,
    Claimant,
    Domain,
    DomainId,
    Invocation,
    Order,
    State,
    Work,
)
from apps.engine.audiences import SeatId
from apps.engine.events import Term
from apps.engine.text import listed


def in_force(charms: Sequence[Invocation], effect: CharmEffect, domain: Domain) -> list[Invocation]:
    return [
        each
        for each in charms
        if each.status == "allowed" and (each.charm.effect, each.domain) == (effect, domain.id)
    ]


def seeming(domain: Domain, trait: Trait, charms: Sequence[Invocation]) -> int:
    """A Trait with this season's phantom changes. Upkeep and difficulties go by the real one."""
    asked, essence = Counter[str](), {}
    for each in beliefs(domain, trait, charms):
        asked[each.charm.id] += each.amount
        essence[each.charm.id] = each.charm.essence
    # However often it is invoked, one Charm sways a Trait by no more than its Essence.
    phantom = sum(max(-essence[charm], min(n, essence[charm])) for charm, n in asked.items())
    return max(domain.traits[trait] + phantom, lowest(trait))


def under(label: str, charms: Iterable[Invocation]) -> str:
    names = list(dict.fromkeys(each.charm.name for each in charms))
    return f"{label}, under {listed(names)}" if names else label


def beliefs(domain: Domain, trait: Trait, charms: Sequence[Invocation]) -> list[Invocation]:
    return [each for each in in_force(charms, "belief", domain) if each.trait == trait]


def seeming_term(domain: Domain, trait: Trait, charms: Sequence[Invocation]) -> Term:
    label = under(title(trait), beliefs(domain, trait, charms))
    return Term(label=label, value=seeming(domain, trait, charms))


def income_terms(
    rules: HouseRules, domain: Domain, charms: Sequence[Invocation] = ()
) -> list[Term]:
    power = seeming(domain, "power", charms)
    label = under(f"Power {power} × {rules.talents_per_power}", beliefs(domain, "power", charms))
    others = {
        "Trade": domain.trade,
        "Raids": domain.raids,
        "Tribute received": domain.tribute_received,
    }
    return [
        Term(label=label, value=rules.talents_per_power * power),
        *(Term(label=source, value=value) for source, value in others.items() if value),
    ]


def income(rules: HouseRules, domain: Domain, charms: Sequence[Invocation] = ()) -> int:
    return sum(term.value for term in income_terms(rules, domain, charms))


def peacetime_upkeep(rules: HouseRules, domain: Domain) -> int:
    traits = domain.traits
    kept = traits["military"] + traits["quality"] + traits["magnitude"]
    return kept + rules.corruption_upkeep * traits["corruption"]


def split(talents: int, claimants: Sequence[Claimant]) -> dict[SeatId, int]:
    """By share, with the odd Talents going to the largest remainders."""
    whole = sum(claimant.share for claimant in claimants)
    shares = {each.seat: talents * each.share // whole for each in claimants}
    by_remainder = sorted(claimants, key=lambda each: -(talents * each.share % whole))
    for claimant in by_remainder[: talents - sum(shares.values())]:
        shares[claimant.seat] += 1
    return shares


def purses(
    rules: HouseRules, domain: Domain, charms: Sequence[Invocation] = ()
) -> dict[SeatId, list[Term]]:
    """What each claimant has after peacetime upkeep, term by term."""
    earned, upkeep = income(rules, domain, charms), peacetime_upkeep(rules, domain)
    free, terms = max(earned - upkeep, 0), {}
    held = split(free, domain.claimants)
    for seat, share in held.items():
        adjustments = {"Upkeep unpaid": max(upkeep - earned, 0), "Other claimants": share - free}
        terms[seat] = [
            *income_terms(rules, domain, charms),
            Term(label="Upkeep", value=-upkeep),
            *(Term(label=label, value=value) for label, value in adjustments.items() if value),
        ]
    for charm in in_force(charms, "loyalty", domain):
        taken = min(charm.amount, held.get(charm.drain, 0))
        for seat, change in ((charm.drain, -taken), (charm.gain, taken)):
            if seat in held:
                held[seat] += change
                terms[seat].append(Term(label=charm.charm.name, value=change))
    return terms


def talents_of(
    rules: HouseRules, domain: Domain, seat: SeatId, charms: Sequence[Invocation] = ()
) -> int:
    return sum(term.value for term in purses(rules, domain, charms)[seat])


def spending(order: Order) -> int:
    return order.dragons_at_war + sum(order.tribute.values()) + sum(w.talents for w in order.works)


def order_in_effect(state: State, domain: Domain, claimant: Claimant) -> Order:
    """With no order, Works go on, Dragons stay at war, no tribute is paid and the Leader rests."""
    repeated = [work for work in claimant.unfinished if not works.why_not(state, domain, work)]
    dragons = min(
        claimant.dragons_at_war, works.army(state.house_rules, domain)
    )  # Military may have fallen since
    silent = Order(serial=state.orders_given + 1, works=repeated, dragons_at_war=dragons)
    return claimant.order_in_hand or silent


@dataclass(frozen=True)
class Ledger:
    """An order as far as its Talents go. War is paid first, then tribute, then Works in order."""

    state: State
    purse: list[Term]
    dragons: int
    war: int
    tribute: dict[DomainId, int]
    works: list[Work]
    short: int  # ordered, but not there to spend

    @property
    def terms(self) -> list[Term]:
        tribute = by_domain_name(self.state, self.tribute)
        spent = [
            ("Dragons at war", self.war),
            *((f"Tribute to {name}", paid) for name, paid in tribute.items()),
            *((works.describe(self.state, work), work.talents) for work in self.works),
        ]
        return [*self.purse, *(Term(label=what, value=-n) for what, n in spent if n)]

    def as_asked(self, order: Order) -> "Ledger":
        return replace(self, war=order.dragons_at_war, tribute=order.tribute, works=order.works)

    @property
    def unspent(self) -> int:
        return sum(term.value for term in self.terms)


def ledger(state: State, order: Order, purse: list[Term], *, dragons_free: int) -> Ledger:
    left = start = sum(term.value for term in purse)

    def pay(wanted: int) -> int:
        nonlocal left
        paid = min(wanted, left)
        left -= paid
        return paid

    dragons = min(order.dragons_at_war, dragons_free)
    war = pay(dragons)
    payees = sorted(
        (each for each in state.living if each.id in order.tribute), key=lambda e: e.name
    )
    tribute = {each.id: pay(order.tribute[each.id]) for each in payees}
    funded = [work.model_copy(update={"talents": pay(work.talents)}) for work in order.works]
    return Ledger(
        state, purse, dragons, war, tribute, funded, short=max(spending(order) - start, 0)
    )
