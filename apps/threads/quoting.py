"""Quoting a post in a reply."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path

from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.posts import showing
from apps.posts.models import Post
from apps.posts.reading import posts_for


def quotation_of(table: GamePage, posts: QuerySet[Post], post_id: int) -> str:
    post = get_object_or_404(posts.defer(None), pk=post_id)
    if not showing.may_quote(post):
        raise Http404
    return showing.quotation(post, by=post.voice or table.name_of(post.seat))


@game_view("seat")
def quote(request: HttpRequest, table: GamePage, post_id: int) -> HttpResponse:
    return JsonResponse({"text": quotation_of(table, posts_for(table.game, table.viewer), post_id)})


urlpatterns = [
    path("posts/<int:post_id>/quote/", quote),
]
