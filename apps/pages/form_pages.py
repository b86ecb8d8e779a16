"""Pages that are one form."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from apps.accounts.requests import ViewFunction, posted
from apps.engine.moves import Move
from apps.pages.access import game_view
from apps.pages.move_form import MoveForm
from apps.pages.page import GamePage
from apps.pages.submitting import submit


def back_to(request: HttpRequest, default: str) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    local = wanted.startswith("/") and wanted.isprintable()
    return wanted if local and url_has_allowed_host_and_scheme(wanted, None) else default


def form_page(
    request: HttpRequest,
    form: MoveForm,
    *,
    then: str,
    template: str = "pages/form_page.html",
    **context: Any,
) -> HttpResponse:
    """Show a form or, if it was sent and its moves were made, go on to the address `then`."""
    then = back_to(request, then)
    if form.preview_template and request.POST.get("do") == "preview":
        if request.headers.get("HX-Request"):
            return form.table.render(request, "pages/preview.html", form=form)
        context["kept_turn"] = request.POST.get("turn")  # so that a stale form stays stale
    elif submit(request, form):
        return redirect(then)
    elif form.refusal and not form.fields and "next" in request.POST:
        # A button has nothing to put right, and pressing it again would only be refused again.
        messages.error(request, form.table.worded(form.refusal.text))
        return redirect(then)
    return form.table.render(request, template, form=form, back=then, **context)


def makes(move: type[Move], view: ViewFunction) -> ViewFunction:
    """Say which move a view makes, so that `{% act %}` can try it before offering a button."""
    vars(view)["move"] = move
    return view


def move_view(form: type[MoveForm], *, then: str, tab: str = "") -> ViewFunction:
    """The view for a form whose fixed arguments come from its address. `then` is a URL name."""

    @game_view(form.move.needs)
    def view(request: HttpRequest, table: GamePage, /, **fixed: Any) -> HttpResponse:
        onward = reverse(then) if then == "front" else table.url(then)
        return form_page(request, form(posted(request), table, **fixed), then=onward, tab=tab)

    return makes(form.move, view)


def button_form(move: type[Move], label: str, done: str = "") -> type[MoveForm]:
    """A form with no fields, for a move that takes nothing but a press."""
    parts = {"move": move, "heading": label, "button": label, "done": done}
    return type("ButtonForm", (MoveForm,), parts)


def button_view(move: type[Move], label: str, *, then: str, done: str = "") -> ViewFunction:
    return move_view(button_form(move, label, done), then=then)


def table_view(form: type[MoveForm], *, then: str = "seats") -> ViewFunction:
    """As `move_view`, for a form that belongs under the Table tab."""
    return move_view(form, then=then, tab="table")
