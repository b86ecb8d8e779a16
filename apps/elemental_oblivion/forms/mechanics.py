"""Building a rule's counters and clauses, and using those that are in force."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from apps.elemental_oblivion.forms.act import ActForm
from apps.elemental_oblivion.page_types import OblivionForm
from apps.elemental_oblivion.rules import counter_moves, world
from apps.elemental_oblivion.rules.changes import Change
from apps.elemental_oblivion.rules.enactment import why_void
from apps.elemental_oblivion.rules.forecast import beats_under, depends_on_dice
from apps.elemental_oblivion.rules.proposals import Propose
from apps.elemental_oblivion.rules.state import Proposal, State
from apps.engine.counters.terms import Counter, said
from apps.engine.events import Refusal
from apps.engine.moves import parse
from apps.engine.text import figure
from apps.engine.wording import named
from apps.kit import ActionForm, CountersForm, MechanicFields, reason_field

BEATS_FORESEEN = 3


@dataclass(frozen=True)
class Trial:
    """A mechanic as it would be enforced, and each figure that it would move, beat by beat."""

    fault: str = ""
    sentences: list[str] = field(default_factory=list)
    rows: dict[str, list[str]] = field(default_factory=dict)
    beats: int = 0
    winners: list[str] = field(default_factory=list)
    has_dice: bool = False


def _figures(state: State, own: list[Counter]) -> dict[str, tuple[str, bool]]:
    """Each by its label, with whether it is worth showing even if it does not move."""
    board, ids = world.board(state), {each.id for each in own}
    found = {
        f"{holder.name}'s {counter.name}": (said(board.value(counter, holder)), counter.id in ids)
        for counter in board.counters
        for holder in board.holders(counter)
        if holder.active and counter.holds != "text"
    }
    counts = any(clause.mana for clause in board.clauses)
    scores = world.scores(state).items() if counts else ()
    return found | {f"{named(seat)}'s mana": (figure(score), True) for seat, score in scores}


class MechanicForm(MechanicFields, ActForm):
    """For the motions that give a rule counters and clauses."""

    template, preview_template = "pages/mechanic_form.html", "elemental_oblivion/trial.html"

    @cached_property
    def preview(self) -> Trial:
        try:
            return self._try()
        except Refusal as refusal:
            return Trial(fault=refusal.text)

    def _try(self) -> Trial:
        values: dict[str, Any] = self.with_mechanic(self.sent_so_far) | self.fixed
        if not (values["counters"] or values["clauses"]):
            return Trial()
        given = {n: v for n, v in values.items() if n in Propose.model_fields and v is not None}
        terms = parse(Propose, given | {"kind": self.kind, "text": "To be written."})
        change = terms.act(self.state, self.table.context.roster.seats)
        assert isinstance(change, Change)
        states = list(beats_under(change, self.state, self.table.context, beats=BEATS_FORESEEN))
        rules = states[0].hierarchy
        rule = rules.at(rules.cell_of(change.touches[0] if change.touches else rules.last_id))
        columns = [_figures(each, rule.counters) for each in states]
        rows = {label: [each.get(label, ("", True))[0] for each in columns] for label in columns[0]}
        tried = Proposal(number=0, act=change, gist="", power=None, masters=[])
        return Trial(
            fault=why_void(self.state, tried),
            sentences=rule.sentences,
            rows={k: row for k, row in rows.items() if columns[0][k][1] or len(set(row)) > 1},
            beats=len(states) - 1,
            winners=states[-1].winners if states[-1].phase == "break" else [],
            has_dice=depends_on_dice(states[0]),
        )


class OblivionCountersForm(CountersForm, OblivionForm):
    move = counter_moves.SetCounters

    def prepare(self) -> None:
        board = world.board(self.table.state)
        self.add_cells(board, [*board.subjects, board.world])
        self.fields["reason"] = reason_field()


class OblivionActionForm(ActionForm, OblivionForm):
    move = counter_moves.TakeAction

    def prepare(self) -> None:
        self.fit_action(world.board(self.table.state))
