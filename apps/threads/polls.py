"""Voting in a post's poll, closing it, and drawing it."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import path

from apps.accounts.fields import PickNumber
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Count
from apps.engine.polls import Poll
from apps.markup.inlays import POLL_MARK
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.posts.models import Post
from apps.posts.writing import is_by
from apps.threads.one_post import OnPost, OnPostForm, post_form_page, post_or_404
from apps.turns.open_game import OpenGame
from apps.turns.polls import tell_of_the_close

AS_TEXT = re.compile(f'{POLL_MARK}<div class="poll">.*?</div>', re.S)


class OnPoll(OnPost):
    needs = "seat"

    @abstractmethod
    def change(self, poll: Poll, post: Post, opened: OpenGame, context: Context) -> None: ...

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        post = self.found(opened, context)
        body = post.body
        if body.poll is None or post.gone or post.void:
            raise Refusal("That post has no poll to vote in.")
        if not body.poll.is_open(opened.now):
            raise Refusal("That poll has closed.")
        self.change(body.poll, post, opened, context)
        post.inlays = body.inlays
        post.save(update_fields=["inlays"])
        opened.note_poll(post)
        return ()


class VoteInPoll(OnPoll):
    """A later vote replaces an earlier one."""

    choices: list[Count]  # options, counted from 1

    def change(self, poll: Poll, post: Post, opened: OpenGame, context: Context) -> None:
        choices = sorted(set(self.choices))
        if not choices or choices[-1] > len(poll.options) or (choices[1:] and not poll.many):
            raise Refusal(f"Choose {'at least ' * poll.many}one of the poll's options.")
        poll.votes[opened.acting_seat(context).key] = choices


class ClosePoll(OnPoll):
    def change(self, poll: Poll, post: Post, opened: OpenGame, context: Context) -> None:
        seat = opened.acting_seat(context)
        if not (seat.is_gm or is_by(post, seat)):
            raise Refusal("Only its writer or a GM can close a poll.")
        poll.closes_at = opened.now
        tell_of_the_close(post, opened.notices, but=seat.key)


class VoteForm(OnPostForm):
    move, heading, button, done = VoteInPoll, "Vote", "Vote", "Your vote is in."
    choices = PickNumber(many=True)

    def prepare(self) -> None:
        poll = self.post.body.poll
        self.fields["choices"].label = poll.question if poll else ""
        self.offer("choices", dict(enumerate(poll.options if poll else [], start=1)))


class CloseForm(OnPostForm):
    move, heading, button = ClosePoll, "Close this poll", "Close it"
    intro = "No more votes will be taken, and its readers will be told."


def _options(poll: Poll, table: GamePage) -> list[dict[str, Any]]:
    own = [] if table.viewer.through else poll.votes.get(table.viewer.seat or "", [])
    options = []
    for number, text in enumerate(poll.options, start=1):
        voters = sorted(
            table.name_of(seat) for seat, votes in poll.votes.items() if number in votes
        )
        options.append(
            {
                "number": number,
                "text": text,
                "mine": number in own,
                "count": None if poll.secret and poll.is_open(table.now) else len(voters),
                "voters": [] if poll.secret else voters,
            }
        )
    return options


def with_its_poll(html: str, post: Post, table: GamePage, csrf_token: str) -> str:
    """A post's HTML with the poll as it stands, in place of its text."""
    if not (poll := post.body.poll):
        return html
    is_open = poll.is_open(table.now) and not (post.void or post.gone)
    context = {
        "table": table,
        "csrf_token": csrf_token,
        "post": post,
        "poll": poll,
        "options": _options(poll, table),
        "is_open": is_open,
        "may_vote": is_open and table.seat and csrf_token,
        "may_close": table.viewer.is_gm or is_by(post, table.seat),
    }
    return AS_TEXT.sub(lambda _: render_to_string("threads/ballot.html", context), html)


@game_view("seat")
def on_a_poll(
    request: HttpRequest, table: GamePage, post_id: int, form: type[OnPostForm]
) -> HttpResponse:
    post = post_or_404(table, post_id)
    if post.gone or not post.body.poll:
        raise Http404
    return post_form_page(request, table, form, post)


urlpatterns = [
    path("posts/<int:post_id>/vote/", on_a_poll, {"form": VoteForm}, "vote_in_poll"),
    path("posts/<int:post_id>/close/", on_a_poll, {"form": CloseForm}, "close_poll"),
]
