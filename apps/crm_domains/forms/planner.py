"""The season planner: an order, with its ledger and odds as it is filled in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms

from apps.crm_domains.page_types import MandateForm
from apps.crm_domains.rules import budget, orders, works
from apps.crm_domains.rules.moves import claim_of
from apps.crm_domains.rules.numbers import (
    ABILITIES,
    ATTRIBUTES,
    CHEAPEST_PURCHASE,
    MOST_TALENTS_ON_A_WORK,
    TOP_TRAIT,
    TRAITS,
    Ability,
    title,
)
from apps.crm_domains.rules.odds import Outlook, outlook
from apps.crm_domains.rules.state import LeaderAction, Order, Sheet, Work
from apps.engine.events import Refusal
from apps.engine.ids import pin
from apps.engine.moves import Move, parse
from apps.engine.text import LONGEST_REASON
from apps.kit import LineField, Pick, PickNumber, ProseField, WholeNumberField

SPARE_ROWS = 3
DIGITS = [str(value) for value in range(TOP_TRAIT + 1)]
ACTIONS = {"": "Rest", "fight": "Fight Corruption", "assist": "Assist a Work", "purge": "Purge"}
# Which of a row's fields each choice uses. The rest are out of sight, and ignored.
USES = {
    "route": ("ours", "theirs"),
    "purchase": ("what", "resources"),
    "train": ("what",),
    "equip": ("what",),
    "change": ("what",),
    "fight": ("attribute", "ability", "explanation"),
    "assist": ("attribute", "ability", "explanation", "work"),
    "purge": ("trait",),
}


@dataclass(frozen=True)
class Preview:
    outlook: Outlook
    ledger: budget.Ledger  # in the red, if the order is refused for its cost
    hitch: Refusal | None


def score_choices(
    sheet: Sheet | None, penalty: Callable[[Ability], int] = lambda ability: 0
) -> tuple[dict[str, str], dict[str, str]]:
    """Attributes and Abilities, best first."""
    sheet = sheet or Sheet(name="?")
    attributes = sorted(ATTRIBUTES, key=lambda name: -sheet.attributes.get(name, 1))
    abilities = sorted(ABILITIES, key=lambda name: 2 * penalty(name) - sheet.abilities.get(name, 0))
    return (
        {name: f"{title(name)} {sheet.attributes.get(name, 1)}" for name in attributes},
        {
            name: f"{title(name)} {sheet.abilities.get(name, 0)}"
            + (f" (difficulty +{penalty(name)})" if penalty(name) else "")
            for name in abilities
        },
    )


def _pick(label: str, choices: dict[Any, str], kind: type[Pick] = Pick) -> Pick:
    field = kind(label=label, required=False)
    field.offer(choices)
    return field


def _number(label: str, **options: Any) -> WholeNumberField:
    return WholeNumberField(label=label, required=False, **options)


def _choice_of(work: Work) -> str:
    return {"improve": f"improve|{work.trait}", "route": f"route|{work.partner}"}.get(
        work.kind, work.kind
    )


def _going_on(work: Work) -> str:
    if work.kind == "route":
        return f"accept|{work.ours}|{work.theirs}|{work.partner}"
    return f"again|{work.kind}|{work.what}"


class PlannerForm(MandateForm):
    preview_template = "crm_domains/outlook.html"
    dragons_at_war = _number("Dragons at war")
    text = ProseField(
        label="A few words for the report",
        help_text="Plain text, which everyone will read after the report.",
        required=False,
        rows=3,
        max_length=orders.LONGEST_FLAVOUR,
    )

    def prepare(self) -> None:
        self.state = self.table.state
        domain, claimant = claim_of(self.state, self.table.context, self.fixed["domain"])
        self.domain, self.claimant = domain, claimant
        may_change = " You can change it until orders lock."
        self.done = "Your order is sealed." + may_change * (self.state.phase == "orders")
        self.order = claimant.order or orders.going_on(self.state, domain, claimant)
        self.initial = {
            "dragons_at_war": self.order.dragons_at_war or None,
            "text": self.order.text,
        }
        self.fields[
            "dragons_at_war"
        ].help_text = f"Of {works.army(self.state.house_rules, domain):,}. Each costs a Talent."
        self._add_works()
        self._add_actions()
        self._add_tribute()

    def _rows(self, prefix: str, wanted: int) -> range:
        """Never fewer than were sent, so that nothing typed is skipped."""
        sent = sum(
            f"{prefix}{number}.choice" in self.data for number in range(1, orders.MOST_WORKS + 1)
        )
        return range(1, min(max(wanted, sent), orders.MOST_WORKS) + 1)

    def _add_row(self, row: str, fields: dict[str, forms.Field], initial: dict[str, Any]) -> None:
        self.fields |= {f"{row}.{name}": field for name, field in fields.items()}
        self.initial.update({f"{row}.{name}": value for name, value in initial.items()})

    def _work_choices(self) -> dict[str, str]:
        plain = [*(Work(kind="improve", trait=t) for t in TRAITS), Work(kind="reduce_corruption")]
        legal = [work for work in plain if not works.why_not(self.state, self.domain, work)]
        offers = self.table.view.domains[self.domain.name].offers
        return {
            "": "Nothing",
            **{_choice_of(work): works.describe(self.state, work) for work in legal},
            **{
                _going_on(work): f"Go on with: {works.describe(self.state, work)}"
                for work in self._begun()
            },
            **{
                f"accept|{o.ours}|{o.theirs}|{o.number}": (
                    f"Accept {o.partner}'s Route: {o.ours} for us, {o.theirs} for them"
                )
                for o in offers
            },
            **{
                f"route|{other.id}": (
                    f"Route with {other.name} (up to {works.route_cap(self.domain, other)})"
                )
                for other in self.state.living
                if other is not self.domain
            },
            "train": "Train a Dragon",
            "equip": "Equip a Dragon",
            "purchase": "Make a purchase",
            "change": "Change the world",
        }

    def _begun(self) -> list[Work]:
        """Those with a name or terms, which would otherwise have to be typed exactly again."""
        begun = (each.work for each in self.domain.progress)
        return [work for work in begun if work.what or work.partner]

    def _add_works(self) -> None:
        listed, choices = self.order.works, self._work_choices()
        choices |= {
            _choice_of(w): works.describe(self.state, w)
            for w in listed
            if _choice_of(w) not in choices
        }
        self.work_rows = self._rows(
            "w", max(len(listed), self.domain.traits["magnitude"]) + SPARE_ROWS
        )
        self.suggestions = sorted(
            {e.work.what for e in self.domain.progress} | {d.name for d in self.domain.dragons}
        )
        for number in self.work_rows:
            work = listed[number - 1] if number <= len(listed) else None
            fields: dict[str, forms.Field] = {
                "choice": _pick(f"Work {number}", choices),
                "talents": _number("Talents", max_value=MOST_TALENTS_ON_A_WORK),
                "what": LineField(
                    label="Its name",
                    required=False,
                    max_length=LONGEST_REASON,
                    widget=forms.TextInput({"list": "suggestions"}),
                ),
                "resources": _number(
                    "Resources", min_value=CHEAPEST_PURCHASE, initial=CHEAPEST_PURCHASE
                ),
                "ours": _number("Trade for us", max_value=TOP_TRAIT),
                "theirs": _number("For them", max_value=TOP_TRAIT),
            }
            self._add_row(
                f"w{number}",
                fields,
                work.model_dump() | {"choice": _choice_of(work)} if work else {},
            )

    def _add_actions(self) -> None:
        taken = self.order.actions
        attributes, abilities = score_choices(self.claimant.leader, self.state.house_rules.penalty)
        self.action_rows = self._rows(
            "a", orders.actions_hoped_for(self.state, self.domain, self.claimant)
        )
        for number in self.action_rows:
            action: LeaderAction | None = taken[number - 1] if number <= len(taken) else None
            fields: dict[str, forms.Field] = {
                "choice": _pick("Action" if number == 1 else f"Action {number}", ACTIONS),
                "work": _pick("Which", {row: f"Work {row}" for row in self.work_rows}, PickNumber),
                "trait": _pick(
                    "At the cost of", {t: title(t) for t in TRAITS if t != "corruption"}
                ),
                "attribute": _pick("Attribute", attributes),
                "ability": _pick("Ability", abilities),
                "explanation": LineField(label="How", required=False, max_length=LONGEST_REASON),
            }
            self._add_row(
                f"a{number}",
                fields,
                action.model_dump() | {"choice": action.action} if action else {},
            )

    def _add_tribute(self) -> None:
        self.payees = {}
        for other in self.state.domains:
            number = other.number
            if other is not self.domain and (
                not other.destroyed or self.data.get(f"tribute.{number}")
            ):
                owed = self.domain.tribute_owed.get(other.id)
                self.payees[f"tribute.{number}"] = pin(other)
                self.fields[f"tribute.{number}"] = _number(
                    f"To {other.name}" + (f" (owed {owed})" if owed else ""),
                    initial=self.order.tribute.get(other.id),
                )

    def _group(self, row: str) -> dict[str, forms.BoundField]:
        return {
            name.partition(".")[2]: self[name] for name in self.fields if name.startswith(f"{row}.")
        }

    def groups(self) -> dict[str, list[dict[str, forms.BoundField]]]:
        return {
            "works": [self._group(f"w{number}") for number in self.work_rows],
            "actions": [self._group(f"a{number}") for number in self.action_rows],
            "tribute": [self._group("tribute")],
        }

    def clean(self) -> dict[str, Any]:
        for name in list(self.errors):
            row, _, part = name.partition(".")
            choice = self.cleaned_data.get(f"{row}.choice")
            if choice is not None and part not in (
                *USES.get(choice.partition("|")[0], ()),
                choice and "talents",
            ):
                del self.errors[name]
        return self.cleaned_data

    def _chosen(self, prefix: str, rows: range) -> Iterator[tuple[int, str, str, dict[str, Any]]]:
        for number in rows:
            kind, _, subject = self.cleaned_data.get(f"{prefix}{number}.choice", "").partition("|")
            values = {
                n: self.cleaned_data.get(f"{prefix}{number}.{n}")
                for n in ("talents", *USES.get(kind, ()))
            }
            if kind:
                yield (
                    number,
                    kind,
                    subject,
                    {n: v for n, v in values.items() if v not in (None, "")},
                )

    def _move(self) -> orders.Order:
        listed, actions, values = {}, [], self.cleaned_data
        for number, kind, subject, parts in self._chosen("w", self.work_rows):
            if kind == "accept" and subject.count("|") > 1:
                ours, theirs, subject = subject.split("|", 2)
                kind, parts = (
                    "route",
                    parts
                    | {n: int(v) for n, v in (("ours", ours), ("theirs", theirs)) if v in DIGITS},
                )
            elif kind == "again":
                kind, _, parts["what"] = subject.partition("|")
            partner = next((pin(e) for e in self.state.domains if e.id == subject), "")
            aim = {"improve": {"trait": subject}, "route": {"partner": partner}}.get(kind, {})
            listed[number] = {"kind": kind, **parts, **aim}
        for _, kind, _, parts in self._chosen("a", self.action_rows):
            if "work" in parts:  # empty rows are left out, so the rest move up
                row = parts.pop("work")
                parts |= {"work": list(listed).index(row) + 1} if row in listed else {}
            actions.append({"action": kind, **parts})
        return parse(
            orders.Order,
            {
                "domain": pin(self.domain),
                "works": list(listed.values()),
                "more_actions": actions,
                "tribute": {
                    name: values[field] for field, name in self.payees.items() if values.get(field)
                },
                "dragons_at_war": values.get("dragons_at_war") or 0,
                "text": values.get("text", ""),
            },
        )

    @property
    def standing(self) -> str:
        """Tells the order that this page was drawn over from one sealed since."""
        return str(self.claimant.order.serial) if self.claimant.order else ""

    def moves(self) -> Sequence[Move]:
        order = self.claimant.order
        if order and self.data.get("replaces") != self.standing:
            lost = order.text not in ("", self.cleaned_data["text"])
            raise Refusal(
                "An order was sealed after you opened this page. Seal this again to replace it."
                + (f" Its words were: {order.text}" if lost else "")
            )
        return [self._move()]

    @cached_property
    def preview(self) -> Preview:
        order, hitch = (
            Order() if self.is_bound else self.order.model_copy(update={"returned": ""}),
            None,
        )
        try:
            if self.is_bound:
                self.is_valid()
                order = self._move().given(self.state, self.domain, self.claimant)
            orders.check_budget(self.state, self.domain, self.claimant, order)
        except Refusal as refusal:
            hitch = refusal
        seen = outlook(self.state, self.domain, self.claimant, order)
        return Preview(seen, seen.ledger.as_asked(order) if hitch else seen.ledger, hitch)
