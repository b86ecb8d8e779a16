"""What a sound state is, and what no step may make, lose or belie."""

from collections.abc import Iterator, Sequence

from apps.crm_domains.rules import realm
from apps.crm_domains.rules.anchors import Rule
from apps.crm_domains.rules.hiding import is_played
from apps.crm_domains.rules.moves import fault_in
from apps.crm_domains.rules.naming import ROUTE
from apps.crm_domains.rules.orders import own_charms
from apps.crm_domains.rules.pending import pending
from apps.crm_domains.rules.plan import Plan
from apps.crm_domains.rules.state import STORYTELLER, Domain, DomainId, Muster, Order, State
from apps.crm_domains.rules.view import build_view
from apps.engine.audiences import SeatId, Viewer
from apps.engine.desk import TURN_POSTED
from apps.engine.ids import Named
from apps.engine.pending import spoiled
from apps.engine.protocol import Step, copied
from apps.engine.text import fold


def _faults_in(state: State, domain: Domain) -> Iterator[str]:
    if fault := fault_in(domain.traits):
        yield fault
    partners = {each.work.partner for each in domain.progress} - {""}
    for which in {*domain.routes, *domain.tribute_owed, *domain.tribute_paid, *partners}:
        if domain.destroyed or state.standing(which) in (None, domain):
            yield "It has a Route or a tribute with no other Domain at its end."
        elif which in domain.routes and domain.id not in state.domain(which).routes:
            yield "One of its Routes has only one side."
    at_war = any(each.dragons_at_war or each.order for each in domain.claimants)
    if domain.destroyed and (at_war or domain.raids or domain.tribute_received or domain.progress):
        yield "It is destroyed, but has an order, a war, raids, tribute or Works."
    if not 0 < len({each.seat for each in domain.claimants}) == len(domain.claimants):
        yield "It has no claimant, or the same one twice."
    if domain.hidden and is_played(domain):
        yield "A player leads it, and it is hidden."
    steps = sum(domain.muster.model_dump().values())
    if steps > realm.host(state.house_rules, domain, Muster()).magnitude and not domain.destroyed:
        yield "Its muster gives up more than its army has."


def faults(state: State) -> Iterator[str]:
    for domain in state.domains:
        yield from (f"{domain.name}: {fault}" for fault in _faults_in(state, domain))
    everything: list[Sequence[Named]] = [state.domains, state.heroes]
    for things in everything:
        if not len(things) == len({e.id for e in things}) == len({fold(e.name) for e in things}):
            yield "Two Domains or two Heroes share an id or a name."
    heroes = {"", *(each.id for each in state.heroes)}
    domains = {"", *(each.id for each in state.living)}
    for scheme in state.schemes:
        partner = scheme.work.removeprefix(ROUTE) if scheme.work.startswith(ROUTE) else ""
        if scheme.hero not in heroes or not {scheme.domain, partner} <= domains:
            yield f"Scheme {scheme.number} names a Hero or a Domain that is gone."
    if state.dice and state.phase != "rolled":
        yield "Dice are drawn, and the season is not rolled."


def _to_be_rolled(state: State) -> dict[tuple[DomainId, SeatId], tuple[Order | None, set[str]]]:
    """For each claimant with an order: that, and what the roll would do of it as they can know."""
    found: dict[tuple[DomainId, SeatId], tuple[Order | None, set[str]]] = {}
    for seat in {claimant.seat for _, claimant in state.claims() if claimant.order_in_hand}:
        plan = Plan(copied(state.model_copy(update={"invocations": own_charms(state, seat)})))
        for domain, claimant, _, ledger in plan.ledgers:
            if claimant.seat == seat and (order := claimant.order_in_hand):
                own = [e for e in plan.efforts if e.domain is domain and e.seat == seat]
                done = {e.work.key for e in own if e.work in order.works and not e.hitch}
                war = {"its war"} if ledger.dragons == order.dragons_at_war else set()
                found[domain.id, seat] = order, done | war
    return found


def _spoiled_in_silence(before: State, after: State, step: Step) -> Iterator[str]:
    """The roll's own plan shows what has been spoiled, whatever `pending` makes of it."""
    was, now = _to_be_rolled(before), _to_be_rolled(after)
    told = list(spoiled(pending(before), pending(after), step.events))
    known = {each.key for each in pending(before) if each.warning}
    for (domain, seat), (order, done) in now.items():
        old, could = was.get((domain, seat), (None, done))
        warned = f"order/{domain}/{seat}" in known
        warned |= any(n.audience.admits(Viewer(seat, seat == STORYTELLER)) for n in told)
        if old == order and could - done and not warned:
            yield f"{after.domain(domain).name} loses {min(could - done)}, and nobody is told."


def audit(before: State, after: State, step: Step) -> Iterator[str]:
    if not any(each.kind == TURN_POSTED for each in step.events):
        if {before.phase, after.phase} <= {"orders", "locked"}:
            yield from _spoiled_in_silence(before, after, step)
        return
    draft = build_view(before, Viewer("", is_gm=True)).draft
    cards = [card for event in step.events for card in event.cards]
    if draft and any(c not in cards for c in [*draft.cards.values(), *draft.open_cards.values()]):
        yield "The report differs from the draft."
    paid = sum(sum(each.tribute_paid.values()) for each in after.living)
    if paid != sum(each.tribute_received for each in after.living):
        yield "The tribute received is not what was paid."
    ledgers = (w for card in cards for w in card.workings if w.rule == Rule.BUDGET)
    if any(each.total < 0 for each in ledgers):
        yield "More Talents are spent than there were."
