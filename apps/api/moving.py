"""Making any move by its name. No move has code of its own here."""

import json
import uuid
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.utils import timezone
from pydantic import BaseModel, Field

from apps.accounts.limits import Limit
from apps.api.calls import Call, Failure
from apps.api.reading import Standing, standing
from apps.engine.events import Refusal
from apps.engine.moves import Move, UnknownArgument, parse
from apps.engine.protocol import AnyRuleset
from apps.posts import composing
from apps.turns.registry import every_move
from apps.turns.write import Ticket, write

KEY, TURN, LONGEST_KEY = "Idempotency-Key", "Turn", 200


class Made(BaseModel):
    acted: bool = Field(description="False if this was a retry of a move that was made already.")
    game: Standing


def offered(rules: AnyRuleset) -> Mapping[str, type[Move]]:
    moves = every_move(rules).items()
    return {name: kind for name, kind in moves if getattr(kind, "is_a_seats_own", True)}


def _arguments(call: Call) -> dict[str, Any]:
    try:
        arguments = json.loads(call.request.body or "{}")
    except RequestDataTooBig:
        raise Failure(413, "That is more than any move takes.") from None
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        raise Failure(400, "Send the move's arguments as one JSON object.")
    return arguments


def _key(call: Call, *more: str) -> uuid.UUID:
    whole = (call.token.user_id, call.request.headers.get(KEY), *more)
    return uuid.uuid5(uuid.NAMESPACE_URL, ascii(whole))


def _ticket(call: Call) -> Ticket:
    if not 1 <= len(call.request.headers.get(KEY, "")) <= LONGEST_KEY:
        raise Failure(
            400, f"Send a header {KEY}, of up to {LONGEST_KEY} characters, new for each move."
        )
    turn = call.request.headers.get(TURN) or None
    if turn and not turn.partition("/")[0].isdecimal():
        raise Failure(400, f"The header {TURN} takes the `turn` that you last read.")
    return Ticket(_key(call), turn)


def move(call: Call, name: str) -> Made:
    table, user = call.table, call.token.user
    if not call.token.may_move:
        raise Failure(403, "This token can only read.")
    if name not in (moves := offered(table.rules)):
        raise Failure(404, f"This game has no such move. It has: {', '.join(sorted(moves))}.")
    ticket, arguments = _ticket(call), _arguments(call)
    try:
        Limit.WRITING.spend(user)
    except Refusal as refusal:
        raise Failure(429, refusal.text) from None
    try:
        made = parse(moves[name], arguments)
        composing.prepare(getattr(made, "text", None) or "", table.directory)  # outside the lock
        key_with_move = _key(call, made.move_name(), made.model_dump_json())
        acted = write(
            game_id=table.game.pk,
            now=timezone.now(),
            actor=table.viewer.seat,
            user=user,
            moves=[made],
            ticket=replace(ticket, key_with_move=key_with_move),
        )
    except UnknownArgument as error:
        raise Failure(400, str(error)) from None
    except Refusal as refusal:
        raise call.refused(refusal) from None
    return Made(acted=acted, game=standing(table.afresh()))
