"""The Table tab, the recap, and welcoming a latecomer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.accounts.requests import posted
from apps.turns.door import at_table
from apps.turns.forms import seats as forms
from apps.turns.submitting import submit
from apps.turns.table import Table


@at_table()
def seats(request: HttpRequest, table: Table) -> HttpResponse:
    to_answer = table.viewer.is_gm and table.applications
    requests = table.game.seat_requests.select_related("user") if to_answer else []
    house_rules = table.app.house_rules_form.describe(table.rules.house_rules(table.state))
    return table.render(
        request,
        "turns/seats.html",
        tab="table",
        seat_requests=requests,
        house_rules=house_rules,
        rules_will_change=table.rules.coming_house_rules(table.state) is not None,
        gone=[s for s in table.seats if not s.present and (s.barred or s.key in table.characters)],
    )


@at_table()
def recap(request: HttpRequest, table: Table) -> HttpResponse:
    return redirect(table.address + ("?recap#recap" if table.game.recap else "#latest"))


@at_table("gm")
def welcome(request: HttpRequest, table: Table, seat: str) -> HttpResponse:
    theirs = (each for each in table.sheets if seat in each.seats and table.may_correct)
    sheet = next(theirs, None)
    then = f"{table.url('sheet', sheet.key)}?level" if sheet else table.address
    form = forms.RecapForm(posted(request), table, welcomes=seat)
    form.button += ", and give them a starting position" if sheet else ""
    if submit(request, form):
        return redirect(then)
    return table.render(request, "turns/form_page.html", form=form, back=table.address, tab="table")
