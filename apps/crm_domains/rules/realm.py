"""A Domain's army, its people and its Leader's sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Annotated

from pydantic import Field

from apps.crm_domains.rules import numbers, works
from apps.crm_domains.rules.anchors import DOMAINS, Rule
from apps.crm_domains.rules.founding import Description
from apps.crm_domains.rules.house_rules import HouseRules
from apps.crm_domains.rules.moves import AboutDomains, claim_of, claimants_of, domain_named
from apps.crm_domains.rules.state import STORYTELLER, Domain, Dragon, Sheet, State
from apps.crm_domains.rules.state import Muster as Steps
from apps.engine.audiences import SeatId, only
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.text import Line, Reason, counted, fold, listed
from apps.engine.wording import named

MOST_INTIMACIES = 12
Grade = Annotated[int, Field(strict=True, ge=-1, le=len(numbers.GRADES) - 1)]


def lifestyle(rules: HouseRules, domain: Domain) -> int:
    surplus = max(domain.traits["quality"] - domain.traits["magnitude"], 0)
    return rules.lifestyles[min(surplus, len(rules.lifestyles) - 1)]


def discontent(domain: Domain) -> int:
    return max(domain.traits["magnitude"] - domain.traits["quality"], 0)


def grade(steps: int) -> str:
    return "Poor" if steps < 0 else numbers.GRADES[steps]


@dataclass(frozen=True)
class Host:
    """An army as mustered."""

    natural_magnitude: int
    magnitude: int
    troops: int
    formation: str
    training: str
    gear: str
    resources: int


def host(rules: HouseRules, domain: Domain, steps: Steps) -> Host:
    troops = works.army(rules, domain) * rules.troops_per_dragon
    natural = next(size for size in count() if rules.most_members(size) >= troops)
    magnitude = max(natural - steps.troops - steps.gear - steps.value, 0)
    return Host(
        natural_magnitude=natural,
        magnitude=magnitude,
        troops=troops if magnitude == natural else rules.most_members(magnitude),
        formation=numbers.ARMY_NAMES.get(magnitude, ""),
        training=grade(steps.troops),
        gear=grade(steps.gear),
        resources=rules.gear_value(steps.value),
    )


def _tended(state: State, context: Context, name: str) -> Domain:
    return domain_named(state, name) if context.by_gm else claim_of(state, context, name)[0]


class Muster(AboutDomains):
    domain: Line
    troops: Grade = 0
    gear: Grade = 0
    value: Annotated[int, Field(strict=True, ge=-1, le=2)] = 0

    def steps(self, rules: HouseRules, domain: Domain) -> Steps:
        if self.gear < 0 and self.value < 0:
            raise Refusal("Gear can be poorer or cheaper for a step, but not both.", Rule.ARMIES)
        natural = host(rules, domain, Steps()).magnitude
        if self.troops + self.gear + self.value > natural:
            raise Refusal(
                f"This army has only {natural} steps of Magnitude to give up.", Rule.ARMIES
            )
        return Steps(troops=self.troops, gear=self.gear, value=self.value)

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = _tended(state, context, self.domain)
        domain.muster = self.steps(state.house_rules, domain)
        army = host(state.house_rules, domain, domain.muster)
        soldiers = counted(army.troops, f"{army.training} soldier")
        yield Event(
            kind="muster",
            text=f"{domain.name} musters up to {soldiers}, in "
            f"{army.gear} gear worth Resources {army.resources}.",
            audience=domain.readers("army", "military"),
        )


def surplus(rules: HouseRules, domain: Domain) -> list[Dragon]:
    return domain.dragons[len(works.serving(rules, domain)) :]


def adopt(state: State, rules: HouseRules) -> None:
    """New house rules disband no Dragon that was serving."""
    for domain in state.living:
        serving = works.serving(state.house_rules, domain)
        domain.spared = max(len(serving) - works.army(rules, domain), 0)
    state.house_rules, state.coming_rules = rules, None


def fit_musters(state: State) -> Iterator[Event]:
    """An army that has shrunk cannot give up steps of Magnitude that it no longer has."""
    for domain in state.living:
        if (
            sum(domain.muster.model_dump().values())
            > host(state.house_rules, domain, Steps()).magnitude
        ):
            domain.muster = Steps()
            text = f"The army of {domain.name} is too small for its muster, and is Normal again."
            told = Notify(claimants_of(domain), text, DOMAINS)
            readers = domain.readers("army", "military")
            yield Event(
                kind="muster", text=text, audience=readers, rule=Rule.ARMIES, effects=(told,)
            )


def disband(domain: Domain, dragons: list[Dragon]) -> Event:
    domain.dragons = [each for each in domain.dragons if each not in dragons]
    names = {fold(each.name) for each in dragons}
    domain.progress = [
        each
        for each in domain.progress
        if not (each.work.kind in works.PARTS and fold(each.work.what) in names)
    ]
    text = f"{domain.name} disbands {listed([each.name for each in dragons])}."
    told = Notify(claimants_of(domain), text, DOMAINS)
    readers = domain.readers("army", "military")
    return Event(kind="disband", text=text, audience=readers, rule=Rule.ARMIES, effects=(told,))


class KeepDragons(AboutDomains):
    """Choose among the improved Dragons, when Military has fallen too low for all of them."""

    domain: Line
    dragons: list[Line]

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = _tended(state, context, self.domain)
        spare = len(surplus(state.house_rules, domain))
        if not spare:
            raise Refusal(f"{domain.name} has room for all its Dragons.", Rule.ARMIES)
        if state.phase == "rolled":
            raise Refusal("The season is rolled, so it is too late to choose.", Rule.SEASON)
        lost = [each for each in domain.dragons if fold(each.name) not in map(fold, self.dragons)]
        if len(lost) != spare:
            room = len(domain.dragons) - spare
            raise Refusal(f"Keep exactly {counted(room, 'Dragon')}.", Rule.ARMIES)
        yield disband(domain, lost)


class DescribeDomain(AboutDomains):
    domain: Line
    description: Description | None = None
    intimacies: Annotated[list[Reason], Field(max_length=MOST_INTIMACIES)] | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = _tended(state, context, self.domain)
        former = [domain.description, *domain.intimacies]
        domain.description = domain.description if self.description is None else self.description
        domain.intimacies = domain.intimacies if self.intimacies is None else self.intimacies
        text = f"{named(context.actor or '')} revises the account of {domain.name}."
        # Someone else's words may be among those that went, so they stay on record.
        others = {each.seat for each in domain.claimants} - {context.actor, STORYTELLER}
        gone = tuple(t for t in former if t not in ("", domain.description, *domain.intimacies))
        yield Event(
            kind="describe_domain",
            text=text,
            audience=domain.readers("people"),
            quiet=not others,
            cards=(Card(title="It used to say", lines=gone),) if gone else (),
            effects=(Notify(only(*others), text, DOMAINS),),
        )


class FileSheet(AboutDomains):
    """A new claimant files theirs once. After that, changes are the storyteller's."""

    domain: Line
    leader: Sheet
    claimant: SeatId | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = _tended(state, context, self.domain)
        claimant = domain.claimant(self.claimant or context.actor)
        if claimant is None or not (context.by_gm or claimant.seat == context.actor):
            raise Refusal(f"That is not your claim to {domain.name}.", Rule.CLAIMANTS)
        if not context.by_gm and (claimant.leader or state.phase == "rolled"):
            raise Refusal(
                "Once filed or rolled, a sheet is changed by the storyteller.", Rule.LEADERS
            )
        claimant.leader = self.leader
        yield Event(
            kind="file_sheet",
            text=f"A sheet is filed for {self.leader.name} of {domain.name}.",
            audience=domain.readers("leader"),
        )
