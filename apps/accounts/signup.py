from typing import Any

from allauth.account import forms
from allauth.account.models import EmailAddress
from allauth.core import context, ratelimit
from allauth.socialaccount import forms as social
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from apps.accounts.guarding import allow_a_fresh_link
from apps.accounts.models import User, called


def _count(form: forms.BaseSignupForm) -> None:
    """Only a form that would make an account counts, so slips use up nobody's turn."""
    if not form.errors and not ratelimit.consume(context.request, action="signed_up"):
        form.add_error(None, "Too many people have signed up from your network this hour.")


class DiscordSignupForm(social.SignupForm):  # type: ignore[misc]
    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound:
            _count(self)


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    """Someone who never confirmed their address can sign up again under the same name."""

    earlier: User | None = None

    def full_clean(self) -> None:
        if not self.is_bound:
            super().full_clean()
            return
        named = called(self.data.get("username", ""))
        waiting = named.filter(last_login=None, is_staff=False, emailaddress__verified=False)
        password = self.data.get("password1", "")
        self.earlier = next((user for user in waiting if user.check_password(password)), None)
        with transaction.atomic():  # judged as if the way were clear, which only saving makes it
            self._clear_the_way()
            super().full_clean()
            transaction.set_rollback(True)
        _count(self)

    def _clear_the_way(self) -> None:
        if self.earlier:
            User.objects.filter(pk=self.earlier.pk).delete()
        if settings.HAS_MAIL_SERVER:  # or a member could keep someone out by adding their address
            typed = self.data.get("email", "").strip().replace("\0", "")
            EmailAddress.objects.filter(email__iexact=typed, verified=False, primary=False).delete()

    def try_save(self, request: HttpRequest) -> tuple[Any, Any]:
        email, user = self.cleaned_data["email"], self.earlier
        if not self.account_already_exists:
            allow_a_fresh_link(request, email)
        if user and user.email.lower() == email.lower():  # so the first link still works
            self.custom_signup(request, user)
            return user, None
        self._clear_the_way()
        return super().try_save(request)  # type: ignore[no-any-return]
