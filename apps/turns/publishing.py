"""Events become posts, and their effects are carried out, in the transaction of their move."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import partial

from django.urls import reverse

from apps.accounts.zones import local_time
from apps.engine import wording
from apps.engine.audiences import SeatId
from apps.engine.events import Event, Notify, OpenThread, WriteWiki
from apps.games.access import audience_column
from apps.games.models import Entry, Game, Seat
from apps.notices.sending import notify
from apps.posts.writing import add_post
from apps.wiki.editing import write_for_the_rules


def worded(text: str, seats: Iterable[Seat], zone: str | None = None) -> str:
    names = {seat.key: seat.name for seat in seats}
    return wording.fill(text, name=names.__getitem__, time=partial(local_time, zone=zone))


def publish(
    entry: Entry, events: Sequence[Event], *, seats: list[Seat], characters: Mapping[SeatId, str]
) -> None:
    game = entry.game
    for index, event in enumerate(events):
        for effect in event.effects:
            match effect:
                case OpenThread():
                    game.threads.update_or_create(
                        slug=effect.slug,
                        defaults={
                            "title": effect.title,
                            "in_character": effect.in_character,
                            "audience": audience_column(effect.audience),
                            "tab": effect.tab,
                        },
                    )
                case WriteWiki():
                    write_for_the_rules(game, effect, now=entry.at)
                case Notify():
                    tell(game, effect, seats=seats, but=entry.actor, now=entry.at)
        if not event.quiet:
            voice = event.voice or characters.get(entry.actor, "")
            add_post(
                thread=game.threads.get(slug=event.thread),
                seat=entry.actor,
                voice=voice if event.in_character else "",
                source=event.prose,
                audience=event.audience,
                entry=entry,
                event_index=index,
                at=entry.at,
            )


def tell(game: Game, notice: Notify, *, seats: list[Seat], but: SeatId, now: datetime) -> None:
    texts = {
        seat.user: worded(notice.text, seats, seat.user.timezone)
        for seat in seats
        if seat.user and seat.present and seat.key != but and notice.audience.admits(seat.viewer)
    }
    notify(
        game=game, texts=texts, link=reverse(notice.page, args=[game.pk, *notice.parts]), now=now
    )
