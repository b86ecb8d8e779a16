"""Whoever is affected is told.

A ruleset lists what people have pending. The write path compares that list before and after each
move, and tells the owner of whatever has gone or been spoiled, so that no rule has to remember to.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from apps.engine.audiences import Audience
from apps.engine.events import Event, Notify


@dataclass(frozen=True)
class Pending:
    """An order, an offer, a call or a plan. Its texts must be fit for its owners to read."""

    key: str  # the same for as long as it is the same thing
    owners: Audience
    if_gone: str  # what they are told if it vanishes
    # Why it will no longer do what they meant, if that is so. A function is called only at need.
    trouble: str | Callable[[], str] = ""
    page: str = "story"
    parts: tuple[str | int, ...] = ()

    @cached_property
    def warning(self) -> str:
        return self.trouble if isinstance(self.trouble, str) else self.trouble()


def spoiled(
    before: Iterable[Pending], after: Iterable[Pending], events: Sequence[Event]
) -> Iterator[Notify]:
    """A notice for each thing with new trouble, or that has gone and that no event `settles`."""
    now = {each.key: each for each in after}
    settled = tuple(prefix for event in events for prefix in event.settles)
    for was in before:
        left = now.get(was.key)
        if left is None and not was.key.startswith(settled):
            yield Notify(was.owners, was.if_gone, was.page, was.parts, urgent=True)
        elif left and left.warning and left.warning != was.warning:
            yield Notify(left.owners, left.warning, left.page, left.parts, urgent=True)
