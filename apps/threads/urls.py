from django.urls import URLPattern, URLResolver, include, path

from apps.threads import (
    contents,
    discussions,
    drafts,
    editing,
    guide,
    moderation,
    other_prose,
    pictures,
    polls,
    portraits,
    posting,
    quoting,
    reading,
    unread,
)

in_a_game: list[URLPattern | URLResolver] = [
    *posting.urlpatterns,  # first, or "threads/new/" would be taken for a thread
    *reading.urlpatterns,
    *contents.urlpatterns,
    *discussions.urlpatterns,
    *unread.urlpatterns,
    *polls.urlpatterns,
    *other_prose.urlpatterns,
    *editing.urlpatterns,
    *moderation.urlpatterns,
    *quoting.urlpatterns,
    *drafts.urlpatterns,
    *pictures.urlpatterns,
    *portraits.urlpatterns,
]
urlpatterns = [
    *guide.site_urlpatterns,
    *pictures.site_urlpatterns,
    *other_prose.site_urlpatterns,
    path("games/<int:game_id>/", include(in_a_game)),
]
