"""What every form that makes a move has in common."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, cast

from django import forms
from django.http import QueryDict

from apps.accounts.fields import Pick
from apps.engine.audiences import EVERYONE, Audience, SeatId
from apps.engine.events import Refusal
from apps.engine.hopeless import why_hopeless
from apps.engine.moves import Move, parse
from apps.pages.composer import Box
from apps.pages.page import GamePage, StateT, ViewT
from apps.pages.preview import Preview
from apps.posts import composing
from apps.turns.moving_in import NOT_BEGUN
from apps.turns.write import FINISHED


def why_not_now(kind: type[Move], known: Mapping[str, Any], table: GamePage) -> str:
    if table.game.finished_at and not getattr(kind, "outlasts_the_game", False):
        return FINISHED
    if kind not in table.rules.moves.values():
        return ""
    if table.game.moving_in:
        return NOT_BEGUN
    refusal = why_hopeless(kind, known, table.state, table.context)
    return refusal.text if refusal else ""


class MoveForm(forms.Form, Generic[StateT, ViewT]):
    """A form that makes moves. By default, one `move` from its fields and `fixed` arguments."""

    move: ClassVar[type[Move]]
    tied_to_turn: ClassVar[bool] = True
    heading = ""
    intro = ""
    quote = ""  # what it is about, such as the text of a rule
    why_not = ""  # said in place of the form, while the move cannot be made at all
    button = "Save"
    drastic = False  # cannot be undone
    done = ""  # said afterwards
    preview_template = ""  # draws `preview`, as the form is filled in
    readers_note = ""  # of what is written in it, where that depends on its other fields
    kept_with_draft: ClassVar[tuple[str, ...]] = ()  # the fields that say who its text is for
    restores_drafts = True
    draft_note = "Draft saved."
    shows_effect = False  # it shows what it would change, and acts only once that is confirmed
    shown_effect: Preview | None = None
    refusal: Refusal | None = None  # that its moves met
    addition = ""  # a quotation or a picture, put after what is in its box

    def __init__(
        self, data: QueryDict | None, table: GamePage[StateT, ViewT], **fixed: Any
    ) -> None:
        super().__init__(data)
        self.table, self.fixed = table, fixed
        self.subjects = [getattr(fixed[name], "number", fixed[name]) for name in sorted(fixed)]
        self.prepare()
        for box in self.boxes if self.kept_with_draft else ():
            box.restore_the_rest()

    def prepare(self) -> None:
        """Fit the fields to the game as it stands."""

    @cached_property
    def hindrance(self) -> str:
        """Why the form is not offered: its own `why_not`, or a refusal that it is sure to meet."""
        if self.why_not or not hasattr(self, "move"):
            return self.why_not
        known = {n: v for n, v in self.fixed.items() if isinstance(v, str | int)}
        return why_not_now(self.move, known, self.table)

    @property
    def boxes(self) -> list[Box]:
        return [box for box in self if isinstance(box, Box)] if self.table.seat else []

    @property
    def draft_key(self) -> tuple[object, ...]:
        """What identifies its drafts. Forms with the same key share them."""
        return type(self).__module__, type(self).__name__, self.subjects

    @cached_property
    def audience(self) -> Audience:
        """Who will be able to read the text that is written in this form."""
        return EVERYONE

    @cached_property
    def preview(self) -> Any:
        raise NotImplementedError

    @property
    def misread(self) -> str:
        """What is wrong with the first field that was filled in and cannot be taken."""
        faults = (f"{each.label}: {each.errors[0]}" for each in self if each.errors and each.data)
        return next(faults, "")

    def remember(self, name: str, value: str) -> None:
        """Put a value into a hidden field of a refused form, for when it is sent again."""
        sent = cast(QueryDict, self.data).copy()
        sent[name] = value
        self.data = sent

    def offer(self, name: str, choices: Mapping[Any, str]) -> None:
        field = self.fields[name]
        assert isinstance(field, Pick)
        field.offer(choices)

    def offer_seats(self, name: str, seats: Iterable[SeatId]) -> None:
        self.offer(name, {seat: self.table.name_of(seat) for seat in seats})

    def draw_ahead(self) -> None:
        """Render what is written in it, so that its move does not do that under the write lock."""
        for box in self.boxes:
            composing.prepare(self.cleaned_data.get(box.name, ""), self.table.directory)

    def moves(self) -> Sequence[Move]:
        return [parse(self.move, self.cleaned_data | self.fixed)]


class TableForm(MoveForm):
    """A form for one of the table's moves, which does not go stale when the turn moves on."""

    tied_to_turn = False

    @property
    def draft_key(self) -> tuple[object, ...]:
        return self.move.move_name(), self.subjects
