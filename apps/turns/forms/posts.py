"""Writing a post or a thread, and what can be done to one afterwards."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.text import Truncator

from apps.accounts.fields import LineField, Pick
from apps.engine.moves import Move, parse
from apps.games.fulltext import plain
from apps.posts.models import Post
from apps.posts.writing import readers_of, within_of
from apps.turns.composer import PostField
from apps.turns.forms import TableForm, reason_field
from apps.turns.moves import posts, speech

SHOWN_OF_A_POST = 300


def thread_draft_key(slug: str) -> tuple[object, ...]:
    """Of the box under a thread's posts."""
    return __name__, "PostForm", [slug]


class PostForm(TableForm):
    move, kept_with_draft = speech.Speak, ("aside", "voice")
    text = PostField(label="Your post", required=True)
    aside = forms.BooleanField(label="Out of character", required=False)
    voice = LineField(
        label="Speak as",
        required=False,
        widget=forms.TextInput({"list": "voices", "autocomplete": "off"}),
    )

    @property
    def draft_key(self) -> tuple[object, ...]:
        return thread_draft_key(self.fixed["thread"])

    def clean(self) -> dict[str, object]:
        self.cleaned_data["in_character"] = not self.cleaned_data.pop("aside")
        return self.cleaned_data


class ThreadForm(TableForm):
    move, kept_with_draft = speech.StartThread, ("title", "readers", "in_character")
    heading, button = "Start a thread", "Start the thread"
    title = LineField()
    readers_note = "those that you tick above or, if none, all who can read the game"
    readers = Pick(
        many=True,
        required=False,
        label="To make it private, choose its readers",
        help_text="Only you and they will know of it. A GM cannot read it unless you tick them.",
    )
    in_character = forms.BooleanField(label="Posts here are in character", required=False)
    text = PostField(label="First post", required=True)

    def prepare(self) -> None:
        company, own = self.table.company, self.table.viewer.seat
        names = {
            seat.key: company.called(seat) + (", GM" if seat.is_gm else "")
            for seat in company.present
        }
        self.offer("readers", {**{k: v for k, v in names.items() if k != own}, own: "Only myself"})

    def clean_readers(self) -> list[str] | None:
        return self.cleaned_data["readers"] or None


class WatchForm(TableForm):
    move = speech.Watch

    def prepare(self) -> None:
        self.heading = self.button = "Watch this thread" if self.fixed["on"] else "Stop watching"
        self.done = "You will be told of new posts here." if self.fixed["on"] else "Not watching."


class OnPostForm(TableForm):
    post: Post

    def __init__(self, *arguments: Any, post: Post, **fixed: Any) -> None:
        self.post = post
        super().__init__(*arguments, post=post.pk, **fixed)

    def prepare(self) -> None:
        text = " ".join(map(plain, self.post.body.parts_for(self.table.viewer)))
        self.quote = "" if self.post.gone else Truncator(text).chars(SHOWN_OF_A_POST)


class EditForm(OnPostForm):
    move, heading, button = posts.EditPost, "Edit your post", "Save the edit"
    restores_drafts = False  # or Cancel would not cancel
    intro = "The post will be marked as edited, and its readers can see what changed."
    text = PostField(label="Your post", required=True, rows=10)

    def prepare(self) -> None:
        self.initial["text"] = self.post.source
        self.audience = readers_of(self.post, within_of(self.post))


class DeleteForm(OnPostForm):
    move, heading, button, drastic = posts.DeletePost, "Delete your post", "Delete it", True
    intro = "Its text and its history go for good. Any roll or move that it made stays."


class ReportForm(OnPostForm):
    move, heading, button = posts.ReportPost, "Report this post", "Report it"
    intro = "They will see your name, and the post as you see it, even if it is private."
    done = "It is reported. Thank you."
    to = forms.ChoiceField(
        choices=[("gms", "This game's GMs"), ("staff", "The site's staff")],
        initial="gms",
        widget=forms.RadioSelect,
    )
    reason = reason_field(help_text="What is wrong with it?")

    def prepare(self) -> None:
        super().prepare()
        if self.table.role_of(self.post.seat) or self.table.viewer.is_gm:
            self.initial["to"] = "staff"

    def moves(self) -> Sequence[Move]:
        values = dict(self.cleaned_data, user=self.table.user and self.table.user.pk)
        values["to_staff"] = values.pop("to") == "staff"
        return [parse(self.move, values | self.fixed)]


class HideForm(OnPostForm):
    move, heading, button = posts.HidePost, "Hide this post", "Hide it"
    intro = "Only its writer and the GMs will be able to open it. Any roll or move stays."
    reason = reason_field(help_text="Shown in its place.")


class UnhideForm(OnPostForm):
    move, heading, button = posts.HidePost, "Show this post again", "Show it"


class DismissReportForm(TableForm):
    move, heading, button = posts.DismissReport, "Close this report", "Close it"
