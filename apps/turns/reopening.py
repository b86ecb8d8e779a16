"""Reopening the last posted turn with its orders and dice, and posting it again.

The moves made since are set aside. At the new post, each is made again if it still fits.
"""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from apps.engine.audiences import only
from apps.engine.context import Context
from apps.engine.desk import TURN_POSTED, TurnClock
from apps.engine.desk_moves import PostTurn
from apps.engine.dice import Dice, ScriptedSource
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import parse
from apps.engine.playing import make, moves_of
from apps.engine.protocol import AnyRuleset, Outcome
from apps.engine.wording import timed
from apps.games import journal
from apps.games.batches import one_by_one
from apps.games.models import Entry, Game
from apps.games.records import Reopened
from apps.posts.models import Post
from apps.turns.open_game import OpenGame
from apps.turns.table_move import announce


def last_posting(game: Game) -> Entry | None:
    postings = journal.undoable(game).filter(move__in=[PostTurn.move_name(), "post"])
    for entry in one_by_one(postings, 10, by="-number"):
        if any(event["kind"] == TURN_POSTED for event in entry.events):
            return entry
    return None


def moves_since(posting: Entry) -> QuerySet[Entry]:
    later = journal.undoable(posting.game).filter(number__gt=posting.number)
    return later.filter(kind=Entry.Kind.MOVE).order_by("number")


def reopen(opened: OpenGame) -> None:
    game, rules, posting = opened.game, opened.rules, last_posting(opened.game)
    if game.reopened:
        raise Refusal("A turn is reopened already.")
    if posting is None or not isinstance(rules, TurnClock):
        raise Refusal("No turn has been posted yet.")
    later = list(moves_since(posting).values_list("number", flat=True))
    promised = opened.state.lock_at
    opened.state = _as_a_draft(opened, rules, posting)
    game.reopened = Reopened(posting=posting.number, later=later, promised_until=promised)
    journal.undoable(game).filter(number__gte=posting.number).update(void=True)
    game.entries.filter(number__in=[posting.number, *later]).update(dice_kept=True)
    game.rewinds += 1


def _as_a_draft(opened: OpenGame, rules: TurnClock[Any], posting: Entry) -> Any:
    rolls = list(posting.rolls.order_by("number"))
    faces = ScriptedSource(face for roll in rolls for face in roll.faces)
    context = replace(opened.context(None), dice=Dice(faces, rolls[0].number - 1 if rolls else 0))
    past = opened.state_before(posting.number)
    state = rules.reopen(past=past, present=opened.state, context=context)
    posts = Post.objects.filter(entry=posting)
    state.story = next(p.source for p in posts if p.event and p.event.kind == TURN_POSTED)
    return state


def set_aside(game: Game) -> QuerySet[Entry]:
    """The moves that wait for the reopened turn to be posted."""
    later = game.reopened.later if game.reopened else []
    return game.entries.filter(number__in=later).order_by("number")


def make_again(state: Any, entry: Entry, context: Context) -> Outcome[Any]:
    rules: AnyRuleset = context.rules
    move, roster = parse(moves_of(rules)[entry.move], entry.arguments), context.roster
    then = replace(context, actor=entry.actor)
    if entry.actor in roster.seats:
        return make(state, move, then)
    # Its maker has left since, and is seated for just as long as it takes.
    then = replace(then, roster=replace(roster, seats=roster.seats | {entry.actor}))
    made = make(rules.reseat(state, then).state, move, then)
    return Outcome(rules.reseat(made.state, context).state, made.events)


def _keep_the_promised_time(opened: OpenGame, promised: datetime | None) -> None:
    """Put the next deadline no earlier than it was before the turn was reopened."""
    for deadline in opened.rules.deadlines(opened.state):
        if promised and deadline.at < promised:
            opened.postpone(deadline, promised - deadline.at)
            event = announce(
                "extend", f"The time given before stands. {deadline.label}: {timed(promised)}."
            )
            opened.record(kind=Entry.Kind.TABLE, move="extend", actor=None, events=[event])


def replay_if_posted(opened: OpenGame, events: list[Event]) -> None:
    """If these events post the reopened turn, make the moves that were set aside again."""
    game = opened.game
    if not (game.reopened and any(event.kind == TURN_POSTED for event in events)):
        return
    entries, promised = list(set_aside(game)), game.reopened.promised_until
    game.reopened = None
    game.save(update_fields=["reopened"])
    _keep_the_promised_time(opened, promised)
    for entry in entries:
        state = opened.state
        try:
            with transaction.atomic():
                repeated = opened.take(make_again(state, entry, opened.context(None)))
                opened.record(
                    kind=Entry.Kind.MOVE,
                    move=entry.move,
                    actor=entry.actor,
                    events=repeated,
                    arguments=entry.arguments,
                    repeats=entry,
                )
        except Refusal as refusal:
            opened.state = state
            text = f"A move of yours ({entry.deed}) no longer fits the amended turn. {refusal.text}"
            opened.notices.tell(Notify(only(entry.actor), text, urgent=True))


def may_reopen(game: Game, rules: AnyRuleset) -> bool:
    return isinstance(rules, TurnClock) and not game.reopened and bool(last_posting(game))
