from django.urls import path, re_path

from apps.home import account, calendar, export, feeds, health, manual, search, views

urlpatterns = [
    path("", views.front, name="front"),
    path("games/", views.browse, name="browse"),
    re_path(r"^people/(?P<username>[\w.@+-]+)/$", views.person, name="person"),
    path("search/", search.everywhere, name="search"),
    path("games/<int:game_id>/search/", search.in_a_game, name="game_search"),
    path("games/<int:game_id>/story.html", export.story, name="download_story"),
    path("games/<int:game_id>/data.json", export.data, name="download_data"),
    path("games/<int:game_id>/story.atom", feeds.story, name="story_feed"),
    path("accounts/notices/", account.notice_settings, name="notice_settings"),
    path("accounts/delete/", account.delete, name="delete_account"),
    path("accounts/calendar/", calendar.change_address, name="change_calendar"),
    path("calendar/<slug:token>.ics", calendar.feed, name="calendar"),
    path("manual/", manual.page, name="manual"),
    path("manual/<slug:slug>/", manual.page, name="manual_page"),
    path("health/", health.site_health, name="site_health"),
    path("healthz", health.healthz, name="healthz"),
]
