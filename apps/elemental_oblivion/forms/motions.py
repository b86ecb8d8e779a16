"""The forms for the Acts that are not about a rule that stands."""

from contextlib import suppress
from itertools import permutations
from typing import Any

from django.utils.text import Truncator

from apps.elemental_oblivion.forms.act import ActForm
from apps.elemental_oblivion.forms.mages import FixFields, rule_text
from apps.elemental_oblivion.forms.mechanics import MechanicForm
from apps.elemental_oblivion.rules import acts
from apps.elemental_oblivion.rules.changes import AddRule
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import ELEMENTS, count
from apps.elemental_oblivion.rules.patterns import PATTERNS, pattern
from apps.elemental_oblivion.rules.state import Transfer
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.audiences import VISITOR
from apps.engine.counters.mechanic import Mechanic
from apps.engine.events import Refusal
from apps.kit import Pick, PickNumber, journal, local_time

MOVES_OFFERED_FOR_BACKING_OUT = 60


class AddRuleForm(MechanicForm):
    kind, heading = "add_rule", "Add a rule"
    intro = "Mages judge a rule's text. Give it counters and clauses, and the site enforces those."
    patterns, pattern_is_named = PATTERNS, True
    text = rule_text()

    def fit(self) -> None:
        last, start = len(self.rules.rules) + 1, self.amended
        if self.free or not self.rules.has(Law.ADD_AT_THE_END):
            self.fields["to"] = PickNumber(label="In cell", required=False)
            self.offer(
                "to", {"": "After the last rule"} | {cell: str(cell) for cell in range(1, last)}
            )
        if self.pattern[0] in PATTERNS:
            self.amended = start = pattern(*self.pattern).act(self.state, frozenset())
        self.add_mechanic_fields(start if isinstance(start, AddRule) else Mechanic(), WORDS)

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        return self.with_mechanic(values)


class TransferForm(ActForm):
    kind, heading = "transfer", "Transfer Strength"
    transfer = Pick(radio=True, label="These are open to this Meeting")

    def fit(self) -> None:
        legal, points = {}, self.rules.number(Law.TRANSFERS) or 0
        for gain, lose in permutations(ELEMENTS, 2) if self.meeting else ():
            with suppress(Refusal):
                acts.check(self.state, Transfer(gain=gain, lose=lose, points=points), self.meeting)
                legal[f"{gain}|{lose}"] = f"To {gain.title()}, from {lose.title()}"
        self.offer("transfer", legal)
        self.intro = "It takes effect at the beat."
        if not legal:
            self.why_not = (
                "No transfer is open to this Meeting. It needs pawns of both elements in the room, "
                "more of the gainer than of the loser, and both Strengths kept within their limits."
            )

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        gain, _, lose = values.pop("transfer").partition("|")
        return values | {"gain": gain, "lose": lose}


class TradeForm(ActForm):
    kind, heading = "trade", "Trade pawns"
    intro = "It takes effect as the Meeting closes, whether or not the two agree."
    first = Pick(label="Swap")
    second = Pick(label="For")

    def fit(self) -> None:
        here = [
            mage for mage in self.state.active if self.meeting and mage.seat in self.meeting.pawns
        ]
        pawns = {
            f"{mage.seat}|{element}": f"{self.table.name_of(mage.seat)}'s {element.title()} pawn"
            for mage in here
            for element, held in count(mage.pawns).items()
            if held
        }
        for name in ("first", "second"):
            self.offer(name, {"": "Choose a pawn"} | pawns)

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        gives = dict(values.pop(name).partition("|")[::2] for name in ("first", "second"))
        return values | {"gives": gives}


class KeeperForm(ActForm):
    kind, heading = "keeper", "Propose a Keeper"
    mage = Pick(radio=True, label="Who")

    def fit(self) -> None:
        self.offer_seats(
            "mage", [s.key for s in self.table.members.present if s.key != self.state.keeper]
        )


class RulingForm(ActForm):
    kind, heading = "ruling", "Move a ruling"
    intro = "On what a rule means in this Meeting. If it carries, it holds at once."
    text = rule_text("The ruling")


class ClarificationForm(ActForm):
    kind, heading = "clarification", "Move a clarification"
    intro = "On a matter from outside this Meeting. If it carries, all vote on it under Primus."
    text = rule_text("The clarification")


class QuestionForm(ActForm):
    kind, heading = "question", "Amend your question"
    text = rule_text("Your question")


class RemedyForm(FixFields, ActForm):
    kind, heading = "remedy", "Move a remedy"
    intro = "For a broken rule or a wrong record. If it carries, all vote on it under Primus."
    text = rule_text("What went wrong, and what is to be done", rows=3)
    before = PickNumber(
        label="Back out",
        required=False,
        help_text="This rewinds the whole game to just before that move, and pauses the clock.",
    )

    def fit(self) -> None:
        entries = journal.undoable(self.table.game)
        lines = journal.read(entries, VISITOR, count=MOVES_OFFERED_FOR_BACKING_OUT)
        moves = {
            entry.number: Truncator(
                f"{local_time(entry.at)}: {self.table.worded(events[0].text)}"
            ).chars(70)
            for entry, events in lines
        }
        self.offer("before", {"": "Nothing"} | moves)
        self.add_fix_fields()

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        return self.with_fix(values, kept=self.initial if self.amending else ())


class OverturnForm(ActForm):
    kind, heading = "overturn", "Overrule the Keeper on a prophecy"
    intro = "If it carries, all vote on it under Primus."
    prophecy = PickNumber(radio=True)

    def fit(self) -> None:
        self.offer(
            "prophecy",
            {
                each.number: f"{each.text} (hold it {'un' if each.counts_from else ''}fulfilled)"
                for each in self.state.prophecies
            },
        )


OTHERS = {
    form.kind: form
    for form in (
        *(AddRuleForm, TransferForm, TradeForm, KeeperForm, RulingForm),
        *(ClarificationForm, QuestionForm, RemedyForm, OverturnForm),
    )
}
