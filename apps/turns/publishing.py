"""Events become posts, and their effects are carried out, in the transaction of their move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from apps.engine.audiences import GMS
from apps.engine.desk import TURN_POSTED
from apps.engine.dice import Dice
from apps.engine.events import Event, KeepLooks, Notify, OpenThread, Refusal, Say, WriteWiki
from apps.games.access import audience_column
from apps.games.models import Entry
from apps.notices import discord
from apps.posts.models import Post, Thread
from apps.posts.pictures import keep_looks
from apps.posts.seat_directory import SeatDirectory
from apps.posts.writing import Written, hold_back, store, write_plainly, write_post
from apps.turns.notice_batch import NoticeBatch, worded
from apps.wiki.editing import write_for_the_rules


@dataclass(frozen=True)
class EventPublisher:
    entry: Entry
    directory: SeatDirectory
    dice: Dice
    notices: NoticeBatch
    repeats: Entry | None  # the same move, as first made. People were told of it then

    def publish(self, events: Sequence[Event]) -> list[Written]:
        game = self.entry.game
        for event in events:
            self._carry_out(event)
        loud = {index: event for index, event in enumerate(events) if not event.quiet}
        slugs = {event.thread for event in loud.values()}
        threads = {each.slug: each for each in game.threads.filter(slug__in=slugs)}
        written = [self._write(e, index, threads[e.thread]) for index, e in loud.items()]
        if self.repeats:
            store(written)
            return written
        store([*written, *(w for e in loud.values() for w in self._said(e, threads[e.thread]))])
        for each in written:
            if each.post.source:
                self.notices.tell_of_post(each.post, each.body)
        news = (e.text for e in loud.values() if _is_news(e) and not threads[e.thread].audience)
        if game.discord:
            discord.announce(
                game, [worded(text, self.directory.seats, game.timezone) for text in news]
            )
        return written

    def _carry_out(self, event: Event) -> None:
        entry = self.entry
        for effect in event.effects:
            match effect:
                case OpenThread():
                    entry.game.threads.update_or_create(
                        slug=effect.slug,
                        defaults={
                            "title": effect.title,
                            "in_character": effect.in_character,
                            "audience": audience_column(effect.audience),
                            "tab": effect.tab,
                        },
                    )
                case WriteWiki():
                    write_for_the_rules(entry.game, effect, now=entry.at)
                case KeepLooks():
                    keep_looks(effect, self.directory.seats)
                case Notify() if not self.repeats:
                    self.notices.tell(effect, but=None if effect.even_the_actor else entry.actor)

    def _said(self, event: Event, thread: Thread) -> Iterator[Written]:
        for said in (each for each in event.effects if isinstance(each, Say)):
            post = Post(thread=thread, seat=said.seat, voice=said.voice, at=self.entry.at)
            yield write_plainly(post, said.text, within=said.audience)

    def _first_telling(self, event: Event) -> Post | None:
        """The post that carried this event before its turn was reopened."""
        game = self.entry.game
        if self.repeats:
            posts = Post.objects.filter(entry=self.repeats)
        elif game.reopened and event.kind == TURN_POSTED:
            posts = Post.objects.filter(entry__game=game, entry__number=game.reopened.posting)
        else:
            return None
        return next((each for each in posts if each.event and each.event.kind == event.kind), None)

    def _write(self, event: Event, index: int, thread: Thread) -> Written:
        entry, first = self.entry, self._first_telling(event)
        voice = event.voice or self.directory.characters.get(entry.actor, "")
        post = Post(
            thread=thread,
            seat=entry.actor,
            voice=voice if event.in_character else "",
            source=event.prose,
            about=event.about,
            headline=event.headline,
            entry=entry,
            event_index=index,
            at=entry.at,
        )
        post.event, kept = event, first.body if first else None
        if self.repeats:  # as it has since been edited, deleted or hidden
            post.source = first.source if first and not first.gone else ""
            post.seat = first.seat if first else post.seat  # the seat may have changed hands
        try:
            return write_post(post, self.directory, self.dice, within=event.audience, kept=kept)
        except Refusal as refusal:
            if post.seat:
                raise
            # A story saved days ago may name a reader who has gone, and a deadline cannot wait.
            text = f"The story was held back from the post, for GMs to edit. {refusal.text}"
            self.notices.tell(Notify(GMS, text, urgent=True))
            return hold_back(post, within=event.audience)


def _is_news(event: Event) -> bool:
    told_to_all = any(isinstance(e, Notify) and e.audience.everyone for e in event.effects)
    return event.audience.everyone and (event.headline or told_to_all)
