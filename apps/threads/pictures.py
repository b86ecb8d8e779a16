"""Uploading a picture for a text, and serving it to those who may see it."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_POST

from apps.accounts.models import User
from apps.accounts.requests import signed_in, user_of
from apps.engine.events import Refusal
from apps.games.access import may_see
from apps.games.models import Game, Remark, Seat
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.pages.pictures import may_see_picture, store_upload
from apps.posts.models import Picture
from apps.posts.pictures import pictures_for


def markup_for_upload(request: HttpRequest, seat: Seat | None) -> str:
    return f"![A picture](picture:{store_upload(request, seat).token})"


def _upload(request: HttpRequest, seat: Seat | None) -> HttpResponse:
    try:
        return JsonResponse({"text": markup_for_upload(request, seat)})
    except Refusal as refusal:
        return JsonResponse({"error": refusal.text}, status=400)


@require_POST
@game_view("seat")
def upload(request: HttpRequest, table: GamePage) -> HttpResponse:
    return _upload(request, table.seat)


@require_POST
@signed_in
def upload_without_a_seat(request: HttpRequest, user: User) -> HttpResponse:
    return _upload(request, None)


def _served(webp: bytes | memoryview) -> HttpResponse:
    return HttpResponse(
        bytes(webp), "image/webp", headers={"Cache-Control": "private, max-age=86400"}
    )


@game_view()
def picture(request: HttpRequest, table: GamePage, token: str) -> HttpResponse:
    seen = pictures_for(table.game, table.viewer, table.seats)
    return _served(get_object_or_404(seen, token=token).webp)


def _opens_for(user: User | None, game: Game, token: str) -> bool:
    if token in game.pitch:  # which an invitation shows to outsiders
        return True
    remarks = Remark.objects.filter(request__game=game, text__contains=token)
    table = GamePage(game, user)
    if user and (remarks if table.viewer.is_gm else remarks.filter(request__user=user)).exists():
        return True
    return may_see(user, game, table.seats) and may_see_picture(token, table)


def any_picture(request: HttpRequest, token: str, *, large: bool = False) -> HttpResponse:
    """A picture by its token alone, as texts other than posts show it."""
    found = get_object_or_404(Picture, token=token)
    if found.game and not _opens_for(user_of(request), found.game, token):
        raise Http404
    return _served(found.large.webp if large and found.has_large else found.webp)


urlpatterns = [
    path("pictures/", upload, name="upload"),
    path("pictures/<slug:token>/", picture, name="picture"),
]
site_urlpatterns = [
    path("writing/pictures/", upload_without_a_seat),
    path("pictures/<slug:token>/", any_picture, name="any_picture"),
    path("pictures/<slug:token>/large/", any_picture, {"large": True}, "large_picture"),
]
