"""A worker's threads are shared out, so that a mail server that hangs holds up no deadline."""

from collections.abc import Callable
from threading import BoundedSemaphore

from celery.worker import state as worker


class ThreadShare:
    """One kind of work, on at most so many of a worker's threads."""

    def __init__(self, *, threads: int) -> None:
        self.threads, self._free = threads, BoundedSemaphore(threads)

    def work(self, step: Callable[[], object]) -> None:
        """Repeat `step` while it finds something to do. With no thread free, do nothing."""
        if self._free.acquire(blocking=False):
            try:
                while step() and worker.should_stop is None:
                    pass
            finally:
                self._free.release()
