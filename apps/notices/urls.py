from django.urls import path

from apps.notices import devices, views

urlpatterns = [
    *devices.urlpatterns,
    path("notices/", views.notices, name="notices"),
    path("notices/<int:notice_id>/", views.open_notice, name="open_notice"),
    path("notices/read/", views.mark_read, name="mark_notices_read"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
