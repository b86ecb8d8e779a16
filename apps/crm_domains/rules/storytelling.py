"""Play outranks the season's clock: the storyteller changes Domains at once, in public."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from apps.crm_domains.rules import works
from apps.crm_domains.rules.anchors import DOMAINS, Rule
from apps.crm_domains.rules.founding import SomeTraits
from apps.crm_domains.rules.moves import (
    AboutDomains,
    called,
    checked,
    claimants_of,
    dismiss_heroes,
    domain_named,
    drop_schemes,
)
from apps.crm_domains.rules.naming import ROUTE, work_key
from apps.crm_domains.rules.numbers import TRAITS, Trait, title
from apps.crm_domains.rules.state import STORYTELLER, Claimant, Domain, RouteValue, State, Traits
from apps.engine.audiences import EVERYONE, GMS, Audience, SeatId
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.ids import label
from apps.engine.moves import Amount
from apps.engine.text import Key, Line, Name, Prose, Reason, counted, listed

LARGEST_WINDFALL = 10_000
Windfall = Annotated[int, Field(strict=True, ge=0, le=LARGEST_WINDFALL)]


def _set_traits(domain: Domain, traits: Traits) -> dict[Trait, str]:
    old, domain.traits = domain.traits, checked(traits)
    return {t: f"{title(t)} from {old[t]} to {traits[t]}" for t in TRAITS if old[t] != traits[t]}


def _news(
    state: State, kind: str, text: str, *domains: Domain, readers: Audience = EVERYONE
) -> Event:
    """Tell these Domains' claimants. After the roll, the report owns up to it too."""
    state.own_up_to(text, readers)
    told = Notify(claimants_of(*domains), text, DOMAINS)
    return Event(kind=kind, text=text, audience=readers, rule=Rule.STORYTELLER, effects=(told,))


class OnDomain(AboutDomains):
    needs = "gm"
    domain: Line


class Correct(OnDomain):
    sets_outright = True

    traits: SomeTraits = {}
    progress: dict[Key, Amount] = {}  # by the key of a Work that has some
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain, changes = domain_named(state, self.domain), defaultdict[Audience, list[str]](list)
        for trait, words in _set_traits(domain, domain.traits | self.traits).items():
            changes[domain.readers(trait)].append(words)
        for given, successes in self.progress.items():
            key = work_key(state, given)
            work = next((each.work for each in domain.progress if each.work.is_called(key)), None)
            if work is None:
                raise Refusal(f"{domain.name} has no progress on {label(given)}.", Rule.WORKS)
            words = f"progress on “{works.describe(state, work)}” to {successes}"
            changes[domain.readers()].append(words)
            works.set_progress(state, domain, work, successes)
        if not changes:
            raise Refusal(f"That is how {domain.name} stands already.", Rule.STORYTELLER)
        for readers, known in changes.items():
            text = f"{domain.name}: {listed(known)}. Reason: {self.reason}"
            yield _news(state, "correct", text, domain, readers=readers)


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
        yield _news(state, "grant_raid", text.strip(), domain, readers=domain.readers())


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
        owed = domain.tribute_owed | {partner.id: self.talents}
        domain.tribute_owed = {payee: talents for payee, talents in owed.items() if talents}
        what = f"{counted(self.talents, 'Talent')} a season" if self.talents else "no tribute"
        text = f"{domain.name} now owes {partner.name} {what}. Reason: {self.reason}"
        yield _news(state, "set_tribute", text, domain, partner)


class SetRoute(Pact):
    ours: RouteValue
    theirs: RouteValue

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain, partner = self.pair(state)
        domain.routes[partner.id], partner.routes[domain.id] = self.ours, self.theirs
        if not (self.ours or self.theirs):
            del domain.routes[partner.id], partner.routes[domain.id]
        text = f"The Route now brings {domain.name} {self.ours} and {partner.name} {self.theirs}."
        yield _news(state, "set_route", f"{text} Reason: {self.reason}", domain, partner)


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
        former = claimants_of(domain)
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
        told = Notify(former | claimants_of(domain), text, DOMAINS)
        yield Event(kind="set_claimants", text=text, rule=Rule.STORYTELLER, effects=(told,))


def end_domain(state: State, domain: Domain) -> Notify:
    """Its Routes, Works, wars and debts end with it. Returns word of that for its partners."""
    partners = [
        other
        for other in state.living
        if domain.id in {*other.routes, *other.tribute_owed} or other.id in domain.tribute_owed
    ]
    domain.destroyed, domain.routes, domain.progress = True, {}, []
    domain.raids, domain.tribute_received, domain.tribute_owed, domain.tribute_paid = 0, 0, {}, {}
    for claimant in domain.claimants:
        claimant.order, claimant.unfinished, claimant.dragons_at_war = None, [], 0
    for other in state.living:
        for dealings in (other.routes, other.tribute_owed, other.tribute_paid):
            dealings.pop(domain.id, None)
        other.progress = [each for each in other.progress if each.work.partner != domain.id]
    drop_schemes(state, lambda each: each.domain == domain.id or each.work == ROUTE + domain.id)
    state.orders_given += 1
    text = f"Your Route or tribute with {domain.name} has ended with it."
    return Notify(claimants_of(*partners), text, DOMAINS)


def retire(seat: SeatId, state: State, context: Context) -> Iterator[Event]:
    """Fellow claimants take up the share. A Domain that nobody else claims leaves the story."""
    if state.phase == "rolled":
        raise Refusal("The season is rolled. Post it first.", Rule.SEASON)
    for domain in (each for each in state.living if each.claimant(seat)):
        if others := [each for each in domain.claimants if each.seat != seat]:
            domain.claimants, state.orders_given = others, state.orders_given + 1
            yield _news(state, "retire", f"A claim to {domain.name} is given up.", domain)
        else:
            text = f"{domain.name} fades from the story, and its Routes and tribute end."
            yield Event(kind="retire", text=text, effects=(end_domain(state, domain),))
    dismiss_heroes(state, [each for each in state.heroes if each.seat == seat])
    drop_schemes(state, lambda each: each.seat == seat)


class Destroy(OnDomain):
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = domain_named(state, self.domain)
        news = _news(state, "destroy", f"{domain.name} is destroyed. Reason: {self.reason}", domain)
        yield news.model_copy(update={"effects": (*news.effects, end_domain(state, domain))})


class Happening(AboutDomains):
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
        cards, secrets = [], []
        for domain in struck:
            try:
                changes = _set_traits(
                    domain, {t: domain.traits[t] + self.changes.get(t, 0) for t in TRAITS}
                )
            except Refusal as refusal:
                raise Refusal(f"For {domain.name}: {refusal.text}", refusal.rule) from None
            known = [words for trait, words in changes.items() if trait not in domain.hidden]
            cards.append(Card(title=domain.name, verdict=listed(known)))
            if hidden := [words for words in changes.values() if words not in known]:
                secrets.append(Card(title=domain.name, verdict=listed(hidden)))
            state.own_up_to(f"{self.title}: {domain.name}.", EVERYONE)
        yield Event(
            kind="event",
            text=self.title,
            headline=True,
            prose=self.text,
            cards=tuple(cards),
            effects=(Notify(EVERYONE, self.title),),
        )
        if secrets:
            text = f"What {self.title} does unseen"
            yield Event(kind="unseen", text=text, audience=GMS, cards=tuple(secrets))
