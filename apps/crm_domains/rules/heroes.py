"""Heroes: outsiders, or loyal bureaucrats, who each touch one Work or Trait a season."""

from collections.abc import Iterator

from apps.crm_domains.rules.anchors import DESK_PAGE, SCHEMES, Rule
from apps.crm_domains.rules.moves import (
    AboutDomains,
    called,
    domain_named,
    drop_schemes,
    for_owner,
    judges_of,
    scheme_key,
    speaks_for,
)
from apps.crm_domains.rules.naming import work_key
from apps.crm_domains.rules.numbers import Ability, Attribute, Trait, title
from apps.crm_domains.rules.orders import why_not_plan
from apps.crm_domains.rules.rulings import (
    Harder,
    Stunt,
    describe_edge,
    edge_of,
    require_sight,
    ruling,
)
from apps.crm_domains.rules.state import (
    STORYTELLER,
    Hero,
    HeroEffect,
    Intervention,
    Sheet,
    State,
)
from apps.engine.audiences import only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.ids import find, label
from apps.engine.moves import Count, Move
from apps.engine.text import Key, Line

MOST_HEROES_EACH = 12
EFFECTS: dict[HeroEffect, str] = {
    "add_dice": "Add dice to a Work",
    "remove_dice": "Remove dice from a Work",
    "lift_corruption": "Lift Corruption from a Work",
    "damage": "Damage a Trait",
}


def own_hero(state: State, context: Context, given: str) -> Hero:
    hero = find(state.heroes, given)
    if hero is None or not speaks_for(context.viewer, hero.seat):
        raise Refusal(f"You have no Hero called {label(given)}.", Rule.HEROES)
    return hero


def why_not_decide_blow(state: State, context: Context, each: Intervention) -> Refusal | None:
    stakes = {each.seat, *(claimant.seat for claimant in state.domain(each.domain).claimants)}
    if context.actor in stakes and context.roster.gms - stakes:
        return Refusal("You have a stake in that blow, so another GM decides it.", Rule.HEROES)
    return None


class CreateHero(AboutDomains):
    """A storyteller's Heroes are run by any GM. A GM can change any Hero's sheet."""

    sheet: Sheet
    hero: Line = ""  # the one to change or rename; by default, any of the sheet's own name

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat, name = STORYTELLER if context.by_gm else context.actor or "", self.sheet.name
        former = find(state.heroes, self.hero or name)
        if self.hero and former is None:
            raise Refusal(f"There is no Hero called {label(self.hero)} now.", Rule.HEROES)
        if (former and not context.by_gm) or find(state.heroes, name) not in (None, former):
            raise Refusal(f"{name} is filed already. Only a GM can change the sheet.", Rule.HEROES)
        if former:
            was = former.name
            former.sheet = self.sheet if self.hero else self.sheet.model_copy(update={"name": was})
            text = f"The storyteller updates {was}'s sheet."
            text += f" They are now called {name}." if former.name != was else ""
            told = Notify(only(former.seat), text, SCHEMES)
            yield Event(kind="create_hero", text=text, effects=(told,))
            return
        if (
            not context.by_gm
            and sum(each.seat == seat for each in state.heroes) >= MOST_HEROES_EACH
        ):
            raise Refusal(f"A player can have at most {MOST_HEROES_EACH} Heroes.", Rule.HEROES)
        state.heroes.append(Hero(id=str(state.count("hero")), seat=seat, sheet=self.sheet))
        yield Event(kind="create_hero", text=f"A Hero appears: {name}, played by {called(seat)}.")


class Intervene(AboutDomains):
    hero: Line
    domain: Line
    effect: HeroEffect
    work: Key = ""  # its key, such as improve_military
    trait: Trait = "power"  # to damage, and to roll against unless the storyteller names another
    attribute: Attribute
    ability: Ability
    text: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if refusal := why_not_plan(state):
            raise refusal
        hero, domain = own_hero(state, context, self.hero), domain_named(state, self.domain)
        name = hero.name
        if self.effect != "damage" and not self.work:
            raise Refusal("Say which Work the Hero means to affect.", Rule.HEROES)
        divided = (c for c in state.invocations if c.hero == hero.id and c.status != "denied")
        made = sum(e.hero == hero.id and e.status != "denied" for e in state.interventions)
        if made > sum(charm.amount for charm in divided):
            raise Refusal(f"{name} has intervened this season. Call that off first.", Rule.HEROES)
        terms = self.model_dump() | {"hero": hero.id, "domain": domain.id, "seat": hero.seat}
        terms["work"] = "" if self.effect == "damage" else work_key(state, self.work)
        terms["id"] = state.scheme_id(hero.seat)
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

    scheme: Line = ""  # its id
    number: Count | None = None  # or else its number

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if refusal := why_not_plan(state):
            raise refusal
        own = (each for each in state.schemes if speaks_for(context.viewer, each.seat))
        off = next((e for e in own if e.id == self.scheme or e.number == self.number), None)
        if off is None:
            raise Refusal("You have no such plan to call off.", Rule.HEROES)
        state.called_off += [each for each in state.invocations if each is off]
        drop_schemes(state, lambda each: each is off)
        yield Event(
            kind="call_off",
            text="A plan is called off.",
            audience=for_owner(off.seat, context),
            quiet=True,
            settles=(scheme_key(off),),
        )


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
        each.edge = edge_of(state, harder=self.harder, stunt=self.stunt)
        terms = (
            f", against Magnitude + {title(each.against)}, {describe_edge(each.edge)}"
            if self.allow
            else ""
        )
        text = f"{state.hero(each.hero).name}'s intervention is {each.status}{terms}. {self.reason}"
        yield ruling(state, context, each.seat, text.strip(), state.readers_of(each))


class ConfirmDamage(OnIntervention):
    confirm: bool = True

    def play(self, state: State, context: Context) -> Iterator[Event]:
        each = self.find(state, context)
        if each.effect != "damage":
            raise Refusal("That intervention does no damage.", Rule.HEROES)
        if refusal := why_not_decide_blow(state, context, each):
            raise refusal
        each.confirmed, hero = self.confirm, state.hero(each.hero).name
        text = f"Damage by {hero} is {'confirmed' if self.confirm else 'not confirmed'}."
        yield Event(
            kind="confirm_damage", text=text, audience=only(context.actor or ""), quiet=True
        )
