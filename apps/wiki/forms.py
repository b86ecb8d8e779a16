from django import forms

from apps.accounts.fields import LineField, MarkupField, WholeNumberField
from apps.engine.text import LONGEST_PAGE
from apps.wiki.models import LONGEST_TITLE, MEMBERS

LARGEST_ID = 2**63 - 1


def _revision_field() -> WholeNumberField:
    return WholeNumberField(max_value=LARGEST_ID, required=False, widget=forms.HiddenInput)


class TitleForm(forms.Form):
    title = LineField(max_length=LONGEST_TITLE)


class RenameForm(TitleForm):
    take_over = forms.BooleanField(
        label="If another page once had this title, lead its old links here", required=False
    )


class ProtectionForm(forms.Form):
    protection = forms.ChoiceField(
        label="Who may use it", initial=MEMBERS, widget=forms.RadioSelect
    )

    def offer(self, protections: dict[str, str]) -> None:
        self.fields["protection"].choices = protections  # type: ignore[attr-defined]


class TextForm(forms.Form):
    source = MarkupField(
        label="Text", max_length=LONGEST_PAGE, rows=16, help_text="[[Another page]] links to it."
    )
    summary = LineField(label="What you changed", max_length=200, required=False)
    base = _revision_field()


class NewPageForm(TextForm, TitleForm):
    field_order = ["title", "source"]


class NewProtectedPageForm(ProtectionForm, NewPageForm):
    pass


class RevertForm(forms.Form):
    base = _revision_field()
