"""Posts, threads and lore. The write path keeps them in order with the game's events."""

from collections.abc import Iterable
from typing import ClassVar

from apps.engine.audiences import EVERYONE
from apps.engine.events import Event, Refusal
from apps.engine.text import Name, Prose, fold
from apps.games.models import Seat
from apps.posts.models import STORY, TALK
from apps.posts.reading import threads_for
from apps.posts.writing import add_post
from apps.turns.book import Book
from apps.turns.moves.base import Rank, TableMove
from apps.wiki import editing
from apps.wiki.shelf import Shelf


class Speak(TableMove):
    needs: ClassVar[Rank] = "seat"
    outlasts_the_game = True
    text: Prose
    thread: str = STORY
    in_character: bool = True

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        assert seat is not None
        thread = threads_for(book.game, seat.viewer).filter(slug=self.thread).first()
        if thread is None:
            raise Refusal("There is no such thread.")
        if book.game.finished_at and thread.in_character:
            raise Refusal("This game is finished, and its story closed. Table talk stays open.")
        if not self.text:
            raise Refusal("Write something first.")
        in_character, rules = self.in_character and thread.in_character, book.rules
        add_post(
            thread=thread,
            seat=seat.key,
            voice=rules.characters(book.state).get(seat.key, "") if in_character else "",
            in_character=in_character,
            audience=rules.listeners(book.state, seat.key, thread.slug) if thread.tab else EVERYONE,
            source=self.text,
            at=book.now,
        )
        return ()


class Chat(Speak):
    thread: str = TALK


class StartThread(TableMove):
    needs = "seat"
    title: Name
    in_character: bool = False
    text: Prose

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        assert seat is not None
        for thread in threads_for(book.game, seat.viewer):
            if fold(thread.title) == fold(self.title):
                raise Refusal(f"There is already a thread called {thread.title}.")
        slug = f"t{book.game.threads.count() + 1}"
        book.game.threads.create(slug=slug, title=self.title, in_character=self.in_character)
        return Speak(text=self.text, thread=slug).perform(book, seat)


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
