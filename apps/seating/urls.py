from django.urls import URLPattern, URLResolver, include, path

from apps.seating import (
    applications,
    claiming,
    following,
    gms,
    handing_over,
    joining,
    leaving,
    looking_as,
    recap,
    table_tab,
)

in_a_game: list[URLPattern | URLResolver] = [
    *table_tab.urlpatterns,
    *joining.urlpatterns,
    *applications.urlpatterns,
    *leaving.urlpatterns,
    *gms.urlpatterns,
    *handing_over.urlpatterns,
    *claiming.urlpatterns,
    *following.urlpatterns,
    *recap.urlpatterns,
    *looking_as.urlpatterns,
]
urlpatterns = [
    *joining.site_urlpatterns,
    *claiming.site_urlpatterns,
    *following.site_urlpatterns,
    path("games/<int:game_id>/", include(in_a_game)),
]
