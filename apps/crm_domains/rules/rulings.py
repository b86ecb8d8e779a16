"""What the storyteller decides about a season's orders."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from apps.crm_domains.rules import works
from apps.crm_domains.rules.anchors import DOMAINS, Rule
from apps.crm_domains.rules.house_rules import LARGEST_STUNT
from apps.crm_domains.rules.moves import (
    AboutDomains,
    domain_named,
    for_owner,
    knows_plans_of,
    too_late_to_rule,
)
from apps.crm_domains.rules.plan import leader_name
from apps.crm_domains.rules.state import Claimant, Domain, Edge, Order, Project, State, Work
from apps.engine.audiences import GMS, Audience, SeatId, Viewer, only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Count
from apps.engine.text import Line, Reason

MOST_ADDED_DIFFICULTY = 50
Harder = Annotated[int, Field(strict=True, ge=0, le=MOST_ADDED_DIFFICULTY)]
Stunt = Annotated[int, Field(strict=True, ge=0, le=LARGEST_STUNT)]
HARDEST_WORK, LONGEST_WORK = 100, 10_000


def require_sight(state: State, context: Context, owner: SeatId) -> None:
    if not knows_plans_of(state, context.viewer, owner):
        raise Refusal("As you also play, you rule on rivals only after the lock.", Rule.STORYTELLER)


def ruling(
    state: State,
    context: Context,
    owner: SeatId,
    text: str,
    readers: Audience,
    *,
    urgent: bool = False,
) -> Event:
    """As secret as what it rules on. After the roll it is part of the draft, for its `readers`."""
    if state.phase == "rolled":
        state.own_up_to(text, readers)
        return Event(kind="ruling", text=text, audience=GMS, quiet=True)
    audience = for_owner(owner, context)
    return Event(
        kind="ruling",
        text=text,
        audience=audience,
        effects=(Notify(only(owner), text, DOMAINS, urgent=urgent),),
    )


def edge_of(state: State, *, harder: int, stunt: int) -> Edge:
    if stunt > (most := state.house_rules.largest_stunt):
        raise Refusal(f"In this game, a stunt adds at most {most} to the pool.", Rule.DICE)
    return Edge(harder=harder, stunt=stunt)


def describe_edge(edge: Edge) -> str:
    return f"difficulty +{edge.harder}, stunt +{edge.stunt}"


class OnOrder(AboutDomains):
    needs = "gm"
    domain: Line
    claimant: SeatId | None = None  # needed only where there are several

    def find(self, state: State, context: Context) -> tuple[Domain, Claimant, Order]:
        domain = domain_named(state, self.domain)
        named = [each for each in domain.claimants if self.claimant in (None, each.seat)]
        if len(named) != 1:
            raise Refusal(f"Say which of {domain.name}'s claimants.", Rule.CLAIMANTS)
        require_sight(state, context, named[0].seat)
        if named[0].order_in_hand is None:
            raise Refusal(f"No order stands for {domain.name}.", Rule.ORDERS)
        return domain, named[0], named[0].order_in_hand


class RuleLeader(OnOrder):
    action: Count = 1
    harder: Harder = 0
    stunt: Stunt = 0

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain, claimant, order = self.find(state, context)
        if self.action > len(order.actions) or order.actions[self.action - 1].action == "purge":
            raise Refusal("That Leader has no such roll to rule on.", Rule.LEADERS)
        edge = order.edges[self.action - 1] = edge_of(state, harder=self.harder, stunt=self.stunt)
        claimant.ruled.append((order.actions[self.action - 1], edge))
        text = f"{leader_name(claimant)}'s roll is ruled on: {describe_edge(edge)}."
        yield ruling(state, context, claimant.seat, text, domain.readers())


class ReturnOrder(OnOrder):
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain, claimant, order = self.find(state, context)
        if state.phase == "rolled":
            raise Refusal("The order is rolled, so it is too late to send it back.", Rule.SEASON)
        if state.phase == "locked" and claimant.seat == context.actor:
            raise Refusal("You have seen your rivals' orders, so yours stands.", Rule.STORYTELLER)
        order.returned = self.reason
        state.wait_for_replacement(context)
        yield ruling(
            state,
            context,
            claimant.seat,
            f"The order for {domain.name} is sent back: {self.reason}",
            domain.readers(),
            urgent=True,
        )


def changes_to_the_world(state: State) -> Iterator[tuple[Domain, Claimant, Work]]:
    for domain, claimant in state.claims():
        for work in claimant.order_in_hand.works if claimant.order_in_hand else claimant.unfinished:
            if work.kind == "change":
                yield domain, claimant, work


def unrated(state: State) -> Iterator[tuple[Domain, Claimant, Work]]:
    return (
        each
        for each in changes_to_the_world(state)
        if not works.target(state.house_rules, each[0], each[2])
    )


def may_rule_on(state: State, viewer: Viewer, owner: SeatId) -> bool:
    return knows_plans_of(state, viewer, owner) and not too_late_to_rule(state, viewer.seat)


def waiting_for(state: State, viewer: Viewer) -> int:
    """How many rulings this GM has to make."""
    owners = [each.seat for each in state.schemes if each.status == "pending"]
    owners += [claimant.seat for _, claimant, _ in unrated(state)]
    applications = sum(not each.returned for each in state.applications)
    return applications + sum(may_rule_on(state, viewer, owner) for owner in owners)


class RateWork(AboutDomains):
    """Set, or change, the terms of a change to the world."""

    needs = "gm"
    domain: Line
    what: Reason
    difficulty: Annotated[int, Field(strict=True, ge=0, le=HARDEST_WORK)]
    need: Annotated[int, Field(strict=True, ge=1, le=LONGEST_WORK)]

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain, work = domain_named(state, self.domain), Work(kind="change", what=self.what)
        former = works.project_for(domain, work)
        terms = Project(what=self.what, difficulty=self.difficulty, need=self.need)
        domain.projects = [*(each for each in domain.projects if each is not former), terms]
        text = f"“{self.what}” has difficulty {self.difficulty}, and needs {self.need} beyond it."
        wanted = (
            claimant.seat
            for claimant in domain.claimants
            for each in (claimant.order.works if claimant.order else claimant.unfinished)
            if each.is_called(work.key) and knows_plans_of(state, context.viewer, claimant.seat)
        )
        yield ruling(state, context, next(wanted, context.actor or ""), text, domain.readers())
