from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.http import HttpRequest

from apps.accounts.addresses import absolute
from apps.accounts.invitations import may_sign_up


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That username and password do not match an account.",
        "email_password_mismatch": "That address and password do not match an account.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if settings.HAS_MAIL_SERVER and "email_confirmation" not in template_prefix:
            addresses = EmailAddress.objects.filter(email__iexact=email).order_by("-verified")
            address = addresses.first()
            if address is None:
                return
            if not address.verified:
                # All that an unproven address ever gets is the request to prove it.
                address.send_confirmation(self.request)
                return
        links = {name: absolute(link) for name, link in context.items() if name.endswith("_url")}
        super().send_mail(template_prefix, email, context | links)
