"""The box in which anything that becomes a post is written."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.datastructures import MultiValueDict
from django.utils.safestring import SafeString

from apps.accounts.fields import MarkupField
from apps.engine.text import tidy_line
from apps.pages.page import GamePage
from apps.posts.drafts import INHERITED, drafts_at, save_draft
from apps.posts.models import Draft

DRAFT = "draft"  # the hidden field that says which draft the box was showing
FORM_DRAFT = "form_draft"  # the same for any other box, added by its script


def fields_kept_with_draft(sent: QueryDict, names: Iterable[str]) -> dict[str, list[str]]:
    return {tidy_line(name): list(map(tidy_line, sent.getlist(name))) for name in names}


class Box(forms.BoundField):
    form: Any  # a MoveForm

    @property
    def table(self) -> GamePage:
        table: GamePage = self.form.table
        return table

    @cached_property
    def place(self) -> str:
        """The key under which this box's drafts are stored. It is the same on any device."""
        about = (*self.form.draft_key, self.name)
        return hashlib.sha256(ascii(about).encode()).hexdigest()[:32]

    @cached_property
    def _drafts(self) -> list[Draft]:
        seat = self.table.seat
        return drafts_at(seat, self.place) if seat and seat.has_drafts else []

    @cached_property
    def restored(self) -> Draft | None:
        """The newest draft, unless the box holds a saved text that it was not begun from."""
        if self.form.is_bound or not (self.form.restores_drafts and self._drafts):
            return None
        begun_from = "".join(self._drafts[0].beside.get(self.html_initial_name, []))
        return self._drafts[0] if begun_from == tidy_line(self.field.initial or "") else None

    @cached_property
    def draft_id(self) -> str:
        return f"{INHERITED}{self.restored.pk}" if self.restored else self.form.data.get(DRAFT, "")

    @property
    def other_drafts(self) -> list[Draft]:
        return [d for d in self._drafts if str(d.pk) != self.draft_id.removeprefix(INHERITED)]

    def restore_the_rest(self) -> None:
        """Restore the fields that were saved with a draft, such as who may read a new thread."""
        for name, values in self.restored.beside.items() if self.restored else ():
            if name in self.form.fields:
                widget, data = (
                    self.form.fields[name].widget,
                    MultiValueDict({name: values} if values else {}),
                )
                self.form.initial[name] = widget.value_from_datadict(data, {}, name)

    def keep(self, text: str) -> None:
        """Save what was sent as a draft, as the page's script would have."""
        assert self.table.seat
        beside = fields_kept_with_draft(self.form.data, self.form.kept_with_draft)
        draft = save_draft(
            self.table.seat,
            self.place,
            text,
            beside=beside,
            shown=self.draft_id,
            now=timezone.now(),
        )
        self.draft_id, self._drafts = (
            str(draft.pk if draft else ""),
            drafts_at(self.table.seat, self.place),
        )

    @property
    def readers(self) -> str:
        directory, you = self.table.directory, self.table.viewer.seat
        return str(self.form.readers_note or directory.describe(self.form.audience, you=you))

    @property
    def others(self) -> str:
        return json.dumps(self.table.directory.others(self.form.audience, self.table.viewer.seat))

    def value(self) -> Any:
        text = self.restored.text if self.restored else super().value()
        addition = self.form.addition
        return "\n\n".join(filter(None, [text, addition])) if addition else text

    def as_hidden(self, *arguments: Any, **options: Any) -> SafeString:
        """Draw the hidden initial value from the saved text, and not from a restored draft."""
        return forms.BoundField(self.form, self.field, self.name).as_hidden(*arguments, **options)


class PostField(MarkupField):
    """Text that becomes a post, and so may hold dice, a poll, mentions and private passages."""

    bound_field_class = Box
    hides_passages = True

    def __init__(self, *, label: str, required: bool = False, rows: int = 5) -> None:
        super().__init__(label=label, required=required, rows=rows, template_name="pages/box.html")
        # Or Back would refill the box with what was just posted, ready to be posted again.
        self.widget.attrs["autocomplete"] = "off"
