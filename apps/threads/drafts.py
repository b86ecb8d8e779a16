"""Saving a draft and previewing it, while someone writes."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.limits import Limit
from apps.accounts.requests import number_in
from apps.engine.audiences import Audience, only
from apps.engine.events import Refusal
from apps.engine.text import LONGEST_POST, tidy_line, tidy_prose
from apps.games.access import audience_of
from apps.pages.access import game_view
from apps.pages.composer import DRAFT, fields_kept_with_draft
from apps.pages.form_pages import back_to
from apps.pages.page import GamePage
from apps.posts import showing
from apps.posts.composing import Composition
from apps.posts.drafts import save_draft
from apps.posts.models import Post
from apps.posts.reading import posts_for
from apps.posts.writing import is_by
from apps.threads.pictures import markup_for_upload
from apps.threads.posting import PostForm


def _look_over(
    table: GamePage, text: str, audience: Audience, editing: Post | None, voice: str
) -> dict[str, Any]:
    """Preview how the text would read, and to whom. No die is rolled."""
    directory, you = table.directory, table.viewer.seat
    before = editing.body if editing else None
    seen: dict[str, Any] = {"readers": directory.describe(audience, you=you)}
    try:
        if len(text) > LONGEST_POST:
            raise Refusal(f"This has {len(text):,} characters, and the most is {LONGEST_POST:,}.")
        body = Composition(
            directory, you or "", table.now, audience, before, voice=tidy_line(voice)
        ).read(text)
    except Refusal as refusal:
        return seen | {"hitch": refusal.text}
    circles = (directory.describe(each.audience, you=you) for each in body.passages)
    return seen | {
        "html": table.wiki.linked(showing.html_for(body, table.viewer, directory)),
        "circles": list(dict.fromkeys(circles)),
        "secret_dice": any(each.for_gms and each.log == "posts" for each in body.throws),
        "all_private": body.passages and not body.html,
    }


def try_out(request: HttpRequest, form: PostForm) -> dict[str, Any]:
    """A preview without JavaScript, which also takes in a picture and saves the draft."""
    (box,) = form.boxes
    try:
        form.addition = (
            markup_for_upload(request, form.table.seat) if "picture" in request.FILES else ""
        )
        text = tidy_prose(box.value() or "")
        box.keep(text)
    except Refusal as refusal:
        return {"hitch": refusal.text, "readers": box.readers}
    return _look_over(form.table, text, form.audience, None, form.data.get("voice", ""))


@require_POST
@game_view("seat")
def draft(request: HttpRequest, table: GamePage) -> HttpResponse:
    assert table.seat
    sent, text = request.POST, tidy_prose(request.POST.get("text", ""))
    place, shown = tidy_line(sent.get("place", ""))[:64], sent.get(DRAFT, "")
    beside = fields_kept_with_draft(sent, sent.get("keeps", "").split())
    try:
        Limit.DRAFTS.spend(table.user)
        saved = save_draft(table.seat, place, text, beside=beside, shown=shown, now=timezone.now())
    except Refusal as refusal:
        return JsonResponse({"error": refusal.text}, status=400)
    editing = posts_for(table.game, table.viewer).filter(pk=number_in(sent, "editing") or 0).first()
    # The audience comes from the page. It shapes only this preview, and is checked on posting.
    audience = audience_of(sent.get("audience", ""))
    if chosen := sent.getlist("readers"):
        audience = only(table.seat.key, *chosen)
    editing = editing if editing and is_by(editing, table.seat) else None
    seen = _look_over(table, text, audience, editing, sent.get("voice", ""))
    return JsonResponse(
        {
            "draft": saved.pk if saved else "",
            "readers": render_to_string("threads/readers.html", {"seen": seen}),
            "preview": render_to_string("threads/preview.html", {"preview": seen}),
        }
    )


@require_POST
@game_view("seat")
def discard_draft(request: HttpRequest, table: GamePage, draft_id: int) -> HttpResponse:
    assert table.seat
    table.seat.drafts.filter(pk=draft_id).delete()
    return redirect(back_to(request, table.url("drafts")))


@game_view("seat")
def drafts(request: HttpRequest, table: GamePage) -> HttpResponse:
    """List all of a seat's drafts, including any whose form has since closed."""
    assert table.seat
    return table.render(request, "threads/drafts.html", drafts=table.seat.drafts.order_by("-pk"))


urlpatterns = [
    path("drafts/", drafts, name="drafts"),
    path("drafts/save/", draft, name="save_draft"),
    path("drafts/<int:draft_id>/discard/", discard_draft, name="discard_draft"),
]
