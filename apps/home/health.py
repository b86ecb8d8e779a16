from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from apps.accounts.models import User
from apps.accounts.requests import signed_in
from apps.games.models import Game
from apps.notices.models import Dispatch, Letter, Push
from apps.posts.models import Report
from apps.turns.models import Outage
from apps.turns.outages import last_sweep

LONGEST_SILENCE = timedelta(minutes=1)
LONGEST_WAIT_FOR_MAIL = timedelta(minutes=15)
ROWS = 20


def _have_stopped(swept_at: datetime | None) -> bool:
    """Whether sweeps have stopped. One dated in the future came before the clock was set back."""
    return swept_at is None or abs(timezone.now() - swept_at) > LONGEST_SILENCE


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        swept_at = last_sweep()
    except DatabaseError:
        return HttpResponse("the database is down\n", "text/plain", status=503)
    if _have_stopped(swept_at):
        return HttpResponse("sweeps have stopped\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@signed_in
def site_health(request: HttpRequest, user: User) -> HttpResponse:
    if not user.is_staff:
        raise PermissionDenied("This page is for the site's staff.")
    now, swept_at = timezone.now(), last_sweep()
    games = Game.objects.filter(kind=Game.Kind.LIVE).only("title", "next_deadline", "failure")
    overdue = games.filter(next_deadline__lt=now - LONGEST_SILENCE, failure="")
    stuck = Q(attempts__gt=0) | Q(made_at__lt=now - LONGEST_WAIT_FOR_MAIL)
    context = {
        "lag": swept_at and int((now - swept_at).total_seconds()),
        "stopped": _have_stopped(swept_at),
        "waiting": Letter.objects.count(),
        "outages": Outage.objects.order_by("-ended_at")[:5],
        "overdue": _first(overdue.order_by("next_deadline")),
        "failing": _first(games.exclude(failure="").order_by("pk")),
        "letters": _first(Letter.objects.filter(stuck).defer("body", "subject").order_by("pk")),
        "dispatches": _first(Dispatch.objects.filter(stuck).order_by("pk")),
        "pushes": _first(Push.objects.filter(attempts__gt=0).order_by("pk")),
        "reports": Report.objects.filter(to_staff=True).count(),
    }
    return render(request, "home/health.html", context)


def _first(rows: QuerySet[Any]) -> dict[str, Any]:
    return {"count": rows.count(), "rows": rows[:ROWS]}
