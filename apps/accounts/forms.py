from datetime import date
from typing import cast

from django import forms
from django.http import HttpRequest

from apps.accounts.fields import DayField, LineField, MarkupField, ZoneField
from apps.accounts.models import User

ZONE_HELP = "Deadlines are shown to you in this time."


class SignupExtras(forms.Form):
    """What allauth's sign-up form asks besides its own fields."""

    field_order = ["username", "email", "password1", "timezone"]
    timezone = ZoneField(
        required=False, help_text=ZONE_HELP, widget=forms.Select({"data-guess-zone": ""})
    )

    def signup(self, request: HttpRequest, user: User) -> None:
        user.timezone = self.cleaned_data["timezone"] or "UTC"
        user.save(update_fields=["timezone"])


class ProfileForm(forms.ModelForm[User]):
    timezone = ZoneField(help_text=ZONE_HELP)
    about = MarkupField(
        label="About you", required=False, max_length=2000, help_text="Shown on your public page."
    )
    away_from = DayField(label="Away from")
    away_until = DayField(
        label="Last day away", help_text="Your games see these dates, and your reminders stop."
    )

    class Meta:
        model = User
        fields = ["timezone", "about", "away_from", "away_until"]

    def clean_away_until(self) -> date | None:
        first, last = self.cleaned_data.get("away_from"), self.cleaned_data["away_until"]
        if first and (last is None or last < first):
            raise forms.ValidationError("Give a last day, on or after the first.")
        return cast(date | None, last)


class InvitationForm(forms.Form):
    note = LineField(label="Who it is for", required=False, help_text="Only staff see this.")
