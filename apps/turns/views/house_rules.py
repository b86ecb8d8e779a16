"""Changing the house rules and the schedule in mid-game."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

from apps.accounts.fields import ZoneField
from apps.accounts.requests import posted
from apps.engine.amending import ChangeHouseRules
from apps.engine.events import Refusal
from apps.engine.moves import Move, parse
from apps.turns.door import at_table
from apps.turns.form_pages import form_page
from apps.turns.forms import TableForm
from apps.turns.moves.clock import ChangeZone
from apps.turns.table import Table


class ChangeForm(TableForm):
    heading, button = "House rules and schedule", "Announce the change"
    intro = "Everyone is told. The turn under way keeps its rules and its deadline."
    zone = ZoneField()

    def prepare(self) -> None:
        rules, state = self.table.rules, self.table.state
        self.present = rules.coming_house_rules(state) or rules.house_rules(state)
        self.house = self.table.app.house_rules_form(self.data or None, current=self.present)
        self.initial["zone"] = self.table.game.timezone

    def clean(self) -> None:
        if not self.house.is_valid():
            self.add_error(None, "Nothing was done yet. Please fix what is marked below.")

    def moves(self) -> Sequence[Move]:
        wanted, moves = parse(type(self.present), self.house.values()), list[Move]()
        if wanted != self.present:
            moves.append(ChangeHouseRules(house_rules=wanted.model_dump(mode="json")))
        if self.cleaned_data["zone"] != self.table.game.timezone:
            moves.append(parse(ChangeZone, self.cleaned_data))
        if not moves:
            raise Refusal("Those are the house rules already.")
        return moves


@at_table("gm")
def change(request: HttpRequest, table: Table) -> HttpResponse:
    form, template = ChangeForm(posted(request), table), "turns/house_rules.html"
    return form_page(request, form, then=table.url("seats"), template=template, tab="table")
