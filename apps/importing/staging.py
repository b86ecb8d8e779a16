"""Reading an upload whole, into items that wait for the GM's word. The game is not touched."""

import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from django.db import transaction
from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from apps.engine.text import fold
from apps.games.batches import one_by_one
from apps.importing import leases
from apps.importing.models import Brought, Import, Item
from apps.importing.plan import mark
from apps.importing.readers.files import File, Files
from apps.importing.readers.records import OldPost, Record
from apps.importing.readers.survey import Survey
from apps.posts.pictures import LARGEST_UPLOAD

BATCH, BATCH_SECONDS, BATCH_BYTES = 500, 2, 4_000_000


def unpack(job: Import, folder: Path) -> list[tuple[str, Path]]:
    names = {}
    for piece in one_by_one(job.pieces.all(), 2):
        names[piece.file] = piece.name
        with (folder / str(piece.file)).open("ab") as file:
            file.write(piece.data)
    return [(name, folder / str(number)) for number, name in names.items()]


def _item(job: Import, record: Record) -> Item:
    item = Item(job=job, kind=record.kind, origin=mark(record.origin), author=record.author)
    item.hidden = "[private]" in record.text.replace("\\[", "")
    if isinstance(record, OldPost):
        item.alias, item.group = mark(record.alias), mark(record.thread.key)
    else:
        item.group, item.hidden = mark(fold(record.title)), item.hidden or record.hidden
        item.at = datetime.fromisoformat(record.when) if record.when else job.at
    item.record = record.model_dump_json(exclude={"origin"})
    return item


def _items(job: Import, files: Files, survey: Survey) -> Iterator[tuple[File, Item]]:
    from apps.importing.readers.upload import records_in  # an idle worker loads no parser

    pictures: set[str] = set()
    for file, record in records_in(files):
        survey.note(file, record)
        if record.text or not isinstance(record, OldPost):
            yield file, _item(job, record)
        for name in {*record.pictures.values()} - pictures:
            pictures.add(name)
            data = files[name].read(LARGEST_UPLOAD + 1)  # a larger one is refused later
            yield file, Item(job=job, kind="picture", origin=mark(name), picture=data)


def _store(job: Import, items: Iterable[tuple[File, Item]], files: Files) -> None:
    places = {file.name: place for place, file in enumerate(files.all)}
    batch, size, since = [], 0, time.monotonic()
    for file, item in items:
        batch.append(item)
        size += len(item.picture or item.record)
        if len(batch) == BATCH or size > BATCH_BYTES or time.monotonic() > since + BATCH_SECONDS:
            _add(job, batch, done=places[file.name], total=len(places))
            batch, size, since = [], 0, time.monotonic()
    _add(job, batch, done=len(places), total=len(places))


@transaction.atomic
def _add(job: Import, items: list[Item], **progress: int) -> None:
    leases.renew(job, **progress)
    Item.objects.bulk_create(items, ignore_conflicts=True)  # pages may overlap


def clear(job: Import) -> None:
    while some := list(job.items.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            leases.renew(job)
            Item.objects.filter(pk__in=some).delete()


def _keep_what_is_new(job: Import, survey: Survey) -> None:
    here = job.items.filter(
        Exists(Brought.objects.filter(game=job.game_id, origin=OuterRef("origin")))
    )
    survey.known, _ = here.delete()
    posts = job.items.filter(kind="post")
    counts = dict(posts.values_list("group").annotate(Count("pk")))
    for thread in survey.threads:
        thread.posts = counts.get(mark(thread.old.key), 0)
    survey.authors = dict(posts.values_list("author").annotate(Count("pk")))


def read(job: Import, given: list[tuple[str, Path]] | None = None) -> None:
    """Read the files `given`, or else those that were uploaded."""
    clear(job)  # whatever a killed worker had read
    survey = Survey()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        files = Files(given or unpack(job, folder), stack)
        _store(job, _items(job, files, survey), files)
    _keep_what_is_new(job, survey)
    with transaction.atomic():
        kept_until = timezone.now() + leases.KEPT_FOR
        found = survey.model_dump(mode="json")
        leases.renew(job, stage=Import.Stage.PREVIEW, survey=found, due_at=kept_until, tries=0)
        job.pieces.all().delete()
