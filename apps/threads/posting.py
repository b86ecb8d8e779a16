"""Writing a post, and starting a thread."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Annotated

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from pydantic import Field

from apps.accounts.fields import LineField, Pick
from apps.accounts.requests import posted
from apps.engine.audiences import EVERYONE, NOBODY, Audience, SeatId, only
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Move
from apps.engine.passages import in_the_open
from apps.engine.text import LONGEST_NAME, Line, Name, Prose, fold
from apps.games.access import audience_column, audience_of
from apps.games.models import Seat
from apps.pages.access import game_view
from apps.pages.composer import PostField
from apps.pages.move_form import TableForm
from apps.pages.page import GamePage
from apps.pages.submitting import submit
from apps.posts.models import STORY, TALK, Post, Thread
from apps.posts.reading import threads_for
from apps.posts.writing import store, write_post
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove

Speech = Annotated[Prose, Field(exclude=True)]  # the post keeps it, and the journal need not


def thread_at(opened: OpenGame, seat: Seat, slug: str) -> Thread:
    thread = threads_for(opened.game, seat.viewer).filter(slug=slug).first()
    if thread is None:
        raise Refusal("There is no such thread.")
    return thread


class Speak(TableMove):
    needs = "seat"
    outlasts_the_game = True
    text: Speech
    thread: str = STORY
    in_character: bool = True
    voice: Annotated[Line, Field(max_length=LONGEST_NAME)] = ""  # a GM can speak as anyone

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        seat = opened.acting_seat(context)
        thread, rules = thread_at(opened, seat, self.thread), opened.rules
        if opened.game.finished_at and thread.closes_with_the_game:
            raise Refusal("This game is finished. Its epilogue and table talk stay open.")
        in_character, voice = self.in_character and thread.in_character, self._voice(opened, seat)
        post = Post(
            thread=thread,
            seat=seat.key,
            voice=rules.signature(opened.state, seat.viewer, voice) if in_character else "",
            in_character=in_character,
            source=self.text,
            at=opened.now,
        )
        within = rules.listeners(opened.state, seat.viewer, thread.slug) if thread.tab else EVERYONE
        written = write_post(post, opened.directory, opened.dice, within=within, voice=voice)
        store([written])
        opened.written.append(written)
        opened.note_poll(post)
        opened.notices.tell_of_post(post, written.body)
        if opened.dice.drawn:  # a roll belongs to an entry of the journal
            yield Event(kind="roll", text="Dice are rolled.", audience=NOBODY, quiet=True)

    def _voice(self, opened: OpenGame, seat: Seat) -> str:
        if not self.voice:
            return opened.directory.characters.get(seat.key, "")
        own = (each for each in opened.directory.voices_of(seat) if fold(each) == fold(self.voice))
        if not (voice := next(own, "")) and not seat.is_gm:
            raise Refusal(
                f"You do not play {self.voice}. Only a GM can speak as another character."
            )
        return voice or self.voice

    def sequel(self, opened: OpenGame, context: Context) -> Sequence[Move]:
        in_play = not (opened.game.moving_in or opened.is_overdue)
        if not (in_play and self.thread == STORY and self.in_character and in_the_open(self.text)):
            return []
        voice = self._voice(opened, opened.acting_seat(context))
        return opened.rules.after_a_post(opened.state, context.viewer, voice)


class Chat(Speak):
    thread: str = TALK


class StartThread(TableMove):
    needs = "seat"
    title: Name = Field(exclude=True)
    in_character: bool = False
    text: Speech
    readers: list[SeatId] | None = None  # besides its starter; None for an open thread

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        seat = opened.acting_seat(context)
        for thread in threads_for(opened.game, seat.viewer):
            if fold(thread.title) == fold(self.title):
                raise Refusal(f"There is already a thread called {thread.title}.")
        if not {*(self.readers or ())} <= {each.key for each in opened.directory.present}:
            raise Refusal("One of those readers has left the game.")
        circle = only(*{seat.key, *(self.readers or ())})
        thread = opened.game.threads.create(
            slug=f"t{secrets.token_hex(4)}",  # a count would give away private threads
            title=self.title,
            in_character=self.in_character,
            audience=audience_column(EVERYONE if self.readers is None else circle),
            watchers=circle.seats,
        )
        return Speak(text=self.text, thread=thread.slug).play(opened, context)


def thread_draft_key(slug: str) -> tuple[object, ...]:
    """The `draft_key` of the box under a thread's posts, for a form that shares its drafts."""
    return Speak.move_name(), [slug]


class PostForm(TableForm):
    move, kept_with_draft = Speak, ("aside", "voice")
    text = PostField(label="Your post", required=True)
    aside = forms.BooleanField(label="Out of character", required=False)
    voice = LineField(
        label="Speak as",
        required=False,
        widget=forms.TextInput({"list": "voices", "autocomplete": "off"}),
    )

    def prepare(self) -> None:
        if not self.table.viewer.is_gm and len(self.table.voices) > 1:
            self.fields["voice"].widget = forms.Select(choices=[(v, v) for v in self.table.voices])

    def clean(self) -> dict[str, object]:
        self.cleaned_data["in_character"] = not self.cleaned_data.pop("aside")
        return self.cleaned_data


class ThreadForm(TableForm):
    move, kept_with_draft = StartThread, ("title", "readers", "in_character")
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
        directory, own = self.table.directory, self.table.viewer.seat
        names = {
            seat.key: directory.called(seat) + (", GM" if seat.is_gm else "")
            for seat in directory.present
        }
        self.offer("readers", {**{k: v for k, v in names.items() if k != own}, own: "Only myself"})

    def clean_readers(self) -> list[str] | None:
        return self.cleaned_data["readers"] or None


def listeners(table: GamePage, thread: Thread) -> Audience | None:
    """Who would read a post made here now. None if this person cannot make one."""
    if table.seat is None or (table.game.finished_at and thread.closes_with_the_game):
        return None
    if not thread.tab:
        return audience_of(thread.audience)
    try:
        return table.rules.listeners(table.state, table.viewer, thread.slug)
    except Refusal:
        return None


@game_view("seat")
def start_thread(request: HttpRequest, table: GamePage) -> HttpResponse:
    form = ThreadForm(posted(request), table)
    if submit(request, form):
        return redirect(threads_for(table.game, table.viewer).latest("pk"))
    back = table.url("thread", TALK)
    return table.render(request, "pages/form_page.html", form=form, back=back, tab=TALK)


urlpatterns = [
    path("threads/new/", start_thread, name="start_thread"),
]
