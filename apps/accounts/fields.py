"""Form fields that read input as people type it, and the look of every form."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from apps.accounts.zones import zone_choices
from apps.engine import passages
from apps.engine.calendars import WEEK
from apps.engine.moves import LARGEST_NUMBER
from apps.engine.text import LONGEST_NAME, LONGEST_POST, figure, tidy_line, tidy_prose


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class LineField(forms.CharField):
    def __init__(self, *, max_length: int = LONGEST_NAME, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        return tidy_line(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        super().validate(value)
        if self.max_length and len(value) > self.max_length:
            raise forms.ValidationError(
                f"That has {len(value):,} characters, and can have at most {self.max_length:,}."
            )

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # no `maxlength`: browsers obey it by silently cutting what is pasted


class ProseField(LineField):
    hides_passages = False

    def __init__(self, *, max_length: int = LONGEST_POST, rows: int = 5, **options: Any) -> None:
        super().__init__(
            max_length=max_length, widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options
        )

    def to_python(self, value: Any) -> str:
        return tidy_prose(value or "")

    def validate(self, value: str) -> None:
        super().validate(value)
        # Showing the tags as typed would publish what their writer meant to hide.
        if not self.hides_passages and (tag := passages.TAG.search(value)):
            raise forms.ValidationError(
                f"{tag[0]} hides nothing here: only a post or a game's wiki has private passages."
            )


class MarkupField(ProseField):
    """Prose that is drawn with markup. It has a post's toolbar, preview, drafts and pictures."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("template_name", "forms/box.html")
        super().__init__(**options)


class WholeNumberField(forms.IntegerField):
    """Reads "1,000", "+5" and any minus sign. "1.000" and "1,5" are refused, not guessed at."""

    widget = forms.TextInput
    default_error_messages = {"invalid": "Write a whole number, such as 12 or 1,200."}
    SHAPE = re.compile(r"([+-]?) ?(\d{1,18}|\d{1,3}(?:[, ]\d{3}){1,5})")

    def __init__(self, *, min_value: int = 0, max_value: int = LARGEST_NUMBER, **options: Any):
        super().__init__(min_value=min_value, max_value=max_value, **options)
        self.error_messages["min_value"] = f"The least allowed is {figure(min_value)}."
        self.error_messages["max_value"] = f"The most allowed is {figure(max_value)}."

    def to_python(self, value: Any) -> int | None:
        typed = unicodedata.normalize("NFKC", "" if value is None else str(value)).strip()
        if not typed:
            return None
        number = self.SHAPE.fullmatch(re.sub("[−–]", "-", typed))
        if number is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return int(number[1] + re.sub("[, ]", "", number[2]))

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A phone's number pad has no minus sign.
        signed = isinstance(self.min_value, int) and self.min_value < 0
        return {
            "class": "figure",
            "autocomplete": "off",
            "inputmode": "text" if signed else "numeric",
        }


class YesNoField(forms.TypedChoiceField):
    """A yes or no as two labelled choices. A tick box would explain only one of them."""

    widget = forms.RadioSelect

    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=lambda chosen: chosen == "True", **options)


class ZoneField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(choices=zone_choices, label="Time zone", **options)


class ClockTimeField(forms.TimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.TimeInput({"type": "time"}, "%H:%M"), **options)


class DayField(forms.DateField):
    """A date in ISO form, as a date picker sends it.

    03/04 could mean two days, so it is refused.
    """

    def __init__(self, **options: Any) -> None:
        widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        errors = {"invalid": "Write the date like 2027-03-28."}
        super().__init__(
            widget=widget,
            input_formats=["%Y-%m-%d"],
            error_messages=errors,
            required=False,
            **options,
        )


class WeekdaysField(forms.MultipleChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            choices=[(day, day.title()) for day in WEEK],
            widget=forms.CheckboxSelectMultiple({"class": "inline"}),
            error_messages={"required": "Choose at least one day."},
            **options,
        )


class Pick(forms.Field):
    """A choice among things in a game. One no longer on offer is passed to the rules to refuse."""

    def __init__(self, *, many: bool = False, radio: bool = False, **options: Any) -> None:
        single = forms.RadioSelect if radio else forms.Select
        super().__init__(widget=forms.CheckboxSelectMultiple if many else single, **options)
        self.error_messages["required"] = "Choose at least one." if many else "Choose one."

    def offer(self, choices: Mapping[Any, str]) -> None:
        self.widget.choices = list(choices.items())

    def to_python(self, value: Any) -> Any:
        return (
            [tidy_line(each) for each in value]
            if isinstance(value, list)
            else tidy_line(value or "")
        )


class PickNumber(Pick):
    def to_python(self, value: Any) -> Any:
        read = WholeNumberField().to_python
        return [read(each) for each in value] if isinstance(value, list) else read(value)
