"""From a form to the write path, and back to the form if the move is refused."""

import uuid
from collections.abc import Sequence
from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from apps.accounts.limits import Limit
from apps.engine.events import Refusal
from apps.engine.moves import Move
from apps.engine.text import tidy_prose
from apps.notices.sending import mark_followed
from apps.pages.composer import DRAFT, FORM_DRAFT
from apps.pages.move_form import MoveForm
from apps.pages.page import GamePage
from apps.pages.preview import effect_of
from apps.posts.drafts import clear_drafts
from apps.turns.write import Ticket, already_used, refuse_if_stale, write

UNTYPED = ("csrfmiddlewaretoken", DRAFT, FORM_DRAFT)


def explain(refusal: Refusal, table: GamePage) -> SafeString:
    context = {"text": table.worded(refusal.text), "rule": refusal.rule, "table": table}
    return render_to_string("pages/refusal.html", context)


def one_use_key(request: HttpRequest) -> uuid.UUID:
    """The form's key, hashed with what was typed: a form that is edited and resent is new."""
    if not request.POST.get("key"):
        raise Refusal("This form arrived incomplete. Please send it again.")
    typed = sorted(item for item in request.POST.lists() if item[0] not in UNTYPED)
    typed += [
        (name, [f"{f.name}/{f.size}" for f in files]) for name, files in request.FILES.lists()
    ]
    return uuid.uuid5(uuid.NAMESPACE_URL, ascii((request.path, typed)))


def submit(request: HttpRequest, form: MoveForm) -> bool:
    """Make the form's moves. If that fails, the form says why and still holds what was typed."""
    if not form.is_bound:
        return False
    seat, done = form.table.seat, _make_moves(request, form)
    for box in form.boxes:
        text = tidy_prose(box.data or "")
        if not done and text not in ("", box.initial):
            with suppress(Refusal):  # too long even for a draft; the page still holds it
                box.keep(text)
        elif done and seat and seat.has_drafts:
            clear_drafts(seat, box.place, text, shown=box.draft_id)
    return done


def _make_moves(request: HttpRequest, form: MoveForm) -> bool:
    table = form.table
    try:
        Limit.WRITING.spend(table.user)
        turn = request.POST.get("turn", "") if form.tied_to_turn else None
        ticket = Ticket(one_use_key(request), turn)
        # Asked first, because the first tap may have changed what the form would now accept.
        if already_used(ticket, table.game):
            acted = False
        else:
            # Checked now, because showing the form again stamps it with the present turn.
            if not form.is_valid() or form.shows_effect:
                refuse_if_stale(ticket, table.game, table.stage)
            if form.errors:
                return False
            moves = form.moves()
            if form.shows_effect and not _confirmed(request, form, moves):
                return False
            form.draw_ahead()
            acted = write(
                game_id=table.game.pk,
                now=timezone.now(),
                actor=table.viewer.seat,
                user=table.user,
                moves=moves,
                ticket=ticket,
            )
    except Refusal as refusal:
        form.refusal = refusal
        form.add_error(None, explain(refusal, table))
        return False
    mark_followed(table.user, request.path)
    if not acted:
        messages.info(request, "That form had already been sent, so it was not acted on twice.")
    elif form.done:
        messages.success(request, form.done)
    return True


def _confirmed(request: HttpRequest, form: MoveForm, moves: Sequence[Move]) -> bool:
    """Whether the user has agreed to exactly this effect.

    If it has changed, they are asked again.
    """
    form.shown_effect = effect_of(moves, form.table)
    return request.POST.get("confirmed") == form.shown_effect.mark
