"""A rewind is a new entry that restores an older state. What it undoes stays visible as void."""

from apps.engine.audiences import SeatId
from apps.engine.events import Event, Refusal, RewindGame
from apps.engine.wording import timed
from apps.games import journal
from apps.games.models import Entry
from apps.turns.open_game import OpenGame
from apps.turns.table_move import announce, who


def rewind(
    opened: OpenGame, actor: SeatId | None, *, before: int | None, reason: str
) -> list[Event]:
    """Undo the entry numbered `before` and all since, or else the last that can be undone."""
    game, undoable = opened.game, journal.undoable(opened.game).order_by("number")
    first = (undoable.filter(number=before) if before else undoable).last()
    if first is None:
        raise Refusal("That move is not in the journal, or has been undone already.")
    past, viewer = opened.state_before(first.number), opened.context(actor).viewer
    if why := opened.rules.why_not_rewind(past=past, present=opened.state, viewer=viewer):
        raise Refusal(why)
    opened.state = opened.rules.rewind(past=past, present=opened.state)
    undone = undoable.filter(number__gte=first.number)
    seen = journal.first_public(undone)
    undone.update(void=True)
    game.rewinds += 1
    if game.reopened and first.number <= game.reopened.posting:
        game.reopened = None  # its later moves followed from a turn that is now undone
    game.clock.paused_at, game.clock.needs_fresh_deadlines = opened.now, True
    how_far = f" to before “{seen.deed}”, of {timed(seen.at)}" if seen else ""
    text = (
        f"{who(actor)} rewinds the game{how_far}, and pauses the clock. What was undone is marked "
        "void."
    )
    return [announce("rewind", text, reason), *opened.reseat()]


def rewind_if_ordered(opened: OpenGame, events: list[Event]) -> None:
    """Carry out any rewind that the rules themselves have decided on."""
    for order in (each for event in events for each in event.effects):
        if isinstance(order, RewindGame):
            try:
                told = rewind(opened, None, before=order.before, reason=order.reason)
            except Refusal as refusal:
                told = [Event(kind="rewind", text=f"Nothing was backed out. {refusal.text}")]
            opened.record(kind=Entry.Kind.TABLE, move="rewind", actor=None, events=told)
