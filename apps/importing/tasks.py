from celery import shared_task
from celery.worker import state as worker
from django.utils import timezone

from apps.importing.models import Import
from apps.notices.thread_shares import ThreadShare

IMPORTS = ThreadShare(threads=1)


@shared_task
def work_on_imports() -> None:
    if Import.objects.filter(due_at__lte=timezone.now()).exists():
        from apps.importing.work import work_on_next  # an idle worker loads no parser

        IMPORTS.work(lambda: work_on_next(go_on=lambda: worker.should_stop is None))
