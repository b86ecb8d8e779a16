from functools import partial

from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from apps.turns import forms
from apps.turns.form_pages import move_view
from apps.turns.forms import posts as post_forms
from apps.turns.forms import seats as seat_forms
from apps.turns.views import (
    composer,
    hosting,
    house_rules,
    joining,
    own_seat,
    posts,
    records,
    rules,
    seats,
    sheets,
    threads,
)
from apps.wiki.urls import routes as wiki_routes

table_form = partial(move_view, then="seats", tab="table")

in_a_game: list[URLPattern | URLResolver] = [
    path("", threads.thread, name="story"),
    path("threads/new/", threads.start_thread, name="start_thread"),
    path("threads/<slug:slug>/", threads.thread, name="thread"),
    path("threads/<slug:slug>/news/", threads.news, name="news"),
    path("posts/<int:post_id>/", threads.post_link, name="post"),
    path("posts/<int:post_id>/unread/", threads.mark_unread, name="mark_unread"),
    path("posts/<int:post_id>/edit/", posts.change, {"form": post_forms.EditForm}),
    path("posts/<int:post_id>/delete/", posts.change, {"form": post_forms.DeleteForm}),
    path("posts/<int:post_id>/hide/", posts.moderate, {"form": post_forms.HideForm}),
    path("posts/<int:post_id>/unhide/", posts.moderate, {"form": post_forms.UnhideForm}),
    path("posts/<int:post_id>/report/", posts.report),
    path("posts/<int:post_id>/history/", posts.versions),
    path("posts/<int:post_id>/quote/", composer.quote),
    path("threads/<slug:thread>/watch/", table_form(post_forms.WatchForm), {"on": True}, "watch"),
    path(
        "threads/<slug:thread>/unwatch/", table_form(post_forms.WatchForm), {"on": False}, "unwatch"
    ),
    path("reports/", posts.reports, name="reports"),
    path("reports/<int:report_id>/hide/", posts.hide_reported, name="hide_reported"),
    path(
        "reports/<int:report>/close/", table_form(post_forms.DismissReportForm), name="close_report"
    ),
    path("drafts/", composer.drafts, name="drafts"),
    path("drafts/save/", composer.draft, name="save_draft"),
    path("drafts/<int:draft_id>/discard/", composer.discard_draft, name="discard_draft"),
    path("pictures/", composer.upload, name="upload"),
    path("pictures/<slug:token>/", composer.picture, name="picture"),
    path("portraits/", own_seat.portraits, name="portraits"),
    path("look/", own_seat.look_as, name="look_as"),
    path("discord/", table_form(forms.DiscordForm), name="discord"),
    path("unread/", threads.catch_up, name="catch_up"),
    path("unread/clear/", threads.mark_all_read, name="mark_all_read"),
    path("wiki/", include((wiki_routes(rules.on_the_games_shelf), "game_wiki"))),
    path("rules/<slug:page>/", rules.game_rule_page, name="game_rules"),
    path("rules/<slug:page>/notes/", rules.game_rule_page, {"notes": True}),
    path("rolls/", records.rolls, name="rolls"),
    path("journal/", records.history, name="history"),
    path("journal/<int:number>/rewind/", records.rewind, name="rewind"),
    path("table/", seats.seats, name="seats"),
    path("join/", joining.join, name="join"),
    path("leave/", table_form(seat_forms.LeaveForm, then="front"), name="leave"),
    path("settings/", table_form(forms.SettingsForm), name="settings"),
    path("invitation/", table_form(forms.RenewInvitationForm), name="renew_invitation"),
    path("applications/<int:application>/admit/", table_form(seat_forms.AdmitForm), name="admit"),
    path(
        "applications/<int:application>/decline/",
        table_form(seat_forms.DeclineForm),
        name="decline",
    ),
    path("seats/<str:seat>/remove/", table_form(seat_forms.RemoveSeatForm), name="remove_seat"),
    path("seats/<str:seat>/allow/", table_form(seat_forms.LiftBarForm), name="lift_bar"),
    path(
        "seats/<str:seat>/appoint/", table_form(seat_forms.AppointGmForm), {"gm": True}, "appoint"
    ),
    path(
        "seats/<str:seat>/dismiss/", table_form(seat_forms.AppointGmForm), {"gm": False}, "dismiss"
    ),
    path("seats/<str:seat>/host/", table_form(seat_forms.PassChairForm), name="pass_chair"),
    path("seats/<str:seat>/settle/", table_form(seat_forms.SettleSeatForm), name="settle_seat"),
    path("seats/<str:seat>/welcome/", seats.welcome, name="welcome_latecomer"),
    path("seats/keep/", table_form(seat_forms.ReserveSeatForm, then="sheets"), name="reserve_seat"),
    path("applications/<int:application>/", joining.application, name="application"),
    path("recap/", seats.recap, name="recap"),
    path("recap/write/", table_form(seat_forms.RecapForm, then="recap"), name="write_recap"),
    path("sheets/", sheets.index, name="sheets"),
    path("sheets/<str:key>/", sheets.edit, name="sheet"),
    path("sheets/<str:key>/remove/", sheets.remove, name="remove_sheet"),
    path("house-rules/", house_rules.change, name="house_rules"),
    path("reopen/", records.reopen, name="reopen_turn"),
    path("revive/", table_form(forms.ReviveForm), name="revive"),
    path("pause/off/", table_form(forms.CallOffPauseForm), name="call_off_pause"),
    path("pause/", table_form(forms.PauseForm), name="pause"),
    path("resume/", table_form(forms.ResumeForm), name="resume"),
    path("extend/", table_form(forms.ExtendForm), name="extend"),
    path("finish/", table_form(forms.FinishForm, then="story"), name="finish"),
    path("jump/", table_form(forms.JumpClockForm, then="story"), name="jump_clock"),
    path("copy/", hosting.copy_example, name="copy_example"),
    path("chair/", hosting.change_chair, name="change_chair"),
    path("clear/", hosting.clear_table, name="clear_table"),
]

urlpatterns = [
    path("writing/", composer.writing_guide, name="writing"),
    path("rules/", rules.index, name="rules_index"),
    path("rules/<slug:slug>/", RedirectView.as_view(url="how-to-play/")),
    path("rules/<slug:slug>/<slug:page>/", rules.rule_page, name="rules"),
    path("rules/<slug:slug>/<slug:page>/notes/", rules.rule_page, {"notes": True}),
    path("games/new/", hosting.choose_ruleset, name="choose_ruleset"),
    path("games/new/<slug:slug>/", hosting.new_game, name="new_game"),
    path("practice/new/<slug:slug>/", hosting.new_table, name="new_table"),
    path("invitation/<slug:token>/", joining.invitation, name="invitation"),
    path("seat/<slug:token>/", joining.claim, name="claim_seat"),
    path("games/<int:game_id>/", include(in_a_game)),
]
