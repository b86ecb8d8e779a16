from django.urls import path

from apps.crm_domains import views
from apps.crm_domains.forms import realm, schemes, sheets
from apps.crm_domains.forms.desk import DeskForm
from apps.crm_domains.rules.anchors import SCHEMES
from apps.crm_domains.rules.heroes import CallOff
from apps.crm_domains.views import page_of
from apps.kit import button_view, desk_view

DOMAIN = "domains/<int:number>/"

urlpatterns = [
    path("domains/", views.domains, name="domains"),
    path("apply/", page_of(sheets.FoundingForm), name="apply"),
    path("domains/new/", page_of(sheets.DomainForm), name="create_domain"),
    path("event/", page_of(realm.EventForm, "story"), name="event"),
    path("desk/", desk_view(DeskForm, views.planner_on_the_desk), name="desk"),
    path("map/", views.map_page, name="map"),
    path(DOMAIN, views.domain_sheet, name="domain"),
    path(f"{DOMAIN}planner/", views.planner, name="planner"),
    path(f"{DOMAIN}muster/", page_of(realm.MusterForm), name="muster"),
    path(f"{DOMAIN}dragons/", page_of(realm.DragonsForm), name="keep_dragons"),
    path(f"{DOMAIN}account/", page_of(realm.AccountForm), name="account"),
    path(f"{DOMAIN}leaders/<str:claimant>/", page_of(sheets.LeaderForm), name="leader"),
    path(f"{DOMAIN}change/", page_of(realm.CorrectionForm), name="correct"),
    path(f"{DOMAIN}raids/", page_of(realm.RaidForm), name="raid"),
    path(f"{DOMAIN}tribute/", page_of(realm.TributeForm), name="tribute"),
    path(f"{DOMAIN}route/", page_of(realm.RouteForm), name="route"),
    path(f"{DOMAIN}claimants/", page_of(realm.ClaimantsForm), name="claimants"),
    path(f"{DOMAIN}hidden/", page_of(realm.HidingForm), name="hidden"),
    path(f"{DOMAIN}destroy/", page_of(realm.DestroyForm), name="destroy"),
    path("schemes/", views.schemes, name="schemes"),
    path(
        "schemes/<slug:scheme>/off/",
        button_view(CallOff, "Call it off", then=SCHEMES),
        name="call_off",
    ),
    path("heroes/new/", page_of(sheets.HeroForm, SCHEMES), name="hero"),
    path("heroes/<int:hero>/", page_of(sheets.HeroForm, SCHEMES), name="hero"),
    path("heroes/<int:number>/intervene/", views.intervene, name="intervene"),
    path("charms/new/", page_of(schemes.CharmForm, SCHEMES), name="charm"),
    path("charms/<slug:charm>/invoke/", views.invoke, name="invoke"),
]
