"""Acting on others through the web, and undoing what they have done."""

from collections.abc import Iterator
from typing import Any

from apps.engine.events import Refusal, Term
from apps.engine.moves import Count
from apps.engine.text import Line, Name
from apps.engine.wording import timed
from apps.fairy_flows.rules.actions import Action, Attempt, Moment
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.moves import end_in
from apps.fairy_flows.rules.praxis import Bar, Check, beat, meet
from apps.fairy_flows.rules.rounds import interference_end
from apps.fairy_flows.rules.state import Deed, HouseRules, Way, act_on
from apps.fairy_flows.rules.web import End, Shape, spoken


def ways(house: HouseRules, shape: Shape, actor: str, target: End) -> Iterator[Way]:
    if shape.stands_with(target) in shape.downstream(actor):
        near = actor in shape.component(target)
        yield Way(words="Within one component." if near else "Downstream, through a diode.")
    if any(shape.slow_connections(actor, target)):
        penalty = Term(label="A slow connection", value=-house.slow_penalty)
        yield Way(words="Across a slow connection.", modifiers=(penalty,))
    if diode := min(shape.diodes(target, actor), key=lambda link: link.rating, default=None):
        yield Way(words="Back against a diode.", bars=(beat(diode.rating, diode.words),))


def _easiest(moment: Moment, found: list[Way], target: End, *bars: Bar) -> tuple[Way, Check]:
    if not found:
        raise Refusal(
            f"{moment.name} has no way to reach {spoken(target)}. Make a connection first.",
            Rule.ACTING,
        )
    difficulty = meet(moment.scene.difficulty)
    checks = [(w, moment.check(difficulty, *w.bars, *bars, modifiers=w.modifiers)) for w in found]
    return min(checks, key=lambda pair: pair[1].needed - pair[1].rolled.bonus)


def open_to_interference(moment: Moment, number: int, total: int, **what: Any) -> str:
    until = interference_end(moment.state, moment.context)
    moment.scene.deeds.append(
        Deed(number=number, actor=moment.name, total=total, until=until, **what)
    )
    return f"Until {timed(until)}, an interference that beats {total} undoes it."


class Act(Action):
    target: Name
    deed: Line = ""  # in a few words

    def attempt(self, moment: Moment) -> Attempt:
        target = end_in(moment.scene, self.target)
        found = list(ways(moment.state.house_rules, moment.shape, moment.name, target))
        way, check = _easiest(moment, found, target)
        what = act_on(target, self.deed)
        touches = (moment.shape.stands_with(target),)

        def succeed(total: int) -> list[str]:
            deed = {"on": target, "aim": self.deed, "target": touches[0]}
            number = moment.state.number_in(moment.scene)
            return [open_to_interference(moment, number, total, **deed)]

        return Attempt(what, Rule.ACTING, check, succeed, notes=(way.words,), touches=touches)


class Interfere(Action):
    may_borrow = True
    target: Name | None = None  # whose latest act or spell, unless `deed` picks one
    deed: Count | None = None

    def _deed(self, moment: Moment) -> Deed:
        actor = moment.state.character(self.target or "")
        for deed in reversed(moment.scene.deeds):
            if deed.number == self.deed or (not self.deed and actor and actor.name == deed.actor):
                return deed
        raise Refusal("No such act or spell is open to interference.", Rule.INTERFERING)

    def attempt(self, moment: Moment) -> Attempt:
        deed, scene = self._deed(moment), moment.scene
        if deed.actor == moment.name:
            raise Refusal("Nobody interferes with their own deed.", Rule.INTERFERING)
        found = list(deed.parting_ways.get(moment.name, []))
        if scene.web.member(deed.actor):
            found += ways(moment.state.house_rules, moment.shape, moment.name, deed.actor)
        way, check = _easiest(
            moment, found, deed.actor, beat(deed.total, f"{deed.actor}'s {deed.total}")
        )

        def succeed(total: int) -> list[str]:
            scene.deeds.remove(deed)
            scene.web.spells = [spell for spell in scene.web.spells if spell.number != deed.number]
            return [f"{deed.words} is undone."]

        notes = [way.words] + (
            [] if scene.may_act(moment.name) else ["This uses next round's action."]
        )
        aim = f"interfere with {deed.words}"
        return Attempt(aim, Rule.INTERFERING, check, succeed, tuple(notes), touches=(deed.actor,))
