"""Reopening the last posted turn with its orders and dice, and posting it again.

The moves made since are set aside. At the new post, each is made again if it still fits.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from apps.engine.amending import make, moves_of
from apps.engine.audiences import Roster, only
from apps.engine.desk import TURN_POSTED, PostTurn
from apps.engine.dice import Dice, ScriptedSource
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import parse
from apps.engine.protocol import AnyRuleset, Context, Outcome
from apps.engine.text import Reason
from apps.engine.wording import timed
from apps.games import journal
from apps.games.batches import one_by_one
from apps.games.models import Entry, Game, Seat
from apps.posts.models import Post
from apps.turns.book import Book
from apps.turns.moves.base import TableMove, announce, who


def last_posting(game: Game) -> Entry | None:
    postings = journal.undoable(game).filter(move__in=[PostTurn.move_name(), "post"])
    for entry in one_by_one(postings, 10, by="-number"):
        if any(event["kind"] == TURN_POSTED for event in entry.events):
            return entry
    return None


def moves_since(posting: Entry) -> QuerySet[Entry]:
    later = journal.undoable(posting.game).filter(number__gt=posting.number)
    return later.filter(kind=Entry.Kind.MOVE).order_by("number")


class ReopenTurn(TableMove):
    reason: Reason

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        game, posting = book.game, last_posting(book.game)
        if game.set_aside or posting is None:
            raise Refusal(
                "A turn is reopened already."
                if posting or game.set_aside
                else "No turn has been posted yet."
            )
        game.promised_until = getattr(book.state, "lock_at", None)
        book.state = self._draft(book, posting)
        game.set_aside = [posting.number, *moves_since(posting).values_list("number", flat=True)]
        journal.undoable(game).filter(number__gte=posting.number).update(void=True)
        game.entries.filter(number__in=game.set_aside).update(dice_kept=True)
        game.rewinds += 1
        yield self.announcement(
            f"{who(seat)} reopens {book.rules.stage(book.state).label}, with its orders and dice "
            "kept. Moves made since will be made again when it is posted, if they still fit.",
            self.reason,
        )
        yield from book.catch_up()

    def _draft(self, book: Book, posting: Entry) -> Any:
        past = book.app.state_from(*journal.state_after(book.game, posting.number - 1))
        rolls = list(posting.rolls.order_by("number"))
        faces = ScriptedSource(face for roll in rolls for face in roll.faces)
        dice = Dice(faces, rolls[0].number - 1 if rolls else 0)
        state = book.rules.reopen(
            past=past, present=book.state, context=replace(book.context(None), dice=dice)
        )
        posts = Post.objects.filter(entry=posting)
        state.story = next(p.source for p in posts if p.event and p.event.kind == TURN_POSTED)
        return state


def set_aside(game: Game) -> QuerySet[Entry]:
    return game.entries.filter(number__in=game.set_aside[1:]).order_by("number")


def again(rules: AnyRuleset, state: Any, entry: Entry, context: Context) -> Outcome[Any]:
    move, roster = parse(moves_of(rules)[entry.move], entry.arguments), context.roster
    if entry.actor in roster.seats:
        return make(rules, state, move, replace(context, actor=entry.actor))
    # Its maker has left since, and is seated for just as long as it takes.
    then = replace(
        context, actor=entry.actor, roster=Roster(roster.seats | {entry.actor}, roster.gms)
    )
    made = make(rules, rules.reseat(state, then).state, move, then)
    return Outcome(rules.reseat(made.state, context).state, made.events)


def _keep_the_promised_time(book: Book) -> None:
    """The next turn had a deadline already, which may have been extended."""
    promised = book.game.promised_until
    for deadline in book.rules.deadlines(book.state):
        if promised and deadline.at < promised:
            book.postpone(deadline, promised - deadline.at)
            event = announce(
                "extend", f"The time given before stands. {deadline.label}: {timed(promised)}."
            )
            book.record(kind=Entry.Kind.TABLE, move="extend", actor=None, events=[event])


def resume_if_posted(book: Book, events: list[Event]) -> None:
    game = book.game
    if not (game.set_aside and any(event.kind == TURN_POSTED for event in events)):
        return
    entries, game.set_aside = list(set_aside(game)), []
    game.save(update_fields=["set_aside"])
    _keep_the_promised_time(book)
    for entry in entries:
        state = book.state
        try:
            with transaction.atomic():
                repeated = book.take(again(book.rules, state, entry, book.context(None)))
                book.record(
                    kind=Entry.Kind.MOVE,
                    move=entry.move,
                    actor=entry.actor,
                    events=repeated,
                    arguments=entry.arguments,
                    repeats=entry,
                )
        except Refusal as refusal:
            book.state = state
            text = f"A move of yours ({entry.deed}) no longer fits the amended turn. {refusal.text}"
            book.newsroom.tell(Notify(only(entry.actor), text, urgent=True))
