"""What all moves of the Mandate share: who may make them, and who may know what."""

from collections.abc import Callable, Collection, Sequence

from apps.crm_domains.rules.anchors import Rule
from apps.crm_domains.rules.naming import route_keys
from apps.crm_domains.rules.numbers import TOP_TRAIT, TRAITS, lowest, title
from apps.crm_domains.rules.state import (
    STORYTELLER,
    Claimant,
    Domain,
    Hero,
    Intervention,
    Invocation,
    Scheme,
    State,
    Traits,
)
from apps.engine.audiences import GMS, Audience, SeatId, Viewer, only
from apps.engine.context import Context
from apps.engine.events import Refusal
from apps.engine.ids import Named, find, label
from apps.engine.moves import Move
from apps.engine.wording import named


def domain_named(state: State, given: str) -> Domain:
    domain = find(state.living, given)
    if domain is None:
        raise Refusal(f"No Domain called {label(given)} stands.", Rule.FOUNDING)
    return domain


class AboutDomains(Move):
    """Its arguments of these names, if it has them, hold the names of Domains or of a Hero."""

    def refers_to(self, state: State, context: Context) -> dict[str, Sequence[Named]]:
        among: dict[str, Sequence[Named]] = {
            **dict.fromkeys(["domain", "domains", "partner", "tribute", "places"], state.living),
            **dict.fromkeys(["work", "progress"], route_keys(state)),
            "works.partner": state.living,
            "hero": state.heroes,
        }
        fields = type(self).model_fields
        return {path: things for path, things in among.items() if path.split(".")[0] in fields}


def plays(state: State, seat: SeatId | None) -> bool:
    claims = any(claimant.seat == seat for _, claimant in state.claims())
    return claims or any(hero.seat == seat for hero in state.heroes)


def too_late_to_rule(state: State, gm: SeatId | None) -> bool:
    return state.phase == "rolled" and plays(state, gm)


def why_not_modify(state: State, context: Context) -> Refusal | None:
    if context.by_gm and too_late_to_rule(state, context.actor):
        return Refusal("A GM who also plays changes nothing after the roll.", Rule.STORYTELLER)
    return None


def speaks_for(viewer: Viewer, owner: SeatId) -> bool:
    if viewer.through:
        return False
    return viewer.seat == owner or (viewer.is_gm and owner == STORYTELLER)


def knows_plans_of(state: State, viewer: Viewer, owner: SeatId) -> bool:
    """A GM who also plays sees no rival's plans before the lock."""
    if viewer.through:
        return viewer.seat == owner and knows_plans_of(state, viewer.through, owner)
    blind = state.phase == "orders" and plays(state, viewer.seat)
    return speaks_for(viewer, owner) or (viewer.is_gm and not blind)


def judges_of(state: State, context: Context, owner: SeatId) -> Audience:
    """The GMs who may be told of this seat's plans now."""
    return only(
        *(gm for gm in context.roster.gms if knows_plans_of(state, Viewer(gm, True), owner))
    )


def own_claim(domain: Domain, viewer: Viewer) -> Claimant | None:
    return domain.claimant(viewer.seat) or (domain.claimant(STORYTELLER) if viewer.is_gm else None)


def claim_of(state: State, context: Context, name: str) -> tuple[Domain, Claimant]:
    domain = domain_named(state, name)
    claimant = own_claim(domain, context.viewer)
    if claimant is None:
        raise Refusal(f"You do not lead {domain.name}.", Rule.CLAIMANTS)
    return domain, claimant


def for_owner(owner: SeatId, context: Context) -> Audience:
    """The owner of a secret, and whoever has just acted on it."""
    return GMS if owner == STORYTELLER else only(*{owner, context.actor or owner})


def called(owner: SeatId) -> str:
    return "the storyteller" if owner == STORYTELLER else named(owner)


def fault_in(traits: Traits) -> str:
    for trait in TRAITS:
        if not lowest(trait) <= traits[trait] <= TOP_TRAIT:
            return f"{title(trait)} runs from {lowest(trait)} to {TOP_TRAIT}."
    return "Power can never exceed Magnitude." if traits["power"] > traits["magnitude"] else ""


def checked(traits: Traits) -> Traits:
    if fault := fault_in(traits):
        raise Refusal(fault, Rule.TRAITS)
    return traits


def addressed(*owners: SeatId) -> Audience:
    """Any GM answers for what is the storyteller's."""
    return Audience(gms=STORYTELLER in owners, seats=tuple(sorted({*owners} - {STORYTELLER})))


def claimants_of(*domains: Domain) -> Audience:
    return addressed(*(claimant.seat for domain in domains for claimant in domain.claimants))


def scheme_key(scheme: Scheme) -> str:
    return f"scheme/{scheme.id}/"


def drop_schemes(state: State, doomed: Callable[[Intervention | Invocation], bool]) -> None:
    state.interventions = [each for each in state.interventions if not doomed(each)]
    state.invocations = [each for each in state.invocations if not doomed(each)]


def dismiss_heroes(state: State, heroes: Collection[Hero]) -> None:
    gone = {hero.id for hero in heroes}
    state.heroes = [each for each in state.heroes if each.id not in gone]
    state.called_off = [each for each in state.called_off if each.hero not in gone]
    drop_schemes(state, lambda each: each.hero in gone)
