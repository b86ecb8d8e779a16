"""What the simulation's players try."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, get_args

from apps.crm_domains.rules import works
from apps.crm_domains.rules.hiding import is_played
from apps.crm_domains.rules.naming import ROUTE, named_work
from apps.crm_domains.rules.numbers import TRAITS
from apps.crm_domains.rules.orders import routes_offered
from apps.crm_domains.rules.realm import surplus
from apps.crm_domains.rules.state import STORYTELLER, Domain, State, WorkKind
from apps.engine.audiences import SeatId

DRAGONS, CHANGES = ["The First", "The Ninth", "The Lost"], ["A canal", "A library"]
CROWDED = {"military": 1, "dragons": [{"name": name, "train": "1"} for name in DRAGONS]}


def _work(state: State, domain: Domain, pick: Random) -> dict[str, Any]:
    offers = [(owner, work) for owner, work in routes_offered(state) if work.partner == domain.id]
    talents = pick.randint(0, 12)
    if offers and pick.random() < 0.6:
        accepted = named_work(state, works.mirrored(*pick.choice(offers)))
        return accepted.model_dump() | {"talents": talents}
    kind = pick.choice([*get_args(WorkKind), "route", "route", "train"])
    return {
        "kind": kind,
        "talents": talents,
        "trait": pick.choice(TRAITS),
        "what": pick.choice(DRAGONS if kind in works.PARTS else CHANGES),
        "partner": pick.choice(state.living).name,
        "ours": pick.randint(0, 2),
        "theirs": pick.randint(1, 2),
    }


def _action(pick: Random) -> dict[str, Any]:
    return {
        "action": pick.choice(["fight", "assist", "purge"]),
        "attribute": "wits",
        "ability": pick.choice(["bureaucracy", "melee"]),
        "trait": pick.choice(TRAITS),
        "work": 1,
        "explanation": "By example.",
    }


def _timely(state: State) -> Iterator[str]:
    yield from ["approve"] * len(state.applications)
    yield from ("keep_dragons" for each in state.living if surplus(state.house_rules, each))
    if len(state.living) < 2:
        yield "apply"
    elif state.phase == "waiting":
        yield "start"
    elif state.phase == "rolled":
        yield from ("confirm_damage", "post_turn")
    else:
        yield from ("order" for _, claimant in state.claims() if not claimant.order)
        yield from ["order"] * 6 if any(routes_offered(state)) else ()
        yield from ("intervene", "invoke", "rule_leader", "lock_turn", "roll_turn")
        yield from ["rule_charm", "rule_intervention"] if state.schemes else ()


def hints(state: State, seat: SeatId, pick: Random) -> dict[str, Sequence[Any]]:
    names = [each.name for each in state.living]
    own = [domain for domain, claimant in state.claims() if claimant.seat == seat] or state.living
    ordered = [work for _, c in state.claims() if c.order for work in c.order.works]
    keys = [named_work(state, work).key for work in ordered]
    traits = {"power": pick.randint(2, 3), "magnitude": 3, "military": pick.randint(1, 3)}
    found: dict[str, Sequence[Any]] = {
        "move": list(_timely(state)),
        "backgrounds": [3],
        "traits": [traits, {"military": 1}, {"power": 1}, {"corruption": pick.randint(0, 4)}],
        "apply.traits": [traits | {"quality": 2}],
        "changes": [{"military": -1}, {"power": -1}, {"quality": 1}],
        "domain": names,
        "domains": [names[:1], names],
        "partner": names,
        "approve.domain": [each.name for each in state.applications],
        "return_application.domain": [each.name for each in state.applications],
        "approve.number": [None],
        "number": [each.number for each in state.schemes],
        "scheme": [each.id for each in state.schemes],
        "hero": [each.name for each in state.heroes],
        "charm": [each.name for each in state.charms],
        "work": [*keys, *(key for key in keys * 3 if key.startswith(ROUTE))]
        or ["improve_military"],
        "what": CHANGES,
        "map": [None, {"picture": f"{pick.randint(0, 9)}", "width": 400, "height": 300}],
        "places": [{name: {"across": pick.randint(0, 2), "down": 0} for name in names[:3]}],
        "reveal.domain": [each.name for each in state.living if each.hidden] or names,
        "hide.domain": [each.name for each in state.living if not is_played(each)] or names,
        "amount": [-2, -1, 1, 1, 2],
        "talents": [0, 3, 30],
        "difficulty": [0, 2],
        "need": [1, 6],
        "action": [1],
        "shares": [{seat: 1}, {seat: 2, STORYTELLER: 1}, {c.seat: 1 for _, c in state.claims()}],
    }
    if own:
        domain = pick.choice(own)
        found |= {
            **{f"{move}.domain": [domain.name] for move in ("order", "keep_dragons", "muster")},
            "works": [[_work(state, domain, pick) for _ in range(pick.randint(1, 2))]],
            "order.leader": [_action(pick)],
            "more_actions": [[], [], [_action(pick)]],
            "tribute": [{}, {pick.choice(names): 2}],
            "dragons_at_war": [0, 1, 4],
            # More improved Dragons than the army has room for, which few games would last to see.
            "amend": [{"sheet": f"domain-{domain.id}", "values": CROWDED, "reason": "A rout."}],
            "dragons": [
                [
                    each.name
                    for each in domain.dragons[::-1][
                        : len(works.serving(state.house_rules, domain))
                    ]
                ]
            ],
            "progress": [{named_work(state, each.work).key: 1} for each in domain.progress],
        }
        if pick.random() < 0.5:  # offer a Route on set terms, which may accept one, or withdraw
            route = {"kind": "route", "talents": 1, "ours": 1, "theirs": 1}
            offers = [(d, w) for d, w in routes_offered(state) if domain.id in (d.id, w.partner)]
            partners = [d.name for d, _ in offers if d is not domain] or names
            withdraws = any(d is domain for d, _ in offers)
            listed = [] if withdraws else [route | {"partner": pick.choice(partners)}]
            found["order"] = [{"domain": domain.name, "works": listed}]
    return found
