"""Applying for a Domain, and the storyteller's answer."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from apps.crm_domains.rules.anchors import DESK_PAGE, DOMAINS, FOUNDING_FORM, Rule
from apps.crm_domains.rules.house_rules import MOST_BACKGROUNDS, HouseRules
from apps.crm_domains.rules.moves import checked
from apps.crm_domains.rules.numbers import (
    PARTS,
    TRAITS,
    Trait,
    title,
)
from apps.crm_domains.rules.state import (
    STORYTELLER,
    Application,
    Claimant,
    Domain,
    Sheet,
    State,
    Traits,
)
from apps.engine.audiences import GMS, Audience, only
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.moves import Count, Move, Number
from apps.engine.text import Line, Name, Prose, Reason, counted, fold, listed
from apps.engine.wording import named

LONGEST_DESCRIPTION = 4000
MOST_DOMAINS = 60
Description = Annotated[Prose, Field(max_length=LONGEST_DESCRIPTION)]
SomeTraits = dict[Trait, Number]


def points(rules: HouseRules, traits: Traits, backgrounds: int) -> tuple[int, int]:
    """Those spent, and those to spend."""
    spent = sum(traits[trait] - 1 for trait in TRAITS if trait != "corruption")
    return spent, rules.points_per_background * backgrounds + traits["corruption"] - 1


def from_ones(given: Traits) -> Traits:
    return {trait: given.get(trait, 1) for trait in TRAITS}


def check_points(rules: HouseRules, traits: Traits, backgrounds: int) -> None:
    spent, allowed = points(rules, checked(traits), backgrounds)
    if backgrounds > rules.most_backgrounds:
        most = counted(rules.most_backgrounds, "background")
        raise Refusal(f"In this game, at most {most} can count.", Rule.FOUNDING)
    if traits["corruption"] < 1:
        raise Refusal("Every Trait starts at 1, Corruption too.", Rule.FOUNDING)
    if spent > allowed:
        raise Refusal(
            f"That spends {counted(spent, 'point')}, and you have {allowed}.", Rule.FOUNDING
        )


def describe_traits(traits: Traits) -> str:
    return ", ".join(f"{title(trait)} {traits[trait]}" for trait in TRAITS)


def check_name(state: State, name: str, *, but: Application | Domain | None) -> None:
    holders: list[Application | Domain] = [*state.domains, *state.applications]
    taken = [each.name for each in holders if each is not but]
    if fold(name) in map(fold, taken):
        raise Refusal(f"The name {name} is taken. Pick another.", Rule.FOUNDING)
    if len(state.domains) >= MOST_DOMAINS and not isinstance(but, Domain):
        raise Refusal(f"A game holds at most {MOST_DOMAINS} Domains.", Rule.FOUNDING)


def admit(state: State, domain: Domain) -> None:
    if state.phase == "rolled":
        raise Refusal("The season is rolled. Post it before a new Domain enters.", Rule.SEASON)
    domain.number = state.count("domain")
    domain.history = {}
    if state.phase != "waiting":
        domain.chart_traits()
    state.domains.append(domain)


def application_key(application: Application) -> str:
    return f"application/{application.seat}/"


def _enter(state: State, domain: Domain, text: str, *effects: Notify) -> Event:
    admit(state, domain)
    traits = "Its sheet is hidden" if domain.hidden else describe_traits(domain.traits)
    lines = tuple(filter(None, [f"{traits}.", domain.description]))
    return Event(
        kind="founded", text=text, cards=(Card(title=domain.name, lines=lines),), effects=effects
    )


class Apply(Move):
    name: Name
    description: Description = ""
    backgrounds: Annotated[int, Field(strict=True, ge=0, le=MOST_BACKGROUNDS)] = 0
    traits: SomeTraits = {}
    leader: Sheet

    @property
    def slot(self) -> str:
        return "application"

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat, traits = context.actor, from_ones(self.traits)
        assert seat is not None
        former = next((each for each in state.applications if each.seat == seat), None)
        check_name(state, self.name, but=former)
        check_points(state.house_rules, traits, self.backgrounds)
        application = Application(
            number=state.next_number(),
            seat=seat,
            name=self.name,
            description=self.description,
            backgrounds=self.backgrounds,
            traits=traits,
            leader=self.leader,
        )
        state.applications = [
            *(each for each in state.applications if each is not former),
            application,
        ]
        text = f"{named(seat)} applies to found {self.name}."
        audience = Audience(gms=True, seats=(seat,))
        yield Event(
            kind="apply", text=text, audience=audience, effects=(Notify(GMS, text, DESK_PAGE),)
        )


class Answer(Move):
    needs = "gm"
    domain: Line
    number: Count | None = None  # of the application that was read, in case it has been replaced

    def application(self, state: State) -> Application:
        for each in state.applications:
            if (
                fold(each.name) == fold(self.domain)
                and self.number in (None, each.number)
                and not each.returned
            ):
                return each
        raise Refusal(f"That application for {self.domain} is no longer waiting.", Rule.FOUNDING)


def _adjustments(applied: Application, traits: Traits) -> str:
    return listed([f"{title(t)} {traits[t]}" for t in TRAITS if traits[t] != applied.traits[t]])


class Approve(Answer):
    traits: SomeTraits = {}  # an adjustment, which the points do not bind
    reason: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        applied = self.application(state)
        state.applications.remove(applied)
        traits = checked(applied.traits | self.traits)
        changes = _adjustments(applied, traits)
        text = f"{applied.name} is founded, under {applied.leader.name} ({named(applied.seat)})."
        text += f" The storyteller adjusts it to {changes}." if changes else ""
        claimant = Claimant(seat=applied.seat, leader=applied.leader)
        domain = Domain(
            name=applied.name, description=applied.description, traits=traits, claimants=[claimant]
        )
        told = Notify(only(applied.seat), f"{text} {self.reason}".strip(), DOMAINS)
        founded = _enter(state, domain, text, told)
        yield founded.model_copy(update={"settles": (application_key(applied),)})
        if self.reason:
            yield Event(
                kind="ruling",
                text=f"The storyteller, on approving {applied.name}: {self.reason}",
                audience=Audience(gms=True, seats=(applied.seat,)),
            )


class ReturnApplication(Answer):
    traits: SomeTraits = {}  # what the storyteller would have instead
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        applied = self.application(state)
        changes = _adjustments(applied, checked(applied.traits | self.traits))
        wish = f" The storyteller suggests {changes}." if changes else ""
        applied.returned, applied.traits = self.reason + wish, applied.traits | self.traits
        text = f"The application for {applied.name} is returned: {applied.returned}"
        yield Event(
            kind="return_application",
            text=text,
            audience=Audience(gms=True, seats=(applied.seat,)),
            effects=(Notify(only(applied.seat), text, FOUNDING_FORM),),
        )


class CreateDomain(Move):
    needs = "gm"
    name: Name
    description: Description = ""
    traits: SomeTraits = {}
    leader: Sheet
    hidden: bool = False

    def play(self, state: State, context: Context) -> Iterator[Event]:
        check_name(state, self.name, but=None)
        domain = Domain(
            name=self.name,
            description=self.description,
            traits=checked(from_ones(self.traits)),
            claimants=[Claimant(seat=STORYTELLER, leader=self.leader)],
            hidden=list(PARTS) if self.hidden else [],
        )
        under = "" if self.hidden else f", under {self.leader.name}"
        yield _enter(state, domain, f"{self.name} enters the story{under}.")


def follow_roster(state: State, context: Context) -> Iterator[Event]:
    """A leaver's Domain carries on as one with no order does, until the storyteller hands it on."""
    seats = {*context.roster.seats, STORYTELLER}
    every = sorted([*state.applications, *state.lapsed], key=lambda each: each.number)
    state.applications = [each for each in every if each.seat in seats]
    # A rolled season may be a reopened one, after which an approval has to be made again.
    state.lapsed = [each for each in every if each.seat not in seats and state.phase == "rolled"]
    yield from ()
