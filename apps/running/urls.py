from django.urls import URLPattern, URLResolver, include, path

from apps.running import clock, corrections, finishing, house_rules, reopening, rewinding, roll_log

in_a_game: list[URLPattern | URLResolver] = [
    *clock.urlpatterns,
    *finishing.urlpatterns,
    *house_rules.urlpatterns,
    *corrections.urlpatterns,
    *rewinding.urlpatterns,
    *reopening.urlpatterns,
    *roll_log.urlpatterns,
]
urlpatterns = [
    path("games/<int:game_id>/", include(in_a_game)),
]
