"""Making and revoking the tokens that programs sign in with."""

import secrets
from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.account.signals import password_reset
from django import forms
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts.fields import LineField
from apps.accounts.models import User
from apps.accounts.requests import posted, signed_in
from apps.api.models import digest_of
from apps.games.access import games_joined

MOST_TOKENS = 20
PREFIX = "turnhall_"  # so that one is known for what it is, if it is ever found in a file


def make_token(user: User, **terms: Any) -> str:
    """Returns its secret, which is stored nowhere."""
    secret = PREFIX + secrets.token_urlsafe(32)
    user.tokens.create(digest=digest_of(secret), **terms)
    return secret


class TokenForm(forms.Form):
    name = LineField(label="What it is for")
    may_move = forms.BooleanField(
        label="It can make moves and post", help_text="Otherwise it only reads.", required=False
    )

    def __init__(self, data: QueryDict | None, *, user: User) -> None:
        super().__init__(data)
        self.user, games = user, (games_joined(user) | user.tables.all()).only("title")
        self.fields["game"] = forms.ModelChoiceField(
            games.order_by("-pk"), label="In", empty_label="Every game", required=False
        )

    def clean(self) -> None:
        if self.user.tokens.count() >= MOST_TOKENS:
            raise forms.ValidationError(f"You have {MOST_TOKENS} tokens. Revoke one first.")


@signed_in
def tokens(request: HttpRequest, user: User) -> HttpResponse:
    mine = user.tokens.select_related("game").defer("game__state").order_by("-pk")
    return render(request, "api/tokens.html", {"tokens": mine})


@never_cache
@signed_in
@reauthentication_required  # type: ignore[untyped-decorator]
def new_token(request: HttpRequest, user: User) -> HttpResponse:
    form = TokenForm(posted(request), user=user)
    secret = form.is_valid() and make_token(user, **form.cleaned_data)
    return render(request, "api/new_token.html", {"form": form, "secret": secret})


@require_POST
@signed_in
def revoke(request: HttpRequest, user: User, token_id: int) -> HttpResponse:
    user.tokens.filter(pk=token_id).delete()
    messages.success(request, "That token no longer works.")
    return redirect("tokens")


@receiver(password_reset)
def _revoke_all(user: User, **_: Any) -> None:
    """Whoever had the old password may have made one."""
    user.tokens.all().delete()
