"""Reporting a post, and what a GM can do about one."""

from collections.abc import Iterable, Sequence

from django import forms
from django.db.models import Exists, OuterRef, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.html import linebreaks

from apps.accounts.requests import posted
from apps.engine.audiences import GMS, only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move, RowId, parse
from apps.engine.text import Line, Reason
from apps.games.access import addressed_to
from apps.games.fulltext import plain
from apps.pages.access import game_view
from apps.pages.fields import reason_field
from apps.pages.form_pages import form_page, table_view
from apps.pages.move_form import TableForm
from apps.pages.page import GamePage
from apps.posts import writing
from apps.posts.models import Picture, Report
from apps.posts.reading import posts_for
from apps.posts.showing import html_for
from apps.threads.one_post import OnPost, OnPostForm, post_form_page, post_or_404
from apps.turns.notice_batch import worded
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove


def _count_reports(opened: OpenGame) -> None:
    opened.game.open_reports = opened.game.reports.filter(to_staff=False, upheld=False).count()
    opened.game.save(update_fields=["open_reports"])


class ReportPost(OnPost):
    needs = "user"
    to_staff: bool
    reason: Reason

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        post = self.found(opened, context)
        if post.gone:
            raise Refusal("That post has been hidden already.")
        told = worded(writing.event_text(post.event), opened.seats, opened.game.timezone)
        parts = [*map(plain, post.body.parts_for(context.viewer)), told]
        report, is_new = opened.game.reports.update_or_create(
            post=post,
            reporter=opened.acting_user,
            to_staff=self.to_staff,
            defaults={
                "reason": self.reason,
                "text": "\n\n".join(filter(None, parts)),
                "html": html_for(post.body, context.viewer, opened.directory)
                + linebreaks(told, True),
                "at": opened.now,
            },
        )
        seen = post.excerpts.filter(addressed_to(context.viewer))
        report.pictures.set(Picture.objects.filter(excerpts__in=seen).values_list("pk", flat=True))
        if is_new and not self.to_staff:
            opened.notices.tell(Notify(GMS, "A post has been reported.", "reports"))
            _count_reports(opened)
        return ()


class HidePost(OnPost):
    reason: Line = ""  # none shows it again

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        reports = opened.game.reports.filter(post=self.post, to_staff=False)
        report = reports.first()  # which lets a GM hide a post that they could not otherwise read
        post = report.post if report else self.found(opened, context)
        if post.why_hidden == Report.BY_STAFF:
            raise Refusal("The site's staff hid this post, so a GM cannot change that.")
        final, viewer = post.event and post.event.final, context.viewer
        if self.reason and final and not opened.rules.may_correct(opened.state, viewer):
            raise Refusal("It stands as written, and you play. If it must go, report it to staff.")
        writing.hide_post(post, reason=self.reason)
        if self.reason:
            text = f"A GM hid one of your posts. Reason: {self.reason}"
            notice = Notify(only(post.seat), text, "post", (post.pk,))
            opened.notices.tell(notice, but=context.actor)
            reports.update(upheld=True)
        else:
            reports.delete()
        _count_reports(opened)
        return ()


class DismissReport(TableMove):
    outlasts_the_game = True
    report: RowId

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        opened.game.reports.filter(pk=self.report, to_staff=False).delete()
        _count_reports(opened)
        return ()


class ReportForm(OnPostForm):
    move, heading, button = ReportPost, "Report this post", "Report it"
    intro = "They will see your name, and the post as you see it, even if it is private."
    done = "It is reported. Thank you."
    to = forms.ChoiceField(
        choices=[("gms", "This game's GMs"), ("staff", "The site's staff")],
        initial="gms",
        widget=forms.RadioSelect,
    )
    reason = reason_field(help_text="What is wrong with it?")

    def prepare(self) -> None:
        super().prepare()
        if self.table.directory.role_of(self.post.seat) or self.table.viewer.is_gm:
            self.initial["to"] = "staff"

    def moves(self) -> Sequence[Move]:
        values = dict(self.cleaned_data)
        values["to_staff"] = values.pop("to") == "staff"
        return [parse(self.move, values | self.fixed)]


class HideForm(OnPostForm):
    move, heading, button = HidePost, "Hide this post", "Hide it"
    intro = "Only its writer and the GMs will be able to open it. Any roll or move stays."
    reason = reason_field(help_text="Shown in its place.")


class UnhideForm(OnPostForm):
    move, heading, button = HidePost, "Show this post again", "Show it"


class DismissReportForm(TableForm):
    move, heading, button = DismissReport, "Close this report", "Close it"


@game_view("user")
def report(request: HttpRequest, table: GamePage, post_id: int) -> HttpResponse:
    return post_form_page(request, table, ReportForm, post_or_404(table, post_id))


@game_view("gm")
def moderate(
    request: HttpRequest, table: GamePage, post_id: int, form: type[OnPostForm]
) -> HttpResponse:
    return post_form_page(request, table, form, post_or_404(table, post_id))


@game_view("gm")
def reports(request: HttpRequest, table: GamePage) -> HttpResponse:
    waiting = table.game.reports.filter(to_staff=False).select_related("post", "reporter")
    pictures = Prefetch("pictures", Picture.objects.defer("webp"))
    readable = Exists(posts_for(table.game, table.viewer).filter(pk=OuterRef("post")))
    shown = waiting.prefetch_related(pictures).annotate(readable=readable).order_by("upheld", "-pk")
    return table.render(request, "threads/reports.html", tab="table", reports=shown)


@game_view("gm")
def hide_reported(request: HttpRequest, table: GamePage, report_id: int) -> HttpResponse:
    found = get_object_or_404(table.game.reports, pk=report_id, to_staff=False)
    form = (UnhideForm if found.upheld else HideForm)(posted(request), table, post=found.post)
    form.quote = found.text
    return form_page(request, form, then=table.url("reports"), tab="table")


urlpatterns = [
    path("posts/<int:post_id>/report/", report),
    path("posts/<int:post_id>/hide/", moderate, {"form": HideForm}),
    path("posts/<int:post_id>/unhide/", moderate, {"form": UnhideForm}),
    path("reports/", reports, name="reports"),
    path("reports/<int:report_id>/hide/", hide_reported, name="hide_reported"),
    path("reports/<int:report>/close/", table_view(DismissReportForm), name="close_report"),
]
