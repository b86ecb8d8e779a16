"""The GM's desk, for games that go by turns. Only what is changed on it becomes a move."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.accounts.fields import LineField, WholeNumberField
from apps.accounts.requests import posted
from apps.engine.desk import LONGEST_WAIT_HOURS, DraftStory, LockTurn, PostTurn, RollTurn, TurnState
from apps.engine.events import Refusal
from apps.engine.moves import Move, parse
from apps.engine.text import LONGEST_REASON, counted, listed, tidy_prose
from apps.posts.composing import Composition
from apps.turns.composer import PostField
from apps.turns.door import View, at_table
from apps.turns.foresight import misfits
from apps.turns.move_form import MoveForm
from apps.turns.submitting import submit
from apps.turns.table import Table

STEPS: dict[str, type[Move]] = {"lock": LockTurn, "roll": RollTurn, "post": PostTurn}


def line_field(label: str, initial: str = "", **options: Any) -> LineField:
    options.setdefault("max_length", LONGEST_REASON)
    return LineField(label=label, initial=initial, required=False, **options)


def hours_to_post_field() -> WholeNumberField:
    return WholeNumberField(
        label="Hours before the site posts for you",
        help_text="Counted from the lock. Leave it empty, and the site always waits for a GM.",
        required=False,
        min_value=1,
        max_value=LONGEST_WAIT_HOURS,
    )


def describe_posting(hours: int | None) -> str:
    if hours is None:
        return "The site never posts a turn by itself."
    return f"If no GM has posted {counted(hours, 'hour')} after the lock, the site does."


class DeskForm(MoveForm):
    """A ruleset supplies a row of fields for each order, and turns changes to them into rulings."""

    openers: ClassVar[dict[str, type[Move]]]  # by button: the moves that start play, with the story
    story = PostField(label="Story", rows=7)

    @abstractmethod
    def row_fields(self) -> dict[str, dict[str, forms.Field]]:
        """By row. A field called `returned` holds the reason for sending that order back."""

    @abstractmethod
    def rulings(self, row: str, values: dict[str, Any], changed: set[str]) -> Iterator[Move]: ...

    @abstractmethod
    def alters_the_result(self, ruling: Move) -> bool: ...

    @property
    @abstractmethod
    def yet_to_order(self) -> list[str]: ...

    def prepare(self) -> None:
        self.state: TurnState = self.table.state
        self.held_back = ""  # why the main button saved, but did not roll or post
        self.fields["story"].initial = self.state.story
        self._rows = self.row_fields()
        for row, fields in self._rows.items():
            self.fields |= {f"{row}.{name}": field for name, field in fields.items()}
        for field in self.fields.values():
            # Judged against what this GM was shown, an untouched field undoes no co-GM's work.
            field.show_hidden_initial = True

    @property
    def draft_key(self) -> tuple[object, ...]:
        """A story written for one turn must not slip into the next one's post."""
        drawn_for = self.data.get("turn") or self.table.turn_mark
        return *super().draft_key, drawn_for.partition("/")[2]

    def bound(self, row: str) -> dict[str, forms.BoundField]:
        return {name: self[f"{row}.{name}"] for name in self._rows.get(row, {})}

    @property
    def seen(self) -> str:
        """Changes when an order does, or when the turn is rolled."""
        return f"{self.state.orders_given}/{self.state.phase == 'rolled'}"

    @property
    def locks_first(self) -> bool:
        """Whether this GM has things to rule on that only the lock will show them."""
        return False

    def warnings(self) -> Iterator[str]:
        """What the main button would cut short."""
        still_open = self.state.phase == "orders" or self.state.count_orders(returned=True)
        if still_open and self.yet_to_order:
            yield f"{listed(self.yet_to_order)} could still give an order."

    @property
    def question(self) -> str:
        warnings = list(self.warnings())
        return " ".join([*warnings, "Go on anyway?"]) if warnings else ""

    def clean_story(self) -> str:
        """It may be posted days from now, when nobody is there to be refused."""
        try:
            Composition(self.table.company, self.table.viewer.seat or "").read(
                self.cleaned_data["story"]
            )
        except Refusal as refusal:
            raise forms.ValidationError(refusal.text) from None
        return str(self.cleaned_data["story"])

    def clean(self) -> dict[str, Any]:
        reason = self.data.get("do", "").removeprefix("return:") + ".returned"
        if self.cleaned_data.get(reason) == "":
            self.add_error(reason, "Say why, so that they can put it right.")
        return self.cleaned_data

    def moves(self) -> Sequence[Move]:
        do, story = self.data.get("do", ""), self.cleaned_data["story"]
        if do in self.openers:
            return [parse(self.openers[do], {"text": story})]
        self._refuse_if_overtaken()
        moves: list[Move] = []
        for row, fields in self._rows.items():
            values = {name: self.cleaned_data[f"{row}.{name}"] for name in fields}
            moves += self.rulings(
                row, values, {n for n in values if f"{row}.{n}" in self.changed_data}
            )
        returns = any(self.cleaned_data.get(f"{row}.returned") for row in self._rows)
        alters = any(map(self.alters_the_result, moves))
        alters = alters or bool(moves and self.table.game.set_aside)  # later moves may not fit now
        if "story" in self.changed_data:
            moves.append(parse(DraftStory, {"text": story}))
        if do == "roll" and returns:
            self.held_back = "Not rolled yet, so that the returned order can be replaced."
        elif do == "post" and alters:
            self.held_back = "Not posted yet: a ruling changed, so look over the new result."
        elif do in STEPS:
            moves.append(STEPS[do]())
        else:
            self.done = "Sent back, and its player told." if returns else "Saved."
        return moves

    def _refuse_if_overtaken(self) -> None:
        if self.data.get("turn") != self.table.turn_mark:
            return  # the write path has a better account of that
        if self.data.get("seen") != self.seen:
            rolled = self.state.phase == "rolled"
            what = "The dice were rolled" if rolled else "An order came in or changed"
            raise Refusal(f"{what} after you opened the desk. Look again, then send this again.")
        shown, saved = tidy_prose(self.data.get("initial-story", "")), self.state.story
        if "story" in self.changed_data and saved not in (shown, self.cleaned_data["story"]):
            raise Refusal(f"Another story was saved meanwhile. Sending again replaces it: {saved}")

    def catch_up(self) -> None:
        """Before a refused desk is shown again, so that what it shows is what it will send."""
        typed = {name: str(self.data[name]).strip() for name in self.data if "." in name}
        gone = [
            text
            for name, text in typed.items()
            if name not in self.fields and text and text != typed.get(f"initial-{name}", text)
        ]
        if gone:
            self.add_error(None, f"This that you typed no longer has a place: {'; '.join(gone)}")
        data = dict(self.data.items())
        for name, field in self.fields.items():
            if name not in self.changed_data:
                data[name] = field.initial
            data[f"initial-{name}"] = field.initial
        self.data = data


def desk_view(kind: type[DeskForm]) -> View:
    @at_table("gm")
    def view(request: HttpRequest, table: Table) -> HttpResponse:
        form = kind(posted(request), table)
        if not submit(request, form):
            if form.is_bound:
                form.catch_up()
            return table.render(
                request,
                f"{table.app.label}/desk.html",
                tab="desk",
                form=form,
                misfits=list(misfits(table)),
            )
        if form.held_back:
            messages.info(request, f"Saved. {form.held_back}")
        published = request.POST.get("do") in ("post", *kind.openers) and not form.held_back
        return redirect(table.url("story") + "#latest" if published else request.path)

    return view
