import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError

logger = logging.getLogger(__name__)


@contextmanager
def if_it_can_be_stored() -> Iterator[None]:
    """For noting that something was read. With the disk full, the page must still open."""
    try:
        yield
    except OperationalError as error:
        logger.warning("A reader's place was not stored: %s", error)
