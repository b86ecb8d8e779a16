"""Small helpers for views."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any
from urllib.parse import quote

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django_htmx.http import HttpResponseStopPolling

from apps.accounts.models import User

ViewFunction = Callable[..., HttpResponseBase]

Responder = Callable[[HttpRequest], HttpResponse]


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def number_in(values: Mapping[str, Any], name: str) -> int | None:
    given = values.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 19 else None


def query_number(request: HttpRequest, name: str) -> int | None:
    return number_in(request.GET, name)


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        # A redirect would throw the text away; the 403 page hands it back.
        raise PermissionDenied("You are signed out, so nothing was sent.")
    if request.headers.get("HX-Request"):  # a page that refreshes itself keeps what it shows
        return HttpResponseStopPolling(headers={"HX-Reswap": "none"})
    return redirect_to_login(request.get_full_path())


def signed_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Send a visitor to sign in, and pass anyone else's `User` to the view."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        user = user_of(request)
        return view(request, user, **parts) if user else ask_to_sign_in(request)

    return guarded


def was_acted_on(request: HttpRequest, response: HttpResponse) -> bool:
    """A refused form is shown again, and one that was taken leads on."""
    return request.method == "POST" and response.status_code == 302 and bool(user_of(request))


def confirm_forms(respond: Responder) -> Responder:
    """Tell the page's script that a form was acted on, so that it can forget what was typed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if was_acted_on(request, response):
            response.set_cookie("taken", quote(request.path, safe=""), max_age=60, samesite="Lax")
        return response

    return middleware
