from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from apps.accounts.fields import MarkupField
from apps.accounts.limits import Limit
from apps.accounts.requests import ask_to_sign_in, posted, query_number, user_of
from apps.engine.events import Refusal
from apps.markup.diff import word_diff
from apps.wiki import editing
from apps.wiki.access import WikiAccess
from apps.wiki.forms import (
    NewPageForm,
    NewProtectedPageForm,
    ProtectionForm,
    RenameForm,
    RevertForm,
    TextForm,
)
from apps.wiki.merging import Conflict
from apps.wiki.models import GMS, Page
from apps.wiki.revising import preview
from apps.wiki.views.reading import page_at, show


def _form_page(
    request: HttpRequest,
    wiki: WikiAccess,
    form: forms.Form,
    save: Callable[..., Page | None],
    *,
    why_not: str,
    template: str = "confirm",
    then: str = "",
    **context: Any,
) -> HttpResponse:
    """Show a form, or call `save` with its values if it was sent and not merely previewed."""
    if not request.user.is_authenticated:
        return ask_to_sign_in(request)
    if why_not and not form.is_bound:  # a sent form is refused by `save`, which keeps its text
        raise PermissionDenied(why_not)
    if isinstance(source := form.fields.get("source"), MarkupField):
        source.hides_passages = wiki.people is not None
    if "preview" in request.POST:
        form.is_valid()
        try:
            typed = form.cleaned_data.get("source", "")
            context["preview"] = preview(wiki, typed, over=context.get("page") or Page())
        except Refusal as refusal:
            form.add_error(None, refusal.text)
    elif form.is_valid():
        try:
            Limit.WRITING.spend(user_of(request))
            page = save(**form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, refusal.text)
        except Conflict as conflict:
            context["clashes"] = [(each, request.POST.get(each.id)) for each in conflict.clashes]
        else:
            return redirect(then or (wiki.url("page", page.pk) if page else wiki.url("index")))
    return show(request, wiki, template, form=form, back=then, **context)


def _latest(wiki: WikiAccess, page: Page) -> dict[str, Any]:
    # Text and id come from one row, so an edit made this instant cannot slip between them.
    latest = wiki.revisions().filter(page=page)[0]
    return {"base": latest.pk, "source": wiki.text_of(latest)}


def _text_at(wiki: WikiAccess, page: Page, revision_id: int | None) -> str:
    revision = wiki.bases().filter(page=page, pk=revision_id or 0).first()
    return wiki.text_of(revision) if revision else ""


def _not_a_gm(wiki: WikiAccess) -> str:
    return "" if wiki.is_gm else f"Only {wiki.managers} can do that."


def new(request: HttpRequest, wiki: WikiAccess) -> HttpResponse:
    kind = NewProtectedPageForm if wiki.is_gm or "protection" in request.POST else NewPageForm
    form = kind(posted(request), initial={"title": request.GET.get("title", "")})
    if isinstance(form, ProtectionForm):
        form.offer(wiki.protections())

    def save(base: None, **values: Any) -> Page:
        return editing.create(wiki, choices=_choices(request), **values)

    why_not = wiki.why_not_edit(Page())
    return _form_page(
        request, wiki, form, save, why_not=why_not, template="edit", heading="New page"
    )


def edit(request: HttpRequest, wiki: WikiAccess, page_id: int, then: str = "") -> HttpResponse:
    page = page_at(wiki, page_id)
    why_not = wiki.why_not_edit(page)
    start = wiki.revisions().filter(page=page, pk=query_number(request, "base") or 0).first()
    if start is None and request.method == "GET" and not why_not:
        # With the base in its address, a form that Back brings up again merges from the right text.
        return redirect(f"{request.path}?base={_latest(wiki, page)['base']}")

    def save(base: int | None, **values: Any) -> Page:
        started_from = _text_at(wiki, page, base)
        own = wiki.wrote_the_latest(page)
        edit = partial(editing.edit, wiki, page, base=started_from, **values)
        try:
            saved = edit(choices=_choices(request))
        except Conflict as conflict:
            # After Back, the form goes on from what its writer saved, and still has the old base.
            if not (own and all(each.theirs.strip() in each.mine for each in conflict.clashes)):
                raise
            saved = edit(choices={each.id: "mine" for each in conflict.clashes})
        if wiki.text_of(page) not in (started_from, values["source"]) and not own:
            messages.info(request, "Someone else edited this page too. The changes are merged.")
        return saved

    return _form_page(
        request,
        wiki,
        TextForm(
            posted(request),
            initial={"base": start.pk, "source": wiki.text_of(start)} if start else None,
        ),
        save,
        why_not=why_not,
        template="edit",
        then=then,
        heading=f"Edit {page.title}",
        page=page,
    )


def notes(
    request: HttpRequest, wiki: WikiAccess, *, beside: str, title: str, then: str
) -> HttpResponse:
    """Write or edit the notes beside a rule page."""
    if page := wiki.find(editing.note_key(beside)):
        return edit(request, wiki, page.pk, then)

    def save(base: None, **values: Any) -> Page:
        return editing.create(wiki, title=title, beside=beside, choices=_choices(request), **values)

    form, why_not = TextForm(posted(request)), wiki.why_not_edit(Page(protection=GMS))
    return _form_page(
        request, wiki, form, save, why_not=why_not, template="edit", then=then, heading=title
    )


def _choices(request: HttpRequest) -> dict[str, str]:
    return {name: str(request.POST[name]) for name in request.POST if name.startswith("clash-")}


def revert(request: HttpRequest, wiki: WikiAccess, page_id: int, revision_id: int) -> HttpResponse:
    page = page_at(wiki, page_id)
    target = get_object_or_404(wiki.revisions(), page=page, pk=revision_id)
    latest = _latest(wiki, page)

    def save(base: int | None) -> Page:
        return editing.revert(wiki, page, to=target, seen=_text_at(wiki, page, base))

    return _form_page(
        request,
        wiki,
        RevertForm(posted(request)),
        save,
        why_not=wiki.why_not_edit(page),
        template="revert",
        page=page,
        target=target,
        base=latest["base"],
        diff=word_diff(latest["source"], wiki.text_of(target)),
    )


def rename(request: HttpRequest, wiki: WikiAccess, page_id: int) -> HttpResponse:
    page = page_at(wiki, page_id)
    return _form_page(
        request,
        wiki,
        RenameForm(posted(request), initial={"title": page.title}),
        partial(editing.rename, wiki, page),
        why_not=wiki.why_not_edit(page),
        page=page,
        button="Rename",
        intro="Links to the old title will still lead here.",
    )


def protect(request: HttpRequest, wiki: WikiAccess, page_id: int) -> HttpResponse:
    page = page_at(wiki, page_id)
    form = ProtectionForm(posted(request), initial={"protection": page.protection})
    form.offer(wiki.protections())
    return _form_page(
        request,
        wiki,
        form,
        lambda protection: editing.protect(wiki, page, protection=protection),
        why_not=_not_a_gm(wiki),
        page=page,
        button="Protect",
        intro="If you show a hidden page, the versions written while it was hidden stay hidden.",
    )


def delete(request: HttpRequest, wiki: WikiAccess, page_id: int) -> HttpResponse:
    page = page_at(wiki, page_id)
    return _form_page(
        request,
        wiki,
        forms.Form(posted(request)),
        lambda: editing.delete(wiki, page),
        why_not=_not_a_gm(wiki),
        page=page,
        button="Delete",
        drastic=True,
        intro="The page and its whole history will be gone for good. Hiding it keeps them.",
    )
