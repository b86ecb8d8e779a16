"""What one person may know of a game. All plans are secret until the post."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel

from apps.crm_domains.rules import budget, realm, works
from apps.crm_domains.rules.moves import knows_plans_of, own_claim, plays, speaks_for
from apps.crm_domains.rules.naming import by_domain_name, named_order, named_scheme, named_work
from apps.crm_domains.rules.numbers import NATIONS, TRAITS, Part
from apps.crm_domains.rules.orders import routes_offered
from apps.crm_domains.rules.season import Season
from apps.crm_domains.rules.state import (
    Application,
    Charm,
    Claimant,
    Domain,
    Dragon,
    Hero,
    Intervention,
    Invocation,
    Map,
    Order,
    Sheet,
    Spot,
    State,
    Traits,
    Work,
)
from apps.engine.audiences import SeatId, Viewer
from apps.engine.desk import Phase
from apps.engine.events import Card
from apps.engine.protocol import copied


class WorkView(BaseModel):
    label: str
    progress: int
    difficulty: int
    need: int


class ClaimantView(BaseModel):
    seat: SeatId
    share: int
    talents: int | None = None  # after peacetime upkeep
    leader: Sheet | None = None
    has_ordered: bool
    order: Order | None = None  # for those who may know it


class Offer(BaseModel):
    number: int  # the partner's
    partner: str
    ours: int
    theirs: int
    accepted: bool
    replaces: int | None  # our side of the Route that the two have now


class DomainView(BaseModel):
    """What has a default may be hidden."""

    number: int
    name: str
    description: str
    destroyed: bool
    hidden: list[Part]
    place: Spot | None
    traits: Traits  # those that are known
    size: str = ""
    trade: int
    raids: int | None = None
    tribute_received: int
    income: int | None = None
    upkeep: int | None = None
    dragons: int | None = None
    dragons_at_war: int | None = None
    host: realm.Host | None = None
    improved_dragons: list[Dragon] = []
    surplus_dragons: list[Dragon] = []
    lifestyle: int | None = None
    discontent: int | None = None
    rebellious: bool | None  # a warning for GMs
    intimacies: list[str] = []
    routes: dict[str, int]
    tribute_owed: dict[str, int]
    tribute_paid: dict[str, int]
    tribute_due: dict[str, int]  # to it, each season
    works: dict[str, WorkView] = {}
    purchases: list[str] = []
    achievements: list[str] = []
    history: list[Traits]
    claimants: dict[SeatId, ClaimantView]
    mine: bool
    order: Order | None
    offers: list[Offer]

    @property
    def id(self) -> str:
        return str(self.number)


class Draft(BaseModel):
    cards: dict[str, Card]
    open_cards: dict[str, Card]  # what the players will get instead, for each hidden Domain
    flags: dict[str, list[str]]
    wounds: list[int]


class View(BaseModel):
    phase: Phase
    season: int
    lock_at: datetime | None
    post_at: datetime | None
    domains: dict[str, DomainView]
    map: Map | None
    applications: list[Application]
    heroes: dict[str, Hero]
    charms: list[Charm]
    interventions: list[Intervention]
    invocations: list[Invocation]
    draft: Draft | None  # for GMs, between the roll and the post


def build_view(state: State, viewer: Viewer) -> View:
    # Numbers count everyone's plans, so they would show how many rivals have made.
    sees_all = viewer.is_gm and not (state.phase == "orders" and plays(state, viewer.seat))
    unnumbered = {} if sees_all else {"number": 0}
    unconfirmed = {} if viewer.is_gm else {"confirmed": False}
    return View(
        phase=state.phase,
        season=state.season,
        lock_at=state.lock_at,
        post_at=state.post_at,
        domains={domain.name: _domain(state, domain, viewer) for domain in state.domains},
        map=state.map,
        applications=[
            each.model_copy(update=unnumbered)
            for each in state.applications
            if viewer.is_gm or each.seat == viewer.seat
        ],
        heroes={hero.name: hero for hero in state.heroes},
        charms=state.charms,
        interventions=[
            named_scheme(state, each).model_copy(update=unnumbered | unconfirmed)
            for each in state.interventions
            if _known(state, viewer, each.seat)
        ],
        invocations=[
            named_scheme(state, each).model_copy(update=unnumbered)
            for each in state.invocations
            if _known(state, viewer, each.seat)
        ],
        draft=_draft(state) if viewer.is_gm and state.phase == "rolled" else None,
    )


def _known(state: State, viewer: Viewer, owner: SeatId) -> bool:
    """After the roll, rulings on a plan are part of the draft, which only GMs see."""
    return knows_plans_of(state, viewer, owner) and (viewer.is_gm or state.phase != "rolled")


def _draft(state: State) -> Draft:
    season = Season(copied(state))
    return Draft(
        cards={domain.name: season.card(domain) for domain in season.state.living},
        open_cards={d.name: season.open_card(d) for d in season.state.living if d.hidden},
        flags={state.domain(each).name: report.flags for each, report in season.reports.items()},
        wounds=season.wounds,
    )


def _order(state: State, viewer: Viewer, claimant: Claimant) -> Order | None:
    if claimant.order is None or not knows_plans_of(state, viewer, claimant.seat):
        return None
    order = named_order(state, claimant.order)
    return order if _known(state, viewer, claimant.seat) else order.model_copy(update={"edges": []})


def offers_to(state: State, domain: Domain, own: Order) -> list[Offer]:
    return [
        Offer(
            number=other.number,
            partner=other.name,
            ours=work.theirs,
            theirs=work.ours,
            accepted=any(works.same_terms(each, works.mirrored(other, work)) for each in own.works),
            replaces=domain.routes.get(other.id),
        )
        for other, work in routes_offered(state)
        if work.partner == domain.id
    ]


def _domain(state: State, domain: Domain, viewer: Viewer) -> DomainView:
    mine, rules = None if domain.destroyed else own_claim(domain, viewer), state.house_rules
    claimants = {
        each.seat: ClaimantView(
            seat=each.seat,
            share=each.share,
            talents=budget.talents_of(rules, domain, each.seat) if _knows(viewer, domain) else None,
            leader=each.leader if _knows(viewer, domain, "leader") else None,
            has_ordered=each.order is not None,
            order=_order(state, viewer, each),
        )
        for each in domain.claimants
    }
    due = {e.id: e.tribute_owed[domain.id] for e in state.living if domain.id in e.tribute_owed}
    known = [trait for trait in TRAITS if _knows(viewer, domain, trait)]
    charted = {trait: domain.charted(trait) for trait in TRAITS}
    return DomainView(
        number=domain.number,
        name=domain.name,
        description=domain.description,
        destroyed=domain.destroyed,
        hidden=domain.hidden,
        place=domain.place,
        traits={trait: domain.traits[trait] for trait in known},
        history=[{t: charted[t][n] for t in known} for n in range(max(map(len, charted.values())))],
        trade=domain.trade,
        tribute_received=domain.tribute_received,
        rebellious=realm.discontent(domain) >= rules.rebellion_gap if viewer.is_gm else None,
        routes=by_domain_name(state, domain.routes),
        tribute_owed=by_domain_name(state, domain.tribute_owed),
        tribute_paid=by_domain_name(state, domain.tribute_paid),
        tribute_due=by_domain_name(state, due),
        claimants=claimants,
        mine=mine is not None,
        order=claimants[(mine or domain.claimants[0]).seat].order if mine or viewer.is_gm else None,
        offers=offers_to(state, domain, budget.order_in_effect(state, domain, mine))
        if mine and knows_plans_of(state, viewer, mine.seat)
        else [],
        **_if_known(state, domain, viewer),
    )


def _knows(viewer: Viewer, domain: Domain, *parts: Part) -> bool:
    return domain.readers(*parts).admits(viewer)


def _if_known(state: State, domain: Domain, viewer: Viewer) -> dict[str, Any]:
    """Each figure is known only if all that it is worked out from is."""
    rules, found = state.house_rules, dict[str, Any]()
    at_war = sum(
        each.order_in_hand.dragons_at_war
        if each.order_in_hand and speaks_for(viewer, each.seat)
        else each.dragons_at_war
        for each in domain.claimants
    )
    at_war = min(at_war, works.army(rules, domain))
    if _knows(viewer, domain):
        upkeep = budget.peacetime_upkeep(rules, domain) + at_war
        found |= {"raids": domain.raids, "income": budget.income(rules, domain), "upkeep": upkeep}
    if _knows(viewer, domain, "magnitude"):
        found["size"] = NATIONS[domain.traits["magnitude"] - 1]
    if _knows(viewer, domain, "magnitude", "quality"):
        found["lifestyle"] = realm.lifestyle(rules, domain)
        found["discontent"] = realm.discontent(domain)
    if _knows(viewer, domain, "people"):
        found["intimacies"] = domain.intimacies
    if _knows(viewer, domain, "military"):
        found["dragons"] = works.army(rules, domain)
    if _knows(viewer, domain, "military", "army"):
        found["dragons_at_war"], found["host"] = at_war, realm.host(rules, domain, domain.muster)
        found["improved_dragons"] = works.serving(rules, domain)
        found["surplus_dragons"] = realm.surplus(rules, domain)
    if _knows(viewer, domain, "works"):
        found["purchases"], found["achievements"] = domain.purchases, domain.achievements
        found["works"] = {
            named_work(state, each.work).key: WorkView(
                label=works.describe(state, each.work),
                progress=each.successes,
                difficulty=target.difficulty,
                need=target.need,
            )
            for each in domain.progress
            if (target := works.target(rules, domain, each.work))
            and _knows(viewer, domain, *_gives_away(each.work))
        }
    return found


def _gives_away(work: Work) -> tuple[Part, ...]:
    """What a Work's difficulty would tell."""
    if work.kind in ("improve", "reduce_corruption"):
        return (work.trait or "corruption",)
    return ("military", "army") if work.kind in works.PARTS else ("works",)
