from django.urls import URLPattern, URLResolver, include, path

from apps.hosting import discord, game_wiki, new_games, practice, rule_pages, settings

in_a_game: list[URLPattern | URLResolver] = [
    *settings.urlpatterns,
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
