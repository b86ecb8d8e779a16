"""When deadlines will really fall, with pauses counted. Every time shown comes from here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from apps.engine.events import Event, Notify
from apps.engine.protocol import Deadline
from apps.engine.wording import GAP, timed
from apps.games.records import Clock


def as_they_will_fall(deadlines: Sequence[Deadline], clock: Clock) -> list[Deadline]:
    """Those whose time is known, the soonest first."""
    at = {each.name: each.at for each in deadlines}
    real = ((d, clock.real_time(min(d.at, at.get(d.ends_with, d.at)))) for d in deadlines)
    return sorted((replace(d, at=time) for d, time in real if time), key=lambda each: each.at)


def retimed(events: Iterable[Event], deadlines: Sequence[Deadline], clock: Clock) -> list[Event]:
    """The rules know of no pause, so the times that they announce are put right here."""
    real = {each.name: each.at for each in as_they_will_fall(deadlines, clock)}
    moved = {timed(d.at): timed(real[d.name]) for d in deadlines if real.get(d.name, d.at) != d.at}

    def right(text: str) -> str:
        return GAP.sub(lambda gap: moved.get(gap[0], gap[0]), text)

    def put_right(event: Event) -> Event:
        cards = (c.model_copy(update={"lines": tuple(map(right, c.lines))}) for c in event.cards)
        effects = (
            replace(each, text=right(each.text)) if isinstance(each, Notify) else each
            for each in event.effects
        )
        parts = {"text": right(event.text), "cards": tuple(cards), "effects": tuple(effects)}
        return event.model_copy(update=parts)

    return list(map(put_right, events) if moved else events)
