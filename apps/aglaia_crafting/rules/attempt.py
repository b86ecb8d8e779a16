"""The attempt: d100 + skill level + equipment level + talent + difficulty."""

from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.numbers import Action, Result, half
from apps.aglaia_crafting.rules.state import Creator, Draft, Order, State
from apps.engine.events import Term
from apps.engine.text import fold

SUCCESSES: tuple[Result, ...] = ("success", "critical_success")
CRITICALS: tuple[Result, ...] = ("critical_failure", "critical_success")


def result_label(result: Result) -> str:
    return result.replace("_", " ").capitalize()


def known_skill(creator: Creator, name: str) -> str | None:
    """The creator's own spelling of a skill."""
    return next((skill for skill in creator.xp if fold(skill) == fold(name)), None)


def skill_level(xp: int, rules: HouseRules) -> int:
    return min(xp // rules.xp_per_level, rules.top_skill_level)


def standing_terms(creator: Creator, order: Order, state: State) -> list[Term]:
    """All that is added to the die, apart from the GM's modifier."""
    rules, world = state.house_rules, state.here
    terms = [
        Term(
            label=f"Skill: {order.skill}", value=skill_level(creator.xp.get(order.skill, 0), rules)
        ),
        Term(label=f"Equipment: {order.action}", value=creator.equipment[order.action]),
        Term(label=f"Talent: {creator.type}", value=rules.talents[creator.type][order.action]),
    ]
    if order.action == "gather" and order.item:
        terms.append(Term(label=f"Searching on {world.name}", value=-world.difficulty))
    return terms


def modifier_term(modifier: int, reason: str) -> Term:
    return Term(label=f"GM's modifier: {reason}" if reason else "GM's modifier", value=modifier)


def total_of(draft: Draft) -> int:
    return draft.attempt.face + sum(term.value for term in draft.terms) + draft.modifier


def judge(total: int, rules: HouseRules) -> Result:
    if total <= rules.highest_critical_failure:
        return "critical_failure"
    if total <= rules.highest_failure:
        return "failure"
    return "success" if total <= rules.highest_success else "critical_success"


def result_of(draft: Draft, rules: HouseRules) -> Result:
    return judge(total_of(draft), rules)


def experience(action: Action, total: int) -> int:
    earned = max(total, 0)
    return earned if action == "craft" else half(earned)
