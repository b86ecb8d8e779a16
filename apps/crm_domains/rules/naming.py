"""The state holds Domains and Heroes by id. People are shown them, and give them, by name."""

from collections.abc import Mapping
from typing import TypeVar

from apps.crm_domains.rules.anchors import Rule
from apps.crm_domains.rules.state import (
    DomainId,
    Intervention,
    Invocation,
    Order,
    Scheme,
    State,
    Work,
)
from apps.engine.events import Refusal
from apps.engine.ids import Thing, find, label
from apps.engine.text import fold

ROUTE = "route_"
SchemeT = TypeVar("SchemeT", bound=Scheme)


def by_domain_name(state: State, figures: Mapping[DomainId, int]) -> dict[str, int]:
    return dict(sorted((state.domain(which).name, n) for which, n in figures.items()))


def named_work(state: State, work: Work) -> Work:
    if not work.partner:
        return work
    return work.model_copy(update={"partner": state.domain(work.partner).name})


def named_order(state: State, order: Order) -> Order:
    works = [named_work(state, work) for work in order.works]
    return order.model_copy(
        update={"works": works, "tribute": by_domain_name(state, order.tribute)}
    )


def route_keys(state: State) -> list[Thing]:
    """The key of a Route with each Domain, as it is typed."""
    return [Thing(each.id, ROUTE + each.name) for each in state.domains]


def work_key(state: State, given: str) -> str:
    """A Work's key as the state has it."""
    if not fold(given).startswith(ROUTE):
        return given
    route = find(route_keys(state), given)
    if route is None or not state.standing(route.id):
        raise Refusal(f"No such Domain stands: {label(given)[len(ROUTE) :]}.", Rule.ROUTES)
    return ROUTE + route.id


def named_scheme(state: State, scheme: SchemeT) -> SchemeT:
    routes = {ROUTE + each.id: each.name for each in route_keys(state)}
    names = {
        "domain": scheme.domain and state.domain(scheme.domain).name,
        "hero": scheme.hero and state.hero(scheme.hero).name,
        "work": routes.get(scheme.work, scheme.work),
    }
    return scheme.model_copy(update=names)


def scheme_title(state: State, scheme: Intervention | Invocation) -> str:
    if isinstance(scheme, Invocation):
        return f"The Charm {scheme.charm.name}"
    return f"{state.hero(scheme.hero).name}'s intervention"
