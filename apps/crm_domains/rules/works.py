"""The six kinds of Work: what each needs, when it may be ordered, and what finishing it does."""

from dataclasses import dataclass

from apps.crm_domains.rules.anchors import Rule
from apps.crm_domains.rules.house_rules import HouseRules
from apps.crm_domains.rules.moves import domain_named, fault_in
from apps.crm_domains.rules.naming import named_work
from apps.crm_domains.rules.numbers import (
    GRADES,
    TOP_TRAIT,
    title,
)
from apps.crm_domains.rules.state import Domain, Dragon, Progress, Project, State, Traits, Work
from apps.engine.events import Refusal
from apps.engine.text import counted, fold

PARTS = {"train": "training", "equip": "equipment"}


@dataclass(frozen=True)
class Target:
    difficulty: int
    need: int  # successes beyond it. A purchase needs none, and has only to meet it


def army(rules: HouseRules, domain: Domain) -> int:
    return rules.dragons_by_military[domain.traits["military"] - 1]


def describe(state: State, work: Work) -> str:
    return title_of(named_work(state, work))


def title_of(work: Work) -> str:
    """Of a Work that has its partner by name."""
    return {
        "improve": f"Improve {title(work.trait or '')}",
        "reduce_corruption": "Reduce Corruption",
        "train": f"Train {work.what}",
        "equip": f"Equip {work.what}",
        "route": f"Route with {work.partner} ({work.ours} for us, {work.theirs} for them)",
        "purchase": f"Buy {work.what} (Resources {work.resources})",
        "change": work.what,
    }[work.kind]


def name_of(key: str) -> str:
    """Of a Work that a Hero or a Charm is aimed at, whose terms may be a secret."""
    kind, _, subject = key.partition("_")
    return {
        "improve": title(key),
        "reduce": title(key),
        "train": f"Train {subject}",
        "equip": f"Equip {subject}",
        "route": f"Route with {subject}",
        "purchase": f"Buy {subject}",
        "change": subject,
    }.get(kind, key)


def serving(rules: HouseRules, domain: Domain) -> list[Dragon]:
    return domain.dragons[: army(rules, domain) + domain.spared]


def _dragon(rules: HouseRules, domain: Domain, name: str) -> Dragon | None:
    return next((each for each in serving(rules, domain) if fold(each.name) == fold(name)), None)


def project_for(domain: Domain, work: Work) -> Project | None:
    return next((each for each in domain.projects if fold(each.what) == fold(work.what)), None)


def target(rules: HouseRules, domain: Domain, work: Work) -> Target | None:
    """As the Traits now stand. None for a change to the world that has no terms yet."""
    if work.kind in ("improve", "reduce_corruption"):
        value = domain.traits[work.trait or "corruption"]
        return Target(value, value**2)
    if work.kind == "route":
        return Target(max(work.ours, work.theirs), max(work.ours, work.theirs) ** 2)
    if work.kind == "purchase":
        return Target(rules.purchase_difficulty(work.resources), 0)
    if work.kind == "change":
        project = project_for(domain, work)
        return Target(project.difficulty, project.need) if project else None
    grade = getattr(_dragon(rules, domain, work.what), work.kind, 0)
    return Target(*rules.dragon_work(grade))


def same_terms(one: Work, other: Work) -> bool:
    return one.is_called(other.key) and (one.ours, one.theirs) == (other.ours, other.theirs)


def mirrored(domain: Domain, route: Work) -> Work:
    """A Route as its partner would order it."""
    return Work(kind="route", partner=domain.id, ours=route.theirs, theirs=route.ours)


def progress_on(domain: Domain, work: Work) -> int:
    return next((each.successes for each in domain.progress if same_terms(each.work, work)), 0)


def set_progress(state: State, domain: Domain, work: Work, successes: int) -> None:
    """Partners share one total for their Route. New terms start it afresh."""
    sides = [(domain, work)]
    if work.kind == "route" and (partner := state.standing(work.partner)):
        sides.append((partner, mirrored(domain, work)))
    for owner, own in sides:
        owner.progress = [each for each in owner.progress if not each.work.is_called(own.key)]
        if successes:
            owner.progress.append(
                Progress(work=own.model_copy(update={"talents": 0}), successes=successes)
            )


def route_cap(domain: Domain, partner: Domain) -> int:
    """As far as `domain` can know. A hidden partner is held to its own when it orders the Route."""
    known = [domain, partner] if partner.readers("power", "quality").everyone else [domain]
    return min(max(each.traits["power"], each.traits["quality"]) for each in known)


def tidied(state: State, domain: Domain, work: Work) -> Work:
    """With only the fields that its kind uses, its partner by id, and the game's own spelling."""
    used = {
        "improve": {"trait"},
        "reduce_corruption": set(),
        "route": {"partner", "ours", "theirs"},
        "purchase": {"what", "resources"},
    }.get(work.kind, {"what"})
    kept = work.model_dump(include={"kind", "talents", *used})
    if "partner" in used:
        kept["partner"] = domain_named(state, work.partner).id
    known = (each.work.what for each in domain.progress if each.work.is_called(work.key))
    return Work.model_validate(kept | ({"what": next(known, work.what)} if "what" in used else {}))


def why_not(state: State, domain: Domain, work: Work) -> Refusal | None:
    if work.kind == "route":
        text = _why_no_route(state, domain, work)
        return Refusal(text, Rule.ROUTES) if text else None
    text = _why_not(state.house_rules, domain, work)
    return Refusal(text, Rule.WORKS) if text else None


def _why_not(rules: HouseRules, domain: Domain, work: Work) -> str:
    traits = domain.traits
    if work.kind == "improve":
        if work.trait in (None, "corruption"):
            return "Say which to improve: Military, Power, Quality or Magnitude."
        if work.trait == "power" and traits["power"] >= traits["magnitude"]:
            return "Power cannot be improved while it equals Magnitude. Raise Magnitude first."
        return f"{title(work.trait)} is at the top." if traits[work.trait] == TOP_TRAIT else ""
    if work.kind == "reduce_corruption":
        return "" if traits["corruption"] else "There is no Corruption to reduce."
    if not work.what:
        return "Give each purchase, Dragon and change to the world a name."
    if work.kind in ("train", "equip"):
        dragon = _dragon(rules, domain, work.what)
        if dragon is None and len(domain.dragons) >= army(rules, domain):
            dragons = counted(army(rules, domain), "Dragon")
            return f"{domain.name} has only {dragons}, all named already."
        if getattr(dragon, work.kind, 0) == len(GRADES) - 1:
            return f"The {PARTS[work.kind]} of {work.what} is {GRADES[-1]} already."
    return ""


def _why_no_route(state: State, domain: Domain, work: Work) -> str:
    partner = state.standing(work.partner)
    if partner is None or partner is domain:
        return "A Route needs another Domain as its partner."
    cap = route_cap(domain, partner)
    if not 1 <= max(work.ours, work.theirs) <= cap:
        return f"A Route with {partner.name} can be worth from 1 to {cap} a side."
    if (domain.routes.get(partner.id), partner.routes.get(domain.id)) == (
        work.ours,
        work.theirs,
    ):
        return f"You have that Route with {partner.name} already."
    return ""


def traits_after(traits: Traits, work: Work) -> Traits | None:
    """The Traits once this Work is finished, or None if that would break their limits."""
    if work.kind not in ("improve", "reduce_corruption"):
        return traits
    trait = work.trait or "corruption"
    after = traits | {trait: traits[trait] + (1 if work.kind == "improve" else -1)}
    return None if fault_in(after) else after


def route_news(state: State, domain: Domain, route: Work) -> str:
    partner = state.domain(route.partner).name
    if (old := domain.routes.get(route.partner)) is None:
        return f"The Route with {partner} opens"
    return f"The Route with {partner} now brings {route.ours}, in place of {old}"


def finish(state: State, domain: Domain, work: Work) -> str | None:
    """Give a finished Work its effect and say what that was, or return None if it cannot be."""
    after = traits_after(domain.traits, work)
    if after is None or (work.kind in ("train", "equip") and why_not(state, domain, work)):
        return None
    domain.traits = after
    set_progress(state, domain, work, 0)
    if work.kind in ("improve", "reduce_corruption"):
        return f"{title(work.trait or 'corruption')} is now {after[work.trait or 'corruption']}"
    if work.kind == "route":
        news = route_news(state, domain, work)
        domain.routes[work.partner] = work.ours
        state.domain(work.partner).routes[domain.id] = work.theirs
        return news
    if work.kind == "purchase":
        domain.purchases.append(work.what)
        return f"Bought {work.what}"
    if work.kind == "change":
        domain.projects = [
            each for each in domain.projects if each is not project_for(domain, work)
        ]
        domain.achievements.append(work.what)
        return f"Achieved: {work.what}"
    dragon = _dragon(state.house_rules, domain, work.what) or Dragon(name=work.what)
    domain.dragons += [] if dragon in domain.dragons else [dragon]
    setattr(dragon, work.kind, getattr(dragon, work.kind) + 1)
    return f"The {PARTS[work.kind]} of {dragon.name} is now {GRADES[getattr(dragon, work.kind)]}"
