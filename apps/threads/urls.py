from django.urls import URLPattern, URLResolver, include, path

from apps.threads import (
    drafts,
    editing,
    guide,
    moderation,
    pictures,
    portraits,
    posting,
    quoting,
    reading,
    unread,
)

in_a_game: list[URLPattern | URLResolver] = [
    *posting.urlpatterns,  # first, or "threads/new/" would be taken for a thread
    *reading.urlpatterns,
    *unread.urlpatterns,
    *editing.urlpatterns,
    *moderation.urlpatterns,
    *quoting.urlpatterns,
    *drafts.urlpatterns,
    *pictures.urlpatterns,
    *portraits.urlpatterns,
]
urlpatterns = [
    *guide.site_urlpatterns,
    path("games/<int:game_id>/", include(in_a_game)),
]
