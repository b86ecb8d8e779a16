"""Counters and clauses in English: what the site will enforce."""

import re

from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.spelling import in_words
from apps.engine.counters.terms import Adjustment, Clause, Counter, Vocabulary, said
from apps.engine.text import counted, listed, sentence


def sentences(mechanic: Mechanic, words: Vocabulary) -> list[str]:
    return [
        *(of_a_counter(each, words) for each in mechanic.counters),
        *(of_a_clause(each, words) for each in mechanic.clauses),
    ]


def of_a_counter(counter: Counter, words: Vocabulary) -> str:
    holder = sentence(words.world) if counter.is_the_worlds else f"Each {words.subject}"
    parts = {
        {"text": "which holds text", "yes_no": "which is yes or no"}.get(counter.holds, ""): True,
        f"worked out as {in_words(counter.formula)}": bool(counter.formula),
        f"starting at {said(counter.start or 0)}": counter.start is not None,
        f"never below {said(counter.least or 0)}": counter.least is not None,
        f"never above {said(counter.most or 0)}": counter.most is not None,
    }
    text = ", ".join([f"{holder} has {counter.name}", *(p for p, so in parts.items() if p and so)])
    owner = f"Its owner or {words.keeper}"
    setter = {"keeper": sentence(words.keeper), "owner": owner, "anyone": "Anyone"}[counter.set_by]
    seer = {"owner": f"its owner and {words.keeper}", "gm": words.keeper}.get(counter.seen_by)
    return " ".join(
        [
            f"{text}.",
            *([] if counter.formula else [f"{setter} can set it."]),
            *([f"Only {seer} can see it."] if seer else []),
        ]
    )


def _effect(effect: Adjustment) -> str:
    counter = f"the target's {effect.counter}" if effect.of else effect.counter
    amount = in_words(effect.add)
    # Only a lone term can lose its sign: "take 1 + 2" would not be the same as "add -1 + 2".
    if re.fullmatch(r"-(?:[\w.]+|\w*\([^()]*\))", effect.add):
        does = f"take {amount[1:]} from {counter}"
    else:
        does = f"add {amount} to {counter}" if amount else f"set {counter} to {in_words(effect.to)}"
    return f"{does} if {in_words(effect.condition)}" if effect.condition else does


def of_a_clause(clause: Clause, words: Vocabulary) -> str:
    if clause.mana:
        return f"Each {words.subject}'s mana gains {in_words(clause.mana)}."
    if clause.wins:
        return f"A {words.subject} also wins if {in_words(clause.wins)}."
    provided = f", provided that {in_words(clause.condition)}" if clause.condition else ""
    effects = "; then ".join(map(_effect, clause.then))
    if clause.when:
        moment, whom = words.events.get(clause.when, (clause.when, ""))
        return f"{moment}, for {words.world if clause.scope else whom}{provided}: {effects}."
    times = "once" if clause.times == 1 else counted(clause.times or 0, "time")
    names = ["a target"] * bool(clause.target) + ["an amount"] * bool(clause.asks)
    terms = [
        f"A {words.subject} may use “{clause.action}”",
        f" {times} a {words.period}" if clause.times else "",
        f" {words.places.get(clause.where, '')}" if clause.where else "",
        f", naming {listed(names)}" if names else "",
    ]
    return f"{''.join(terms)}{provided}: {effects}."
