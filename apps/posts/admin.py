from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from apps.accounts.admin import ReadOnlyAdmin, suspend
from apps.accounts.models import User
from apps.posts.models import Report
from apps.posts.writing import hide_post


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin[Report]):
    """Staff read what was reported to them, and no more of the game than that."""

    fields = ("at", "game", "writer", "text", "reporter", "reason")
    list_display = ("at", "game", "writer", "reporter", "reason")
    actions = ("hide", "suspend_writers", "dismiss")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.filter(to_staff=True)

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("posts.change_report")

    def writer(self, report: Report) -> User | None:
        return User.objects.filter(seats__game=report.game, seats__key=report.post.seat).first()

    @admin.action(description="Hide the posts, and close the reports", permissions=["moderate"])
    def hide(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            hide_post(report.post, reason=Report.BY_STAFF)
        self.dismiss(request, reports)

    @admin.action(description="Suspend the writers", permissions=["moderate"])
    def suspend_writers(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        writers = [writer.pk for writer in map(self.writer, reports) if writer]
        suspend(self, request, User.objects.filter(pk__in=writers))

    @admin.action(description="Close the reports", permissions=["moderate"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.message_user(request, f"Reports closed: {reports.delete()[0]}.")
