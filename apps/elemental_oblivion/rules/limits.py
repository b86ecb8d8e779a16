"""Which changes each cell allows, and what any Hierarchy must satisfy to be playable.

`free` means that the change is proposed in a break, when no Quarter protects a rule.
"""

from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.charter import LIVE_NUMBERS, MOST_CELLS, VITAL, Law
from apps.elemental_oblivion.rules.elements import ELEMENTS
from apps.elemental_oblivion.rules.hierarchy import BOTTOM, Hierarchy
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.counters.checking import check_mechanics
from apps.engine.events import Refusal


def guarded(rules: Hierarchy, cell: int, law: Law, *, free: bool) -> bool:
    return not free and rules.has(law) and rules.quarter(cell) < BOTTOM


def require_bottom(rules: Hierarchy, cell: int, law: Law, done: str, *, free: bool) -> None:
    if guarded(rules, cell, law, free=free):
        raise Refusal(
            f"Rule {cell} cannot be {done}: by {rules.cite(law)}, only rules in the bottom "
            f"Quarter can, from cell {3 * rules.quarter_size + 1}.",
            Topic.CHANGES,
        )


def number_range(rules: Hierarchy, cell: int, old: int, *, free: bool) -> range | None:
    """What one of a rule's numbers may become, or None if its cell sets no limit."""
    if not guarded(rules, cell, Law.WORDING_LIMITS, free=free):
        return None
    percent = rules.number(Law.WORDING_LIMITS) if rules.quarter(cell) == BOTTOM - 1 else 0
    reach = -(-old * (percent or 0) // 100)
    return range(max(old - reach, 0), old + reach + 1)


def shift_targets(rules: Hierarchy, cell: int, *, free: bool) -> list[int]:
    fixed = 0 if free or not rules.has(Law.FIXED_TOP) else rules.quarter_size
    reach = None if free else rules.number(Law.SHIFT_DISTANCE)
    reach = MOST_CELLS if reach is None else reach
    cells = range(max(fixed + 1, cell - reach), min(len(rules.rules), cell + reach) + 1)
    return [] if cell <= fixed else [target for target in cells if target != cell]


def offers(rules: Hierarchy, cell: int, *, free: bool) -> list[str]:
    """The kinds of change that are legal for this rule as things stand."""
    rule = rules.at(cell)
    wording = not guarded(rules, cell, Law.WORDING_LIMITS, free=free)
    ranges = [number_range(rules, cell, number, free=free) for number in rule.numbers]
    vital = any(mechanism.law in VITAL for mechanism in rule.mechanisms)
    pairs = free or (rules.has(Law.SPLIT_AND_MERGE) and rules.quarter(cell) == BOTTOM)
    legal = {
        "renumber": any(allowed is None or len(allowed) > 1 for allowed in ranges),
        "reword": wording,
        "shift": (free or rules.has(Law.SHIFTS)) and bool(shift_targets(rules, cell, free=free)),
        "split": pairs and rules.room > 0,
        "merge": pairs,
        "repeal": not vital and not guarded(rules, cell, Law.REPEAL_AT_THE_BOTTOM, free=free),
    }
    return [kind for kind, allowed in legal.items() if allowed]


def wins_at_the_outset(rules: Hierarchy) -> bool:
    """Whether every Mage would open an Epoch with the winning mana."""
    line = rules.number(Law.WINNING_MANA)
    opening = (rules.number(Law.PAWNS) or 0) * (rules.number(Law.STRENGTHS) or 0)
    return line is not None and opening >= line and rules.has(Law.WINNING) and rules.has(Law.MANA)


def check_playable(rules: Hierarchy) -> None:
    enforced = {each.law: each for rule in rules.rules for each in rule.mechanisms}
    if not all(law in enforced for law in VITAL):
        raise Refusal(
            "That rule has to stay enforced: without it there would be no way to meet, propose, "
            "vote or beat.",
            Topic.VOID,
        )
    for law, specs in LIVE_NUMBERS.items():
        mechanism = enforced.get(law)
        for spec, number in zip(specs, mechanism.numbers, strict=True) if mechanism else ():
            if not spec.least <= number <= spec.most:
                raise Refusal(
                    f"“{spec.label}” must be from {spec.least:,} to {spec.most:,} for the game "
                    "to stay playable.",
                    Topic.LIVE_NUMBERS,
                )
    if fault := _broken_limit(rules):
        raise Refusal(fault, Topic.VOID)
    check_mechanics(WORDS, rules.counters, rules.clauses)


def _broken_limit(rules: Hierarchy) -> str:
    size = rules.number(Law.MAXIMUM_SIZE)
    if size and rules.has(Law.WHOLE_QUARTERS) and (size % BOTTOM or size < len(rules.rules)):
        return f"The Maximum Size must be a multiple of {BOTTOM}, and at least {len(rules.rules)}."
    if strengths := rules.mechanism(Law.STRENGTHS):
        opening, highest, lowest = strengths.numbers
        if not lowest <= opening <= highest:
            return "The opening Strength must lie between the lowest and the highest."
    pawns, most = rules.number(Law.PAWNS), rules.number(Law.NEW_PAWNS)
    if pawns and most and pawns > most * len(ELEMENTS):
        return f"Nobody could choose {pawns} pawns with at most {most} of each element."
    if wins_at_the_outset(rules) and not rules.has(Law.BREAK):
        return "Every Epoch would end at its first beat, with no vote or break to mend that."
    return ""
