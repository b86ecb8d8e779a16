"""Reopening the last posted turn, as a draft with its orders and dice.

The moves made since are set aside, for `replaying` to make again.
"""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from apps.engine.desk import TURN_POSTED, TurnClock
from apps.engine.desk_moves import PostTurn
from apps.engine.dice import Dice, ScriptedSource
from apps.engine.events import Refusal
from apps.engine.protocol import AnyRuleset
from apps.games import journal
from apps.games.batches import one_by_one
from apps.games.models import Entry, Game
from apps.games.records import Reopened
from apps.posts.models import Post
from apps.turns.open_game import OpenGame


def last_posting(game: Game) -> Entry | None:
    postings = journal.undoable(game).filter(move__in=[PostTurn.move_name(), "post"])
    for entry in one_by_one(postings, 10, by="-number"):
        if any(event["kind"] == TURN_POSTED for event in entry.events):
            return entry
    return None


def moves_since(posting: Entry) -> QuerySet[Entry]:
    later = journal.undoable(posting.game).filter(number__gt=posting.number)
    return later.order_by("number")


def reopen(opened: OpenGame) -> None:
    game, rules, posting = opened.game, opened.rules, last_posting(opened.game)
    if game.reopened:
        raise Refusal("A turn is reopened already.")
    if posting is None or not isinstance(rules, TurnClock):
        raise Refusal("No turn has been posted yet.")
    later = list(moves_since(posting).values_list("number", flat=True))
    due = min(rules.deadlines(opened.state), key=lambda each: each.at, default=None)
    story = opened.state.story
    opened.state = _as_a_draft(opened, rules, posting)
    game.reopened = Reopened(
        posting=posting.number,
        later=later,
        promised_until=due.at if due else None,
        promised=due.name if due else "",
        at=opened.now,
        story=story,
    )
    journal.undoable(game).filter(number__gte=posting.number).update(void=True)
    game.entries.filter(number__in=[posting.number, *later]).update(dice_kept=True)
    game.rewinds += 1


def _as_a_draft(opened: OpenGame, rules: TurnClock[Any], posting: Entry) -> Any:
    rolls = list(posting.rolls.filter(post=None).order_by("pk"))
    faces = ScriptedSource(face for roll in rolls for face in roll.faces)
    first = next((roll.number for roll in rolls if roll.log == "rules"), 1)
    context = replace(opened.context(None), dice=Dice(faces, first - 1))
    past = opened.state_before(posting.number)
    state = rules.reopen(past=past, present=opened.state, context=context)
    posts = Post.objects.filter(entry=posting)
    state.story = next(p.source for p in posts if p.event and p.event.kind == TURN_POSTED)
    return state


def may_reopen(game: Game, rules: AnyRuleset) -> bool:
    return isinstance(rules, TurnClock) and not game.reopened and bool(last_posting(game))
