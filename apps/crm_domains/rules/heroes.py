"""Heroes: outsiders, or loyal bureaucrats, who each touch one Work or Trait a season."""

from collections.abc import Iterator

from apps.crm_domains.rules.anchors import DESK_PAGE, Rule
from apps.crm_domains.rules.moves import called, domain_named, for_owner, judges_of, speaks_for
from apps.crm_domains.rules.numbers import Ability, Attribute, Trait, title
from apps.crm_domains.rules.orders import why_not_plan
from apps.crm_domains.rules.rulings import Harder, Stunt, describe_edge, require_sight, ruling
from apps.crm_domains.rules.state import (
    STORYTELLER,
    Edge,
    Hero,
    HeroEffect,
    Intervention,
    Sheet,
    State,
)
from apps.engine.audiences import only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Count, Move
from apps.engine.text import Line, fold

MOST_HEROES_EACH = 12
EFFECTS: dict[HeroEffect, str] = {
    "add_dice": "Add dice to a Work",
    "remove_dice": "Remove dice from a Work",
    "lift_corruption": "Lift Corruption from a Work",
    "damage": "Damage a Trait",
}


def own_hero(state: State, context: Context, name: str) -> Hero:
    for hero in state.heroes:
        if fold(hero.sheet.name) == fold(name) and speaks_for(context.viewer, hero.seat):
            return hero
    raise Refusal(f"You have no Hero called {name}.", Rule.HEROES)


class CreateHero(Move):
    """A storyteller's Heroes are run by any GM. Filing the same name again updates the sheet."""

    sheet: Sheet

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat, name = STORYTELLER if context.by_gm else context.actor or "", self.sheet.name
        former = next((each for each in state.heroes if fold(each.sheet.name) == fold(name)), None)
        if former and not context.by_gm:
            raise Refusal(f"{name} is filed already. Only a GM can change the sheet.", Rule.HEROES)
        if former:
            former.sheet = self.sheet.model_copy(update={"name": former.sheet.name})
            yield Event(
                kind="create_hero", text=f"The storyteller updates {former.sheet.name}'s sheet."
            )
            return
        if (
            not context.by_gm
            and sum(each.seat == seat for each in state.heroes) >= MOST_HEROES_EACH
        ):
            raise Refusal(f"A player can have at most {MOST_HEROES_EACH} Heroes.", Rule.HEROES)
        state.heroes.append(Hero(seat=seat, sheet=self.sheet))
        yield Event(kind="create_hero", text=f"A Hero appears: {name}, played by {called(seat)}.")


class Intervene(Move):
    hero: Line
    domain: Line
    effect: HeroEffect
    work: Line = ""  # its key, such as improve_military
    trait: Trait = "power"  # to damage, and to roll against unless the storyteller names another
    attribute: Attribute
    ability: Ability
    text: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        hero, domain = own_hero(state, context, self.hero), domain_named(state, self.domain)
        name = hero.sheet.name
        if refusal := why_not_plan(state):
            raise refusal
        if self.effect != "damage" and not self.work:
            raise Refusal("Say which Work the Hero means to affect.", Rule.HEROES)
        divided = (c for c in state.invocations if c.hero == name and c.status != "denied")
        made = sum(each.hero == name and each.status != "denied" for each in state.interventions)
        if made > sum(charm.amount for charm in divided):
            raise Refusal(f"{name} has intervened this season. Call that off first.", Rule.HEROES)
        terms = self.model_dump() | {"hero": name, "domain": domain.name, "seat": hero.seat}
        terms["work"] = "" if self.effect == "damage" else self.work
        state.interventions.append(
            Intervention(number=state.next_number(), against=self.trait, **terms)
        )
        yield Event(
            kind="intervene",
            text=f"{name} means to intervene in {domain.name}.",
            audience=for_owner(hero.seat, context),
            effects=(
                Notify(
                    judges_of(state, context, hero.seat),
                    "A Hero's intervention needs a ruling.",
                    DESK_PAGE,
                ),
            ),
        )


class CallOff(Move):
    """Take back an intervention or an invocation."""

    number: Count

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if refusal := why_not_plan(state):
            raise refusal
        owners = {each.number: each.seat for each in state.interventions}
        owners |= {each.number: each.seat for each in state.invocations}
        if self.number not in owners or not speaks_for(context.viewer, owners[self.number]):
            raise Refusal("You have no such plan to call off.", Rule.HEROES)
        state.interventions = [each for each in state.interventions if each.number != self.number]
        state.called_off += [each for each in state.invocations if each.number == self.number]
        state.invocations = [each for each in state.invocations if each.number != self.number]
        audience = for_owner(owners[self.number], context)
        yield Event(kind="call_off", text="A plan is called off.", audience=audience, quiet=True)


class OnIntervention(Move):
    needs = "gm"
    number: Count

    def find(self, state: State, context: Context) -> Intervention:
        for each in state.interventions:
            if each.number == self.number:
                require_sight(state, context, each.seat)
                return each
        raise Refusal("That intervention is no longer waiting.", Rule.HEROES)


class RuleIntervention(OnIntervention):
    allow: bool = True
    trait: Trait | None = None
    harder: Harder = 0
    stunt: Stunt = 0
    reason: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        each = self.find(state, context)
        each.status, each.reason = "allowed" if self.allow else "denied", self.reason
        each.against = self.trait or each.against
        each.edge = Edge(harder=self.harder, stunt=self.stunt)
        terms = (
            f", against Magnitude + {title(each.against)}, {describe_edge(each.edge)}"
            if self.allow
            else ""
        )
        text = f"{each.hero}'s intervention is {each.status}{terms}. {self.reason}"
        yield ruling(state, context, each.seat, text.strip())


class ConfirmDamage(OnIntervention):
    confirm: bool = True

    def play(self, state: State, context: Context) -> Iterator[Event]:
        each = self.find(state, context)
        if each.effect != "damage":
            raise Refusal("That intervention does no damage.", Rule.HEROES)
        stakes = {each.seat, *(c.seat for c in domain_named(state, each.domain).claimants)}
        if context.actor in stakes and context.roster.gms - stakes:
            raise Refusal("You have a stake in that blow, so another GM decides it.", Rule.HEROES)
        each.confirmed = self.confirm
        text = f"Damage by {each.hero} is {'confirmed' if self.confirm else 'not confirmed'}."
        yield Event(
            kind="confirm_damage", text=text, audience=only(context.actor or ""), quiet=True
        )
