from django.urls import URLPattern, URLResolver, include, path

from apps.hosting import (
    banner,
    discord,
    game_wiki,
    gm_notes,
    new_games,
    practice,
    rule_pages,
    settings,
)

in_a_game: list[URLPattern | URLResolver] = [
    *settings.urlpatterns,
    *banner.urlpatterns,
    *gm_notes.urlpatterns,
    *discord.urlpatterns,
    *practice.urlpatterns,
    *game_wiki.urlpatterns,
    *rule_pages.urlpatterns,
]
urlpatterns = [
    *new_games.site_urlpatterns,
    *practice.site_urlpatterns,
    *rule_pages.site_urlpatterns,
    path("games/<int:game_id>/", include(in_a_game)),
]
