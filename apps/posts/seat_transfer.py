"""When a seat changes hands, all that its holder wrote or was told in private goes with them."""

from typing import Any

from django.db.models import Q, TextField, Value
from django.db.models.functions import Replace

from apps.engine.audiences import swapped
from apps.games.models import Seat
from apps.posts.body import Body
from apps.posts.models import Bookmark, Excerpt, Post, Version


def transfer_seat(old: Seat, new: Seat, *, rooms_are_talk: bool) -> None:
    """Move posts and private talk to `new`.

    The game's secrets, such as an order, stay with `old`.
    """
    game, mark = old.game, f"|{old.key}|"

    def readdress(rows: Any, column: str = "audience") -> None:
        theirs = Replace(column, Value(mark), Value(f"|{new.key}|"), output_field=TextField())
        rows.filter(**{f"{column}__contains": mark}).update(**{column: theirs})

    posts, talk = Post.objects.filter(thread__game=game), Q() if rooms_are_talk else Q(tab="")
    in_talk = posts.filter(thread__in=game.threads.filter(talk).exclude(audience=""))
    whispers = posts.filter(inlays__has_key="passages", html="")
    for rows in (
        in_talk,
        whispers,
        game.threads.filter(talk),
        Excerpt.objects.filter(post__in=posts),
    ):
        readdress(rows)
    readdress(posts, "edited_for")
    holders: list[Post | Version] = [
        *posts.filter(inlays__isnull=False),
        *Version.objects.filter(post__in=posts, inlays__isnull=False),
    ]
    for each in holders:
        body = Body.stored("", each.inlays)
        body.readdress(old.key, new.key)
        each.inlays = body.inlays
        each.save(update_fields=["inlays"])
        for throw in body.throws:
            readdress(
                game.rolls.filter(number__range=(throw.number - len(throw.falls) + 1, throw.number))
            )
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
