"""What one person may know of a game. All plans are secret until the post."""

from datetime import datetime

from pydantic import BaseModel

from apps.crm_domains.rules import budget, realm, works
from apps.crm_domains.rules.moves import knows_plans_of, own_claim, plays, speaks_for
from apps.crm_domains.rules.naming import by_domain_name, named_order, named_scheme, named_work
from apps.crm_domains.rules.numbers import NATIONS, REBELLION_GAP, TRAITS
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
    Order,
    Sheet,
    State,
    Traits,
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
    talents: int  # after peacetime upkeep
    leader: Sheet | None
    has_ordered: bool
    order: Order | None  # for those who may know it


class Offer(BaseModel):
    number: int  # the partner's
    partner: str
    ours: int
    theirs: int
    accepted: bool
    replaces: int | None  # our side of the Route that the two have now


class DomainView(BaseModel):
    number: int
    name: str
    description: str
    destroyed: bool
    traits: Traits
    size: str
    trade: int
    raids: int
    tribute_received: int
    income: int
    upkeep: int
    dragons: int
    dragons_at_war: int
    improved_dragons: list[Dragon]
    surplus_dragons: list[Dragon]
    lifestyle: int
    discontent: int
    rebellious: bool | None  # a warning for GMs
    intimacies: list[str]
    routes: dict[str, int]
    tribute_owed: dict[str, int]
    tribute_paid: dict[str, int]
    tribute_due: dict[str, int]  # to it, each season
    works: dict[str, WorkView]
    purchases: list[str]
    achievements: list[str]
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
    flags: dict[str, list[str]]
    wounds: list[int]


class View(BaseModel):
    phase: Phase
    season: int
    lock_at: datetime | None
    post_at: datetime | None
    domains: dict[str, DomainView]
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
    mine = None if domain.destroyed else own_claim(domain, viewer)
    claimants = {
        each.seat: ClaimantView(
            seat=each.seat,
            share=each.share,
            talents=budget.talents_of(domain, each.seat),
            leader=each.leader,
            has_ordered=each.order is not None,
            order=_order(state, viewer, each),
        )
        for each in domain.claimants
    }
    at_war = sum(
        each.order_in_hand.dragons_at_war
        if each.order_in_hand and speaks_for(viewer, each.seat)
        else each.dragons_at_war
        for each in domain.claimants
    )
    at_war = min(at_war, works.army(domain))
    due = {e.id: e.tribute_owed[domain.id] for e in state.living if domain.id in e.tribute_owed}
    targets = ((each, works.target(domain, each.work)) for each in domain.progress)
    return DomainView(
        number=domain.number,
        name=domain.name,
        description=domain.description,
        destroyed=domain.destroyed,
        traits={trait: domain.traits[trait] for trait in TRAITS},
        size=NATIONS[domain.traits["magnitude"] - 1],
        trade=domain.trade,
        raids=domain.raids,
        tribute_received=domain.tribute_received,
        income=budget.income(domain),
        upkeep=budget.peacetime_upkeep(domain) + at_war,
        dragons=works.army(domain),
        dragons_at_war=at_war,
        improved_dragons=works.serving(domain),
        surplus_dragons=realm.surplus(domain),
        lifestyle=realm.lifestyle(domain),
        discontent=realm.discontent(domain),
        rebellious=realm.discontent(domain) >= REBELLION_GAP if viewer.is_gm else None,
        intimacies=domain.intimacies,
        routes=by_domain_name(state, domain.routes),
        tribute_owed=by_domain_name(state, domain.tribute_owed),
        tribute_paid=by_domain_name(state, domain.tribute_paid),
        tribute_due=by_domain_name(state, due),
        works={
            named_work(state, each.work).key: WorkView(
                label=works.describe(state, each.work),
                progress=each.successes,
                difficulty=target.difficulty,
                need=target.need,
            )
            for each, target in targets
            if target
        },
        purchases=domain.purchases,
        achievements=domain.achievements,
        history=domain.history,
        claimants=claimants,
        mine=mine is not None,
        order=claimants[(mine or domain.claimants[0]).seat].order if mine or viewer.is_gm else None,
        offers=offers_to(state, domain, budget.order_in_effect(state, domain, mine))
        if mine and knows_plans_of(state, viewer, mine.seat)
        else [],
    )
