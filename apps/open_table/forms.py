"""An Open Table's forms."""

import math
import tomllib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from django import forms

from apps import kit
from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.sentences import sentences
from apps.engine.events import Refusal
from apps.engine.ids import find, id_from, pin
from apps.engine.moves import Move, parse
from apps.engine.protocol import copied
from apps.kit import LineField, MarkupField, Pick, PostField, WholeNumberField
from apps.open_table.rules import characters, counter_moves, rounds
from apps.open_table.rules.state import WORDS, HouseRules, State
from apps.open_table.rules.view import View

TablePage = kit.GamePage[State, View]
TableForm = kit.MoveForm[State, View]
STARTING_SHEETS = tomllib.loads(Path(__file__).with_name("sheets.toml").read_text("utf-8"))


class HouseRulesForm(kit.HouseRulesForm):
    asks = True
    system = LineField(
        label="What are you playing?", help_text="Such as Fate, or Freeform. Lists show this."
    )

    @staticmethod
    def describe(house_rules: HouseRules) -> list[str]:
        return [f"The system is {house_rules.system}."]


class CreateForm(TableForm):
    move: ClassVar[type[Move]] = characters.CreateCharacter
    tied_to_turn, heading, button = False, "Make a character", "Make the character"
    name = LineField()
    about = MarkupField(label="About them", max_length=characters.LONGEST_ABOUT, required=False)

    def prepare(self) -> None:
        if self.table.viewer.is_gm:
            keys = [*(each.key for each in self.table.members.present), self.initial.get("player")]
            seats = {key: self.table.name_of(key) for key in keys if key}
            self.fields["player"] = Pick(label="Played by", required=False)
            self.offer("player", {"": "The GMs", **seats})
            self.fields["hidden"] = forms.BooleanField(
                label="If the GMs play them, hide them until revealed", initial=True, required=False
            )

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | ({"hidden": False} if self.cleaned_data.get("player") else {})


class ReviseForm(CreateForm):
    move, button = characters.Revise, "Save"
    retired = forms.BooleanField(label="Retired from the story", required=False)

    def prepare(self) -> None:
        character = find(self.table.view.characters.values(), self.fixed["character"])
        assert character is not None
        self.heading, self.initial = f"Change {character.name}", character.model_dump()
        super().prepare()
        for field in self.fields.values():
            field.show_hidden_initial = True  # so that what someone else changed is not undone

    def moves(self) -> Sequence[Move]:
        touched = {*self.changed_data, *["hidden"] * ("player" in self.changed_data)}
        return [parse(self.move, self.fixed | {name: self.cleaned_data[name] for name in touched})]


class StartForm(TableForm):
    move, heading, button = rounds.Start, "Start the game", "Start"
    text = PostField(label="The opening")


class RoundForm(TableForm):
    move, button = rounds.OpenRound, "Open the round"
    text = PostField(label="What happens")
    hours = WholeNumberField(
        label="Hours in which to post",
        help_text="In a set order, each has this long in turn. Leave it empty for no deadline.",
        min_value=1,
        max_value=rounds.LONGEST_ROUND_HOURS,
        required=False,
    )
    characters = Pick(many=True, label="Who is to post")
    in_order = forms.BooleanField(label="In a set order", required=False)

    def prepare(self) -> None:
        state = self.table.state
        self.heading = f"Open round {state.round + 1}"
        self.intro = f"This ends round {state.round}, which is still open." * bool(state.waiting)
        self.able = [each for each in state.characters if each.in_play and not each.hidden]
        self.why_not = "" if self.able else "A round needs a character who is not hidden."
        self.offer("characters", {pin(each): each.name for each in self.able})
        is_first = state.phase not in ("round", "gms_move")
        cast = [
            pin(each) for each in self.able if each.id in state.cast or (each.player and is_first)
        ]
        self.initial = {"characters": cast, "in_order": state.in_order}
        self.initial["hours"] = state.hours if state.round else 48
        for each in self.able:
            place = state.cast.index(each.id) + 1 if each.id in state.cast else None
            self.fields[f"place{each.id}"] = WholeNumberField(
                label=f"{each.name}'s place", initial=place, required=False
            )

    def places(self) -> list[forms.BoundField]:
        return [self[f"place{each.id}"] for each in self.able]

    def visible_fields(self) -> list[forms.BoundField]:
        return [each for each in super().visible_fields() if not each.name.startswith("place")]

    def moves(self) -> Sequence[Move]:
        values = dict(self.cleaned_data)
        places = {each.id: values.pop(f"place{each.id}") for each in self.able}

        def place(given: str) -> float:
            number = places[found.id] if (found := find(self.able, given)) else None
            return math.inf if number is None else int(number)

        return [parse(self.move, values | {"characters": sorted(values["characters"], key=place)})]


class SheetForm(kit.MechanicFields, TableForm):
    move, tied_to_turn, preview_template = counter_moves.DefineSheet, False, "open_table/trial.html"
    heading, button = "What a sheet holds", "Save the sheet"
    intro = (
        "Every character has these counters and actions. One that keeps its name keeps its values."
    )

    seen = LineField(widget=forms.HiddenInput)  # a mark of the sheet as it was when this was drawn

    def prepare(self) -> None:
        self.initial["seen"] = id_from(sentences(self.table.state.sheet, WORDS))
        others = {
            f"game{g.pk}": (g.title, state.sheet) for g, state in kit.other_games_run(self.table)
        }
        self.patterns = {key: each["title"] for key, each in STARTING_SHEETS.items()}
        self.patterns |= {k: f"As in {title}" for k, (title, s) in others.items() if s.counters}
        key = self.fixed.pop("pattern")
        sheet = others[key][1] if key in others else self.table.state.sheet
        if key in STARTING_SHEETS:
            start = parse(counter_moves.DefineSheet, STARTING_SHEETS[key].get("sheet", {}))
            (sheet := Mechanic()).redefine(start.counters.items(), start.clauses)
        self.add_mechanic_fields(sheet, WORDS)

    @cached_property
    def preview(self) -> dict[str, Any]:
        state = copied(self.table.state)
        try:
            move = self._move(self.sent_so_far)
            lost = counter_moves.redefine(state, move.counters.items(), move.clauses).cards()
        except Refusal as refusal:
            return {"fault": refusal.text}
        losses = [line for card in lost.values() for line in card.lines]
        return {"sentences": state.board().sentences_for(self.table.viewer), "losses": losses}

    def _move(self, values: dict[str, Any]) -> counter_moves.DefineSheet:
        built = self.with_mechanic(values)
        return parse(counter_moves.DefineSheet, {n: built[n] for n in ("counters", "clauses")})

    def moves(self) -> Sequence[Move]:
        if self.cleaned_data["seen"] != self.initial["seen"]:
            self.remember("seen", self.initial["seen"])
            raise Refusal("The sheet changed after you opened this. Sending it again undoes that.")
        if (losses := self.preview.get("losses")) and self.data.get("lose") != " ".join(losses):
            raise Refusal(
                "That would lose values, or show them. See below, and tick the box to go on."
            )
        return [self._move(self.cleaned_data)]


class CountersForm(kit.CountersForm, TableForm):
    """For one `character`, or for everyone in play and the table."""

    move = counter_moves.SetCounters
    reason = kit.reason_field(required=False, help_text="Whoever sees the change will see it.")

    def prepare(self) -> None:
        board, viewer = self.table.state.board(), self.table.viewer
        shown = [*(each for each in board.subjects_for(viewer) if each.active), board.world]
        if "character" in self.fixed:
            shown = [board.subject(self.fixed["character"], viewer)]
        self.add_cells(board, shown, editable=self.fixed.get("editable", True))

    def groups(self) -> dict[str, list[kit.Cell]]:
        found: dict[str, list[kit.Cell]] = {}
        for cell in (each for _, cells in self.grid() for each in cells if each):
            found.setdefault(cell.counter.group, []).append(cell)
        return found


class ActionForm(kit.ActionForm, TableForm):
    move = counter_moves.TakeAction

    def prepare(self) -> None:
        self.fit_action(self.table.state.board())
