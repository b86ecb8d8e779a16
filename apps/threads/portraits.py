"""The portrait and the colour of speech that each of a seat's voices has."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from apps.accounts.fields import LineField
from apps.accounts.limits import Limit
from apps.accounts.requests import posted
from apps.engine.events import Refusal
from apps.engine.text import fold, tidy_line
from apps.games.models import Seat
from apps.markup.colours import INKS
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.posts.pictures import LARGEST_UPLOAD_MB, store_picture


class PortraitForm(forms.Form):
    whose = LineField(required=False)
    picture = forms.FileField(
        required=False,
        help_text=f"Up to {LARGEST_UPLOAD_MB} MB, cropped square.",
        widget=forms.FileInput({"accept": "image/*"}),
    )
    colour = forms.ChoiceField(
        label="Colour of speech",
        help_text="For all that they say in quotation marks.",
        required=False,
        choices=[("", "Leave it as it is"), *((ink, ink.title()) for ink in INKS)],
    )


@game_view("seat")
def portraits(request: HttpRequest, table: GamePage) -> HttpResponse:
    seat = table.seat
    assert seat is not None
    character = table.characters.get(seat.key, "")
    initial = {"whose": tidy_line(request.GET.get("whose", character))}
    form = PortraitForm(posted(request), request.FILES or None, initial=initial)
    if seat.is_gm:
        form.fields["whose"].help_text = "Any character that you speak as. Empty for yourself."
    else:
        choices = [*((name, name) for name in table.voices), ("", "Myself")]
        form.fields["whose"].widget = forms.RadioSelect(choices=choices)
    if "remove" in request.POST:
        seat.colours.pop(fold(request.POST["remove"]), None)
        _set_portrait(seat, request.POST["remove"], "")
        return _saved(request, seat)
    if form.is_valid():
        whose, upload, colour = (form.cleaned_data[name] for name in form.fields)
        try:
            if not (upload or colour):
                raise Refusal("Choose a picture, a colour or both.")
            if upload:
                Limit.UPLOADS.spend(table.user)
                _set_portrait(seat, whose, store_picture(upload, seat, portrait=True).token)
            seat.colours |= {fold(whose): {"name": whose, "ink": colour}} if colour else {}
            return _saved(request, seat)
        except Refusal as refusal:
            form.add_error("picture", refusal.text)
    return table.render(
        request, "threads/portraits.html", tab="table", form=form, voices=seat.voices
    )


def _set_portrait(seat: Seat, whose: str, token: str) -> None:
    former = seat.portraits.pop(fold(whose), {}).get("token", "")
    seats = [seat, *seat.game.seats.exclude(pk=seat.pk)]
    if not any(look["token"] == former for each in seats for look in each.portraits.values()):
        seat.game.pictures.filter(token=former, excerpts=None).delete()
    if token:
        seat.portraits[fold(whose)] = {"name": whose, "token": token}


def _saved(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.save(update_fields=["portraits", "colours"])
    return redirect(request.path)


urlpatterns = [
    path("portraits/", portraits, name="portraits"),
]
