"""Storing, editing and withdrawing posts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, QuerySet
from django.utils.html import linebreaks

from apps.engine import wording
from apps.engine.audiences import EVERYONE, GMS, NOBODY, Audience
from apps.engine.dice import Dice, Roll
from apps.engine.events import Event, Refusal
from apps.engine.passages import gap, refuse_a_whisper_command
from apps.engine.text import literal
from apps.games.access import audience_column, audience_of
from apps.games.fulltext import plain, words_of
from apps.games.models import Seat
from apps.markup.render import render_stored
from apps.posts.body import Body, Passage
from apps.posts.composing import Composition
from apps.posts.matching import refuse_a_trade
from apps.posts.models import Excerpt, Picture, Post, Thread
from apps.posts.seat_directory import SeatDirectory


@dataclass(frozen=True)
class Written:
    """A post that is ready to be stored."""

    post: Post
    body: Body
    pictures: Iterable[Picture] = ()
    rolls: Sequence[Roll] = ()


def readers_of(post: Post, within: Audience) -> Audience:
    return audience_of(post.thread.audience) if within.everyone else within


def write_post(
    post: Post,
    directory: SeatDirectory,
    dice: Dice,
    *,
    within: Audience = EVERYONE,
    kept: Body | None = None,
    voice: str = "",
) -> Written:
    """Its rolls go by the sheet of `voice`, which need not be the name that it is shown under."""
    composition = Composition(
        directory,
        post.seat,
        post.at,
        readers_of(post, within),
        kept=kept,
        voice=voice or post.voice,
    )
    body = composition.read(post.source)
    if kept is None:
        refuse_a_whisper_command(post.source)
    rolls = composition.throw(body, dice)
    _fill(post, body, within)
    return Written(post, body, composition.pictures.values(), rolls)


def hold_back(post: Post, *, within: Audience) -> Written:
    """Prepare a post with its whole text as a private passage for the GMs."""
    passage = Passage(to="", audience=GMS, html=render_stored(post.source))
    body = Body(frame=gap(0), passages=[passage])
    _fill(post, body, within)
    return Written(post, body)


def write_plainly(post: Post, text: str, *, within: Audience) -> Written:
    """Prepare a post in which nothing is markup, so that nothing can be refused."""
    post.source = "\n".join(map(literal, text.splitlines()))
    body = Body(html=linebreaks(text, autoescape=True))
    _fill(post, body, within)
    return Written(post, body)


def written_as(post: Post, body: Body, pictures: Iterable[Picture]) -> Written:
    """Prepare a post whose text has been read already, and has no dice."""
    _fill(post, body, EVERYONE)
    return Written(post, body, pictures)


def _fill(post: Post, body: Body, within: Audience) -> None:
    body.within = within
    told = post.event and (post.event.text or post.event.cards)
    if not (body.html or body.passages or post.event):
        raise Refusal("Write something first.")
    # A post that is all whisper must not show others an empty box, or count as news to them.
    all_whisper = body.passages and not body.html and not told
    post.audience = audience_column(body.whispered_to if all_whisper else within)
    post.html, post.inlays = body.html, body.inlays


def store(written: Sequence[Written]) -> None:
    Post.objects.bulk_create(each.post for each in written)
    for thread in sorted({each.post.thread_id for each in written}):
        posts = [each.post for each in written if each.post.thread_id == thread]
        news = {} if posts[-1].place else {"last_post": posts[-1].pk}  # an import is no news
        _count(thread, sum(not each.audience for each in posts), **news)
    index(written)


def _count(thread: int, more: int, **changes: int) -> None:
    Thread.objects.filter(pk=thread).update(open_posts=F("open_posts") + more, **changes)


def remove(posts: QuerySet[Post]) -> None:
    """Take posts out of their threads altogether, as only the undoing of an import does."""
    counted = posts.filter(audience="").values_list("thread").annotate(Count("pk"))
    for thread, count in counted.order_by("thread"):
        _count(thread, -count)
    posts.delete()


def event_text(event: Event | None) -> str:
    """An event's text and cards as one string, with gaps for names and times."""
    if event is None:
        return ""
    cards = (text for card in event.cards for text in (card.title, card.verdict, *card.lines))
    return " ".join([event.text, *cards])


def searchable_parts(body: Body, event: Event | None) -> Iterator[tuple[str, str, str]]:
    """The audience, the HTML and the words of each part of a post."""
    told = wording.GAP.sub(" ", event_text(event))
    parts = [("", body.html, told)]
    parts += [(audience_column(each.audience), each.html, "") for each in body.passages]
    for audience, html, more in parts:
        yield audience, html, " ".join(words_of(f"{plain(html)} {more}"))


def _excerpts(written: Written) -> Iterator[tuple[Excerpt, list[Picture]]]:
    for audience, html, words in searchable_parts(written.body, written.post.event):
        shown = [each for each in written.pictures if each.token in html]
        if words or shown:
            yield Excerpt(post=written.post, audience=audience, words=words), shown


def index(written: Sequence[Written]) -> None:
    found = [pair for each in written for pair in _excerpts(each)]
    Excerpt.objects.bulk_create(excerpt for excerpt, _ in found)
    for excerpt, pictures in found:
        if pictures:
            excerpt.pictures.add(*pictures)


def within_of(post: Post) -> Audience:
    return post.body.within if post.body.passages else audience_of(post.audience)


def _hides_what_was_shown(versions: list[Body], old: Body, new: Body) -> bool:
    """Whether a passage may now hold words that once stood where more people could read them."""

    def words(body: Body, *, of: Audience, inside: bool) -> set[str]:
        parts = [each.html for each in body.passages if (each.audience == of) == inside]
        return set(words_of(plain(" ".join(parts if inside else [body.html, *parts]))))

    for circle in {each.audience for each in new.passages if each not in old.passages}:
        if not (had := words(old, of=circle, inside=True)):
            return True
        elsewhere = set().union(*(words(each, of=circle, inside=False) for each in versions))
        gained = words(new, of=circle, inside=True) - had
        if gained & (elsewhere - words(new, of=circle, inside=False)):
            return True
    return False


def edit_post(post: Post, source: str, directory: SeatDirectory, *, now: datetime) -> Body:
    old, within = post.body, within_of(post)
    versions = [*(each.body for each in post.versions.order_by("pk")), old]
    composition = Composition(directory, post.seat, now, readers_of(post, within), before=old)
    new = composition.read(source)
    refuse_a_whisper_command(source, was=post.source)
    refuse_a_trade(versions[0], old, new)
    new.mentioned = sorted({*old.mentioned, *new.mentioned})
    added = [each for each in new.passages if each not in old.passages]
    removed = [each for each in old.passages if each not in new.passages]
    noticed = EVERYONE if new.html != old.html else NOBODY
    for passage in (*added, *removed):
        noticed |= passage.audience
    if hides := _hides_what_was_shown(versions, old, new):
        post.versions.update(sealed=True)
    if noticed != NOBODY:
        one_circle = len({each.audience for each in (*added, *removed)}) == 1
        sealed = hides and not (one_circle and new.html == old.html)
        post.versions.create(html=post.html, inlays=post.inlays, until=now, sealed=sealed)
    post.source, post.edited_for = source, audience_column(audience_of(post.edited_for) | noticed)
    was_open = not post.audience
    _fill(post, new, within)
    if more := (not post.audience) - was_open:
        _count(post.thread_id, more)
    _replace(Written(post, new, composition.pictures.values()))
    return new


def delete_post(post: Post) -> None:
    """Erase a post's words for good. Its dice, and any move that it went with, stay."""
    body = Body(throws=[each.model_copy(update={"label": ""}) for each in post.body.throws])
    post.rolls.update(label="")
    post.source, post.html, post.inlays, post.gone = "", "", body.inlays, Post.Gone.DELETED
    post.versions.all().delete()
    _replace(Written(post, body))


def _replace(written: Written) -> None:
    written.post.save()
    written.post.excerpts.all().delete()
    index([written])


def hide_post(post: Post, *, reason: str) -> None:
    """Hide a post or, given no `reason`, show it again."""
    changed = {"gone": Post.Gone.HIDDEN if reason else "", "why_hidden": reason}
    Post.objects.filter(pk=post.pk).exclude(gone=Post.Gone.DELETED).update(**changed)


def is_by(post: Post, seat: Seat | None) -> bool:
    """Whether a post is this seat's. One that the site posted counts as any GM's."""
    return seat is not None and (post.seat == seat.key or (seat.is_gm and not post.seat))


def why_not_change(post: Post) -> str:
    if post.event and post.event.final:
        return "This post stands as written, and can be neither edited nor deleted."
    return "This post is hidden, and cannot be changed while it is." if post.gone else ""
