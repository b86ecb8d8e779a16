"""Events become posts, and their effects are carried out, in the transaction of their move."""

from collections.abc import Sequence

from apps.engine.audiences import GMS
from apps.engine.dice import Dice
from apps.engine.events import Event, Notify, OpenThread, Refusal, WriteWiki
from apps.games.access import audience_column
from apps.games.models import Entry
from apps.notices import discord
from apps.posts.company import Company
from apps.posts.models import Post
from apps.posts.writing import Written, hold_back, store, write_post
from apps.turns.newsroom import Newsroom, worded
from apps.wiki.editing import write_for_the_rules


def publish(
    entry: Entry, events: Sequence[Event], *, company: Company, dice: Dice, newsroom: Newsroom
) -> None:
    for event in events:
        _carry_out(event, entry, newsroom)
    loud = {index: event for index, event in enumerate(events) if not event.quiet}
    slugs = {event.thread for event in loud.values()}
    threads = {each.slug: each for each in entry.game.threads.filter(slug__in=slugs)}
    written = []
    for index, event in loud.items():
        voice = event.voice or company.characters.get(entry.actor, "")
        post = Post(
            thread=threads[event.thread],
            seat=entry.actor,
            voice=voice if event.in_character else "",
            source=event.prose,
            entry=entry,
            event_index=index,
            at=entry.at,
        )
        post.event = event
        written.append(_write(post, event, company, dice, newsroom))
    store(written)
    for each in written:
        if each.post.source:
            newsroom.tell_of_post(each.post, each.body)
    if entry.game.discord:
        news = (e.text for e in loud.values() if _is_news(e) and not threads[e.thread].audience)
        discord.announce(entry.game, [worded(t, company.seats, entry.game.timezone) for t in news])


def _carry_out(event: Event, entry: Entry, newsroom: Newsroom) -> None:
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
            case Notify():
                newsroom.tell(effect, but=entry.actor)


def _write(post: Post, event: Event, company: Company, dice: Dice, newsroom: Newsroom) -> Written:
    try:
        return write_post(post, company, dice, within=event.audience)
    except Refusal as refusal:
        if post.seat:
            raise
        # A story saved days ago may name a reader who has gone, and a deadline cannot be refused.
        text = f"The story was held back from the post, for GMs to edit. {refusal.text}"
        newsroom.tell(Notify(GMS, text, urgent=True))
        return hold_back(post, within=event.audience)


def _is_news(event: Event) -> bool:
    told_to_all = any(isinstance(e, Notify) and e.audience.everyone for e in event.effects)
    return event.audience.everyone and (event.headline or told_to_all)
