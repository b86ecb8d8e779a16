"""The API's description in words: its page on the site, and the manual's tables of moves."""

from functools import cache
from inspect import getdoc

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from pydantic import BaseModel

from apps.api.describing import (
    PROBLEMS,
    READS,
    REFUSALS,
    Schema,
    address_of,
    answer_of,
    moves_by_game,
)

RANKS = {"gm": "A GM", "host": "The host", "corrector": "A GM who may correct", "seat": "Any seat"}
PREFACE = """# Moves

Every move that a [scenario](scenarios.md) or a [bot](api.md) can make. Arguments in bold are
needed, and `/api/` on the site gives each one's type. `turnhall list_moves` writes this page.
"""


def _in_words(schema: Schema, models: Schema, depth: int = 0) -> str:
    """A type as the reference page shows it, with a record's fields spelt out twice over."""
    schema = models[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if options := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " | ".join(map(str, options))
    if "anyOf" in schema:
        kinds = (_in_words(each, models, depth) for each in schema["anyOf"])
        return " | ".join(each for each in kinds if each != "null")
    if "items" in schema:
        return f"[{_in_words(schema['items'], models, depth)}]"
    if "properties" in schema:
        fields = (
            f"{n}: {_in_words(s, models, depth + 1)}" for n, s in schema["properties"].items()
        )
        return f"{{{', '.join(fields if depth < 2 else schema['properties'])}}}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{name: {_in_words(values, models, depth)}}}"
    return str(schema.get("type", "anything"))


@cache
def _reference() -> Schema:
    def fields(kind: type[BaseModel]) -> list[tuple[str, str, bool]]:
        schema = kind.model_json_schema()
        needed, models = schema.get("required", ()), schema.get("$defs", {})
        return [(n, _in_words(s, models), n in needed) for n, s in schema["properties"].items()]

    return {
        "reads": [
            (address_of(r), getdoc(read), fields(answer_of(read))) for r, read in READS.items()
        ],
        "moves": {
            game: [
                (n, RANKS.get(k.needs, "Anyone"), k.__doc__, fields(k))
                for n, k in sorted(own.items())
            ]
            for game, own in moves_by_game().items()
        },
        "problems": dict(sorted((PROBLEMS | REFUSALS).items())),
    }


def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", _reference())


def tables_of_moves() -> str:
    lines = [PREFACE]
    for game, moves in _reference()["moves"].items():
        lines += [f"## {game}\n", "| Move | Who | Arguments |", "|---|---|---|"]
        for name, who, _, fields in moves:
            listed = (f"**`{field}`**" if needed else f"`{field}`" for field, _, needed in fields)
            lines.append(f"| `{name}` | {who} | {', '.join(listed)} |")
        lines.append("")
    return "\n".join(lines)
