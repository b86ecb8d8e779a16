"""The pages of an import, which only the GM who uploaded it can see."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Count, Max, Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from apps.accounts.limits import Limit
from apps.accounts.requests import posted
from apps.engine.events import Refusal
from apps.engine.passages import TAG
from apps.engine.text import tidy_line
from apps.importing import leases
from apps.importing.arriving import without_pictures
from apps.importing.forms import PlanForm
from apps.importing.models import Brought, Import, Piece
from apps.importing.readers.files import MB, MOST_FILES, MOST_UNPACKED_MB, Files
from apps.importing.readers.records import OldPage, OldPost
from apps.importing.starting import start
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.posts.reading import ORDER, posts_for

LARGEST_MB, MOST_AT_ONCE, MOST_WAITING = 38, 250, 5
PIECE, SAMPLES, TITLES = 2 * MB, 3, 30
Stage = Import.Stage


def _check(uploads: list[UploadedFile], table: GamePage) -> None:
    assert table.seat
    if not uploads:
        raise Refusal("Choose some files first.")
    if len(uploads) > MOST_AT_ONCE:
        raise Refusal(f"Choose {MOST_AT_ONCE} files at most, or zip them.")
    if sum(each.size or 0 for each in uploads) > LARGEST_MB * MB:
        raise Refusal(f"An upload can be {LARGEST_MB} MB at most. Send it in parts.")
    if table.seat.imports.filter(stage__in=[Stage.READING, Stage.PREVIEW]).count() >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} uploads waiting. Import or discard one first.")
    Limit.UPLOADS.spend(table.user)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        given = [(_name(each), Path(folder, str(number))) for number, each in enumerate(uploads)]
        for upload, (_, path) in zip(uploads, given, strict=True):
            with path.open("wb") as file:
                file.writelines(upload.chunks())
        Files(given, stack)


def _name(upload: UploadedFile) -> str:
    return tidy_line(upload.name or "") or "A file"


def _take_in(uploads: list[UploadedFile], table: GamePage) -> Import:
    assert table.seat
    now, more = timezone.now(), len(uploads) - 1
    name = _name(uploads[0]) + f" and {more} more" * bool(more)
    # If this process dies, a worker finds the upload cut short, and says so.
    job = table.seat.imports.create(
        game=table.game, name=name, at=now, due_at=now + leases.LEASE * 10
    )
    for number, upload in enumerate(uploads):
        upload.seek(0)
        while data := upload.read(PIECE):
            Piece.objects.create(job=job, file=number, name=_name(upload), data=data)
    leases.hand_on(job, Stage.READING, leaving=[Stage.READING])
    return job


@game_view("gm")
def imports(request: HttpRequest, table: GamePage) -> HttpResponse:
    assert table.seat
    hitch = ""
    if request.method == "POST":
        try:
            _check(uploads := request.FILES.getlist("files"), table)
            return redirect(table.url("import", _take_in(uploads, table).pk))
        except Refusal as refusal:
            hitch = refusal.text
    return table.render(
        request,
        "importing/imports.html",
        tab="table",
        hitch=hitch,
        jobs=table.seat.imports.defer("survey", "plan").order_by("-pk"),
        limits={"size": LARGEST_MB, "unpacked": MOST_UNPACKED_MB, "files": MOST_FILES},
    )


def _preview(job: Import) -> dict[str, Any]:
    items = job.items.defer("picture").order_by("pk")
    posts = [
        OldPost.model_validate_json(each.record) for each in items.filter(kind="post")[:SAMPLES]
    ]
    firsts = (
        items.filter(kind="page").order_by().values("group").annotate(last=Max("pk")).values("last")
    )
    latest = items.filter(pk__in=firsts)
    pages = [OldPage.model_validate_json(each.record) for each in latest[:TITLES]]
    return {
        "samples": [(old, TAG.sub("", without_pictures(old.text))) for old in posts or pages[:1]],
        "titles": [page.title for page in pages],
        "counts": items.aggregate(
            posts=Count("pk", filter=Q(kind="post")),
            versions=Count("pk", filter=Q(kind="page")),
            pages=Count("group", filter=Q(kind="page"), distinct=True),
            pictures=Count("pk", filter=Q(kind="picture")),
            closed=Count("pk", filter=Q(hidden=True)),
            first=Min("at"),
            last=Max("at"),
        ),
    }


@game_view("gm")
def one_import(request: HttpRequest, table: GamePage, job_id: int) -> HttpResponse:
    assert table.seat
    job = table.seat.imports.filter(pk=job_id).first()
    if request.headers.get("HX-Request"):
        if not (job and job.is_running):
            return HttpResponseClientRefresh()
        return table.render(request, "importing/progress.html", job=job)
    if job is None:
        return redirect(table.url("imports"))
    if job.stage != Stage.PREVIEW:
        made = job.brought.aggregate(
            posts=Count("post"), pages=Count("revision__page", distinct=True)
        )
        slugs = {place["thread"] for place in job.plan.get("places", {}).values()}
        threads = [each for each in table.reading.threads if each.slug in slugs]
        return table.render(
            request, "importing/import.html", tab="table", job=job, made=made, threads=threads
        )
    form = PlanForm(posted(request), job, table)
    if form.is_valid():
        plan, names = form.plan()
        try:
            start(job, plan, keep_seats_for=names, now=timezone.now())
            return redirect(request.path)
        except Refusal as refusal:
            form.add_error(None, refusal.text)
    return table.render(
        request, "importing/preview.html", tab="table", job=job, form=form, **_preview(job)
    )


@game_view("gm")
def undo(request: HttpRequest, table: GamePage, job_id: int) -> HttpResponse:
    assert table.seat
    job = get_object_or_404(table.seat.imports, pk=job_id)
    if request.method != "POST":
        return table.render(request, "importing/undo.html", tab="table", job=job)
    leases.hand_on(job, Stage.UNDOING, leaving=list(Stage), failure="", total=job.brought.count())
    return redirect(table.url("import", job.pk))


@game_view()
def imported(request: HttpRequest, table: GamePage, key: str) -> HttpResponse:
    """Where a link to an old post or thread now leads."""
    brought = Brought.objects.filter(Q(alias=key) | Q(group=key), game=table.game)
    post = (
        posts_for(table.game, table.viewer)
        .filter(pk__in=brought.values("post"))
        .order_by(*ORDER)
        .first()
    )
    if post is None:
        raise Http404
    return redirect(table.url("post", post.pk))
