"""An outage is a gap of more than an hour between sweeps."""

from datetime import datetime, timedelta

from django.db import transaction

from apps.turns.models import Outage, Pulse

SHORTEST_OUTAGE = timedelta(hours=1)
MOST_GIVEN_BACK = timedelta(hours=24)


def last_sweep() -> datetime | None:
    return Pulse.objects.values_list("swept_at", flat=True).first()


@transaction.atomic
def note_sweep(now: datetime) -> None:
    # Locked, so that two sweeps after an outage record it once.
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"swept_at": now})
    if now - pulse.swept_at > SHORTEST_OUTAGE:
        Outage.objects.create(began_at=pulse.swept_at, ended_at=now)
    pulse.swept_at = now  # even if that is earlier: the clock has been set back
    pulse.save()


def reprieve(deadline: datetime, *, now: datetime) -> datetime | None:
    """Where a deadline moves to, if it fell in an outage."""
    # A page can reach a game before the first sweep does, so a gap still open counts too.
    # The pulse is read first: a sweep that lands between the two reads is then not missed.
    swept_at = last_sweep()
    outage = Outage.objects.filter(began_at__lt=deadline, ended_at__gte=deadline).first()
    if outage is None and swept_at and swept_at < deadline and now - swept_at > SHORTEST_OUTAGE:
        outage = Outage(began_at=swept_at, ended_at=now)
    if outage is None:
        return None
    return outage.ended_at + min(outage.ended_at - outage.began_at, MOST_GIVEN_BACK)
