"""The parts of an account that reach into games: how its notices come, and deleting it."""

import re

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django import forms
from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from apps.accounts.addresses import verified_addresses
from apps.accounts.fields import ClockTimeField
from apps.accounts.models import User
from apps.accounts.requests import posted, signed_in
from apps.games.models import Seat
from apps.notices.devices import THIS_DEVICE
from apps.notices.models import Letter, Notice
from apps.posts.models import Post
from apps.seating.applications import application_slug
from apps.seating.deleted_accounts import LeaveForGood
from apps.turns.write import write
from apps.wiki.models import Revision


class NoticesForm(forms.Form):
    OWN = ("quiet_from", "quiet_until", "wants_mail")
    quiet_from = ClockTimeField(label="Quiet hours begin", required=False)
    quiet_until = ClockTimeField(label="And end", required=False)
    wants_mail = forms.BooleanField(label="Send my notices by mail too", required=False)

    def __init__(self, data: QueryDict | None, *, user: User) -> None:
        super().__init__(data, initial={name: getattr(user, name) for name in self.OWN})
        seats = user.seats.filter(present=True).select_related("game").defer("game__state")
        self.seats = list(seats.order_by("-game"))
        self.is_linked = SocialAccount.objects.filter(user=user, provider="discord").exists()
        for seat in self.seats:
            self.fields[f"game-{seat.game_id}"] = forms.ChoiceField(
                label=seat.game.title, choices=Seat.Mail.choices, initial=seat.mail, required=False
            )
            if self.is_linked and seat.game.discord:
                self.fields[f"ping-{seat.game_id}"] = forms.BooleanField(
                    label=seat.game.title, initial=seat.wants_ping, required=False
                )

    def by_mail(self) -> list[forms.BoundField]:
        return [each for each in self if each.name.startswith(("wants_mail", "game-"))]

    def pings(self) -> list[forms.BoundField]:
        return [each for each in self if each.name.startswith("ping-")]

    def clean(self) -> None:
        hours = [self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until")]
        if not self.errors and hours != [None, None] and (None in hours or hours[0] == hours[1]):
            self.add_error("quiet_until", "Give two different times, or neither.")


@signed_in
def notice_settings(request: HttpRequest, user: User) -> HttpResponse:
    form = NoticesForm(posted(request), user=user)
    if not form.is_valid():
        context = {
            "form": form,
            "verified": bool(verified_addresses([user])),
            "devices": user.devices.order_by("pk"),
            "this_device": request.session.get(THIS_DEVICE),
        }
        return render(request, "home/notice_settings.html", context)
    chosen = form.cleaned_data
    User.objects.filter(pk=user.pk).update(**{name: chosen[name] for name in form.OWN})
    for seat in form.seats:
        user.seats.filter(pk=seat.pk).update(
            mail=chosen[f"game-{seat.game_id}"] or seat.mail,
            wants_ping=chosen.get(f"ping-{seat.game_id}", seat.wants_ping),
        )
    messages.success(request, "Saved.")
    return redirect("notice_settings")


@transaction.atomic
def delete_account(user: User) -> None:
    games = [
        *user.seats.values_list("game", flat=True),
        *user.seatrequest_set.values_list("game", flat=True),
    ]
    User.objects.filter(pk=user.pk).update(is_active=False)
    for seat in user.seats.order_by("game"):
        if seat.present:
            write(game_id=seat.game_id, now=timezone.now(), actor=seat.key, moves=[LeaveForGood()])
        others = Seat.objects.filter(game=seat.game_id).exclude(pk=seat.pk)
        inherited = [each["token"] for other in others for each in other.portraits.values()]
        own = [each["token"] for each in seat.portraits.values() if each["token"] not in inherited]
        seat.game.pictures.filter(token__in=own).delete()
        seat.game.threads.filter(slug=application_slug(seat.key)).update(title="An application")
        imported = Post.objects.filter(thread__game=seat.game_id, seat=seat.key, place__lt=0)
        imported.update(voice="")  # which is their name on the old forum
        Revision.objects.filter(page__game=seat.game_id, seat=seat.key).update(by="")
        seat.drafts.all().delete()
        Seat.objects.filter(pk=seat.pk).update(portraits={}, colours={})
    # Notices are the one place where a name is stored, and not filled in on display.
    name = re.compile(rf"(?<!\w){re.escape(user.username)}(?!\w)")
    for notice in Notice.objects.filter(game__in=games, text__contains=user.username):
        notice.text = name.sub("A former member", notice.text)
        notice.save(update_fields=["text"])
    Letter.objects.filter(to__in=EmailAddress.objects.filter(user=user).values("email")).delete()
    user.delete()


class DeletionForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, data: QueryDict | None, *, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        """Through allauth, so that guesses here count against the same limit as at signing in."""
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


@signed_in
def delete(request: HttpRequest, user: User) -> HttpResponse:
    if not user.has_usable_password():  # they came by Discord
        messages.info(request, "Set a password first. Deleting your account asks for it.")
        return redirect(f"{reverse('account_set_password')}?next={request.path}")
    form = DeletionForm(posted(request), user=user)
    if not form.is_valid():
        hosted = user.seats.filter(role=Seat.Role.HOST, game__finished_at=None)
        context = {"form": form, "hosted": hosted.select_related("game")}
        return render(request, "home/delete_account.html", context)
    delete_account(user)
    auth.logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("front")
