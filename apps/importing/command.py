"""`turnhall import --game`, for files that are too large to upload."""

import time
from pathlib import Path
from typing import TextIO

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from apps.accounts.addresses import absolute
from apps.engine.events import Refusal
from apps.engine.text import counted
from apps.games.models import Game, Seat
from apps.importing import leases
from apps.importing.listing import check_answers, named_files
from apps.importing.models import Import
from apps.importing.plan import Plan
from apps.importing.readers.survey import Survey
from apps.importing.starting import start, suggested
from apps.importing.work import work_on

Stage = Import.Stage


def _game(name: str) -> Game:
    number = int(name) if name.isdecimal() and len(name) < 18 else None
    games = list(Game.objects.filter(Q(pk=number) | Q(title__iexact=name), kind=Game.Kind.LIVE))
    if len(games) != 1:
        found = "Several games have" if games else "No game has"
        raise Refusal(f"{found} the name “{name}”. Give the number that is in its address.")
    return games[0]


def _finish(job: Import) -> None:
    """See it through, or wait while one of the site's own workers does."""
    while (found := Import.objects.filter(pk=job.pk).first()) and found.is_running:
        if found.due_at and found.due_at <= timezone.now():
            work_on(found)
        else:
            time.sleep(0.5)
    if found and found.failure:
        found.delete()
        raise Refusal(found.failure)


def import_files(
    name: str, paths: list[Path], answers: Plan, out: TextIO, *, preview: bool
) -> None:
    game, now = _game(name), timezone.now()
    host = game.seats.get(role=Seat.Role.HOST)
    job = host.imports.create(game=game, name=paths[0].name, at=now, due_at=now + leases.LEASE)
    work_on(job, given=list(named_files(paths)))
    _finish(job)
    address = absolute(reverse("import", args=[game.pk, job.pk]))
    if not preview:
        survey = Survey.model_validate(job.survey)
        plan = suggested(job, survey).model_copy(update=answers.model_dump(exclude_defaults=True))
        try:
            check_answers(survey, plan, needs_zone=True)
        except Refusal:
            job.delete()
            raise
        start(job, plan, keep_seats_for=[], now=now)
        _finish(job)
        posts = job.brought.exclude(post=None).count()
        pages = job.brought.exclude(revision=None).values("revision__page").distinct().count()
        print(f"Imported {counted(posts, 'post')} and {counted(pages, 'page')}.", file=out)
    print(
        f"{host.name} can {'look it over and import it' if preview else 'undo it'} at {address}",
        file=out,
    )
