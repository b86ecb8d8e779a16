from base64 import b64encode

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from apps.accounts.admin import ReadOnlyAdmin, suspend
from apps.accounts.models import User
from apps.notices.sending import NewNotice, notify
from apps.posts.models import Report
from apps.posts.writing import hide_post


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin[Report]):
    """Staff read what was reported to them, and no more of the game than that."""

    fields = ("at", "game", "writer", "text", "shown", "reporter", "reason")
    list_display = ("at", "game", "writer", "reporter", "reason")
    actions = ("hide", "suspend_writers", "dismiss")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.filter(to_staff=True)

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("posts.change_report")

    def writer(self, report: Report) -> User | None:
        return User.objects.filter(seats__game=report.game, seats__key=report.post.seat).first()

    @admin.display(description="Pictures")
    def shown(self, report: Report) -> SafeString:
        webps = ((b64encode(each.webp).decode(),) for each in report.pictures.all())
        return format_html_join(
            " ", '<img src="data:image/webp;base64,{}" alt="Reported" width="320">', webps
        )

    @admin.action(description="Hide the posts, and close the reports", permissions=["moderate"])
    def hide(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            hide_post(report.post, reason=Report.BY_STAFF)
            if writer := self.writer(report):
                link = reverse("post", args=[report.game_id, report.post_id])
                notice = NewNotice(writer, "The site's staff hid one of your posts.", link)
                notify(report.game, [notice], now=timezone.now())
        self.dismiss(request, reports)

    @admin.action(description="Suspend the writers", permissions=["moderate"])
    def suspend_writers(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        writers = [writer.pk for writer in map(self.writer, reports) if writer]
        suspend(self, request, User.objects.filter(pk__in=writers))

    @admin.action(description="Close the reports", permissions=["moderate"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.message_user(request, f"Reports closed: {reports.delete()[0]}.")
