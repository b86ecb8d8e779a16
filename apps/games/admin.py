from django.contrib import admin

from apps.accounts.admin import ReadOnlyAdmin
from apps.games.models import Game


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    """Staff see that a game exists and how its clock is doing, not what is in it."""

    fields = list_display = ("title", "ruleset", "kind", "is_public", "next_deadline", "failure")
    list_filter = ("kind", "ruleset")
    search_fields = ("title",)
    view_on_site = False
