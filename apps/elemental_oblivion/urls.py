from functools import partial

from django.urls import URLPattern, path

from apps.elemental_oblivion import views
from apps.elemental_oblivion.forms import mages as mage_forms
from apps.elemental_oblivion.forms import meetings as meeting_forms
from apps.elemental_oblivion.rules import floor, founding, keeper, mages, meetings, proposals
from apps.elemental_oblivion.rules.anchors import HIERARCHY, MEETINGS, PROPOSALS, WORLD
from apps.engine.moves import Move
from apps.kit import button_view, move_view

on_world = partial(move_view, then=WORLD, tab="world")


def _button(route: str, move: type[Move], name: str, then: str, **fixed: object) -> URLPattern:
    label = name.replace("_", " ").capitalize()
    return path(f"{route}{name}/", button_view(move, label, then=then), fixed, name)


MEETING, PROPOSAL = "meetings/<int:meeting>/", "proposals/<int:proposal>/"

urlpatterns = [
    path("world/", views.world, name="world"),
    path("join/", on_world(mage_forms.JoinForm), name="join"),
    path("start/", on_world(mage_forms.StartForm, then="story"), name="start"),
    path("claim/", on_world(mage_forms.ClaimForm, then="story"), name="claim"),
    path("counters/", views.counters, name="counters"),
    path("counters/act/", views.take_action, name="take_action"),
    path("correct/", on_world(mage_forms.CorrectionForm), name="correct"),
    _button("", mages.StandDown, "stand_down", WORLD),
    _button("", founding.DealPawns, "deal", WORLD),
    _button("mages/<str:mage>/", mages.Sponsor, "sponsor", WORLD),
    _button("mages/<str:mage>/", mages.Sponsor, "decline_to_sponsor", WORLD, accept=False),
    _button("prophecies/<int:prophecy>/", keeper.Fulfil, "mark_fulfilled", WORLD),
    _button("prophecies/<int:prophecy>/", keeper.Fulfil, "unmark", WORLD, fulfilled=False),
    path("meetings/", views.meetings, name="meetings"),
    path("meetings/call/", move_view(meeting_forms.CallForm, then=MEETINGS), name="call"),
    path("meetings/report/", views.report, name="report"),
    _button("meetings/", floor.LeaveMeeting, "leave", MEETINGS),
    path(
        f"{MEETING}accept/", views.way_in(meetings.AcceptMeeting, "Accept the call"), name="accept"
    ),
    _button(MEETING, meetings.DeclineMeeting, "decline", MEETINGS),
    _button(MEETING, meetings.CancelMeeting, "cancel", MEETINGS),
    path(
        f"{MEETING}begin/", views.way_in(meetings.BeginMeeting, "Begin the Meeting"), name="begin"
    ),
    _button(f"{MEETING}<int:version>/", floor.Done, "done", MEETINGS),
    _button(f"{MEETING}motions/<int:motion>/", floor.Back, "back", MEETINGS),
    _button(f"{MEETING}motions/<int:motion>/", floor.WithdrawMotion, "withdraw_motion", MEETINGS),
    _button(f"{MEETING}contests/<slug:contest>/", floor.Oppose, "oppose", MEETINGS),
    _button(f"{MEETING}agreements/<int:agreement>/", floor.Sign, "sign", MEETINGS),
    path(
        f"{MEETING}contests/<slug:contest>/abstain/",
        views.on_the_floor(meeting_forms.AbstainForm),
        name="abstain",
    ),
    path(f"{MEETING}agree/", views.on_the_floor(meeting_forms.AgreementForm), name="agree"),
    path(f"{MEETING}prophesy/", views.on_the_floor(meeting_forms.ProphecyForm), name="prophesy"),
    path(f"{MEETING}sway/", views.on_the_floor(meeting_forms.SwayForm), name="sway"),
    path("motions/<slug:kind>/", views.act, name="act"),
    path("proposals/", views.proposal_list, name="proposals"),
    path("proposals/ask/", move_view(mage_forms.QuestionForm, then=PROPOSALS), name="ask"),
    _button(f"{PROPOSAL}<slug:side>/", proposals.Vote, "vote", PROPOSALS),
    _button(f"{PROPOSAL}<slug:shown>/", proposals.Consent, "consent", PROPOSALS),
    _button(f"{PROPOSAL}<slug:shown>/", proposals.Consent, "turn_down", PROPOSALS, agree=False),
    _button(PROPOSAL, proposals.WithdrawProposal, "withdraw", PROPOSALS),
    _button(PROPOSAL, proposals.ExtendProposal, "extend", PROPOSALS),
    _button(PROPOSAL, proposals.Veto, "veto", PROPOSALS),
    _button(PROPOSAL, proposals.Veto, "lift_veto", PROPOSALS, veto=False),
    path("hierarchy/", views.hierarchy, name="hierarchy"),
    path("hierarchy/<int:rule>/edit/", views.minor_edit, name="minor_edit"),
    path("hierarchy/<int:rule>/<slug:kind>/", views.act, name="change"),
    _button("edits/<int:edit>/", keeper.AnswerEdit, "accept_edit", HIERARCHY),
    _button("edits/<int:edit>/", keeper.AnswerEdit, "decline_edit", HIERARCHY, accept=False),
]
