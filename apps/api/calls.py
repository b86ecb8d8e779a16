"""What every call goes through: its token, its game, and how it is answered or refused."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, Field

from apps.accounts.addresses import absolute
from apps.accounts.requests import query_number
from apps.api.models import Token, digest_of
from apps.engine.events import Refusal
from apps.engine.stand_in import OUT_OF_ORDER
from apps.engine.wording import each_text
from apps.games.access import may_see
from apps.games.models import Game
from apps.games.read_marks import if_it_can_be_stored
from apps.pages.page import GamePage, seats_at
from apps.turns import failures


class Problem(BaseModel):
    error: str = Field(description="What is wrong, in words for a person.")
    rule: str = Field(default="", description="The address of the rule that refused a move.")


@dataclass
class Failure(Exception):
    status: int
    text: str
    rule: str = ""


@dataclass
class Call:
    request: HttpRequest
    token: Token
    game_id: int | None
    game: Game | None = None  # once it has been opened

    @cached_property
    def table(self) -> GamePage:
        """A game that the token does not reach is one that does not exist."""
        allowed = self.token.game_id in (None, self.game_id)
        game = Game.objects.filter(pk=self.game_id or 0).first() if allowed else None
        if not (game and may_see(self.token.user, game, seats := seats_at(game))):
            raise Failure(404, "There is no such game, or this token cannot reach it.")
        self.game, wanted = game, self.request.GET.get("seat", "")
        table: GamePage = GamePage(game, self.token.user, acting_seat=wanted, seats=seats)
        if wanted and wanted != table.viewer.seat:
            raise Failure(403, "That seat is not yours to act from.")
        return table

    @property
    def after(self) -> int:
        if (after := query_number(self.request, "after")) is None and "after" in self.request.GET:
            raise Failure(400, "Give `after` as a whole number, such as the `last` of an answer.")
        return after or 0

    def refused(self, refusal: Refusal) -> Failure:
        rule = f"{reverse('game_rules', args=[self.game_id, 'rules'])}#{refusal.rule}"
        return Failure(422, self.table.worded(refusal.text), refusal.rule and absolute(rule))


def _token_of(request: HttpRequest) -> Token:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    known = Token.objects.select_related("user").filter(user__is_active=True)
    token = known.filter(digest=digest_of(secret.strip())).first()
    if token is None or scheme.lower() != "bearer":
        raise Failure(401, "Send a token, as Authorization: Bearer TOKEN. Make one under Account.")
    if token.used_on != (today := timezone.now().date()):
        with if_it_can_be_stored():
            Token.objects.filter(pk=token.pk).update(used_on=today)
    return token


def problem(failure: Failure, **headers: str) -> HttpResponse:
    body = Problem(error=failure.text, rule=failure.rule).model_dump()
    headers |= {"WWW-Authenticate": "Bearer"} if failure.status == 401 else {}
    return JsonResponse(body, status=failure.status, headers=headers)


def _answer(call: Call, handler: Callable[..., BaseModel], parts: dict[str, Any]) -> Any:
    try:
        data = handler(call, **parts).model_dump(mode="json")
        return each_text(data, call.table.worded) if call.game else data
    except Failure:
        raise
    except Exception as error:
        if not (call.game and failures.is_a_fault_in(call.game, error)):
            raise
        failures.flag_failure(call.game, error, now=timezone.now())
        raise Failure(503, OUT_OF_ORDER) from None


def endpoint(method: str, handler: Callable[..., BaseModel]) -> Callable[..., HttpResponse]:
    """A browser's cookies count for nothing here, so no other site can make a call with them."""

    @csrf_exempt
    @wraps(handler)
    def view(request: HttpRequest, game_id: int | None = None, **parts: Any) -> HttpResponse:
        if request.method != method:
            return problem(Failure(405, f"This address takes {method}."), Allow=method)
        try:
            call = Call(request, _token_of(request), game_id)
            with timezone.override(call.token.user.timezone):
                return JsonResponse(_answer(call, handler, parts))
        except Failure as failure:
            return problem(failure)

    return view
