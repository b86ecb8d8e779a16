"""The one write path. Pages, the admin, the scheduler and scenarios all change a game here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction

from apps.engine.amending import Amend, make
from apps.engine.audiences import SeatId
from apps.engine.dice import RandomSource, Source
from apps.engine.events import Refusal
from apps.engine.moves import Move
from apps.engine.protocol import Stage
from apps.games.models import Entry, Game
from apps.turns import deadlines, failures
from apps.turns.book import Book
from apps.turns.models import UsedKey
from apps.turns.moves import moving_in, reopening
from apps.turns.moves.base import TableMove


@dataclass(frozen=True)
class Ticket:
    """What a form carries: a one-use key and, if it matters, the turn that it was drawn for."""

    key: UUID
    turn: str | None = None


def turn_mark(game: Game, stage: Stage) -> str:
    return f"{game.rewinds}/{stage.turn}"


def already_used(ticket: Ticket, game: Game) -> bool:
    return UsedKey.objects.filter(game=game, key=ticket.key).exists()


def refuse_if_stale(ticket: Ticket, game: Game, stage: Stage) -> None:
    if ticket.turn in (None, turn_mark(game, stage)):
        return
    rewound = not str(ticket.turn).startswith(f"{game.rewinds}/")
    raise Refusal(
        f"The game has {'been rewound' if rewound else 'moved on'} since you opened this form, so "
        f"nothing was done. It now stands at: {stage.label}. If you still mean it, send it again."
    )


def bring_up_to_date(game: Game, *, now: datetime, source: Source | None = None) -> Book:
    """Do all that has fallen due in a game whose row is locked."""
    book = Book(game, now=now, source=source or RandomSource())
    deadlines.settle(book)
    book.remind()
    book.send_news()
    return book


def _open(game: Game, *, now: datetime, source: Source | None) -> Book:
    """Up to date or, if its rules fail at that, flagged and as it was stored."""
    try:
        with transaction.atomic():
            return bring_up_to_date(game, now=now, source=source)
    except Exception as error:
        if not failures.is_a_fault_in(game, error):
            raise
        game.refresh_from_db()
        failures.flag_deadline(game, error, now=now)
        return Book(game, now=now, source=source or RandomSource())


def write(
    *,
    game_id: int,
    now: datetime,
    actor: SeatId | None = None,
    moves: Sequence[Move] = (),
    ticket: Ticket | None = None,
    source: Source | None = None,
) -> bool:
    """Settle any deadline that has passed, then make all of `moves` or raise `Refusal`.

    Returns False, having made no move, if the ticket was used before.
    """
    with transaction.atomic():
        # The row lock is why two workers, or a worker and a GM, resolve a turn only once.
        game = Game.objects.select_for_update().get(pk=game_id)
        if game.is_example:
            raise Refusal("An example cannot be changed. Copy it to a practice table to play on.")
        book = _open(game, now=now, source=source)
        if ticket and already_used(ticket, game):
            return False
        try:
            with transaction.atomic():  # a refusal undoes the moves, but not the settling
                if ticket:
                    refuse_if_stale(ticket, game, book.rules.stage(book.state))
                    UsedKey.objects.create(game=game, key=ticket.key)
                for move in moves:
                    _make(book, actor, move)
                book.send_news(but=actor)
            return True
        except Refusal as caught:
            refusal = caught
        except Exception as error:
            if not failures.is_a_fault_in(game, error):
                raise
            failures.report_move(game, error, now=now)
            refusal = Refusal(failures.FAILED)
    raise refusal


def _make(book: Book, actor: SeatId | None, move: Move) -> None:
    seat = book.seat(actor)
    if seat and not seat.present:
        seat = None
    at_table = move if isinstance(move, TableMove) else None
    if book.game.finished_at and not (at_table and at_table.outlasts_the_game):
        raise Refusal("This game is finished.")
    if seat is None and not (at_table and at_table.needs == "nobody"):
        raise Refusal("You have no seat in this game.")
    if book.is_overdue and not (at_table or isinstance(move, Amend)):
        raise Refusal(failures.STUCK)  # it would count as made in time
    deadlines.hold_timers(book)
    if at_table:
        at_table.check_rank(seat)
        kind, events = Entry.Kind.TABLE, list(at_table.perform(book, seat))
        if not events:  # talk and applications are not part of the game's record
            return
    elif book.game.moving_in:
        kind, events = Entry.Kind.TABLE, moving_in.draft(book, move, actor)
    else:
        kind = Entry.Kind.MOVE
        events = book.take(make(book.rules, book.state, move, book.context(actor)))
    arguments = move.model_dump(mode="json", exclude_defaults=True)
    book.record(kind=kind, move=move.move_name(), actor=actor, events=events, arguments=arguments)
    reopening.resume_if_posted(book, events)
    for sequel in at_table.sequel() if at_table else ():
        _make(book, actor, sequel)
