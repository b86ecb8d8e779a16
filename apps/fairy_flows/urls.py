from django.urls import path

from apps.fairy_flows import views
from apps.fairy_flows.forms import characters, scenes
from apps.fairy_flows.rules.magic import EndSpell
from apps.fairy_flows.views import page_of
from apps.kit import button_view

SCENE, CHARACTER = "scenes/<int:scene>/", "cast/<int:character>/"

urlpatterns = [
    path("scenes/", views.scenes, name="scenes"),
    path("scenes/new/", page_of(scenes.OpeningForm, then="fairy_flows:newest"), name="open"),
    path("scenes/newest/", views.newest_scene, name="newest"),
    path(f"{SCENE}act/<int:character>/", views.act, name="act"),
    path(f"{SCENE}act/<int:character>/against/<int:deed>/", views.act, name="interfere"),
    path(f"{SCENE}enter/", page_of(characters.EnterForm), name="enter"),
    path(f"{SCENE}history/", views.history, name="history"),
    path(f"{SCENE}set/", views.stage, name="stage"),
    path(f"{SCENE}round/", page_of(scenes.RoundForm), name="next_round"),
    path(f"{SCENE}flow/", page_of(scenes.FlowForm), name="flow"),
    path(f"{SCENE}flow/<int:bid>/", page_of(scenes.BidForm), name="bid"),
    path(f"{SCENE}resolve/", page_of(scenes.ResolveForm), name="resolve"),
    path(f"{SCENE}real/", page_of(scenes.RealForm), name="real"),
    path(
        "spells/<int:spell>/end/",
        button_view(EndSpell, "End the spell", then="fairy_flows:scenes"),
        name="end_spell",
    ),
    path("cast/", views.cast, name="cast"),
    path("cast/new/", page_of(characters.CreateForm), name="new_character"),
    path(f"{CHARACTER}change/", page_of(characters.ReviseForm), name="revise"),
    path(f"{CHARACTER}correct/", page_of(characters.CorrectForm), name="correct"),
    path(f"{CHARACTER}burns/", page_of(characters.BurnsForm), name="burns"),
    path(f"{CHARACTER}retire/", page_of(characters.RetireForm), name="retire"),
    path(f"{SCENE}leave/<int:character>/", page_of(characters.LeaveForm), name="leave"),
]
