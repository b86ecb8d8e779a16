from django.urls import path, re_path

from apps.home import health, views

urlpatterns = [
    path("", views.front, name="front"),
    path("games/", views.browse, name="browse"),
    re_path(r"^people/(?P<username>[\w.@+-]+)/$", views.person, name="person"),
    path("healthz", health.healthz, name="healthz"),
]
