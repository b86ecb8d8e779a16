"""What the box asks of the site while someone writes anything but a post, or pastes."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.limits import Limit
from apps.accounts.models import User
from apps.accounts.requests import Responder, signed_in, user_of, was_acted_on
from apps.accounts.zones import local_time
from apps.engine.audiences import EVERYONE
from apps.engine.events import Refusal
from apps.engine.text import LONGEST_PAGE, tidy_line, tidy_prose
from apps.pages.access import game_view
from apps.pages.composer import FORM_DRAFT
from apps.pages.page import GamePage
from apps.posts.drafts import MOST_DRAFTS
from apps.posts.models import FormDraft
from apps.wiki.access import WikiAccess
from apps.wiki.models import Page
from apps.wiki.revising import preview

LONGEST_PASTE = 5_000_000  # of HTML, most of which a word processor spends on styles


def _save(user: User, place: str, text: str) -> None:
    Limit.DRAFTS.spend(user)
    if len(text) > 2 * LONGEST_PAGE:
        raise Refusal(f"A draft has at most {2 * LONGEST_PAGE:,} characters.")
    if text:
        user.form_drafts.update_or_create(
            place=place, defaults={"text": text, "at": timezone.now()}
        )
    else:
        user.form_drafts.filter(place=place).delete()
    oldest = user.form_drafts.order_by("-at").values("pk")[MOST_DRAFTS:]
    user.form_drafts.filter(pk__in=oldest).delete()


def _box(
    request: HttpRequest, user: User, wiki: WikiAccess, others: dict[str, str]
) -> HttpResponse:
    """Give the draft that is kept for a box or, if text is sent, keep and preview that."""
    place = tidy_line(request.POST.get("place", ""))[:300]
    if "text" not in request.POST:
        kept = user.form_drafts.filter(place=place).first()
        draft = {"text": kept.text, "at": local_time(kept.at)} if kept else None
        return JsonResponse({"kept": draft, "others": others})
    text, seen = tidy_prose(request.POST["text"]), {}
    try:
        _save(user, place, text)
    except Refusal as refusal:
        return JsonResponse({"error": refusal.text}, status=400)
    try:
        seen["html"] = preview(wiki, text, over=Page())
    except Refusal as refusal:
        seen["hitch"] = refusal.text
    shown = render_to_string("threads/preview.html", {"preview": seen})
    return JsonResponse({"draft": bool(text), "preview": shown})


@require_POST
@game_view("seat")
def box_in_a_game(request: HttpRequest, table: GamePage) -> HttpResponse:
    assert table.user
    wiki = table.wiki if request.POST.get("private") else replace(table.wiki, people=None)
    return _box(request, table.user, wiki, table.directory.others(EVERYONE, table.viewer.seat))


@require_POST
@signed_in
def box(request: HttpRequest, user: User) -> HttpResponse:
    return _box(request, user, WikiAccess.of_the_site(user), {})


@require_POST
@signed_in
def paste(request: HttpRequest, user: User) -> HttpResponse:
    from apps.markup.from_html import Converter

    try:
        Limit.DRAFTS.spend(user)
        if len(html := request.POST.get("html", "")) > LONGEST_PASTE:
            raise Refusal("That is too much to paste with its formatting.")
    except Refusal as refusal:
        return JsonResponse({"error": refusal.text}, status=400)
    return JsonResponse({"text": tidy_prose(Converter().convert(tidy_prose(html)))})


def clear_sent_drafts(respond: Responder) -> Responder:
    """Middleware, since a box can be in any form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if was_acted_on(request, response) and (places := request.POST.getlist(FORM_DRAFT)):
            FormDraft.objects.filter(
                user=user_of(request), place__in=map(tidy_line, places)
            ).delete()
        return response

    return middleware


urlpatterns = [path("box/", box_in_a_game)]
site_urlpatterns = [path("writing/box/", box), path("writing/paste/", paste)]
