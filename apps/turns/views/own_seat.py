"""What one sets for oneself at a table: portraits, and a GM's look through a player's eyes."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from apps.accounts.fields import LineField
from apps.accounts.limits import Limit
from apps.accounts.requests import posted
from apps.engine.events import Refusal
from apps.engine.text import fold
from apps.games.models import Seat
from apps.posts.pictures import LARGEST_UPLOAD_MB, store_picture
from apps.turns.door import at_table, looking_key
from apps.turns.table import Table


class PortraitForm(forms.Form):
    whose = LineField(required=False)
    picture = forms.FileField(
        help_text=f"A JPEG, PNG, GIF or WebP of up to {LARGEST_UPLOAD_MB} MB, cropped square.",
        widget=forms.FileInput({"accept": "image/*"}),
    )


@at_table("seat")
def portraits(request: HttpRequest, table: Table) -> HttpResponse:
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
    return table.render(request, "turns/portraits.html", tab="table", form=form)


def _set_portrait(request: HttpRequest, seat: Seat, whose: str, token: str) -> HttpResponse:
    former = seat.portraits.pop(fold(whose), {})
    seat.game.pictures.filter(token=former.get("token", ""), excerpts=None).delete()
    if token:
        seat.portraits[fold(whose)] = {"name": whose, "token": token}
    seat.save(update_fields=["portraits"])
    return redirect(request.path)


@require_POST
@at_table("gm")
def look_as(request: HttpRequest, table: Table) -> HttpResponse:
    """No `player` ends it."""
    player = table.seat_at(request.POST.get("player", ""))
    request.session[looking_key(table.game)] = player.key if player else ""
    return redirect(table.url("story") + "#latest")
