"""The API's description of itself, made from its functions and from every ruleset's moves."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from inspect import getdoc
from typing import Any, get_type_hints

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from apps.api import reading
from apps.api.calls import Failure, Problem, problem
from apps.api.moving import KEY, LONGEST_KEY, TURN, Made, offered
from apps.engine.moves import Move
from apps.engine.text import listed
from apps.turns.rulesets import installed_rulesets

Schema = dict[str, Any]
GAME = "games/<int:game_id>/"
MOVE = f"{GAME}moves/<slug:name>/"
READS: dict[str, Callable[..., BaseModel]] = {
    "games/": reading.games,
    GAME: reading.game,
    f"{GAME}sheets/": reading.sheets,
    f"{GAME}threads/": reading.threads,
    f"{GAME}threads/<slug:slug>/posts/": reading.posts,
    f"{GAME}rolls/<slug:log>/": reading.rolls,
    f"{GAME}wiki/": reading.wiki,
    f"{GAME}wiki/<int:page_id>/": reading.page,
}
PART = re.compile(r"<(\w+):(\w+)>")
NUMBER, WORD = {"type": "integer", "minimum": 0}, {"type": "string"}
PROBLEMS = {
    "400": "The request is not well formed.",
    "401": "It has no token that works.",
    "403": "The token can only read, or the seat is not its owner's.",
    "404": "There is no such thing, as far as this token can know.",
    "503": "The game's rules are failing, and its GMs have been told.",
}
REFUSALS = {
    "413": "It is too large.",
    "422": "The rules refuse it. Nothing was changed.",
    "429": "Its owner has made too many moves lately.",
}
ANY_GAME = "Every game"


def moves_by_game() -> dict[str, dict[str, type[Move]]]:
    """Each ruleset's own moves under its name, after those that all of them share."""
    each = {app.verbose_name: offered(app.rules) for app in installed_rulesets()}
    first, *others = each.values()
    shared = {
        name: kind for name, kind in first.items() if all(o.get(name) is kind for o in others)
    }
    own = {
        game: {n: k for n, k in moves.items() if n not in shared} for game, moves in each.items()
    }
    return {ANY_GAME: shared, **own}


def answer_of(read: Callable[..., BaseModel]) -> type[BaseModel]:
    answer: type[BaseModel] = get_type_hints(read)["return"]
    return answer


def address_of(route: str) -> str:
    return "/api/" + PART.sub(r"{\2}", route)


def _parameter(name: str, place: str, schema: Schema, about: str, *, needed: bool) -> Schema:
    return {"name": name, "in": place, "schema": schema, "description": about, "required": needed}


def _parameters(route: str) -> Iterator[Schema]:
    for kind, name in PART.findall(route):
        yield _parameter(name, "path", NUMBER if kind == "int" else WORD, "", needed=True)
    if route.startswith(GAME):
        about = "A seat of your practice table, or one that you play as a GM."
        yield _parameter("seat", "query", WORD, about, needed=False)


def _json(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


@cache
def description() -> Schema:
    kinds = defaultdict[str, dict[type[Move], list[str]]](lambda: defaultdict(list))
    for game, moves in moves_by_game().items():
        for name, kind in moves.items():
            kinds[name][kind].append(game)
    answers: list[type[BaseModel]] = [Problem, Made, *map(answer_of, READS.values())]
    wanted: list[tuple[type[BaseModel], JsonSchemaMode]] = [
        *((each, "serialization") for each in answers),
        *((kind, "validation") for namesakes in kinds.values() for kind in namesakes),
    ]
    refs, schemas = models_json_schema(wanted, ref_template="#/components/schemas/{model}")

    def responses(answer: type[BaseModel], problems: dict[str, str]) -> Schema:
        failed = _json(refs[Problem, "serialization"])
        found = {code: {"description": words, **failed} for code, words in problems.items()}
        return {"200": {"description": "Done.", **_json(refs[answer, "serialization"])}, **found}

    paths: Schema = {}
    for route, read in READS.items():
        after = _parameter(
            "after", "query", NUMBER, "The `last` of an earlier answer.", needed=False
        )
        paths[address_of(route)] = {
            "get": {
                "operationId": f"read_{read.__name__}",
                "summary": getdoc(read),
                "parameters": [
                    *_parameters(route),
                    *[after] * ("last" in answer_of(read).model_fields),
                ],
                "responses": responses(answer_of(read), PROBLEMS),
            }
        }
    key = WORD | {"minLength": 1, "maxLength": LONGEST_KEY}
    headers = [
        _parameter(KEY, "header", key, "A move is made once for each key.", needed=True),
        _parameter(TURN, "header", WORD, "The game's `turn` when you last read it.", needed=False),
    ]
    for name, namesakes in sorted(kinds.items()):
        route, games = MOVE.replace("<slug:name>", name), [g for e in namesakes.values() for g in e]
        bodies = [refs[kind, "validation"] | {"title": listed(g)} for kind, g in namesakes.items()]
        paths[address_of(route)] = {
            "post": {
                "operationId": name,
                "tags": games,
                "parameters": [*_parameters(route), *headers],
                "requestBody": _json(bodies[0] if len(bodies) == 1 else {"anyOf": bodies}),
                "responses": responses(Made, PROBLEMS | REFUSALS),
            }
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Turnhall", "version": "1"},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(description() | {"servers": [{"url": settings.SITE_URL}]})


@csrf_exempt
def nothing_here(request: HttpRequest, rest: str) -> HttpResponse:
    return problem(Failure(404, "There is no such address. Each ends in a slash: see /api/."))
