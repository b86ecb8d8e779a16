"""An outage is a gap of more than an hour between sweeps."""

from datetime import datetime, timedelta
from functools import cached_property

from django.db import transaction
from django.db.models import Subquery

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


class Outages:
    """What one transaction knows of them. The usual answer is read once, for all its deadlines."""

    @cached_property
    def _latest(self) -> tuple[datetime | None, datetime | None]:
        """When the last sweep was, and when the last outage ended. One query, so they agree."""
        ended = Subquery(Outage.objects.order_by("-ended_at").values("ended_at")[:1])
        return Pulse.objects.values_list("swept_at", ended).first() or (None, None)

    def reprieve(self, deadline: datetime, *, now: datetime) -> datetime | None:
        """Where a deadline moves to, if it fell in an outage."""
        (swept_at, ended_at), outage = self._latest, None
        if ended_at and deadline <= ended_at:
            outage = Outage.objects.filter(began_at__lt=deadline, ended_at__gte=deadline).first()
        # A page can reach a game before the first sweep does, so a gap still open counts too.
        if outage is None and swept_at and swept_at < deadline and now - swept_at > SHORTEST_OUTAGE:
            outage = Outage(began_at=swept_at, ended_at=now)
        if outage is None:
            return None
        return outage.ended_at + min(outage.ended_at - outage.began_at, MOST_GIVEN_BACK)
