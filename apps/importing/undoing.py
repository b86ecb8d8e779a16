"""Taking an import out again. What people have written on the site since then stays."""

from django.db import transaction
from django.db.models import Q

from apps.importing import leases
from apps.importing.models import Import
from apps.posts.models import Post
from apps.posts.writing import remove
from apps.wiki.models import Page, Revision
from apps.wiki.passages import loaded
from apps.wiki.revising import drawn, set_text

BATCH = 200


def _some_posts(job: Import) -> bool:
    posts = list(job.brought.exclude(post=None).values_list("post", flat=True)[:BATCH])
    with transaction.atomic():
        leases.renew_with_the_game(job, done=job.done + len(posts), tries=0)
        remove(Post.objects.filter(pk__in=posts))
    return bool(posts)


def _a_page(job: Import) -> bool:
    revisions = Revision.objects.filter(pk__in=job.brought.values("revision"))
    if not (page_id := revisions.values_list("page", flat=True).first()):
        return False
    with transaction.atomic():
        leases.renew(job, done=job.done + revisions.filter(page=page_id).count(), tries=0)
        page = Page.objects.select_for_update().get(pk=page_id)
        Revision.objects.filter(
            pk__in=list(revisions.filter(page=page).values_list("pk", flat=True))
        ).delete()
        if last := page.revisions.order_by("-pk").first():
            set_text(page, drawn(last.source, loaded(last.passages)))
        else:
            page.delete()
    return True


def undo_some(job: Import) -> bool:
    if _some_posts(job) or _a_page(job):
        return True
    with transaction.atomic():
        leases.renew(job)
        job.titles.all().delete()
        job.threads.filter(posts=None).delete()
        game, texts = job.game, Revision.objects.filter(page__game=job.game)
        for token in list(job.pictures.filter(excerpts=None).values_list("token", flat=True)):
            if not texts.filter(Q(source__contains=token) | Q(passages__icontains=token)).exists():
                game.pictures.filter(token=token).only("pk").delete()
    return False
