"""Changing the house rules and the schedule in mid-game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from zoneinfo import ZoneInfo

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import path

from apps.accounts.fields import ZoneField
from apps.accounts.requests import posted
from apps.engine.amending import ChangeHouseRules
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.house_rules import changes_from
from apps.engine.moves import Move, parse
from apps.pages.access import game_view
from apps.pages.form_pages import form_page
from apps.pages.house_rules import house_rules_form
from apps.pages.move_form import TableForm
from apps.pages.page import GamePage
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove


class ChangeZone(TableMove):
    """Change the game's time zone. Deadlines that are already running do not move."""

    zone: ZoneInfo

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        opened.game.timezone = self.zone.key
        yield self.announcement(f"Deadlines set from now on keep {self.zone.key} time.")


class ChangeForm(TableForm):
    heading, button = "House rules and schedule", "Announce the change"
    intro = "Everyone is told. The turn under way keeps its rules and its deadline."
    # Only what differs from what the page showed is sent, so that no co-GM's change is undone.
    zone = ZoneField(show_hidden_initial=True)
    was = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        rules, state = self.table.rules, self.table.state
        if self.table.game.moving_in:
            self.intro, self.button, self.done = "They hold from the first turn.", "Save", "Saved."
        self.shown = rules.coming_house_rules(state) or rules.house_rules(state)
        self.initial = {"zone": self.table.game.timezone, "was": self.shown.model_dump_json()}
        with suppress(ValueError):
            self.shown = self.shown.model_validate_json(self.data.get("was", ""))
        self.house = house_rules_form(self.table.app)(self.data or None, current=self.shown)

    def clean(self) -> None:
        if not self.house.is_valid():
            self.add_error(None, "Nothing was done yet. Please fix what is marked below.")

    def moves(self) -> Sequence[Move]:
        wanted, moves = parse(type(self.shown), self.house.values()), list[Move]()
        if changes := changes_from(
            *(each.model_dump(mode="json") for each in (self.shown, wanted))
        ):
            moves.append(ChangeHouseRules(house_rules=changes))
        if "zone" in self.changed_data:
            moves.append(parse(ChangeZone, {"zone": self.cleaned_data["zone"]}))
        if not moves:
            raise Refusal("Those are the house rules already.")
        return moves


@game_view("gm")
def change(request: HttpRequest, table: GamePage) -> HttpResponse:
    form, template = ChangeForm(posted(request), table), "running/house_rules.html"
    then = table.url("sheets" if table.game.moving_in else "seats")
    return form_page(request, form, then=then, template=template, tab="table")


urlpatterns = [
    path("house-rules/", change, name="house_rules"),
]
