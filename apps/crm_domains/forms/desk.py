"""The Mandate's rows on the storyteller's desk."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms

from apps import kit
from apps.crm_domains.forms.desk_rulings import Question, questions
from apps.crm_domains.rules import heroes, rulings, turn
from apps.crm_domains.rules.hiding import PART_NAMES, Reveal
from apps.crm_domains.rules.moves import plays
from apps.crm_domains.rules.naming import named_scheme
from apps.crm_domains.rules.state import STORYTELLER, Intervention, State
from apps.crm_domains.rules.view import ClaimantView, DomainView, View
from apps.engine.ids import pin
from apps.engine.moves import Move, parse
from apps.engine.text import counted
from apps.kit import WholeNumberField, line_field


class DeskForm(kit.DeskForm[State, View]):
    openers = {"start": turn.Start}

    def _claims(self) -> dict[str, tuple[DomainView, ClaimantView]]:
        living = (domain for domain in self.view.domains.values() if not domain.destroyed)
        return {
            f"{d.number}-{seat}": (d, each) for d in living for seat, each in d.claimants.items()
        }

    @property
    def _blows(self) -> list[Intervention]:
        """Those that have landed, and that this GM may decide."""
        state, wounds = self.table.state, self.view.draft.wounds if self.view.draft else []
        landed = (each for each in state.interventions if each.number in wounds)
        return [e for e in landed if not heroes.why_not_decide_blow(state, self.table.context, e)]

    def row_fields(self) -> dict[str, dict[str, forms.Field]]:
        rows = {row: dict(self._order_fields(each)) for row, (_, each) in self._claims().items()}
        for each in self._blows:
            seen = named_scheme(self.table.state, each)
            label = f"{seen.hero}'s blow lowers the {each.trait.title()} of {seen.domain}"
            field = forms.BooleanField(label=label, initial=each.confirmed, required=False)
            rows[f"hero{each.number}"] = {"confirm": field}
        rows |= {key: each.fields() for key, each in self._questions.items()}
        for row, domain in self._hidden.items():
            rows[row] = {
                part: forms.BooleanField(label=PART_NAMES[part], required=False)
                for part in domain.hidden
            }
        return rows

    @cached_property
    def _questions(self) -> dict[str, Question]:
        return {each.key: each for each in questions(self.table.state, self.table.viewer)}

    @cached_property
    def _hidden(self) -> dict[str, DomainView]:
        return {f"reveal{each.id}": each for each in self.own_domains() if each.hidden}

    def questions(self) -> list[tuple[Question, dict[str, forms.BoundField], bool]]:
        """Each with its fields, and whether it needs a look."""
        return [
            (
                each,
                fields,
                each.row["status"] == "pending" or any(f.errors for f in fields.values()),
            )
            for key, each in self._questions.items()
            if (fields := self.bound(key))
        ]

    def own_rows(self) -> list[tuple[DomainView, list[forms.BoundField]]]:
        return [(d, list(self.bound(f"reveal{d.id}").values())) for d in self.own_domains()]

    def clean(self) -> dict[str, Any]:
        for key, question in self._questions.items():
            fields = self.bound(key)
            if any(each.name in self.changed_data for each in fields.values()):
                values = {n: self.cleaned_data.get(each.name, True) for n, each in fields.items()}
                for name in question.lacks(values):
                    self.add_error(
                        fields[name].name, f"The ruling on {question.row['name']} needs this."
                    )
        return super().clean()

    def _order_fields(self, claimant: ClaimantView) -> Iterator[tuple[str, forms.Field]]:
        order, rolled = claimant.order, self.view.draft is not None
        if (
            order is None
            or order.returned
            or (rolled and plays(self.table.state, self.table.viewer.seat))
        ):
            return
        for number, (action, edge) in enumerate(
            zip(order.actions, order.edges, strict=True), start=1
        ):
            for name, label, most in (
                ("harder", "Difficulty added", rulings.MOST_ADDED_DIFFICULTY),
                ("stunt", "Stunt dice", self.table.state.house_rules.largest_stunt),
            ):
                if action.action != "purge":
                    initial = getattr(edge, name) or None
                    yield (
                        f"{name}{number}",
                        WholeNumberField(
                            label=label, initial=initial, max_value=most, required=False
                        ),
                    )
        own_after_the_lock = claimant.seat == self.table.viewer.seat and self.view.phase == "locked"
        if not (rolled or own_after_the_lock):
            yield "returned", line_field("Reason for sending it back")

    def rows(self) -> list[dict[str, Any]]:
        found = []
        for row, (domain, claimant) in self._claims().items():
            fields = self.bound(row)
            edges = [
                (fields[n], fields[n.replace("harder", "stunt")])
                for n in fields
                if n.startswith("harder")
            ]
            first = claimant is next(iter(domain.claimants.values()))
            found.append(
                {
                    "key": row,
                    "domain": domain,
                    "claimant": claimant,
                    "fields": fields,
                    "edges": edges,
                    "first": first,
                }
            )
        return found

    def wounds(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.endswith(".confirm")]

    def applications(self) -> int:
        return sum(not each.returned for each in self.view.applications)

    @property
    def yet_to_order(self) -> list[str]:
        silent = (
            domain.name
            + (f" ({self.table.name_of(each.seat)})" if len(domain.claimants) > 1 else "")
            for domain, each in self._claims().values()
            if each.seat != STORYTELLER
            and (not each.has_ordered or (each.order and each.order.returned))
        )
        return list(dict.fromkeys(silent))

    @property
    def locks_first(self) -> bool:
        return plays(self.table.state, self.table.viewer.seat)

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        state = self.table.state
        due = rulings.waiting_for(state, self.table.viewer)
        if state.phase == "locked" and self.locks_first and due:
            yield f"You have {counted(due, 'ruling')} to make, and can make none after the roll."
        if self.view.draft is None:
            return
        if lapsing := sum(each.status == "pending" for each in state.schemes):
            yield f"{counted(lapsing, 'plan')} would lapse, for want of a ruling."
        if unrated := len(list(rulings.unrated(state))):
            yield f"{counted(unrated, 'Work')} would not be rolled, for want of a difficulty."
        for each in state.interventions:
            if each.number in self.view.draft.wounds and not each.confirmed:
                yield f"{state.hero(each.hero).name}'s blow is not confirmed, so it does no harm."

    def own_domains(self) -> list[DomainView]:
        return [domain for domain, each in self._claims().values() if each.seat == STORYTELLER]

    def rulings(self, row: str, values: dict[str, Any], changed: set[str]) -> Iterator[Move]:
        if "confirm" in changed:
            yield heroes.ConfirmDamage(
                number=int(row.removeprefix("hero")), confirm=values["confirm"]
            )
        if changed and row in self._questions:
            yield self._questions[row].ruling(values)
        if changed and row in self._hidden:
            yield parse(Reveal, {"domain": pin(self._hidden[row]), "parts": sorted(changed)})
        if row not in self._claims():
            return
        domain, claimant = self._claims()[row]
        whose = {"domain": pin(domain), "claimant": claimant.seat}
        if values.get("returned"):
            yield parse(rulings.ReturnOrder, whose | {"reason": values["returned"]})
            return
        for number in sorted({int(name[-1]) for name in changed - {"returned"}}):
            edge = {name: values[f"{name}{number}"] or 0 for name in ("harder", "stunt")}
            yield parse(rulings.RuleLeader, whose | edge | {"action": number})
