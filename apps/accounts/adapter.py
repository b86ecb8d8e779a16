from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from apps.accounts.addresses import absolute
from apps.accounts.invitations import WANTS_A_SEAT, may_sign_up
from apps.accounts.models import User, called


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That username and password do not match an account.",
        "email_password_mismatch": "That address and password do not match an account.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        # Kept with the account, since they may confirm their address in another browser.
        user.wanted_seat = request.session.get(WANTS_A_SEAT, "")
        return super().save_user(request, user, form, commit)

    def get_login_redirect_url(self, request: HttpRequest) -> Any:
        wanted = getattr(request.user, "wanted_seat", "")
        if not wanted:
            return super().get_login_redirect_url(request)
        request.session[WANTS_A_SEAT] = wanted
        User.objects.filter(pk=request.user.pk or 0).update(wanted_seat="")
        return wanted

    def get_reauthentication_methods(self, user: User) -> Any:
        """Someone who came by Discord has none until they set a password."""
        setting = {
            "id": "set",
            "description": "Set a password",
            "url": reverse("account_set_password"),
        }
        return super().get_reauthentication_methods(user) or [setting]

    def is_reauthentication_required(self, *, app: str, **more: Any) -> Any:
        """A first password cannot be asked for before it is set."""
        is_first = self.request.path == reverse("account_set_password") and not (
            super().get_reauthentication_methods(self.request.user)
        )
        return not is_first and super().is_reauthentication_required(app=app, **more)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow)
        if not shallow and called(username).exists():
            raise self.validation_error("username_taken")
        return username

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        if len(found := called(credentials.get("username") or "")) == 1:
            credentials["username"] = found[0].username
        return super().authenticate(request, **credentials)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *more: Any,
        **named: Any,
    ) -> None:
        if settings.HAS_MAIL_SERVER or "confirmation_sent" not in (message_template or ""):
            super().add_message(request, level, message_template, *more, **named)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if settings.HAS_MAIL_SERVER and "email_confirmation" not in template_prefix:
            addresses = EmailAddress.objects.filter(email__iexact=email).order_by("-verified")
            address = addresses.first()
            if address is None:
                return
            if not address.verified:
                # All that an unproven address ever gets is the request to prove it.
                if template_prefix.endswith(("password_reset_key", "account_already_exists")):
                    address.send_confirmation(self.request)
                return
        links = {name: absolute(link) for name, link in context.items() if name.endswith("_url")}
        super().send_mail(template_prefix, email, context | links)


class DiscordAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> Any:
        """allauth would take a refusal of its request for the profile as the profile."""
        session = super().get_requests_session()
        session.hooks["response"].append(lambda response, **_: response.raise_for_status())
        return session
