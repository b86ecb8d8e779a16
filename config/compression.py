"""Compression that gives a listener no way to guess at a page's secrets (the BREACH attack).

The attack needs thousands of answers that each hold a secret beside a guess. So an answer to a
signed-in person is compressed only if it is a page that they asked for themselves: never one that
another site asked for, nor a poll, which a rival could fill with a guess every few seconds.
Django also pads each answer by a random length, and masks each form's token afresh.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT = ("text/html", "text/css", "text/javascript", "image/svg+xml", "application/atom+xml")


def _is_safe(request: HttpRequest) -> bool:
    if request.path_info.startswith(str(settings.STATIC_URL)):
        return True
    if "HX-Request" in request.headers:
        return False
    if settings.SESSION_COOKIE_NAME not in request.COOKIES:
        return True
    # Browsers do not say who asked over plain HTTP, where a listener has no need to guess.
    asker = request.headers.get("Sec-Fetch-Site", "" if request.is_secure() else "none")
    return asker in ("same-origin", "none")


class Compression(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(TEXT)
        # A download is sent as it is, so that its length and any break in it can be seen.
        is_download = response.get("Content-Disposition", "").startswith("attachment")
        if response.status_code == 200 and is_text and not is_download and _is_safe(request):
            return super().process_response(request, response)
        return response
