"""Posts, threads and lore. The write path keeps them in order with the game's events."""

import secrets
from collections.abc import Iterable
from typing import Annotated, ClassVar

from pydantic import Field

from apps.engine.audiences import EVERYONE, NOBODY, SeatId, only
from apps.engine.events import Event, Refusal
from apps.engine.text import LONGEST_NAME, Line, Name, Prose, fold
from apps.games.access import audience_column
from apps.games.models import Seat
from apps.posts.models import STORY, TALK, Post, Thread
from apps.posts.reading import threads_for
from apps.posts.writing import store, write_post
from apps.turns.book import Book
from apps.turns.moves.base import Rank, TableMove
from apps.wiki import editing
from apps.wiki.shelf import Shelf

Speech = Annotated[Prose, Field(exclude=True)]  # the post keeps it, and the journal need not


def thread_at(book: Book, seat: Seat, slug: str) -> Thread:
    thread = threads_for(book.game, seat.viewer).filter(slug=slug).first()
    if thread is None:
        raise Refusal("There is no such thread.")
    return thread


class Speak(TableMove):
    needs: ClassVar[Rank] = "seat"
    outlasts_the_game = True
    text: Speech
    thread: str = STORY
    in_character: bool = True
    voice: Annotated[Line, Field(max_length=LONGEST_NAME)] = ""  # a GM can speak as anyone

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        assert seat is not None
        thread, rules = thread_at(book, seat, self.thread), book.rules
        if book.game.finished_at and thread.closes_with_the_game:
            raise Refusal("This game is finished. Its epilogue and table talk stay open.")
        in_character = self.in_character and thread.in_character
        post = Post(
            thread=thread,
            seat=seat.key,
            voice=self._voice(book, seat) if in_character else "",
            in_character=in_character,
            source=self.text,
            at=book.now,
        )
        within = rules.listeners(book.state, seat.viewer, thread.slug) if thread.tab else EVERYONE
        written = write_post(post, book.company, book.dice, within=within)
        store([written])
        book.newsroom.tell_of_post(post, written.body)
        if book.dice.drawn:  # a roll belongs to an entry of the journal
            yield Event(kind="roll", text="Dice are rolled.", audience=NOBODY, quiet=True)

    def _voice(self, book: Book, seat: Seat) -> str:
        own = book.company.characters.get(seat.key, "")
        if not self.voice or fold(self.voice) == fold(own):
            return own
        if not seat.is_gm:
            raise Refusal("Only a GM can speak as another character.")
        return self.voice


class Chat(Speak):
    thread: str = TALK


class StartThread(TableMove):
    needs = "seat"
    title: Name = Field(exclude=True)
    in_character: bool = False
    text: Speech
    readers: list[SeatId] | None = None  # besides its starter; None for an open thread

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        assert seat is not None
        for thread in threads_for(book.game, seat.viewer):
            if fold(thread.title) == fold(self.title):
                raise Refusal(f"There is already a thread called {thread.title}.")
        if not {*(self.readers or ())} <= {each.key for each in book.company.present}:
            raise Refusal("One of those readers has left the game.")
        circle = only(*{seat.key, *(self.readers or ())})
        thread = book.game.threads.create(
            slug=f"t{secrets.token_hex(4)}",  # a count would give away private threads
            title=self.title,
            in_character=self.in_character,
            audience=audience_column(EVERYONE if self.readers is None else circle),
            watchers=circle.seats,
        )
        return Speak(text=self.text, thread=thread.slug).perform(book, seat)


class Watch(TableMove):
    needs = "seat"
    outlasts_the_game = True
    thread: str
    on: bool

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        assert seat is not None
        thread = thread_at(book, seat, self.thread)
        others = [key for key in thread.watchers if key != seat.key]
        thread.watchers = [*others, seat.key] if self.on else others
        thread.save(update_fields=["watchers"])
        return ()


class WritePage(TableMove):
    """For scenarios, which have no wiki editor."""

    needs = "seat"
    title: Name
    text: Prose

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        assert seat is not None
        roles = book.rules.roles(book.state)
        shelf = Shelf(book.game, book.now, True, seat.is_gm, seat=seat.key, roles=roles)
        if page := shelf.find(fold(self.title)):
            editing.edit(shelf, page, base=page.source, source=self.text)
        else:
            editing.create(shelf, title=self.title, source=self.text)
        return ()
