from django.urls import path

from apps.kit import button_form, button_view
from apps.open_table import forms, views
from apps.open_table.rules.characters import Revise
from apps.open_table.rules.rounds import EndRounds, EndTurn
from apps.open_table.views import page_of

ONE = "characters/<slug:which>/"
SHEET = page_of(forms.SheetForm, asks="pattern", template="pages/mechanic_form.html")

urlpatterns = [
    path("party/", views.party, name="party"),
    path("counters/", views.counters, name="counters"),
    path("sheet/", SHEET, name="sheet"),
    path("start/", page_of(forms.StartForm, "story"), name="start"),
    path(
        "round/", page_of(forms.RoundForm, "story", template="open_table/round.html"), name="round"
    ),
    path("round/end/", button_view(EndRounds, "End the rounds", then="story"), name="end_rounds"),
    path("characters/new/", page_of(forms.CreateForm), name="create"),
    path(ONE, views.character, name="character"),
    path(f"{ONE}change/", page_of(forms.ReviseForm), name="revise"),
    path(f"{ONE}reveal/", page_of(button_form(Revise, "Reveal"), hidden=False), name="reveal"),
    path(f"{ONE}pass/", page_of(button_form(EndTurn, "Pass")), name="pass"),
    path(f"{ONE}act/", page_of(forms.ActionForm, "story", asks="action"), name="act"),
]
