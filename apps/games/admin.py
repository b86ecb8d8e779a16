from django.contrib import admin
from django.http import HttpRequest

from apps.games.models import Game


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    """Staff see that a game exists and how its clock is doing, not what is in it."""

    fields = list_display = ("title", "ruleset", "kind", "is_public", "next_deadline", "failure")
    list_filter = ("kind", "ruleset")
    search_fields = ("title",)
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False
