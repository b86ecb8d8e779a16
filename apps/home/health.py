from datetime import timedelta

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from apps.turns.outages import last_sweep

LONGEST_SILENCE = timedelta(minutes=1)


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        swept_at = last_sweep()
    except DatabaseError:
        return HttpResponse("the database is down\n", "text/plain", status=503)
    if swept_at is None or timezone.now() - swept_at > LONGEST_SILENCE:
        return HttpResponse("sweeps have stopped\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
