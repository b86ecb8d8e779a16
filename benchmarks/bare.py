"""The floor: Django reading a session, its user, and 25 posts with their authors."""

import os
from typing import Any

import django
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.template import Context, Engine
from django.urls import path

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
settings.ROOT_URLCONF = __name__
settings.MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
PAGE = Engine().from_string(
    "{{ user.username }}{% for post in posts %}"
    "<article><b>{{ post.author }}</b>{{ post.html|safe }}</article>{% endfor %}"
)


def page(request: HttpRequest, thread: int, after: int) -> HttpResponse:
    from apps.games.models import Seat
    from apps.posts.models import Post

    author = Seat.objects.filter(game=OuterRef("thread__game"), key=OuterRef("seat"))
    posts = Post.objects.filter(thread=thread, pk__gt=after).order_by("pk").only("html")
    posts = posts.annotate(author=Subquery(author.values("user__username")))
    return HttpResponse(PAGE.render(Context({"user": request.user, "posts": posts[:25]})))


urlpatterns = [path("<int:thread>/<int:after>/", page)]
application: Any = get_wsgi_application()
