"""Bringing a stored state up to date, one version at a time."""

from typing import Any

from apps.crm_domains.rules.naming import ROUTE
from apps.crm_domains.rules.state import runs_in
from apps.engine.text import fold

Stored = dict[str, Any]
DEALINGS = ("routes", "tribute", "tribute_owed", "tribute_paid")


def _to_2(stored: Stored) -> Stored:
    return stored | {"coming_rules": None}


def _to_3(stored: Stored) -> Stored:
    """Domains and Heroes get their places as ids, which is what addresses called them by."""
    domains = {fold(each["name"]): str(n) for n, each in enumerate(stored["domains"], start=1)}
    heroes = {each["sheet"]["name"]: str(n) for n, each in enumerate(stored["heroes"], start=1)}

    def by_id(value: Any, field: str = "") -> Any:
        if isinstance(value, list):
            return [by_id(each, field) for each in value]
        if isinstance(value, dict) and field in DEALINGS:
            return {domains[fold(name)]: n for name, n in value.items()}
        if isinstance(value, dict):
            return {name: by_id(inner, name) for name, inner in value.items()}
        if field == "work" and str(value).startswith(ROUTE):
            return ROUTE + domains.get(fold(value.removeprefix(ROUTE)), value.removeprefix(ROUTE))
        if value and field in ("partner", "domain"):
            return domains[fold(value)]
        return heroes.get(value, "") if field == "hero" else value

    state: Stored = by_id({name: value for name, value in stored.items() if name != "dice"})
    for number, domain in enumerate(state["domains"], start=1):
        domain["number"] = number
        domain["history"] = {t: [then[t] for then in domain["history"]] for t in domain["traits"]}
        if domain["destroyed"]:
            domain.update(raids=0, tribute_received=0, tribute_owed={}, tribute_paid={})
            for claimant in domain["claimants"]:
                claimant.update(dragons_at_war=0, unfinished=[])
    for number, hero in enumerate(state["heroes"], start=1):
        hero["id"] = str(number)
    for scheme in (*state["interventions"], *state["invocations"], *state["called_off"]):
        scheme["id"] = str(scheme["number"])
    living = {"", *(str(each["number"]) for each in state["domains"] if not each["destroyed"])}
    state["invocations"] = [each for each in state["invocations"] if each["domain"] in living]
    purposes = ((key.rsplit("|", 2), drawn) for key, drawn in stored["dice"].items())
    dice = {"|".join([domains[fold(name)], *rest]): drawn for (name, *rest), drawn in purposes}
    return state | {"dice": dice, "last": {"domain": len(domains), "hero": len(heroes)}}


def _to_4(stored: Stored) -> Stored:
    def in_runs(domain: Stored) -> Stored:
        return domain | {"history": {t: runs_in(levels) for t, levels in domain["history"].items()}}

    return stored | {"domains": list(map(in_runs, stored["domains"]))}


UPGRADES = {1: _to_2, 2: _to_3, 3: _to_4}
