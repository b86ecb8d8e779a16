"""From a form to the write path, and back to the form if the move is refused."""

import uuid
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString

from apps.accounts.fields import Pick
from apps.accounts.limits import Limit
from apps.accounts.requests import posted
from apps.engine.audiences import EVERYONE, Audience, SeatId
from apps.engine.events import Refusal
from apps.engine.moves import Move, parse
from apps.engine.text import tidy_prose
from apps.notices.sending import mark_followed
from apps.posts.drafts import clear_drafts
from apps.turns.composer import DRAFT, Box
from apps.turns.door import View, at_table
from apps.turns.foresight import Foreseen, effect_of
from apps.turns.table import Table
from apps.turns.write import Ticket, already_used, refuse_if_stale, write

UNTYPED = ("csrfmiddlewaretoken", DRAFT)


class MoveForm(forms.Form):
    """By default, its fields are the arguments of one `move`, along with any `fixed` ones."""

    move: ClassVar[type[Move]]
    tied_to_turn: ClassVar[bool] = True
    heading = ""
    intro = ""
    quote = ""  # what it is about, such as the text of a rule
    button = "Save"
    drastic = False  # cannot be undone
    done = ""  # said afterwards
    preview_template = ""  # draws `preview`, as the form is filled in
    readers_note = ""  # of what is written in it, where that depends on its other fields
    kept_with_draft: ClassVar[tuple[str, ...]] = ()  # the fields that say who its text is for
    restores_drafts = True
    shows_effect = False  # and asks again, before it acts
    foreseen: Foreseen | None = None
    addition = ""  # a quotation or a picture, put after what is in its box

    def __init__(self, data: QueryDict | None, table: Table, **fixed: Any) -> None:
        super().__init__(data)
        self.table, self.fixed = table, fixed
        self.subjects = [getattr(fixed[name], "number", fixed[name]) for name in sorted(fixed)]
        self.prepare()
        for box in self.boxes if self.kept_with_draft else ():
            box.restore_the_rest()

    def prepare(self) -> None:
        """Fit the fields to the game as it stands."""

    @property
    def boxes(self) -> list[Box]:
        return [box for box in self if isinstance(box, Box)] if self.table.seat else []

    @property
    def draft_key(self) -> tuple[object, ...]:
        """Forms with the same one share their drafts."""
        return type(self).__module__, type(self).__name__, self.subjects

    @cached_property
    def audience(self) -> Audience:
        """Of what is written in it."""
        return EVERYONE

    @cached_property
    def preview(self) -> Any:
        raise NotImplementedError

    @property
    def misread(self) -> str:
        """What is wrong with the first field that was filled in and cannot be taken."""
        faults = (f"{each.label}: {each.errors[0]}" for each in self if each.errors and each.data)
        return next(faults, "")

    def offer(self, name: str, choices: Mapping[Any, str]) -> None:
        field = self.fields[name]
        assert isinstance(field, Pick)
        field.offer(choices)

    def offer_seats(self, name: str, seats: Iterable[SeatId]) -> None:
        self.offer(name, {seat: self.table.name_of(seat) for seat in seats})

    def moves(self) -> Sequence[Move]:
        return [parse(self.move, self.cleaned_data | self.fixed)]


def explain(refusal: Refusal, table: Table) -> SafeString:
    context = {"text": table.worded(refusal.text), "rule": refusal.rule, "table": table}
    return render_to_string("turns/refusal.html", context)


def one_use_key(request: HttpRequest) -> uuid.UUID:
    """It covers what was typed, so going back, editing and sending again is a new move."""
    if not request.POST.get("key"):
        raise Refusal("This form arrived incomplete. Please send it again.")
    typed = sorted(item for item in request.POST.lists() if item[0] not in UNTYPED)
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
            # The form may be about to be drawn for the present turn, so this is the last chance.
            if not form.is_valid() or form.shows_effect:
                refuse_if_stale(ticket, table.game, table.stage)
            if form.errors:
                return False
            moves = form.moves()
            if form.shows_effect and not _confirmed(request, form, moves):
                return False
            acted = write(
                game_id=table.game.pk,
                now=timezone.now(),
                actor=table.viewer.seat,
                moves=moves,
                ticket=ticket,
            )
    except Refusal as refusal:
        form.add_error(None, explain(refusal, table))
        return False
    mark_followed(table.user, request.path)
    if not acted:
        messages.info(request, "That form had already been sent, so it was not acted on twice.")
    elif form.done:
        messages.success(request, form.done)
    return True


def _confirmed(request: HttpRequest, form: MoveForm, moves: Sequence[Move]) -> bool:
    """What was agreed to has to be what will happen, so a changed form or game asks again."""
    form.foreseen = effect_of(moves, form.table)
    return request.POST.get("confirmed") == form.foreseen.mark


def back_to(request: HttpRequest, default: str) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    local = wanted.startswith("/") and wanted.isprintable()
    return wanted if local and url_has_allowed_host_and_scheme(wanted, None) else default


def form_page(
    request: HttpRequest,
    form: MoveForm,
    *,
    then: str,
    template: str = "turns/form_page.html",
    **context: Any,
) -> HttpResponse:
    """A page that is one form."""
    then = back_to(request, then)
    if form.preview_template and request.POST.get("do") == "preview":
        if request.headers.get("HX-Request"):
            return form.table.render(request, "turns/preview.html", form=form)
        context["kept_turn"] = request.POST.get("turn")  # a look must not renew a stale form
    elif submit(request, form):
        return redirect(then)
    return form.table.render(request, template, form=form, back=then, **context)


def move_view(form: type[MoveForm], *, then: str, tab: str = "") -> View:
    """The view for a form whose fixed arguments come from its address. `then` is a URL name."""

    @at_table(getattr(form.move, "needs", "seat"))
    def view(request: HttpRequest, table: Table, /, **fixed: Any) -> HttpResponse:
        onward = reverse(then) if then == "front" else table.url(then)
        return form_page(request, form(posted(request), table, **fixed), then=onward, tab=tab)

    return view


def button_view(move: type[Move], label: str, *, then: str, done: str = "") -> View:
    """The view for a move that takes nothing but a press."""
    parts = {"move": move, "heading": label, "button": label, "done": done}
    return move_view(type("ButtonForm", (MoveForm,), parts), then=then)
