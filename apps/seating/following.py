"""Following a game without a seat, and the host's invitation to watch a private one."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts import invitations
from apps.accounts.models import Invitation, User
from apps.accounts.requests import number_in, user_of
from apps.games.access import is_barred
from apps.games.models import Follower, Game
from apps.notices.models import Notice
from apps.notices.sending import NewNotice, mark_followed, notify
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.posts.followers import open_story
from apps.seating.visitors import sign_in_first


def _follow(game: Game, user: User, *, invited: bool = False) -> None:
    if not game.is_live:
        raise PermissionDenied("Nothing new happens in an example or at a practice table.")
    latest = open_story().filter(thread__game=game).aggregate(last=Max("pk"))["last"]
    game.followers.get_or_create(user=user, defaults={"read_up_to": latest or 0})
    if invited:
        game.followers.filter(user=user).update(invited=True)
    Game.objects.filter(pk=game.pk).update(is_followed=True)


def _stop(table: GamePage, followers: QuerySet[Follower]) -> None:
    Notice.objects.filter(user__in=followers.values("user"), link=table.url("follow_on")).delete()
    followers.delete()


@require_POST
@game_view("user")
def follow(request: HttpRequest, table: GamePage) -> HttpResponse:
    assert table.user
    if "stop" in request.POST:
        _stop(table, table.game.followers.filter(user=table.user))
        messages.success(request, f"You no longer follow {table.game.title}.")
        return redirect("front")
    _follow(table.game, table.user)
    messages.success(request, "You follow this game. What is new shows on your front page.")
    return redirect(table.game)


@game_view("user")
def read_on(request: HttpRequest, table: GamePage) -> HttpResponse:
    """To the first post that a follower has not read."""
    mark_followed(table.user, request.path)
    mark = table.game.followers.filter(user=table.user).values("read_up_to")
    first = open_story().filter(thread__game=table.game, pk__gt=mark).order_by("pk").first()
    return redirect(table.url("post", first.pk) if first else table.url("story") + "#latest")


@game_view("host")
def spectators(request: HttpRequest, table: GamePage) -> HttpResponse:
    game, games = table.game, Game.objects.filter(pk=table.game.pk)
    if request.method != "POST":
        invited = game.followers.filter(invited=True).select_related("user").order_by("pk")
        return table.render(request, "seating/spectators.html", tab="table", spectators=invited)
    if "remove" in request.POST:
        _stop(table, game.followers.filter(pk=number_in(request.POST, "remove") or 0, invited=True))
    else:
        with transaction.atomic():
            Invitation.objects.filter(to_watch=games.select_for_update().get()).delete()
            if "link" in request.POST and game.is_live:
                games.update(spectator_link=Invitation.objects.create())
    return redirect(request.path)


def watch(request: HttpRequest, token: str) -> HttpResponse:
    """The page of a spectators' link. Like any invitation, it allows sign-up."""
    game, user = get_object_or_404(Game, spectator_link__token=token), user_of(request)
    assert game.spectator_link is not None
    invitations.hold(request, game.spectator_link)
    table = GamePage(game, user)
    if user and is_barred(user, table.seats):
        raise PermissionDenied("A GM removed you from this game. They can let you back in.")
    if table.seat or game.followers.filter(user=user, invited=True).exists():
        return redirect(game)
    if request.method != "POST":
        return render(request, "seating/watch.html", {"watched": game, "system": table.system})
    if user is None:
        return sign_in_first(request)
    _follow(game, user, invited=True)
    text, link = f"{user.username} is watching, as a spectator.", table.url("seats")
    members = (each for each in table.members.present if each.is_gm)
    told = [NewNotice(each.user, text, link, seat=each) for each in members if each.user]
    notify(game, told, now=timezone.now())
    return redirect(game)


urlpatterns = [
    path("follow/", follow, name="follow"),
    path("follow/on/", read_on, name="follow_on"),
    path("spectators/", spectators, name="spectators"),
]
site_urlpatterns = [path("watch/<slug:token>/", watch, name="watch_game")]
