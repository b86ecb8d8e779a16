from django.urls import include, path

from apps.importing import views

in_a_game = [
    path("imports/", views.imports, name="imports"),
    path("imports/<int:job_id>/", views.one_import, name="import"),
    path("imports/<int:job_id>/undo/", views.undo, name="undo_import"),
    path("imported/<slug:key>/", views.imported, name="imported"),
]
urlpatterns = [path("games/<int:game_id>/", include(in_a_game))]
