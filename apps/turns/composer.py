"""The box in which anything that becomes a post is written."""

import hashlib
from functools import cached_property
from typing import Any

from django import forms
from django.utils.safestring import SafeString

from apps.accounts.fields import ProseField
from apps.posts.drafts import drafts_at
from apps.posts.models import Draft
from apps.turns.table import Table

DRAFT = "draft"  # the hidden field that says which draft the box was showing


class Box(forms.BoundField):
    form: Any  # a MoveForm

    @property
    def table(self) -> Table:
        table: Table = self.form.table
        return table

    @cached_property
    def place(self) -> str:
        """The same for this box on any device."""
        about = (
            type(self.form).__module__,
            type(self.form).__name__,
            self.form.subjects,
            self.name,
        )
        return hashlib.sha256(ascii(about).encode()).hexdigest()[:32]

    @cached_property
    def _drafts(self) -> list[Draft]:
        seat = self.table.seat
        return drafts_at(seat, self.place) if seat and self.table.has_drafts else []

    @cached_property
    def restored(self) -> Draft | None:
        return self._drafts[0] if self._drafts and not self.form.is_bound else None

    @property
    def draft_id(self) -> object:
        return self.restored.pk if self.restored else self.form.data.get(DRAFT, "")

    @property
    def other_drafts(self) -> list[Draft]:
        return [each for each in self._drafts if str(each.pk) != str(self.draft_id)]

    @property
    def readers(self) -> str:
        company, you = self.table.company, self.table.viewer.seat
        return str(self.form.readers_note or company.describe(self.form.audience, you=you))

    @cached_property
    def others(self) -> list[tuple[str, str]]:
        """Those who can be mentioned or whispered to."""
        company, you = self.table.company, self.table.viewer.seat
        seats = company.among(self.form.audience)
        return [(seat.name, company.called(seat)) for seat in seats if seat.key != you]

    def value(self) -> Any:
        text = self.restored.text if self.restored else super().value()
        addition = self.form.addition
        return "\n\n".join(filter(None, [text, addition])) if addition else text

    def as_hidden(self, *arguments: Any, **options: Any) -> SafeString:
        """What the box is compared with is the saved text, not the draft."""
        return forms.BoundField(self.form, self.field, self.name).as_hidden(*arguments, **options)


class PostField(ProseField):
    """With a toolbar and drafts. It may hold dice, pictures and private passages."""

    bound_field_class = Box
    hides_passages = True

    def __init__(self, *, label: str, required: bool = False, rows: int = 5) -> None:
        super().__init__(label=label, required=required, rows=rows, template_name="posts/box.html")
