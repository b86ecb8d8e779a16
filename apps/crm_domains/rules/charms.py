"""Charms: the storyteller's list, invoking one for a season, and the ruling on that."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from apps.crm_domains.rules import works
from apps.crm_domains.rules.anchors import DESK_PAGE, Rule
from apps.crm_domains.rules.heroes import own_hero
from apps.crm_domains.rules.moves import (
    AboutDomains,
    claim_of,
    domain_named,
    for_owner,
    judges_of,
    plays,
)
from apps.crm_domains.rules.naming import named_scheme, work_key
from apps.crm_domains.rules.numbers import TOP_SCORE, title
from apps.crm_domains.rules.orders import why_not_plan
from apps.crm_domains.rules.rulings import require_sight, ruling
from apps.crm_domains.rules.state import STORYTELLER, Charm, CharmEffect, Invocation, State
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal, WriteWiki
from apps.engine.ids import find
from apps.engine.moves import Count, Move
from apps.engine.text import Key, Line, Name, counted, figure, fold, literal, signed

STRONGEST, MOST_ACTIONS, MOST_INVOCATIONS_EACH = 100, 4, 12
Strength = Annotated[int, Field(strict=True, ge=-STRONGEST, le=STRONGEST)]
EFFECTS: dict[CharmEffect, str] = {
    "speed": "Speed: changes the Magnitude that one Work counts",
    "belief": "Belief: a phantom change to Power, Magnitude or Corruption",
    "corruption": "Corruption: changes the Corruption that one Work suffers",
    "loyalty": "Loyalty: drains Talents, perhaps to a rival claimant",
    "attention": "Divided attention: more actions for a Leader or a Hero",
}


def page_title(charm: Charm) -> str:
    return f"Charm: {charm.name}"


def _on_the_wiki(charm: Charm, text: str) -> WriteWiki:
    return WriteWiki(page_title(charm), text, protection="gms")


def describe(state: State, each: Invocation) -> str:
    return use_of(named_scheme(state, each))


def use_of(each: Invocation) -> str:
    """Of an invocation that has its Domain and its Hero by name."""
    amount, whom = each.amount, each.hero or f"the Leader of {each.domain}"
    return {
        "belief": f"{signed(amount)} {title(each.trait or '')} of {each.domain}",
        "loyalty": f"{counted(amount, 'Talent')} drained in {each.domain}",
        "attention": f"{counted(amount, 'more action')} for {whom}",
    }.get(each.charm.effect, f"{signed(amount)} on “{works.name_of(each.work)}” in {each.domain}")


def rulings_for_the_wiki(state: State) -> Iterator[WriteWiki]:
    """With the report and no sooner, as they would give away a secret order."""
    for each in (*state.invocations, *state.called_off):
        if each.status != "pending" and state.readers_of(each).everyone:
            off = "It was called off." if each in state.called_off else ""
            news = literal(f"{describe(state, each)}. {each.reason} {off}")
            yield _on_the_wiki(each.charm, f"- Season {state.season}, **{each.status}:** {news}")


class DefineCharm(Move):
    needs = "gm"
    name: Name
    essence: Annotated[int, Field(strict=True, ge=1, le=TOP_SCORE)]
    effect: CharmEffect
    text: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        charm = Charm(**self.model_dump())
        # A revised Charm keeps its place, by which the pages address it.
        state.charms = list({fold(each.name): each for each in (*state.charms, charm)}.values())
        page = f"**Essence {charm.essence}.** {EFFECTS[charm.effect]}. {literal(charm.text)}"
        text = f"The storyteller lists a Charm: {charm.name} (Essence {charm.essence})."
        yield Event(
            kind="define_charm", text=text, rule=Rule.CHARMS, effects=(_on_the_wiki(charm, page),)
        )


def _check_amount(charm: Charm, amount: int) -> None:
    least, most = {
        "belief": (-charm.essence, charm.essence),
        "loyalty": (1, STRONGEST),
        "attention": (1, MOST_ACTIONS),
    }.get(charm.effect, (-STRONGEST, STRONGEST))
    if not amount or not least <= amount <= most:
        but = ", other than 0" if least < 0 else ""
        span = f"from {figure(least)} to {most}{but}"
        raise Refusal(f"{charm.name} takes an amount {span}.", Rule.CHARMS)


class Invoke(AboutDomains):
    charm: Line
    amount: Strength = 1
    domain: Line = ""
    work: Key = ""
    trait: Literal["power", "magnitude", "corruption"] | None = None
    drain: SeatId = ""
    gain: SeatId = ""
    hero: Line = ""
    text: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if refusal := why_not_plan(state):
            raise refusal
        charm = find(state.charms, self.charm)
        seat = context.actor or "" if plays(state, context.actor) else STORYTELLER
        if charm is None or (seat == STORYTELLER and not context.by_gm):
            raise Refusal(
                "It takes a listed Charm, and a Domain or a Hero of your own.", Rule.CHARMS
            )
        if sum(each.seat == seat for each in state.invocations) >= MOST_INVOCATIONS_EACH:
            raise Refusal(
                f"Invoke at most {MOST_INVOCATIONS_EACH} Charms in a season.", Rule.CHARMS
            )
        _check_amount(charm, self.amount)
        asked = {"seat": seat, "charm": charm, "amount": self.amount, "text": self.text}
        each = Invocation(number=state.next_number(), id="", **asked)
        self._aim(state, context, each)
        each.id = state.scheme_id(each.seat)
        state.invocations.append(each)
        yield Event(
            kind="invoke",
            text=f"{charm.name} is invoked: {describe(state, each)}.",
            audience=for_owner(each.seat, context),
            effects=(
                Notify(judges_of(state, context, each.seat), "A Charm needs a ruling.", DESK_PAGE),
            ),
        )

    def _aim(self, state: State, context: Context, each: Invocation) -> None:
        effect = each.charm.effect
        if effect == "attention" and self.hero:
            hero = own_hero(state, context, self.hero)
            each.hero, each.seat = hero.id, hero.seat
            return
        domain = domain_named(state, self.domain)
        each.domain, seats = domain.id, [claimant.seat for claimant in domain.claimants]
        if effect == "attention":
            each.seat = claim_of(state, context, self.domain)[1].seat
        elif effect == "belief" and self.trait:
            each.trait = self.trait
        elif effect in ("speed", "corruption") and self.work:
            each.work = work_key(state, self.work)
        elif effect == "loyalty" and (drain := self.drain or seats[0]) in seats:
            if self.gain and (self.gain not in seats or self.gain == drain):
                raise Refusal("Drained Talents can go only to a rival claimant.", Rule.CHARMS)
            each.drain, each.gain = drain, self.gain
        else:
            aim = {"belief": "Trait", "loyalty": "claimant"}.get(effect, "Work")
            raise Refusal(f"Say which {aim} of {domain.name} it is aimed at.", Rule.CHARMS)


class RuleCharm(Move):
    needs = "gm"
    number: Count
    allow: bool = True
    amount: Strength | None = None  # in place of what was asked
    reason: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        each = next((each for each in state.invocations if each.number == self.number), None)
        if each is None:
            raise Refusal("That Charm is no longer waiting.", Rule.CHARMS)
        require_sight(state, context, each.seat)
        each.amount = each.amount if self.amount is None else self.amount
        _check_amount(each.charm, each.amount)
        each.status, each.reason = "allowed" if self.allow else "denied", self.reason
        text = f"{each.charm.name} is {each.status}: {describe(state, each)}. {self.reason}"
        yield ruling(state, context, each.seat, text.strip(), state.readers_of(each))
