"""All of a season that is settled before any die falls. The roll and the odds both start here."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from apps.crm_domains.rules import budget, works
from apps.crm_domains.rules.budget import Ledger, in_force, seeming
from apps.crm_domains.rules.moves import called, fault_in
from apps.crm_domains.rules.numbers import TRAITS, Ability, Attribute, title
from apps.crm_domains.rules.state import (
    Claimant,
    Domain,
    Edge,
    Intervention,
    Invocation,
    LeaderAction,
    Order,
    Sheet,
    State,
    Traits,
    Work,
)
from apps.engine.events import Term
from apps.engine.text import counted, signed


@dataclass(eq=False)
class Effort:
    """One claimant's Talents on one Work."""

    domain: Domain
    seat: str
    rank: tuple[int, int]  # its order's serial, and its place in that order
    work: Work
    hitch: str = ""  # why it is not rolled


@dataclass(eq=False)
class Check:
    """A Leader's or a Hero's roll."""

    kind: str
    who: str
    doing: str
    purpose: str  # names its dice
    domain: Domain
    effort: Effort | None
    pool: list[Term]
    difficulty: list[Term]
    intervention: Intervention | None = None


@dataclass
class Boosts:
    """What Leaders and Heroes have done for, or to, one Effort."""

    fight: int = 0
    assist: int = 0
    add_dice: int = 0
    remove_dice: int = 0
    lift_corruption: int = 0


def total(terms: list[Term]) -> int:
    return sum(term.value for term in terms)


def purged(traits: Traits, action: LeaderAction) -> Traits | None:
    if action.trait in (None, "corruption"):
        return None
    after = dict(traits)
    after["corruption"] -= 1
    after[action.trait] -= 1
    return None if fault_in(after) else after


def _pool(sheet: Sheet | None, attribute: Attribute, ability: Ability, edge: Edge) -> list[Term]:
    return [
        Term(label=title(attribute), value=sheet.attributes.get(attribute, 1) if sheet else 1),
        Term(label=title(ability), value=sheet.abilities.get(ability, 0) if sheet else 0),
        *([Term(label="Stunt", value=edge.stunt)] if edge.stunt else []),
    ]


def _harder(edge: Edge) -> list[Term]:
    return [Term(label="The storyteller's ruling", value=edge.harder)] if edge.harder else []


def hero_difficulty(domain: Domain, each: Intervention) -> list[Term]:
    return [
        Term(label="Magnitude", value=domain.traits["magnitude"]),
        Term(label=title(each.against), value=domain.traits[each.against]),
        *_harder(each.edge),
    ]


def leader_name(claimant: Claimant) -> str:
    return claimant.leader.name if claimant.leader else called(claimant.seat)


def actions_allowed(
    charms: list[Invocation], seat: str, *, domain: str = "", hero: str = ""
) -> int:
    mine = (c for c in charms if c.status == "allowed" and (c.seat, c.hero) == (seat, hero))
    return 1 + sum(c.amount for c in mine if c.charm.effect == "attention" and c.domain == domain)


@dataclass
class Plan:
    """Making one carries out the purges, so it is given a state of its own."""

    state: State
    ledgers: list[tuple[Domain, Claimant, Order, Ledger]] = field(default_factory=list)
    efforts: list[Effort] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)  # Leaders', then Heroes'
    notes: list[tuple[Domain, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        for domain in self.state.living:
            self._budget(domain)
        for domain, claimant, order, _ in self.ledgers:
            self._purge(domain, claimant, order)
        for effort in self.efforts:
            effort.hitch = self._hitch(effort)
        for domain, claimant, order, _ in self.ledgers:
            self._leader_checks(domain, claimant, order)
        self._hero_checks()
        self._idle_charms()

    def _idle_charms(self) -> None:
        """The report must not credit a Charm with more than it did."""
        for domain in self.state.living:
            charms = self.state.invocations
            under_way = [e.work for e in self.efforts if e.domain is domain and not e.hitch]
            for each in (
                *in_force(charms, "speed", domain),
                *in_force(charms, "corruption", domain),
            ):
                if not any(work.is_called(each.work) for work in under_way):
                    self.notes.append((domain, f"{each.charm.name} finds no such Work under way."))
            for trait in TRAITS:
                asked = sum(each.amount for each in budget.beliefs(domain, trait, charms))
                if asked != (swayed := seeming(domain, trait, charms) - domain.traits[trait]):
                    note = f"Belief can sway {title(trait)} by only {signed(swayed)}."
                    self.notes.append((domain, note))

    def _budget(self, domain: Domain) -> None:
        purses, dragons = (
            budget.purses(self.state.house_rules, domain, self.state.invocations),
            works.army(self.state.house_rules, domain),
        )
        for claimant in domain.claimants:
            order = budget.order_in_effect(self.state, domain, claimant)
            ledger = budget.ledger(self.state, order, purses[claimant.seat], dragons_free=dragons)
            dragons -= ledger.dragons
            self.notes += [
                (domain, note) for note in self._left_out(domain, claimant, order, ledger)
            ]
            self.ledgers.append((domain, claimant, order, ledger))
            self.efforts += [
                Effort(domain, claimant.seat, (order.serial, place), work)
                for place, work in enumerate(ledger.works, start=1)
            ]

    def _left_out(
        self, domain: Domain, claimant: Claimant, order: Order, ledger: Ledger
    ) -> Iterator[str]:
        who = leader_name(claimant)
        if ledger.dragons < order.dragons_at_war:
            yield (
                f"{who} could send only {ledger.dragons:,} of "
                f"{counted(order.dragons_at_war, 'Dragon')} to war."
            )
        for asked, funded in zip(order.works, ledger.works, strict=True):
            if asked.talents and not funded.talents and claimant.order_in_hand:
                yield f"{who} has no Talents left for “{works.describe(self.state, asked)}”."
        if len(self._actions(domain, claimant, order)) < len(order.actions):
            yield f"{who} takes fewer actions than ordered, for want of an allowed Charm."

    def _actions(self, domain: Domain, claimant: Claimant, order: Order) -> list[LeaderAction]:
        return order.actions[
            : actions_allowed(self.state.invocations, claimant.seat, domain=domain.id)
        ]

    def _purge(self, domain: Domain, claimant: Claimant, order: Order) -> None:
        for action in self._actions(domain, claimant, order):
            if action.action == "purge":
                after, who = purged(domain.traits, action), leader_name(claimant)
                domain.traits = after or domain.traits
                done = f"{who} purges: Corruption and {title(action.trait or '')} each fall by 1."
                self.notes.append((domain, done if after else f"{who} can no longer purge."))

    def _hitch(self, effort: Effort) -> str:
        work, domain = effort.work, effort.domain
        needs_its_subject = work.kind in ("route", "train", "equip")
        if needs_its_subject and (refusal := works.why_not(self.state, domain, work)):
            return refusal.text
        if work.kind == "route":
            theirs = (e.work for e in self.efforts if e.domain.id == work.partner)
            if not any(works.same_terms(each, works.mirrored(domain, work)) for each in theirs):
                return f"{self.state.domain(work.partner).name} did not order it on those terms."
        if works.target(self.state.house_rules, domain, work) is None:
            return "The storyteller has not set its difficulty."
        if work.talents:
            return ""
        if work.kind == "route":
            return f"It is agreed, and left to {self.state.domain(work.partner).name}."
        return "It has no Talents."

    def _leader_checks(self, domain: Domain, claimant: Claimant, order: Order) -> None:
        own = [e for e in self.efforts if e.domain is domain and e.seat == claimant.seat]
        for number, action in enumerate(self._actions(domain, claimant, order)):
            effort = own[action.work - 1] if action.work else None
            if not (action.attribute and action.ability) or (effort and effort.hitch):
                continue
            target = effort and works.target(self.state.house_rules, domain, effort.work)
            base = budget.seeming_term(domain, "corruption", self.state.invocations)
            base = Term(label="The Work's difficulty", value=target.difficulty) if target else base
            unsuited = Term(
                label=f"Using {title(action.ability)}",
                value=self.state.house_rules.penalty(action.ability),
            )
            edge = order.edges[number]
            self.checks.append(
                Check(
                    kind=action.action,
                    who=leader_name(claimant),
                    doing=f"assists “{works.describe(self.state, effort.work)}”"
                    if effort
                    else "fights Corruption",
                    purpose=f"{domain.id}|{claimant.seat}|Leader's action {number + 1}",
                    domain=domain,
                    effort=effort,
                    pool=_pool(claimant.leader, action.attribute, action.ability, edge),
                    difficulty=[base, *([unsuited] if unsuited.value else []), *_harder(edge)],
                )
            )

    def _hero_checks(self) -> None:
        made = Counter[str]()
        for domain in self.state.living:
            for each in self.state.interventions:
                most = actions_allowed(self.state.invocations, each.seat, hero=each.hero)
                if each.domain == domain.id and each.status == "allowed" and made[each.hero] < most:
                    made[each.hero] += 1
                    self._hero_check(domain, each, self.state.hero(each.hero).sheet)

    def _hero_check(self, domain: Domain, each: Intervention, sheet: Sheet) -> None:
        under_way = [e for e in self.efforts if e.domain is domain and not e.hitch]
        # Where claimants fund the same Work, a Hero helps their own and hinders a rival's.
        under_way.sort(key=lambda e: (e.seat == each.seat) == (each.effect == "remove_dice"))
        effort = next((e for e in under_way if e.work.is_called(each.work)), None)
        if effort is None and each.effect != "damage":
            self.notes.append((domain, f"{sheet.name} finds no such Work under way."))
            return
        aim = works.describe(self.state, effort.work) if effort else title(each.trait)
        verb = {"remove_dice": "hinders", "damage": "strikes at"}.get(each.effect, "helps")
        self.checks.append(
            Check(
                kind=each.effect,
                who=sheet.name,
                doing=f"{verb} “{aim}”" if effort else f"{verb} {aim}",
                purpose=f"{domain.id}|{each.seat}|intervention {each.id}",
                domain=domain,
                effort=effort,
                pool=_pool(sheet, each.attribute, each.ability, each.edge),
                difficulty=hero_difficulty(domain, each),
                intervention=each,
            )
        )

    def pool(self, effort: Effort, boosts: Boosts) -> list[Term]:
        """Talents + Magnitude - Corruption, after Charms, Leaders and Heroes."""
        domain, charms = effort.domain, self.state.invocations
        speed, taint = (
            [each for each in in_force(charms, effect, domain) if effort.work.is_called(each.work)]
            for effect in ("speed", "corruption")
        )
        believed = budget.seeming_term(domain, "corruption", charms)
        suffered = believed.value + sum(each.amount for each in taint)
        swayed = taint or budget.beliefs(domain, "corruption", charms)
        corruption = [
            *([Term(label=believed.label, value=-believed.value)] if suffered or swayed else []),
            *(Term(label=each.charm.name, value=-each.amount) for each in taint),
        ]
        extras = {
            "Corruption is never below 0": min(suffered, 0),
            "Corruption lifted": min(max(suffered, 0), boosts.fight + boosts.lift_corruption),
            "Heroes' help": boosts.add_dice,
            "Heroes' hindrance": -boosts.remove_dice,
        }
        return [
            Term(label="Talents", value=effort.work.talents),
            budget.seeming_term(domain, "magnitude", charms),
            *(Term(label=each.charm.name, value=each.amount) for each in speed),
            *corruption,
            *(Term(label=label, value=value) for label, value in extras.items() if value),
        ]
