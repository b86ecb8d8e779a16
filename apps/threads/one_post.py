"""What the moves, forms and pages about one post have in common."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.text import Truncator

from apps.accounts.requests import posted
from apps.engine.context import Context
from apps.engine.events import Refusal
from apps.engine.moves import RowId
from apps.games.fulltext import plain
from apps.pages.form_pages import form_page
from apps.pages.move_form import TableForm
from apps.pages.page import GamePage
from apps.posts.models import Post
from apps.posts.reading import posts_for
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove

SHOWN_OF_A_POST = 300


class OnPost(TableMove):
    outlasts_the_game = True
    post: RowId

    def found(self, opened: OpenGame, context: Context) -> Post:
        posts = posts_for(opened.game, context.viewer).defer(None)
        post = posts.filter(pk=self.post).first()
        if post is None or post.gone == Post.Gone.DELETED:
            raise Refusal("That post is no longer there.")
        return post


class OnPostForm(TableForm):
    post: Post

    def __init__(self, *arguments: Any, post: Post, **fixed: Any) -> None:
        self.post = post
        super().__init__(*arguments, post=post.pk, **fixed)

    def prepare(self) -> None:
        text = " ".join(map(plain, self.post.body.parts_for(self.table.viewer)))
        self.quote = "" if self.post.gone else Truncator(text).chars(SHOWN_OF_A_POST)


def post_or_404(table: GamePage, post_id: int) -> Post:
    posts = posts_for(table.game, table.viewer).exclude(gone=Post.Gone.DELETED)
    return get_object_or_404(posts.defer(None).select_related("thread"), pk=post_id)


def post_form_page(
    request: HttpRequest, table: GamePage, kind: type[OnPostForm], post: Post, why_not: str = ""
) -> HttpResponse:
    form = kind(posted(request), table, post=post)
    form.why_not = why_not or form.why_not
    return form_page(request, form, then=table.url("post", post.pk))
