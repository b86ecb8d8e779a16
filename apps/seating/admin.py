from django.contrib import admin, messages
from django.contrib.admin import helpers
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from apps.accounts.admin import ReadOnlyAdmin
from apps.accounts.fields import LineField
from apps.accounts.models import called
from apps.accounts.requests import user_of
from apps.engine.events import Refusal
from apps.engine.text import tidy_line
from apps.games.models import Game, SeatRequest
from apps.pages.storyteller import QueueAdmin, storyteller_site
from apps.seating.applications import Admit, Decline
from apps.seating.gms import Reassign
from apps.turns.rulesets import ruleset_app
from apps.turns.write import write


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


class NewHostForm(helpers.ActionForm):
    host = LineField(label="New host's username:", required=False)


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    """Staff see that a game exists and how its clock is doing, not what is in it."""

    fields = list_display = ("title", "rules", "kind", "is_public", "next_deadline", "failure")
    list_filter = ("kind", "ruleset")
    search_fields = ("title",)
    view_on_site = False
    actions, action_form = ("reassign",), NewHostForm

    @admin.display(ordering="ruleset")
    def rules(self, game: Game) -> str:
        return str(ruleset_app(game.ruleset).verbose_name)

    def has_reassign_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_game")

    @admin.action(description="Give an abandoned game a new host", permissions=["reassign"])
    def reassign(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        name = tidy_line(request.POST.get("host", ""))
        heir = called(name).filter(is_active=True).first()
        if heir is None:
            messages.error(request, "Type the username of the new host beside the action.")
            return
        for game in games:
            try:
                move = Reassign(heir=heir.pk)
                write(game_id=game.pk, now=timezone.now(), user=user_of(request), moves=[move])
            except Refusal as refusal:
                messages.error(request, f"{game}: {refusal.text}")
            else:
                messages.success(request, f"{game}: {heir} is now its host.")
