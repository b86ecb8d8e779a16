"""Play outranks the season's clock: the storyteller changes Domains at once, in public."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from apps.crm_domains.rules import works
from apps.crm_domains.rules.anchors import DOMAINS, Rule
from apps.crm_domains.rules.founding import SomeTraits
from apps.crm_domains.rules.moves import called, checked, domain_named
from apps.crm_domains.rules.numbers import TRAITS, title
from apps.crm_domains.rules.orders import trouble_with
from apps.crm_domains.rules.state import STORYTELLER, Claimant, Domain, RouteValue, State, Traits
from apps.engine.audiences import EVERYONE, SeatId, only
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.moves import Amount, Move
from apps.engine.text import Line, Name, Prose, Reason, counted, listed

LARGEST_WINDFALL = 10_000
Windfall = Annotated[int, Field(strict=True, ge=0, le=LARGEST_WINDFALL)]


def _set_traits(domain: Domain, traits: Traits) -> list[str]:
    before, domain.traits = domain.traits, checked(traits)
    return [f"{title(t)} from {before[t]} to {traits[t]}" for t in TRAITS if before[t] != traits[t]]


def _news(state: State, domain: Domain, kind: str, text: str) -> Iterator[Event]:
    """Tell a Domain's claimants, and each apart if their order no longer fits."""
    everyone = only(*(claimant.seat for claimant in domain.claimants))
    if state.phase == "rolled":
        state.amendments.append(text)
    warnings = [
        Notify(only(claimant.seat), trouble, DOMAINS)
        for claimant in domain.claimants
        if (order := claimant.order_in_hand)
        and (trouble := trouble_with(state, domain, claimant, order))
    ]
    effects = (Notify(everyone, text, DOMAINS), *warnings)
    yield Event(kind=kind, text=text, rule=Rule.STORYTELLER, effects=effects)


class OnDomain(Move):
    needs = "gm"
    domain: Line


class Correct(OnDomain):
    traits: SomeTraits = {}
    progress: dict[Line, Amount] = {}  # by the key of a Work that has some
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = domain_named(state, self.domain)
        changes = _set_traits(domain, domain.traits | self.traits)
        for key, successes in self.progress.items():
            work = next((each.work for each in domain.progress if each.work.is_called(key)), None)
            if work is None:
                raise Refusal(f"{domain.name} has no progress on {key}.", Rule.WORKS)
            changes.append(f"progress on “{works.describe(work)}” to {successes}")
            works.set_progress(state, domain, work, successes)
        if not changes:
            raise Refusal(f"That is how {domain.name} stands already.", Rule.STORYTELLER)
        yield from _news(
            state, domain, "correct", f"{domain.name}: {listed(changes)}. Reason: {self.reason}"
        )


class GrantRaid(OnDomain):
    talents: Windfall  # this season's whole haul
    reason: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = domain_named(state, self.domain)
        domain.raids = self.talents
        text = (
            f"Raids bring {domain.name} {counted(self.talents, 'Talent')} "
            f"this season. {self.reason}"
        )
        yield from _news(state, domain, "grant_raid", text.strip())


class Pact(OnDomain):
    partner: Line
    reason: Reason

    def pair(self, state: State) -> tuple[Domain, Domain]:
        domain, partner = domain_named(state, self.domain), domain_named(state, self.partner)
        if domain is partner:
            raise Refusal("That takes two different Domains.", Rule.STORYTELLER)
        return domain, partner


class SetTribute(Pact):
    talents: Windfall  # owed each season

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain, partner = self.pair(state)
        owed = domain.tribute_owed | {partner.name: self.talents}
        domain.tribute_owed = {name: talents for name, talents in owed.items() if talents}
        text = f"{domain.name} owes {partner.name} {counted(self.talents, 'Talent')} a season."
        yield from _news(state, domain, "set_tribute", f"{text} Reason: {self.reason}")


class SetRoute(Pact):
    ours: RouteValue
    theirs: RouteValue

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain, partner = self.pair(state)
        domain.routes[partner.name], partner.routes[domain.name] = self.ours, self.theirs
        if not (self.ours or self.theirs):
            del domain.routes[partner.name], partner.routes[domain.name]
        text = f"The Route now brings {domain.name} {self.ours} and {partner.name} {self.theirs}."
        yield from _news(state, domain, "set_route", f"{text} Reason: {self.reason}")
        yield from (
            each.model_copy(update={"quiet": True})
            for each in _news(state, partner, "set_route", text)
        )


class SetClaimants(OnDomain):
    shares: dict[SeatId, Annotated[int, Field(strict=True, ge=0, le=100)]]  # or "storyteller"
    reason: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = domain_named(state, self.domain)
        shares = {seat: share for seat, share in self.shares.items() if share}
        known = {*context.roster.seats, STORYTELLER, *(each.seat for each in domain.claimants)}
        if not shares or not set(shares) <= known:
            raise Refusal("Give a share to at least one person at this table.", Rule.CLAIMANTS)
        if state.phase == "rolled":
            raise Refusal("The season is rolled. Post it first.", Rule.SEASON)
        recalled = sum(each.dragons_at_war for each in domain.claimants if each.seat not in shares)
        newcomers = [Claimant(seat=seat) for seat in shares if not domain.claimant(seat)]
        domain.claimants = [*(each for each in domain.claimants if each.seat in shares), *newcomers]
        for claimant in domain.claimants:
            claimant.share = shares[claimant.seat]
        state.orders_given += 1
        held = listed(
            [f"{called(each.seat)} ({counted(each.share, 'share')})" for each in domain.claimants]
        )
        text = f"{domain.name} now heeds {held}."
        text += f" That recalls {counted(recalled, 'Dragon')} from war." if recalled else ""
        text += f" Reason: {self.reason}" if self.reason else ""
        yield from _news(state, domain, "set_claimants", text)


def end_domain(state: State, domain: Domain) -> None:
    """Its Routes, Works and debts end with it."""
    domain.destroyed, domain.routes, domain.progress = True, {}, []
    for claimant in domain.claimants:
        claimant.order = None
    for other in state.living:
        for by_name in (other.routes, other.tribute_owed, other.tribute_paid):
            by_name.pop(domain.name, None)
        other.progress = [each for each in other.progress if each.work.partner != domain.name]
    state.interventions = [each for each in state.interventions if each.domain != domain.name]
    state.orders_given += 1


def retire(seat: SeatId, state: State, context: Context) -> Iterator[Event]:
    """Fellow claimants take up the share. A Domain that nobody else claims leaves the story."""
    if state.phase == "rolled":
        raise Refusal("The season is rolled. Post it first.", Rule.SEASON)
    for domain in (each for each in state.living if each.claimant(seat)):
        if others := [each for each in domain.claimants if each.seat != seat]:
            domain.claimants, state.orders_given = others, state.orders_given + 1
            yield from _news(state, domain, "retire", f"A claim to {domain.name} is given up.")
            continue
        partners = [
            d
            for d in state.living
            if domain.name in {*d.routes, *d.tribute_owed} or d.name in domain.tribute_owed
        ]
        told = only(*{each.seat for partner in partners for each in partner.claimants})
        end_domain(state, domain)
        text = f"{domain.name} fades from the story, and its Routes and tribute end."
        yield Event(kind="retire", text=text, effects=(Notify(told, text, DOMAINS),))
    state.heroes = [each for each in state.heroes if each.seat != seat]
    state.interventions = [each for each in state.interventions if each.seat != seat]
    state.invocations = [
        each for each in state.invocations if seat not in (each.seat, each.drain, each.gain)
    ]


class Destroy(OnDomain):
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = domain_named(state, self.domain)
        end_domain(state, domain)
        yield from _news(
            state, domain, "destroy", f"{domain.name} is destroyed. Reason: {self.reason}"
        )


class Happening(Move):
    """An event in the story, with what it does to any Domains."""

    needs = "gm"
    title: Name
    text: Prose = ""
    domains: list[Line] = []
    changes: SomeTraits = {}  # added to each of those Domains' Traits

    @classmethod
    def move_name(cls) -> str:
        return "event"

    def play(self, state: State, context: Context) -> Iterator[Event]:
        struck = list(
            {each.name: each for each in (domain_named(state, n) for n in self.domains)}.values()
        )
        cards, effects = [], [Notify(EVERYONE, self.title)]
        for domain in struck:
            try:
                changes = _set_traits(
                    domain, {t: domain.traits[t] + self.changes.get(t, 0) for t in TRAITS}
                )
            except Refusal as refusal:
                raise Refusal(f"For {domain.name}: {refusal.text}", refusal.rule) from None
            cards.append(Card(title=domain.name, verdict=listed(changes)))
            for news in _news(state, domain, "event", f"{self.title}: {domain.name}."):
                effects += [each for each in news.effects[1:] if isinstance(each, Notify)]
        yield Event(
            kind="event",
            text=self.title,
            headline=True,
            prose=self.text,
            cards=tuple(cards),
            effects=tuple(effects),
        )
