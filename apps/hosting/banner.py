"""The picture across the top of a game's pages."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from apps.accounts.requests import posted
from apps.engine.events import Refusal
from apps.games.models import Game
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.pages.pictures import store_upload


class BannerForm(forms.Form):
    picture = forms.FileField(
        help_text="A wide picture is best. All who can read the game will see it.",
        widget=forms.FileInput({"accept": "image/*"}),
    )


def _hang(game: Game, token: str) -> HttpResponse:
    Game.objects.filter(pk=game.pk).update(banner=token)
    game.pictures.filter(token=game.banner, excerpts=None).delete()
    return redirect("seats", game.pk)


@game_view("host")
def banner(request: HttpRequest, table: GamePage) -> HttpResponse:
    form = BannerForm(posted(request), request.FILES or None)
    if "remove" in request.POST:
        return _hang(table.game, "")
    if form.is_valid():
        try:
            return _hang(table.game, store_upload(request, table.seat).token)
        except Refusal as refusal:
            form.add_error("picture", refusal.text)
    return table.render(request, "hosting/banner.html", tab="table", form=form)


urlpatterns = [path("banner/", banner, name="banner")]
