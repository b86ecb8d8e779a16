"""The GM's desk is one form. Only what was changed in it becomes a move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from apps.accounts.fields import LineField, ProseField, WholeNumberField
from apps.aglaia_crafting.rules import rulings, turn, voyage
from apps.aglaia_crafting.rules.numbers import LARGEST_MODIFIER
from apps.aglaia_crafting.rules.view import CreatorView, DraftView, OrderView, View
from apps.engine.events import Refusal
from apps.engine.moves import LARGEST_NUMBER, Move, parse
from apps.engine.text import LONGEST_NAME, LONGEST_REASON, tidy_prose
from apps.turns.forms import MARKDOWN_HELP
from apps.turns.submitting import MoveForm

CRITICAL_FIELDS = ("influence", "keep_items", "put_out", "note")


@dataclass(frozen=True)
class Row:
    creator: CreatorView
    draft: DraftView | None
    fields: dict[str, forms.BoundField]

    @property
    def critical_is_changed(self) -> bool:
        return any(self.fields[name].value() for name in CRITICAL_FIELDS if name in self.fields)


def _line(label: str, initial: str = "", **options: Any) -> LineField:
    options.setdefault("max_length", LONGEST_REASON)
    return LineField(label=label, initial=initial, required=False, **options)


def _modifier_fields(ruled: OrderView | DraftView) -> dict[str, forms.Field]:
    return {
        "modifier": WholeNumberField(
            label="Modifier",
            initial=ruled.modifier or None,
            required=False,
            min_value=-LARGEST_MODIFIER,
            max_value=LARGEST_MODIFIER,
            widget=forms.TextInput({"placeholder": "0"}),
        ),
        "reason": _line("Why", ruled.modifier_reason),
    }


def _draft_fields(order: OrderView, draft: DraftView) -> Iterator[tuple[str, forms.Field]]:
    if draft.default_name:
        label = "Name the find" if order.action == "gather" else "Name the bartered goods"
        widget = forms.TextInput({"placeholder": draft.default_name})
        yield "name", _line(label, draft.find_name, widget=widget, max_length=LONGEST_NAME)
    effect = draft.critical
    if effect is None:
        return
    yield "influence", WholeNumberField(
        label="Influence to award instead",
        initial=effect.influence,
        required=False,
        min_value=-LARGEST_NUMBER,
    )  # fmt: skip
    if draft.result == "critical_failure":
        ticks = {"keep_items": "They keep their items"} if order.goods else {}
        ticks["put_out"] = "They are out until the next cycle"
        for name, label in ticks.items():
            yield (
                name,
                forms.BooleanField(label=label, initial=getattr(effect, name), required=False),
            )
    yield "note", _line("A line for the post", effect.note)


class DeskForm(MoveForm):
    story = ProseField(label="Story", required=False, rows=7, help_text=MARKDOWN_HELP)

    def prepare(self) -> None:
        self.view: View = self.table.view
        self.held_back = ""  # why the main button saved, but did not roll or post
        self.fields["story"].initial = self.view.story
        for seat, creator in self.view.creators.items():
            for name, field in self._fields_for(creator).items():
                self.fields[f"{seat}.{name}"] = field
        for field in self.fields.values():
            # Judged against what this GM was shown, an untouched field undoes no co-GM's work.
            field.show_hidden_initial = True

    def _fields_for(self, creator: CreatorView) -> dict[str, forms.Field]:
        order = creator.order
        if order is None or order.returned:
            return {}
        if self.view.draft is None:
            return {**_modifier_fields(order), "returned": _line("Reason for sending it back")}
        draft = self.view.draft[creator.seat]
        plays = self.table.viewer.seat in self.view.creators
        return {**({} if plays else _modifier_fields(draft)), **dict(_draft_fields(order, draft))}

    def rows(self) -> list[Row]:
        return [
            Row(creator, (self.view.draft or {}).get(seat), self._bound(seat))
            for seat, creator in self.view.creators.items()
            if creator.order
        ]

    def _bound(self, seat: str) -> dict[str, forms.BoundField]:
        own = (name for name in self.fields if name.startswith(f"{seat}."))
        return {name.removeprefix(f"{seat}."): self[name] for name in own}

    @property
    def any_standing(self) -> bool:
        return bool(self.table.state.standing_orders())

    @property
    def any_returned(self) -> bool:
        return any(each.order and each.order.returned for each in self.view.creators.values())

    @property
    def seen(self) -> str:
        """Changes when an order does, or when the turn is rolled."""
        return f"{self.table.state.orders_given}/{self.view.phase == 'rolled'}"

    def clean(self) -> dict[str, Any]:
        reason = self.data.get("do", "").removeprefix("return:") + ".returned"
        if self.cleaned_data.get(reason) == "":
            self.add_error(reason, "Say why, so that they can put it right.")
        return self.cleaned_data

    def moves(self) -> Sequence[Move]:
        do, story = self.data.get("do"), self.cleaned_data["story"]
        if do in ("start", "next_cycle"):
            return [parse(voyage.Start if do == "start" else voyage.NextCycle, {"text": story})]
        self._refuse_if_overtaken()
        moves = [move for seat in self.view.creators for move in self._rulings_on(seat)]
        if "story" in self.changed_data:
            moves.append(parse(rulings.DraftStory, {"text": story}))
        made = {type(move) for move in moves}
        if do not in ("roll", "post"):
            self.done = (
                "Sent back, and its player told." if rulings.ReturnOrder in made else "Saved."
            )
        if do == "roll" and rulings.ReturnOrder in made:
            self.held_back = "Not rolled yet, so that the returned order can be replaced."
        elif do == "post" and rulings.SetDifficulty in made:
            self.held_back = "Not posted yet: a modifier changed, so look over the new result."
        elif do in ("roll", "post"):
            moves.append(turn.RollTurn() if do == "roll" else turn.PostTurn())
        return moves

    def _refuse_if_overtaken(self) -> None:
        if self.data.get("turn") != self.table.turn_mark:
            return  # the write path has a better account of that
        if self.data.get("seen") != self.seen:
            what = "The turn was rolled" if self.view.draft else "An order came in or changed"
            raise Refusal(f"{what} after you opened the desk. Look again, then send this again.")
        shown, saved = tidy_prose(self.data.get("initial-story", "")), self.view.story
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

    def _rulings_on(self, seat: str) -> Iterator[Move]:
        values = {name: self.cleaned_data[field.name] for name, field in self._bound(seat).items()}
        changed = {name for name in values if f"{seat}.{name}" in self.changed_data}

        def ruling(move: type[Move], **arguments: object) -> Move:
            return parse(move, {"creator": seat, **arguments})

        # The modifier comes last: the rest was written for the result that the GM was shown.
        if "name" in changed:
            yield ruling(rulings.NameFind, name=values["name"] or None)
        if changed.intersection(CRITICAL_FIELDS):
            yield ruling(
                rulings.SetCritical, **{n: values[n] for n in CRITICAL_FIELDS if n in values}
            )
        if values.get("returned"):
            yield ruling(rulings.ReturnOrder, reason=values["returned"])
        elif changed & {"modifier", "reason"}:
            yield ruling(
                rulings.SetDifficulty, modifier=values["modifier"] or 0, reason=values["reason"]
            )
