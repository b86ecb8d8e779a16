"""What a change does to the Hierarchy, for voters and for the record."""

from apps.elemental_oblivion.rules.hierarchy import Hierarchy, Rule


def _unlike(rules: Hierarchy, others: Hierarchy) -> dict[int, Rule]:
    twins = {rule.id: rule for rule in others.rules}
    return {
        cell: rule
        for cell, rule in enumerate(rules.rules, start=1)
        if (twin := twins.get(rule.id)) is not rule
        and (twin is None or twin.reading != rule.reading)
    }


class Comparison:
    """The rules that differ, by cell. Each pair is how they were, and how they become."""

    def __init__(self, before: Hierarchy, after: Hierarchy) -> None:
        self.old, self.new = _unlike(before, after), _unlike(after, before)

    @property
    def texts(self) -> tuple[str, str]:
        old, new = ([rule.text for rule in side.values()] for side in (self.old, self.new))
        return "\n".join(old), "\n".join(new)

    @property
    def standings(self) -> tuple[str, str]:
        whose = "Rule {}: " if max(len(self.old), len(self.new)) > 1 else ""
        old, new = (
            " ".join(whose.format(cell) + rule.standing for cell, rule in side.items())
            for side in (self.old, self.new)
        )
        return old, new

    @property
    def adopted(self) -> str:
        if self.new:
            return "\n\n".join(rule.reading for rule in self.new.values())
        return self.texts[0] and f"Repealed: {self.texts[0]}"

    @property
    def proposed(self) -> str:
        if self.new:
            return "\n\n".join(f"{r.text}\n(If adopted: {r.standing})" for r in self.new.values())
        return self.texts[0] and f"It would repeal: {self.texts[0]}"

    @property
    def rejected(self) -> str:
        old, new = self.texts
        return f"Not adopted: {new}" if new else old and f"Not repealed: {old}"

    @property
    def figures_unshown(self) -> list[str]:
        """The live numbers that the old text showed, and that the new one does not."""
        shown = set().union(*(rule.tied for rule in self.old.values()))
        return [
            f"“{mechanism.show(slot)}”"
            for rule in self.new.values()
            for mechanism in rule.mechanisms
            for slot in mechanism.slots
            if (slot.law, slot.place) in shown - rule.tied
        ]
