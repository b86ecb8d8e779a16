from allauth.account import forms

from apps.accounts.models import called


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    def full_clean(self) -> None:
        """Whoever mistyped their address, and so never got in, can sign up afresh as themselves."""
        named = called(self.data.get("username", ""))
        for user in named.filter(last_login=None, is_staff=False, emailaddress__verified=False):
            if user.check_password(self.data.get("password1", "")):
                user.delete()
        super().full_clean()
