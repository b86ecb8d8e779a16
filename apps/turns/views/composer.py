"""What the box asks for while someone writes: drafts, previews, quotations and pictures."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.limits import Limit
from apps.accounts.requests import number_in
from apps.engine.audiences import Audience, only
from apps.engine.events import Refusal
from apps.engine.notation import MOST_DICE
from apps.engine.text import LONGEST_POST, tidy_line, tidy_prose
from apps.games.access import audience_of
from apps.posts import pictures, showing
from apps.posts.composing import Composition
from apps.posts.drafts import save_draft
from apps.posts.models import Post
from apps.posts.reading import posts_for
from apps.turns.composer import DRAFT, beside_the_box
from apps.turns.door import at_table
from apps.turns.form_pages import back_to
from apps.turns.forms.posts import PostForm
from apps.turns.moves.posts import is_by
from apps.turns.table import Table


def _look_over(table: Table, text: str, audience: Audience, editing: Post | None) -> dict[str, Any]:
    """How the text would read, and to whom. It throws no die."""
    company, you = table.company, table.viewer.seat
    seen: dict[str, Any] = {"readers": company.describe(audience, you=you)}
    try:
        if len(text) > LONGEST_POST:
            raise Refusal(f"This has {len(text):,} characters, and the most is {LONGEST_POST:,}.")
        body = Composition(company, you or "", audience, editing.body if editing else None).read(
            text
        )
    except Refusal as refusal:
        return seen | {"hitch": refusal.text}
    circles = (company.describe(each.audience, you=you) for each in body.passages)
    return seen | {
        "html": table.shelf.linked(showing.html_for(body, table.viewer, company)),
        "circles": list(dict.fromkeys(circles)),
        "secret_dice": any(not each.audience.everyone for each in body.throws),
        "all_private": body.passages and not body.html,
    }


def _tag_for(request: HttpRequest, table: Table) -> str:
    assert table.seat
    Limit.UPLOADS.spend(table.user)
    upload = request.FILES.get("picture")
    if upload is None:
        raise Refusal("Choose a picture first.")
    return f"![A picture](picture:{pictures.store_picture(upload, table.seat).token})"


def try_out(request: HttpRequest, form: PostForm) -> dict[str, Any]:
    """A preview without JavaScript, which also takes in a picture and saves the draft."""
    (box,) = form.boxes
    try:
        form.addition = _tag_for(request, form.table) if "picture" in request.FILES else ""
        text = tidy_prose(box.value() or "")
        box.keep(text)
    except Refusal as refusal:
        return {"hitch": refusal.text, "readers": box.readers}
    return _look_over(form.table, text, form.audience, None)


@require_POST
@at_table("seat")
def draft(request: HttpRequest, table: Table) -> HttpResponse:
    assert table.seat
    sent, text = request.POST, tidy_prose(request.POST.get("text", ""))
    place, shown = tidy_line(sent.get("place", ""))[:64], sent.get(DRAFT, "")
    beside = beside_the_box(sent, sent.get("keeps", "").split())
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
    seen = _look_over(
        table, text, audience, editing if editing and is_by(editing, table.seat) else None
    )
    return JsonResponse(
        {
            "draft": saved.pk if saved else "",
            "readers": render_to_string("posts/readers.html", {"seen": seen}),
            "preview": render_to_string("posts/preview.html", {"preview": seen}),
        }
    )


@require_POST
@at_table("seat")
def discard_draft(request: HttpRequest, table: Table, draft_id: int) -> HttpResponse:
    assert table.seat
    table.seat.drafts.filter(pk=draft_id).delete()
    return redirect(back_to(request, table.url("drafts")))


@at_table("seat")
def drafts(request: HttpRequest, table: Table) -> HttpResponse:
    """All of them, including any whose form has since closed."""
    assert table.seat
    return table.render(request, "posts/drafts.html", drafts=table.seat.drafts.order_by("-pk"))


def quotation_of(table: Table, posts: QuerySet[Post], post_id: int) -> str:
    post = get_object_or_404(posts.defer(None), pk=post_id)
    if not showing.may_quote(post):
        raise Http404
    return showing.quotation(post, by=post.voice or table.name_of(post.seat))


@at_table("seat")
def quote(request: HttpRequest, table: Table, post_id: int) -> HttpResponse:
    return JsonResponse({"text": quotation_of(table, posts_for(table.game, table.viewer), post_id)})


@require_POST
@at_table("seat")
def upload(request: HttpRequest, table: Table) -> HttpResponse:
    try:
        return JsonResponse({"text": _tag_for(request, table)})
    except Refusal as refusal:
        return JsonResponse({"error": refusal.text}, status=400)


@at_table()
def picture(request: HttpRequest, table: Table, token: str) -> HttpResponse:
    found = get_object_or_404(
        pictures.pictures_for(table.game, table.viewer, table.seats), token=token
    )
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(bytes(found.webp), "image/webp", headers=headers)


def writing_guide(request: HttpRequest) -> HttpResponse:
    limits = {"most_dice": MOST_DICE, "largest_upload": pictures.LARGEST_UPLOAD_MB}
    return render(request, "posts/writing.html", limits)
