"""Celery beat's scheduler. Each task only asks a worker to look at what is due."""

import logging
import time
from typing import Any

from celery import beat
from kombu.exceptions import ChannelError

logger = logging.getLogger(__name__)

SECONDS = 3
LONGEST_QUEUE = 30


class MonotonicScheduler(beat.Scheduler):
    """Sends every task every few seconds, by a clock that cannot be set back."""

    _next_at = 0.0

    def install_default_entries(self, data: Any) -> None:
        """No results are stored, so none need cleaning up."""

    def tick(self, *arguments: Any, **options: Any) -> float:
        if time.monotonic() >= self._next_at:
            self._next_at = time.monotonic() + SECONDS
            try:
                self._send_all()
            except Exception as error:  # each transport has errors of its own
                logger.warning("Beat cannot reach the workers: %s", error)
                self.connection.collect()
                del self.connection
        return min(max(self._next_at - time.monotonic(), 0), 1)  # so that a stop is soon noticed

    def _send_all(self) -> None:
        # With no worker running they would pile up, and the next to start would wade through them.
        if self._waiting() < LONGEST_QUEUE:
            for task in self.schedule:
                self.app.send_task(task, connection=self.connection, retry=False)

    def _waiting(self) -> int:
        channel: Any = self.connection.ensure_connection(max_retries=0).default_channel
        try:
            found = channel.queue_declare(self.app.conf.task_default_queue, passive=True)
        except ChannelError:  # Redis keeps no key for an empty queue
            return 0
        return int(found.message_count)
