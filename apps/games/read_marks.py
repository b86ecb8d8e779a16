import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError

logger = logging.getLogger(__name__)


@contextmanager
def if_it_can_be_stored() -> Iterator[None]:
    """Ignore a failure to note what was read, so that pages open with the disk full."""
    try:
        yield
    except OperationalError as error:
        logger.warning("A reader's place was not stored: %s", error)
