from allauth.account import forms

from apps.accounts.models import User


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    def full_clean(self) -> None:
        """Whoever mistyped their address, and so never got in, can sign up afresh as themselves."""
        name = self.data.get("username", "").strip()
        stranded = User.objects.filter(
            last_login=None, is_staff=False, emailaddress__verified=False
        )
        for user in stranded.filter(username__iexact=name) if name.isprintable() else ():
            if user.check_password(self.data.get("password1", "")):
                user.delete()
        super().full_clean()
