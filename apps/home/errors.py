"""Error pages. If a form was being sent, they hand its text back."""

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render

PLUMBING = (
    "csrfmiddlewaretoken",
    "key",
    "turn",
    "acting_seat",
    "next",
    "do",
    "seen",
    "initial-",
    "draft",
    "place",
)


def _typed(request: HttpRequest) -> list[str]:
    try:
        fields = request.POST
    except (SuspiciousOperation, MultiPartParserError):
        return []
    return [
        value
        for name, value in fields.items()
        if isinstance(value, str) and len(value) > 3
        if not name.startswith(PLUMBING) and "password" not in name
    ]


def _page(request: HttpRequest, status: int, heading: str, message: str) -> HttpResponse:
    context = {"heading": heading, "message": message, "typed": _typed(request)}
    return render(request, "home/error.html", context, status=status)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, "That is not open to you", str(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The link may be old or mistyped, or it may lead somewhere private."
    return _page(request, 404, "There is nothing here", message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Nothing was sent, because the form was opened before you last signed in or out, or your "
        "browser is blocking this site's cookies. Open the page again and resend it."
    )
    return _page(request, 403, "That form has expired", message)
