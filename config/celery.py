"""Celery only nudges: the database is the one record of what is due."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

SWEEP_SECONDS = 3

app = Celery("turnhall", broker=settings.REDIS_URL or "memory://localhost/")
app.conf.update(
    task_default_queue="turnhall",
    task_ignore_result=True,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    beat_schedule={
        task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": 5 * SWEEP_SECONDS}}
        for task in ("apps.turns.tasks.sweep", "apps.notices.tasks.deliver")
    },
)
if not settings.REDIS_URL:
    # The memory transport is polled, and stalls for seconds whenever it reaches a prefetch limit.
    app.conf.worker_prefetch_multiplier = 0
app.set_default()
app.autodiscover_tasks()
