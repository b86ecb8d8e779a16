"""The worker's part: reading, importing, undoing, and clearing away what nobody came back to."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.utils import timezone

from apps.engine.events import Refusal
from apps.importing import leases, staging
from apps.importing.arriving import Arrival
from apps.importing.models import Import
from apps.importing.old_pages import OldPages
from apps.importing.old_posts import OldPosts
from apps.importing.undoing import undo_some

MOST_TRIES = 3  # so that a file that kills its worker is given up
Stage = Import.Stage


def _import(job: Import, go_on: Callable[[], bool]) -> None:
    arrival = Arrival(job)
    pages = OldPages(arrival)
    for step in (OldPosts(arrival).bring_some, pages.bring_some, pages.lead_on):
        while step():
            if not go_on():
                return leases.renew(job, due_at=timezone.now())
    staging.clear(job)
    return leases.renew(job, stage=Stage.DONE, due_at=None)


def _undo(job: Import, go_on: Callable[[], bool]) -> None:
    while undo_some(job):
        if not go_on():
            return leases.renew(job, due_at=timezone.now())
    staging.clear(job)
    job.pieces.all().delete()
    if job.failure:
        return leases.renew(job, stage=Stage.FAILED, due_at=timezone.now() + leases.KEPT_FOR)
    Import.objects.filter(pk=job.pk).delete()
    return None


def _fail(job: Import, why: str) -> None:
    """Whatever it had brought in is taken out again."""
    leases.renew(job, stage=Stage.UNDOING, failure=why, due_at=timezone.now(), tries=0)


def work_on(
    job: Import,
    *,
    go_on: Callable[[], bool] = lambda: True,
    given: list[tuple[str, Path]] | None = None,
) -> None:
    """Do the stage that an import is at, unless another worker takes it first."""
    if not leases.take(job):
        return
    with suppress(leases.LeaseLost):
        try:
            if job.stage in (Stage.PREVIEW, Stage.FAILED):  # its time is up
                leases.renew(job, stage=Stage.UNDOING, failure="", due_at=timezone.now())
            elif job.stage == Stage.UNDOING:
                _undo(job, go_on)
            elif job.tries > MOST_TRIES:
                _fail(job, f"{job.name}: the site failed at this {MOST_TRIES} times, and gave up.")
            elif job.stage == Stage.READING:
                staging.read(job, given)
            else:
                _import(job, go_on)
        except Refusal as refusal:
            _fail(job, refusal.text)


def work_on_next(*, go_on: Callable[[], bool] = lambda: True) -> bool:
    due = Import.objects.filter(due_at__lte=timezone.now()).select_related("game", "seat")
    if job := due.order_by("due_at").first():
        work_on(job, go_on=go_on)
    return job is not None
