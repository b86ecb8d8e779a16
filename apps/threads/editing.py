"""Editing and deleting one's own post, and the history of its edits."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.safestring import SafeString
from pydantic import Field

from apps.engine.audiences import Viewer
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Move, parse
from apps.engine.protocol import AnyRuleset
from apps.engine.text import Prose
from apps.games.access import audience_of
from apps.markup.diff import word_diff
from apps.pages.access import game_view
from apps.pages.composer import PostField
from apps.pages.page import GamePage
from apps.posts import writing
from apps.posts.models import Post
from apps.posts.showing import text_with_results
from apps.posts.writing import is_by, readers_of, why_not_change, within_of
from apps.threads.one_post import OnPost, OnPostForm, post_form_page, post_or_404
from apps.threads.posting import Speech
from apps.turns.open_game import OpenGame
from apps.wiki.merging import Conflict, merge


class OnOwnPost(OnPost):
    needs = "seat"

    def own(self, opened: OpenGame, context: Context) -> Post:
        post = self.found(opened, context)
        if not is_by(post, opened.acting_seat(context)) or not post.source:
            raise Refusal("You can change only what you wrote yourself.")
        if why := why_not_change(post):
            raise Refusal(why)
        return post


def why_not_edit_in_a_room(post: Post, rules: AnyRuleset, state: Any, viewer: Viewer) -> str:
    """New words must not reach someone who has left the room, and hears no more of it."""
    if not (post.thread.tab and post.audience):
        return ""
    with suppress(Refusal):
        listeners = rules.listeners(state, viewer, post.thread.slug)
        if listeners | audience_of(post.audience) == listeners:
            return ""
    return "Not all who read this are still in the room, so it can be deleted but not edited."


class EditPost(OnOwnPost):
    text: Speech
    # The text that the edit began from, in case it has changed since.
    was: Prose | None = Field(default=None, exclude=True)

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        post = self.own(opened, context)
        if why := why_not_edit_in_a_room(post, opened.rules, opened.state, context.viewer):
            raise Refusal(why)
        try:
            base = post.source if self.was is None else self.was
            text = merge(base=base, theirs=post.source, mine=self.text, choices={})
        except Conflict:
            raise Refusal(
                "You changed the same words in another tab. Send this again to replace the post, "
                f"which now reads: {post.source}"
            ) from None
        before, after = (
            post.body,
            writing.edit_post(post, text, opened.directory, now=opened.now),
        )
        opened.note_poll(post)
        opened.notices.tell_of_post(post, after, before=before)
        return ()


class DeletePost(OnOwnPost):
    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        post = self.own(opened, context)
        writing.delete_post(post)
        opened.note_poll(post)
        return ()


class EditForm(OnPostForm):
    move, heading, button = EditPost, "Edit your post", "Save the edit"
    restores_drafts = False  # or Cancel would not cancel
    intro = "The post will be marked as edited, and its readers can see what changed."
    text = PostField(label="Your post", required=True, rows=10)
    was = forms.CharField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.initial["text"] = self.initial["was"] = self.post.source
        table = self.table
        self.why_not = why_not_edit_in_a_room(self.post, table.rules, table.state, table.viewer)
        self.audience = readers_of(self.post, within_of(self.post))

    def moves(self) -> Sequence[Move]:
        # If this is refused, it is shown again as an edit of the post as it is now.
        self.remember("was", self.post.source)
        values = self.cleaned_data
        return [parse(EditPost, values | self.fixed | {"was": values["was"] or None})]


class DeleteForm(OnPostForm):
    move, heading, button, drastic = DeletePost, "Delete your post", "Delete it", True
    intro = "Its text and its history go for good. Any roll or move that it made stays."


@game_view("seat")
def change(
    request: HttpRequest, table: GamePage, post_id: int, form: type[OnPostForm]
) -> HttpResponse:
    post = post_or_404(table, post_id)
    # The form shows the source, passages and all.
    if not (is_by(post, table.seat) and post.source):
        raise Http404
    return post_form_page(request, table, form, post, why_not_change(post))


def _changes(post: Post, viewer: Viewer, *, own: bool) -> list[tuple[datetime, SafeString]]:
    """Each edit that this reader can tell of, oldest first.

    Sealed versions come first. They count as one edit, which shows none of the words that it took
    out: so a secret stays one, and yet no rewording can be hidden.
    """
    earlier = list(post.versions.order_by("pk"))
    texts = [text_with_results(body, viewer) for body in (*(v.body for v in earlier), post.body)]
    sealed = 0 if own else sum(each.sealed for each in earlier)
    noticed = [n for n, (old, new) in enumerate(pairwise(texts)) if old != new]
    changes = [(earlier[n].until, word_diff(*texts[n : n + 2])) for n in noticed if n >= sealed]
    if texts[0] != texts[sealed]:
        at = earlier[max(n for n in noticed if n < sealed)].until
        changes.insert(0, (at, word_diff(texts[0], texts[sealed], withheld="(words removed)")))
    return changes


@game_view()
def versions(request: HttpRequest, table: GamePage, post_id: int) -> HttpResponse:
    post = post_or_404(table, post_id)
    if post.gone:
        raise Http404
    changes = _changes(post, table.viewer, own=is_by(post, table.seat))
    return table.render(request, "threads/versions.html", post=post, changes=changes[::-1])


urlpatterns = [
    path("posts/<int:post_id>/edit/", change, {"form": EditForm}),
    path("posts/<int:post_id>/delete/", change, {"form": DeleteForm}),
    path("posts/<int:post_id>/history/", versions),
]
