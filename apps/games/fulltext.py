"""Full-text search by each database's own engine, over a table with `id` and `words` columns.

Text and queries are reduced to plain words here first, so that both engines find the same rows.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from django.db import connection, migrations
from django.db.models.expressions import RawSQL

# Scripts written without spaces are indexed by the character, and searched as phrases. So is
# Korean, whose words take their particles with no space.
BY_CHARACTER = "\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7a3"
WORD = re.compile(rf"[{BY_CHARACTER}]|[^\W_{BY_CHARACTER}]{{1,100}}")
INLINE_TAG = re.compile(r"</?(?:em|strong|s|u|a|code|mark|span|sub|sup)\b[^>]*>")
INDEXES = {"fts": "tokenize='porter ascii'", "starts": "tokenize='ascii', detail=none"}
SHORTEST_START = 3  # of a word, that finds all the words that begin with it
MOST_WORDS = 20  # in a query

HAS_THE_WORDS = "to_tsvector('turnhall', words) @@ to_tsquery('turnhall', %s)"
HAS_THE_START = "to_tsvector('simple', words) @@ to_tsquery('simple', %s)"
# A tsvector keeps only 256 places for each word, so a long text is searched in overlapping spans.
HAS_THE_PHRASE = f"""EXISTS (
    SELECT FROM string_to_array(words, ' ') AS list,
        generate_series(1, cardinality(list), 200) AS start
    WHERE to_tsvector('turnhall', array_to_string(list[start : start + {200 + MOST_WORDS}], ' '))
        @@ to_tsquery('turnhall', %s)
)"""


def plain(stored_html: str) -> str:
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", INLINE_TAG.sub("", stored_html))).split())


def words_of(text: str) -> list[str]:
    """A text's words, without case or accents."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", text)
    return WORD.findall(text.casefold())


class Phrase(NamedTuple):
    words: list[str]
    may_go_on: bool  # it is one word, and can be the start of a longer one


def phrases_of(query: str) -> list[Phrase]:
    """The phrases that a query asks for: each quotation, and each word outside one."""
    chunks = re.findall(r'["“”][^"“”]*["“”]|[^\s"“”]+', query)
    return [
        Phrase(words, chunk[0] not in '"“”' and len(words) == 1 and len(words[0]) >= SHORTEST_START)
        for chunk in chunks
        if (words := words_of(chunk))
    ]


def _in_sqlite(table: str, phrase: Phrase) -> tuple[str, list[str]]:
    text = " ".join(phrase.words)
    queries = {"fts": f'"{text}"'} | ({"starts": f'"{text}"*'} if phrase.may_go_on else {})
    found = (f"SELECT rowid FROM {table}_{name} WHERE {table}_{name} MATCH %s" for name in queries)
    return f"id IN ({' UNION '.join(found)})", list(queries.values())


def _in_postgresql(table: str, phrase: Phrase) -> tuple[str, list[str]]:
    words = [f"'{word}'" for word in phrase.words]
    if phrase.may_go_on:
        return f"({HAS_THE_WORDS} OR {HAS_THE_START})", [words[0], f"{words[0]}:*"]
    if len(words) == 1:
        return HAS_THE_WORDS, words
    return f"{HAS_THE_WORDS} AND {HAS_THE_PHRASE}", [" & ".join(words), " <-> ".join(words)]


def matching(table: str, phrases: list[Phrase]) -> RawSQL:
    condition = _in_sqlite if connection.vendor == "sqlite" else _in_postgresql
    tests, values = zip(*(condition(table, phrase) for phrase in phrases), strict=True)
    return RawSQL(f"SELECT id FROM {table} WHERE {' AND '.join(tests)}", list(chain(*values)))


# PostgreSQL's own English drops common words, which would make a character called Will unfindable.
STEMMING = """DO $$ BEGIN
    IF NOT EXISTS (SELECT FROM pg_ts_config WHERE cfgname = 'turnhall') THEN
        CREATE TEXT SEARCH DICTIONARY turnhall (TEMPLATE = snowball, Language = english);
        CREATE TEXT SEARCH CONFIGURATION turnhall (COPY = english);
        ALTER TEXT SEARCH CONFIGURATION turnhall ALTER MAPPING REPLACE english_stem WITH turnhall;
    END IF;
END $$"""


def _for_sqlite(table: str) -> Iterator[str]:
    for name, options in INDEXES.items():
        fts = f"{table}_{name}"
        add = f"INSERT INTO {fts}(rowid, words) VALUES (new.id, new.words);"
        drop = f"INSERT INTO {fts}({fts}, rowid, words) VALUES ('delete', old.id, old.words);"
        columns = f"words, content={table}, content_rowid=id, {options}"
        yield f"CREATE VIRTUAL TABLE IF NOT EXISTS {fts} USING fts5({columns})"
        yield f"INSERT INTO {fts}({fts}) VALUES ('rebuild')"
        trigger = f"CREATE TRIGGER IF NOT EXISTS {fts}"
        yield f"{trigger}_add AFTER INSERT ON {table} BEGIN {add} END"
        yield f"{trigger}_drop AFTER DELETE ON {table} BEGIN {drop} END"
        yield f"{trigger}_change AFTER UPDATE ON {table} BEGIN {drop} {add} END"


def _for_postgresql(table: str) -> Iterator[str]:
    yield STEMMING
    for name, config in zip(INDEXES, ("turnhall", "simple"), strict=True):
        words = f"to_tsvector('{config}', words)"
        yield f"CREATE INDEX IF NOT EXISTS {table}_{name} ON {table} USING gin ({words})"


def index(table: str) -> migrations.RunPython:
    """A migration step that builds the index. Repeat it after one that remakes the SQLite table."""

    def create(apps: Any, editor: Any) -> None:
        statements = _for_sqlite if editor.connection.vendor == "sqlite" else _for_postgresql
        for statement in statements(table):
            editor.execute(statement)

    return migrations.RunPython(create)
