"""Tokens and spells."""

from collections.abc import Iterator, Mapping

from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Count, Move
from apps.engine.text import Name, listed
from apps.fairy_flows.rules.acting import open_to_interference
from apps.fairy_flows.rules.actions import Action, Attempt, Moment
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.moves import (
    DEED,
    Tokens,
    character_named,
    member_in,
    news,
    own_character,
    players_of,
    record,
    tell,
)
from apps.fairy_flows.rules.numbers import MOST_TOKENS, SORTS, SOURCES, Sort
from apps.fairy_flows.rules.state import State
from apps.fairy_flows.rules.web import Member, Spell


def amounts(tokens: Mapping[Sort, int]) -> str:
    return (
        listed([f"{tokens[s]} {word}" for s, word in SORTS.items() if tokens.get(s)]) or "no tokens"
    )


def _check_room(member: Member, tokens: Mapping[Sort, int]) -> None:
    if any(member.tokens[sort] + number > MOST_TOKENS for sort, number in tokens.items()):
        raise Refusal(f"Nothing holds more than {MOST_TOKENS} tokens of a sort.", Rule.TOKENS)


def _shift(moment: Moment, *changes: tuple[Member, Mapping[Sort, int]]) -> list[str]:
    for member, tokens in changes:
        for sort, number in tokens.items():
            member.tokens[sort] += number
    lines = [f"{member.name} now holds {amounts(member.tokens)}." for member, _ in changes]
    return lines + record(moment.scene, moment.shape, [])


class Source(Action):
    def attempt(self, moment: Moment) -> Attempt:
        if moment.character.kind not in SOURCES:
            raise Refusal("Only spark sprites and darkness sprites bring tokens.", Rule.TOKENS)
        member = member_in(moment.scene, moment.name)
        tokens = {SOURCES[moment.character.kind]: moment.state.house_rules.tokens_sourced}
        _check_room(member, tokens)
        aim = f"bring {amounts(tokens)} into the scene"
        return Attempt(aim, Rule.TOKENS, None, lambda _: _shift(moment, (member, tokens)))


class Deplete(Action):
    target: Name
    sort: Sort = "power"

    def attempt(self, moment: Moment) -> Attempt:
        holder, word = member_in(moment.scene, self.target), SORTS[self.sort]
        if not holder.tokens[self.sort]:
            raise Refusal(f"{holder.name} holds no {word}.", Rule.TOKENS)
        if holder.name not in moment.shape.upstream(moment.name):
            raise Refusal(
                f"{moment.name} can deplete only tokens in their component or upstream of it.",
                Rule.TOKENS,
            )
        return Attempt(
            f"deplete one of {holder.name}'s {word} tokens",
            Rule.TOKENS,
            moment.check(),
            lambda _: _shift(moment, (holder, {self.sort: -1})),
            touches=(holder.name,),
        )


class MoveTokens(Action):
    holder: Name
    to: Name
    power: Tokens = 0
    mist: Tokens = 0

    def attempt(self, moment: Moment) -> Attempt:
        if moment.character.kind != "nicknob":
            raise Refusal("Only a nicknob moves tokens.", Rule.TOKENS)
        giver, taker = member_in(moment.scene, self.holder), member_in(moment.scene, self.to)
        tokens: dict[Sort, int] = {"power": self.power, "mist": self.mist}
        if giver is taker or not any(tokens.values()):
            raise Refusal("Move at least one token, to somewhere else.", Rule.TOKENS)
        if any(number > giver.tokens[sort] for sort, number in tokens.items()):
            raise Refusal(f"{giver.name} holds {amounts(giver.tokens)}.", Rule.TOKENS)
        self._check_path(moment, giver.name, taker.name)
        _check_room(taker, tokens)
        taken = {sort: -number for sort, number in tokens.items()}
        return Attempt(
            f"move {amounts(tokens)} from {giver.name} to {taker.name}",
            Rule.TOKENS,
            moment.check(),
            lambda _: _shift(moment, (giver, taken), (taker, tokens)),
            touches=(giver.name, taker.name),
        )

    def _check_path(self, moment: Moment, giver: str, taker: str) -> None:
        shape = moment.shape
        if moment.name not in shape.component(giver) | shape.component(taker):
            raise Refusal(
                f"{moment.name} must share a component with {giver} or {taker}.", Rule.TOKENS
            )
        if taker in shape.component(giver) or any(shape.diodes(giver, taker)):
            return
        if not any(shape.slow_connections(giver, taker)):
            text = f"No connection or diode leads from {giver} to {taker}."
            if any(shape.diodes(taker, giver)):
                text = f"The diode runs the other way, from {taker} to {giver}."
            raise Refusal(text, Rule.TOKENS)
        if self.power + self.mist > 1:
            raise Refusal("A slow connection passes one token at a time.", Rule.TOKENS)


class Cast(Action):
    spell: Name
    power: Tokens = 0
    mist: Tokens = 0

    def attempt(self, moment: Moment) -> Attempt:
        needs: dict[Sort, int] = {"power": self.power, "mist": self.mist}
        have = {sort: moment.shape.available(moment.name, sort) for sort in SORTS}
        if any(have[sort] < needs[sort] for sort in SORTS):
            raise Refusal(
                f"{self.spell} needs {amounts(needs)}, and {moment.name} can use {amounts(have)}.",
                Rule.SPELLS,
            )

        def succeed(total: int) -> list[str]:
            number = moment.state.number_in(moment.scene)
            spell = Spell(number=number, name=self.spell, caster=moment.name, needs=needs)
            moment.scene.web.spells.append(spell)
            return [open_to_interference(moment, number, total, spell=self.spell)]

        aim = f"cast {self.spell}, on {amounts(needs)}"
        return Attempt(aim, Rule.SPELLS, moment.check(), succeed, ("It uses up no tokens.",))


class EndSpell(Move):
    spell: Count

    def play(self, state: State, context: Context) -> Iterator[Event]:
        for scene in state.open_scenes:
            for spell in scene.web.spells if scene.audience.admits(context.viewer) else []:
                if spell.number == self.spell:
                    own_character(state, context, spell.caster, or_gm=True)
                    scene.web.spells.remove(spell)
                    scene.deeds = [deed for deed in scene.deeds if deed.number != spell.number]
                    text = f"{spell.caster}'s spell {spell.name} ends."
                    told = tell(scene, players_of([character_named(state, spell.caster)]), text)
                    yield news(scene, "end_spell", text, effects=(told,), settles=(DEED,))
                    return
        raise Refusal("That spell has ended already.", Rule.SPELLS)
