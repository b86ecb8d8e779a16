"""A GM's notes are the wiki's hidden pages. They open beside whatever the GM is writing."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from apps.accounts.fields import LineField
from apps.accounts.limits import Limit
from apps.accounts.requests import posted, query_number
from apps.engine.events import Refusal
from apps.engine.text import LONGEST_POST, fold
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.wiki import editing
from apps.wiki.access import WikiAccess
from apps.wiki.merging import Conflict
from apps.wiki.models import SECRET, Page

FIRST_PAGE = "GM's notes"


class NoteForm(forms.Form):
    note = LineField(label="Add a note", max_length=LONGEST_POST)


def _add(wiki: WikiAccess, page: Page | None, note: str) -> Page:
    if page is None:
        return editing.create(wiki, title=FIRST_PAGE, source=note, protection=SECRET)
    text = wiki.text_of(page)
    try:
        return editing.edit(wiki, page, base=text, source=f"{text}\n\n{note}")
    except Conflict:
        raise Refusal("Another GM was writing there too. Add it again.") from None


@game_view("gm")
def notes(request: HttpRequest, table: GamePage) -> HttpResponse:
    hidden, wanted = table.wiki.pages().filter(protection=SECRET), query_number(request, "page")
    page = (
        hidden.filter(pk=wanted) if wanted else hidden.filter(titles__key=fold(FIRST_PAGE))
    ).first()
    form = NoteForm(posted(request), auto_id="note_%s")
    if form.is_valid():
        try:
            Limit.WRITING.spend(table.user)
            added = _add(table.wiki, page, form.cleaned_data["note"])
            return redirect(f"{request.path}?page={added.pk}")
        except Refusal as refusal:
            form.add_error("note", refusal.text)
    template = "notes" if request.headers.get("HX-Request") else "notes_page"
    pages = hidden.only("title").order_by("title")
    return table.render(
        request, f"hosting/{template}.html", page=page, pages=pages, form=form, tab="wiki"
    )


urlpatterns = [path("notes/", notes, name="gm_notes")]
