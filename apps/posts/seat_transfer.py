"""When a seat changes hands, all that its holder wrote or was told in private goes with them."""

from typing import Any

from django.db.models import F, Q, TextField, Value
from django.db.models.functions import Replace

from apps.engine.audiences import only, swapped
from apps.games.access import audience_column, audience_of
from apps.games.models import Seat
from apps.posts.body import Body
from apps.posts.models import Bookmark, Excerpt, Post, Version
from apps.wiki import models as wiki
from apps.wiki.passages import dumped, loaded


def _mark(seat: Seat) -> str:
    """What an audience column contains, if it names this seat."""
    return audience_column(only(seat.key))


def has_imported_history(seat: Seat) -> bool:
    """Whether any post or wiki version brought from elsewhere is by it, or private to it."""
    mark = _mark(seat)
    private = Q(thread__audience__contains=mark) | Q(excerpts__audience__contains=mark)
    imported = Post.objects.filter(thread__game=seat.game, place__lt=0)
    versions = wiki.Revision.objects.filter(page__game=seat.game, seat=seat.key).exclude(by="")
    return imported.filter(Q(seat=seat.key) | private).exists() or versions.exists()


def transfer_seat(old: Seat, new: Seat, *, rooms_are_talk: bool) -> None:
    """Move posts and private talk to `new`.

    The game's secrets, such as an order, stay with `old`.
    """
    game, mark = old.game, _mark(old)

    def readdress(rows: Any, column: str = "audience") -> None:
        theirs = Replace(column, Value(mark), Value(_mark(new)), output_field=TextField())
        rows.filter(**{f"{column}__contains": mark}).update(**{column: theirs})

    posts, talk = Post.objects.filter(thread__game=game), Q() if rooms_are_talk else Q(tab="")
    revisions = wiki.Revision.objects.filter(page__game=game)
    in_talk = posts.filter(thread__in=game.threads.filter(talk).exclude(audience=""))
    deleted = Q(gone=Post.Gone.DELETED, entry=None, thread__audience="")
    whispers = posts.filter(Q(inlays__has_key="passages", html="") | deleted)
    for rows in (
        in_talk,
        whispers,
        game.threads.filter(talk),
        Excerpt.objects.filter(post__in=posts),
        wiki.Excerpt.objects.filter(page__game=game),
        revisions,
    ):
        readdress(rows)
    readdress(posts, "edited_for")
    # A roll goes with its reader, unless it stands in the open text of a post that stays.
    staying = dict(posts.filter(audience__contains=mark).values_list("pk", "audience"))
    holders: list[Post | Version] = [
        *posts.filter(inlays__isnull=False),
        *Version.objects.filter(post__in=posts, inlays__isnull=False),
    ]
    for each in holders:
        body, post = Body.stored("", each.inlays), getattr(each, "post_id", each.pk)
        body.readdress(old.key, new.key, but=audience_of(staying.get(post, "")))
        each.inlays = body.inlays
        each.save(update_fields=["inlays"])
    texts: list[wiki.Page | wiki.Revision] = [
        *game.pages.exclude(passages=[]),
        *revisions.exclude(passages=[]),
    ]
    for text in texts:
        text.passages = dumped(
            each.model_copy(update={"audience": each.audience.swapping(old.key, new.key)})
            for each in loaded(text.passages)
        )
        text.save(update_fields=["passages"])
    readdress(game.rolls.filter(post__isnull=False).exclude(audience=F("post__audience")))
    for thread in game.threads.all():
        if old.key in thread.watchers:
            thread.watchers = swapped(thread.watchers, old.key, new.key)
            thread.save(update_fields=["watchers"])
    posts.filter(seat=old.key).update(seat=new.key)
    game.pictures.filter(seat=old.key).update(seat=new.key)
    Bookmark.objects.filter(seat=new).delete()
    Bookmark.objects.filter(seat=old).update(seat=new)
    old.drafts.update(seat=new)
    new.has_drafts = True
    new.save()
