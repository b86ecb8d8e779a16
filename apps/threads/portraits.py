"""The portraits beside a seat's posts."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from apps.accounts.fields import LineField
from apps.accounts.limits import Limit
from apps.accounts.requests import posted
from apps.engine.events import Refusal
from apps.engine.text import fold
from apps.games.models import Seat
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.posts.pictures import LARGEST_UPLOAD_MB, store_picture


class PortraitForm(forms.Form):
    whose = LineField(required=False)
    picture = forms.FileField(
        help_text=f"A JPEG, PNG, GIF or WebP of up to {LARGEST_UPLOAD_MB} MB, cropped square.",
        widget=forms.FileInput({"accept": "image/*"}),
    )


@game_view("seat")
def portraits(request: HttpRequest, table: GamePage) -> HttpResponse:
    seat = table.seat
    assert seat is not None
    character = table.characters.get(seat.key, "")
    form = PortraitForm(posted(request), request.FILES or None, initial={"whose": character})
    if seat.is_gm:
        form.fields["whose"].help_text = "Any character that you speak as. Empty for yourself."
    else:
        choices = [*([(character, character)] if character else []), ("", "Myself")]
        form.fields["whose"].widget = forms.RadioSelect(choices=choices)
    if "remove" in request.POST:
        return _set_portrait(request, seat, request.POST["remove"], "")
    if form.is_valid():
        try:
            Limit.UPLOADS.spend(table.user)
            picture = store_picture(form.cleaned_data["picture"], seat, portrait=True)
            return _set_portrait(request, seat, form.cleaned_data["whose"], picture.token)
        except Refusal as refusal:
            form.add_error("picture", refusal.text)
    return table.render(request, "threads/portraits.html", tab="table", form=form)


def _set_portrait(request: HttpRequest, seat: Seat, whose: str, token: str) -> HttpResponse:
    former = seat.portraits.pop(fold(whose), {})
    seat.game.pictures.filter(token=former.get("token", ""), excerpts=None).delete()
    if token:
        seat.portraits[fold(whose)] = {"name": whose, "token": token}
    seat.save(update_fields=["portraits"])
    return redirect(request.path)


urlpatterns = [
    path("portraits/", portraits, name="portraits"),
]
