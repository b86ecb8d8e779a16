"""Uploading a picture for a post, and serving it to those who may see it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_POST

from apps.accounts.limits import Limit
from apps.engine.events import Refusal
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.posts import pictures


def store_upload(request: HttpRequest, table: GamePage) -> str:
    """Store the picture that was sent, and return the markup that shows it."""
    assert table.seat
    Limit.UPLOADS.spend(table.user)
    upload = request.FILES.get("picture")
    if upload is None:
        raise Refusal("Choose a picture first.")
    return f"![A picture](picture:{pictures.store_picture(upload, table.seat).token})"


@require_POST
@game_view("seat")
def upload(request: HttpRequest, table: GamePage) -> HttpResponse:
    try:
        return JsonResponse({"text": store_upload(request, table)})
    except Refusal as refusal:
        return JsonResponse({"error": refusal.text}, status=400)


@game_view()
def picture(request: HttpRequest, table: GamePage, token: str) -> HttpResponse:
    found = get_object_or_404(
        pictures.pictures_for(table.game, table.viewer, table.seats), token=token
    )
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(bytes(found.webp), "image/webp", headers=headers)


urlpatterns = [
    path("pictures/", upload, name="upload"),
    path("pictures/<slug:token>/", picture, name="picture"),
]
