"""The page that says how to write a post."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from apps.engine.handfuls import MOST_DICE
from apps.markup.colours import INKS
from apps.posts import pictures


def writing_guide(request: HttpRequest) -> HttpResponse:
    limits = {"most_dice": MOST_DICE, "largest_upload": pictures.LARGEST_UPLOAD_MB, "inks": INKS}
    return render(request, "threads/writing.html", limits)


site_urlpatterns = [path("writing/", writing_guide, name="writing")]
