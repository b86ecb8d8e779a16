"""What a ruleset has left out, found at start-up and not in the middle of a game."""

from collections.abc import Iterator
from inspect import isabstract

from apps.engine.protocol import AnyRuleset, Ruleset

CLOCK = ("meet_deadline", "postpone", "restart_clock")


def gaps_in(rules: AnyRuleset) -> Iterator[str]:
    def has_own(method: str) -> bool:
        return getattr(type(rules), method) is not getattr(Ruleset, method)

    yield from (name for name in ("state_type", "moves") if not hasattr(rules, name))
    needed = ["view", "stage", *(CLOCK if has_own("deadlines") else ())]
    if rules.state_version > 1:
        needed.append("upgrade")
    fields = rules.state_type.model_fields if hasattr(rules, "state_type") else {}
    if any(field.is_required() for name, field in fields.items() if name != "house_rules"):
        needed.append("opening")
    if rules.house_rules_type.model_fields and "house_rules" not in fields:
        needed += ["house_rules", "change_house_rules"]
    yield from (name for name in needed if not has_own(name))
    for move in getattr(rules, "moves", {}).values():
        if isabstract(move):
            yield f"{move.__name__}.play"
