"""The page of the GM's desk, for games that go by turns. Only what is changed on it is sent."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.accounts.fields import WholeNumberField
from apps.accounts.requests import ViewFunction, posted
from apps.engine.desk import LONGEST_WAIT_HOURS, TurnState
from apps.engine.events import Refusal
from apps.engine.moves import Move, parse
from apps.engine.text import counted, listed, tidy_prose
from apps.pages.access import game_view
from apps.pages.composer import PostField
from apps.pages.move_form import MoveForm
from apps.pages.page import GamePage, StateT, ViewT
from apps.pages.submitting import submit
from apps.posts.composing import Composition
from apps.running.desk import STEPS, Ruling, SendDesk
from apps.running.reopening import misfits
from apps.turns.reopening import may_reopen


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


class DeskForm(MoveForm[StateT, ViewT]):
    """A ruleset supplies a row of fields for each order, and turns changes to them into rulings."""

    openers: ClassVar[dict[str, type[Move]]]  # by button: the moves that start play, with the story
    kept_with_draft = ("initial-story",)
    draft_note = "Kept as your own draft. It is not in the post until you save."
    story = PostField(label="Story", rows=7)

    @abstractmethod
    def row_fields(self) -> dict[str, dict[str, forms.Field]]:
        """Each row's fields. One called `returned` holds the reason for sending that order back."""

    @abstractmethod
    def rulings(self, row: str, values: dict[str, Any], changed: set[str]) -> Iterator[Move]: ...

    @property
    @abstractmethod
    def yet_to_order(self) -> list[str]: ...

    def prepare(self) -> None:
        self.state = cast(TurnState, self.table.state)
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
        """Drafts are kept by turn, so that one turn's story cannot slip into the next."""
        drawn_for = self.data.get("turn") or self.table.turn_mark
        return *super().draft_key, drawn_for.partition("/")[2]

    @property
    def view(self) -> ViewT:
        return self.table.view

    @property
    def may_reopen(self) -> bool:
        return may_reopen(self.table.game, self.table.rules)

    def bound(self, row: str) -> dict[str, forms.BoundField]:
        return {name: self[f"{row}.{name}"] for name in self._rows.get(row, {})}

    @property
    def locks_first(self) -> bool:
        """Whether this GM has things to rule on that only the lock will show them."""
        return False

    def warnings(self) -> Iterator[str]:
        """What the GM is asked to confirm before the next step of the turn."""
        still_open = self.state.phase == "orders" or self.state.count_orders(returned=True)
        if still_open and self.state.phase != "rolled" and self.yet_to_order:
            yield f"{listed(self.yet_to_order)} could still give an order."

    @property
    def question(self) -> str:
        warnings = list(self.warnings())
        return " ".join([*warnings, "Go on anyway?"]) if warnings else ""

    def clean_story(self) -> str:
        """Check the story's markup now.

        The site may post it days later, with nobody there to ask.
        """
        try:
            Composition(self.table.directory, self.table.viewer.seat or "", self.table.now).read(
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
        rulings: list[Move] = []
        for row, fields in self._rows.items():
            values = {name: self.cleaned_data[f"{row}.{name}"] for name in fields}
            changed = {name for name in values if f"{row}.{name}" in self.changed_data}
            rulings += self.rulings(row, values, changed)
        sent = SendDesk(
            seen=self.data.get("seen", ""),
            rulings=[Ruling.of(each) for each in rulings],
            story=story if "story" in self.changed_data else None,
            story_was=tidy_prose(self.data.get("initial-story", "")),
            then=do if do in STEPS else None,
        )
        self.held_back = sent.why_held_back(self.table.game, self.table.rules)
        if sent.then is None:
            returns = sent.sends_back(self.table.rules)
            self.done = "Sent back, and its player told." if returns else "Saved."
        return [sent]

    def catch_up(self) -> None:
        """Update a refused form's untouched fields, so that it shows what it will send."""
        typed = {name: str(self.data[name]).strip() for name in self.data if "." in name}
        gone = [
            f"{name.rpartition('.')[2].replace('_', ' ')} “{text}”"
            for name, text in typed.items()
            if name not in self.fields and text and text != typed.get(f"initial-{name}", text)
        ]
        if gone:
            self.add_error(None, f"The desk has changed, and has no box now for: {'; '.join(gone)}")
        data = dict(self.data.items())
        for name, field in self.fields.items():
            if name not in self.changed_data:
                data[name] = field.initial
            data[f"initial-{name}"] = field.initial
        self.data = data


def desk_view(
    kind: type[DeskForm], more: Callable[[HttpRequest, Any], dict[str, Any]] | None = None
) -> ViewFunction:
    """`more` gives the ruleset's own template whatever else it shows."""

    @game_view("gm")
    def view(request: HttpRequest, table: GamePage) -> HttpResponse:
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
                **(more(request, table) if more else {}),
            )
        if form.held_back:
            messages.info(request, f"Saved. {form.held_back}")
        published = request.POST.get("do") in ("post", *kind.openers) and not form.held_back
        return redirect(table.url("story") + "#latest" if published else request.path)

    return view
