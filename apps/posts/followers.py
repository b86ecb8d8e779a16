"""What is new to those who follow a game's story without a seat in it."""

from collections.abc import Sequence

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from apps.accounts.models import User
from apps.games.models import Follower, Game, Seat
from apps.posts.bookmarks import standing
from apps.posts.models import STORY, Post


def open_story() -> QuerySet[Post]:
    return standing().filter(thread__slug=STORY, audience="")


def _unread() -> QuerySet[Post]:
    return open_story().filter(thread__game=OuterRef("game"), pk__gt=OuterRef("read_up_to"))


def _watching() -> QuerySet[Follower]:
    """Less any who sit in the game, or can no longer read it."""
    own = Seat.objects.filter(game=OuterRef("game"), user=OuterRef("user"))
    admitted = Q(game__is_public=True) | (Q(invited=True) & ~Exists(own.filter(barred=True)))
    return Follower.objects.filter(admitted, ~Exists(own.filter(present=True)))


def followers_to_tell(game: Game) -> list[User]:
    """Each is told once, until they have read on."""
    behind = _watching().filter(Exists(_unread()), game=game, told=False)
    found = list(behind.select_related("user"))
    Follower.objects.filter(pk__in=[each.pk for each in found]).update(told=True)
    return [each.user for each in found]


def followed_by(user: User) -> Sequence[Follower]:
    """Each with its game, and its count of `unread` posts."""
    count = Subquery(_unread().values("thread").annotate(n=Count("pk")).values("n"))
    theirs = _watching().filter(user=user).annotate(unread=count).order_by("-pk")
    return list(theirs.select_related("game").defer("game__state"))


def catch_up(game: Game, user: User, post_id: int) -> bool:
    behind = game.followers.filter(user=user, read_up_to__lt=post_id)
    return bool(behind.update(read_up_to=post_id, told=False))
