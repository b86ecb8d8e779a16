"""The applications, orders, offers and schemes that people are counting on."""

from collections.abc import Iterator

from apps.crm_domains.rules.anchors import DOMAINS, FOUNDING_FORM, PLANNER, SCHEMES
from apps.crm_domains.rules.founding import application_key
from apps.crm_domains.rules.moves import addressed, claimants_of, scheme_key
from apps.crm_domains.rules.naming import scheme_title
from apps.crm_domains.rules.orders import own_charms, routes_offered, trouble_with
from apps.crm_domains.rules.plan import actions_allowed
from apps.crm_domains.rules.state import Intervention, Invocation, State
from apps.engine.audiences import only
from apps.engine.pending import Pending


def pending(state: State) -> Iterator[Pending]:
    for each in state.applications:
        gone = f"Your application for {each.name} is no longer waiting."
        yield Pending(application_key(each), only(each.seat), gone, page=FOUNDING_FORM)
    yield from _orders(state)
    yield from _offers(state)
    for scheme in state.schemes:
        aim = f" in {state.domain(scheme.domain).name}" if scheme.domain else ""
        gone = f"{scheme_title(state, scheme)}{aim} can no longer happen."
        trouble = "" if state.phase == "rolled" else _trouble_with_scheme(state, scheme)
        yield Pending(scheme_key(scheme), addressed(scheme.seat), gone, trouble, SCHEMES)


def _orders(state: State) -> Iterator[Pending]:
    for domain, claimant in state.claims():
        if claimant.order is None:
            continue
        # After the roll it is too late to mend, and a ruling is part of the GMs' draft.
        mendable = claimant.order_in_hand and state.phase != "rolled"
        yield Pending(
            f"order/{domain.id}/{claimant.seat}",
            addressed(claimant.seat),
            f"Your order for {domain.name} no longer stands.",
            trouble_with(state, domain, claimant, claimant.order) if mendable else "",
            *((PLANNER, (domain.number,)) if mendable else (DOMAINS, ())),
        )


def _offers(state: State) -> Iterator[Pending]:
    for domain, work in routes_offered(state):
        if partner := state.standing(work.partner):
            gone = (
                f"{domain.name} no longer offers {partner.name} that Route ({work.theirs} for you, "
                f"{work.ours} for them). Any Talents that you put into it would be lost."
            )
            key = f"offer/{domain.id}/{partner.id}/{work.ours}/{work.theirs}"
            yield Pending(key, claimants_of(partner), gone, page=DOMAINS)


def _trouble_with_scheme(state: State, scheme: Intervention | Invocation) -> str:
    what = scheme_title(state, scheme)
    if isinstance(scheme, Invocation):
        named_in_it = filter(None, [scheme.drain, scheme.gain])
        ousted = any(not state.domain(scheme.domain).claimant(seat) for seat in named_in_it)
        return f"{what} names a claimant who is one no longer." if ousted else ""
    same = [e for e in state.interventions if e.hero == scheme.hero and e.status != "denied"]
    most = actions_allowed(own_charms(state, scheme.seat), scheme.seat, hero=scheme.hero)
    return f"{what} will not happen, for want of an allowed Charm." if scheme in same[most:] else ""
