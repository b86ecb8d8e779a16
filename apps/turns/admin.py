from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from apps.games.models import SeatRequest
from apps.turns.moves.seating import Admit, Decline
from apps.turns.storyteller import QueueAdmin, storyteller_site


@admin.register(SeatRequest, site=storyteller_site)
class SeatRequestAdmin(QueueAdmin[SeatRequest]):
    fields = list_display = ("user", "game", "message", "made_at")
    list_filter = (("game", admin.RelatedOnlyFieldListFilter),)
    actions = ("admit", "decline")

    @admin.action(description="Admit the selected applicants")
    def admit(self, request: HttpRequest, rows: QuerySet[SeatRequest]) -> None:
        self.make_moves(request, rows, lambda row: Admit(application=row.pk), "admitted")

    @admin.action(description="Decline the selected applicants")
    def decline(self, request: HttpRequest, rows: QuerySet[SeatRequest]) -> None:
        self.make_moves(request, rows, lambda row: Decline(application=row.pk), "declined")
