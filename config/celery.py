"""Celery's set-up. Its tasks name no work: the database is the one record of what is due."""

import os
import ssl

from celery import Celery
from django.conf import settings

from config import beat

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

TASKS = (
    "apps.turns.tasks.sweep",
    "apps.notices.tasks.deliver_mail",
    "apps.notices.tasks.deliver_to_discord",
    "apps.notices.tasks.deliver_pushes",
    "apps.importing.tasks.work_on_imports",
)

app = Celery("turnhall", broker=settings.REDIS_URL or "memory://localhost/")
app.conf.update(
    task_default_queue="turnhall",
    task_ignore_result=True,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    beat_scheduler="config.beat:MonotonicScheduler",
    beat_schedule={task: {"task": task, "schedule": beat.SECONDS} for task in TASKS},
)
if settings.REDIS_URL:
    app.conf.broker_transport_options = {
        "socket_connect_timeout": 5,
        "socket_timeout": 5,
        "socket_keepalive": True,
    }
else:
    # The memory transport is polled, and stalls for seconds whenever it reaches a prefetch limit.
    app.conf.worker_prefetch_multiplier = 0
if settings.REDIS_URL.startswith("rediss:"):  # left to itself, kombu accepts any certificate
    app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
app.set_default()
app.autodiscover_tasks()
