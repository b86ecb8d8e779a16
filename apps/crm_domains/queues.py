"""Keeping the storyteller's queues in line with the state."""

from collections.abc import Callable, Iterator
from typing import Any

from apps.crm_domains import models
from apps.crm_domains.rules import charms, founding, heroes, rulings, works
from apps.crm_domains.rules.moves import called
from apps.crm_domains.rules.naming import named_scheme
from apps.crm_domains.rules.numbers import ABILITIES, ATTRIBUTES, title
from apps.crm_domains.rules.plan import hero_difficulty
from apps.crm_domains.rules.state import Sheet, State
from apps.engine.audiences import Roster, Viewer, only
from apps.engine.ids import pin
from apps.engine.text import fold
from apps.kit import Game, audience_column

Row = dict[str, Any]  # a model's fields, with `owner` for the seat whose secret it is, if any


def describe_sheet(sheet: Sheet) -> str:
    scores = [
        (name, sheet.attributes.get(name, 1))
        for name in ATTRIBUTES
        if sheet.attributes.get(name, 1) > 1
    ]
    rated = [f"{title(name)} {n}" for name, n in scores]
    rated += [f"{title(name)} {n}" for name in ABILITIES if (n := sheet.abilities.get(name))]
    return ", ".join(rated) or "Every Attribute 1, every Ability 0"


def _applications(state: State) -> Iterator[Row]:
    for each in (each for each in state.applications if not each.returned):
        spent, allowed = founding.points(state.house_rules, each.traits, each.backgrounds)
        yield {
            "ref": str(each.number),
            "name": each.name,
            "summary": f"{founding.describe_traits(each.traits)}. {spent} of {allowed} points.",
            "details": [
                ["Player", called(each.seat)],
                ["Backgrounds at 4 or 5", str(each.backgrounds)],
                ["Description", each.description],
                ["Leader", f"{each.leader.name}: {describe_sheet(each.leader)}"],
            ],
            "terms": {"domain": each.name, "number": each.number, "traits": each.traits},
        }


def _works(state: State) -> Iterator[Row]:
    for domain, claimant, work in rulings.changes_to_the_world(state):
        project = works.project_for(domain, work)
        terms = project.model_dump(include={"difficulty", "need"}) if project else {}
        rating = f" Difficulty {project.difficulty}, needing {project.need}." if project else ""
        yield {
            "status": "rated" if project else "pending",
            "owner": claimant.seat,
            "ref": f"{domain.id}|{claimant.seat}|{fold(work.what)}",
            "name": work.what,
            "summary": f"{domain.name} puts in {work.talents} Talents.{rating}",
            "details": [["Domain", founding.describe_traits(domain.traits)]],
            "terms": {"domain": pin(domain), "what": work.what, **terms},
        }


def _interventions(state: State) -> Iterator[Row]:
    for real in state.interventions:
        each, domain = named_scheme(state, real), state.domain(real.domain)
        difficulty = sum(term.value for term in hero_difficulty(domain, each))
        yield {
            "owner": each.seat,
            "ref": str(each.number),
            "name": each.hero,
            "status": each.status,
            "summary": (
                f"{heroes.EFFECTS[each.effect]} in {each.domain}: "
                f"{works.name_of(each.work) or title(each.trait)}."
            ),
            "details": [
                ["Player", called(each.seat)],
                ["How", f"{title(each.attribute)} + {title(each.ability)}. {each.text}"],
                ["Sheet", describe_sheet(state.hero(real.hero).sheet)],
                [each.domain, founding.describe_traits(domain.traits)],
                ["Difficulty as it stands", str(difficulty)],
            ],
            "terms": {"number": each.number, "trait": each.against, **each.edge.model_dump()},
        }


def _invocations(state: State) -> Iterator[Row]:
    for each in state.invocations:
        yield {
            "owner": each.seat,
            "ref": str(each.number),
            "name": each.charm.name,
            "status": each.status,
            "summary": f"{charms.describe(state, each)}.",
            "details": [
                ["Player", called(each.seat)],
                ["How", each.text],
                [
                    "The Charm",
                    f"Essence {each.charm.essence}. "
                    f"{charms.EFFECTS[each.charm.effect]}. {each.charm.text}",
                ],
            ],
            "terms": {"number": each.number, "amount": each.amount},
        }


QUEUES: dict[Any, Callable[[State], Iterator[Row]]] = {
    models.DomainApplication: _applications,
    models.UnratedWork: _works,
    models.HeroIntervention: _interventions,
    models.CharmInvocation: _invocations,
}


def sync(game: Game, state: State, roster: Roster) -> None:
    for model, rows in QUEUES.items():
        stored = {row.ref: row for row in model.objects.filter(game=game)}
        for fields in () if game.finished_at else rows(state):
            owner = fields.pop("owner", None)
            readers = (
                gm
                for gm in roster.gms
                if not owner or rulings.may_rule_on(state, Viewer(gm, True), owner)
            )
            fields["audience"] = audience_column(only(*readers))
            row = stored.pop(fields["ref"], None)
            if row is None:
                model.objects.create(game=game, **fields)
            elif any(getattr(row, name) != value for name, value in fields.items()):
                model.objects.filter(pk=row.pk).update(**fields)
        model.objects.filter(pk__in=[row.pk for row in stored.values()]).delete()
