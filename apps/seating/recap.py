"""The pinned recap of the story, and welcoming a latecomer with one."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from apps.accounts.fields import MarkupField
from apps.accounts.requests import posted
from apps.engine.audiences import SeatId, only
from apps.engine.context import Context
from apps.engine.events import Event, Notify
from apps.engine.text import Prose
from apps.markup.render import render_post
from apps.pages.access import game_view
from apps.pages.form_pages import table_view
from apps.pages.move_form import TableForm
from apps.pages.page import GamePage
from apps.pages.submitting import submit
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove


class WriteRecap(TableMove):
    outlasts_the_game = True
    text: Prose
    welcomes: SeatId = ""  # a latecomer, who is told of it

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        game = opened.game
        game.recap, game.recap_html = self.text, render_post(self.text)
        game.save(update_fields=["recap", "recap_html"])
        if (late := opened.seat(self.welcomes)) and late.present:
            late.needs_gm = False
            late.save()
            if self.text:
                text = "A recap of the story so far is pinned for you."
                opened.notices.tell(Notify(only(late.key), text, "recap"))
        return ()


class RecapForm(TableForm):
    move, heading, button = WriteRecap, "The story so far", "Pin it"
    intro = "It is pinned over the story, and opens by itself for anyone with much to catch up on."
    text = MarkupField(label="Recap", required=False, rows=10)

    def prepare(self) -> None:
        self.initial["text"] = self.table.game.recap
        if late := self.fixed.get("welcomes"):
            self.heading = f"Welcome {self.table.name_of(late)}"

    def draw_ahead(self) -> None:
        render_post(self.cleaned_data["text"])


@game_view()
def recap(request: HttpRequest, table: GamePage) -> HttpResponse:
    return redirect(table.address + ("?recap#recap" if table.game.recap else "#latest"))


@game_view("gm")
def welcome(request: HttpRequest, table: GamePage, seat: str) -> HttpResponse:
    theirs = (each for each in table.sheets if seat in each.seats and table.may_correct)
    sheet = next(theirs, None)
    then = f"{table.url('sheet', sheet.key)}?level" if sheet else table.address
    form = RecapForm(posted(request), table, welcomes=seat)
    form.button += ", and give them a starting position" if sheet else ""
    if submit(request, form):
        return redirect(then)
    return table.render(request, "pages/form_page.html", form=form, back=table.address, tab="table")


urlpatterns = [
    path("recap/", recap, name="recap"),
    path("recap/write/", table_view(RecapForm, then="recap"), name="write_recap"),
    path("seats/<str:seat>/welcome/", welcome, name="welcome_latecomer"),
]
