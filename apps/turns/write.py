"""The one write path. Pages, the admin, the scheduler and scenarios all change a game here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction

from apps.accounts.models import User
from apps.engine.amending import Amend
from apps.engine.audiences import SeatId
from apps.engine.dice import RandomSource, Source
from apps.engine.events import Refusal
from apps.engine.moves import Move
from apps.engine.playing import make
from apps.engine.protocol import Stage
from apps.games.models import Entry, Game
from apps.notices.sending import NewNotice, notify
from apps.turns import deadlines, failures, moving_in
from apps.turns.models import UsedKey
from apps.turns.open_game import OpenGame
from apps.turns.outages import Outages
from apps.turns.replaying import replay_if_posted
from apps.turns.rewinding import rewind_if_ordered
from apps.turns.table_move import TableMove

FINISHED = "This game is finished."


@dataclass(frozen=True)
class Ticket:
    """What a form carries: a one-use key and, if it matters, the turn that it was drawn for."""

    key: UUID
    turn: str | None = None
    # A program chooses its own keys. This, made from the move too, tells its retry from a mistake.
    key_with_move: UUID | None = None


def turn_mark(game: Game, stage: Stage) -> str:
    return f"{game.rewinds}/{stage.turn}"


def already_used(ticket: Ticket, game: Game) -> bool:
    used = UsedKey.objects.filter(game=game)
    if not used.filter(key=ticket.key).exists():
        return False
    if ticket.key_with_move and not used.filter(key=ticket.key_with_move).exists():
        raise Refusal("That Idempotency-Key was used for another move. Send a new one.")
    return True


def refuse_if_stale(ticket: Ticket, game: Game, stage: Stage) -> None:
    if ticket.turn in (None, turn_mark(game, stage)) or not stage.turn:  # a stand-in has no turns
        return
    rewound = not str(ticket.turn).startswith(f"{game.rewinds}/")
    raise Refusal(
        f"The game has {'been rewound' if rewound else 'moved on'} since you opened this form, so "
        f"nothing was done. It now stands at: {stage.label}. If you still mean it, send it again."
    )


def bring_up_to_date(opened: OpenGame, outages: Outages) -> list[NewNotice]:
    """Do all that has fallen due in a game whose row is locked, and return the notices to send."""
    deadlines.meet_all_due(opened, outages)
    opened.remind()
    return opened.take_news()


def _open(game: Game, *, now: datetime, source: Source, stand_in: bool) -> OpenGame:
    """Open a game and bring it up to date. If its rules fail at that, flag it and leave it."""
    seats = game.seats.select_related("user")
    if not stand_in:
        try:
            with transaction.atomic():
                opened = OpenGame(game, list(seats.all()), now=now, source=source)
                notify(game, bring_up_to_date(opened, Outages()), now=now)
                return opened
        except Exception as error:
            if not failures.is_a_fault_in(game, error):
                raise
            game.refresh_from_db()
            failures.flag_deadline(game, error, now=now)
    return OpenGame(game, list(seats.all()), now=now, source=source, stand_in=stand_in)


def write(
    *,
    game_id: int,
    now: datetime,
    actor: SeatId | None = None,
    user: User | None = None,
    moves: Sequence[Move] = (),
    ticket: Ticket | None = None,
    source: Source | None = None,
) -> bool:
    """Settle any deadline that has passed, then make all of `moves` or raise `Refusal`.

    `actor` is the seat that makes them, and `user` the person who is signed in. The caller
    vouches for both. Returns False, having made no move, if the ticket was used before.
    """
    with transaction.atomic():
        # The row lock is why two workers, or a worker and a GM, resolve a turn only once.
        game = Game.objects.select_for_update().get(pk=game_id)
        if game.is_example:
            raise Refusal("An example cannot be changed. Copy it to a practice table to play on.")
        # If the rules fail, the table's own moves are tried again without them.
        only_the_tables = all(isinstance(move, TableMove) for move in moves)
        for stand_in in (False, True) if only_the_tables else (False,):
            try:
                opened = _open(game, now=now, source=source or RandomSource(), stand_in=stand_in)
                opened.user = user
                return _make_all(opened, actor, moves, ticket)
            except Refusal as caught:
                refusal = caught
                break
            except Exception as error:
                if not failures.is_a_fault_in(game, error):
                    raise
                game.refresh_from_db()
                failures.flag_failure(game, error, now=now)
                refusal = Refusal(failures.FAILED)
    raise refusal  # outside the transaction, which keeps the deadlines that were met


def _make_all(
    opened: OpenGame, actor: SeatId | None, moves: Sequence[Move], ticket: Ticket | None
) -> bool:
    game = opened.game
    if ticket and already_used(ticket, game):
        return False
    with transaction.atomic():
        if ticket:
            refuse_if_stale(ticket, game, opened.rules.stage(opened.state))
            keys = filter(None, [ticket.key, ticket.key_with_move])
            UsedKey.objects.bulk_create(UsedKey(game=game, key=key) for key in keys)
        for move in moves:
            _make(opened, actor, move)
        notify(game, opened.take_news(but=actor), now=opened.now)
    return True


def _make(opened: OpenGame, actor: SeatId | None, move: Move) -> None:
    game, at_table = opened.game, isinstance(move, TableMove)
    if game.finished_at and not (isinstance(move, TableMove) and move.outlasts_the_game):
        raise Refusal(FINISHED)
    if opened.is_overdue and not (at_table or isinstance(move, Amend)):
        raise Refusal(failures.STUCK)  # or a late move would get in before the deadline
    deadlines.shift_paused_deadlines(opened)
    seat = opened.seat(actor)
    context = opened.context(actor if seat and seat.present else None)
    if at_table:
        move.check_rank(opened.state, context)
        kind, events = Entry.Kind.TABLE, list(move.play(opened, context))
    elif game.moving_in:
        kind, events = Entry.Kind.TABLE, moving_in.draft(opened, move, context)
    else:
        move.check_rank(opened.state, context)
        move = move.pinned(opened.state, context)
        kind, events = Entry.Kind.MOVE, opened.take(make(opened.state, move, context))
    if events or not at_table:  # talk and applications are not part of the game's record
        name, arguments = move.move_name(), move.model_dump(mode="json", exclude_defaults=True)
        opened.record(kind=kind, move=name, actor=actor, events=events, arguments=arguments)
        rewind_if_ordered(opened, events)
        replay_if_posted(opened, events)
    for sequel in move.sequel(opened, context) if isinstance(move, TableMove) else ():
        _make(opened, actor, sequel)
