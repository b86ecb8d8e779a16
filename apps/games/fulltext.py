"""Full-text search by each database's own engine, over a table with `id` and `words` columns.

Text and queries are reduced to plain words here first, so that both engines find the same rows.
"""

import html
import re
import unicodedata
from typing import Any

from django.db import connection, migrations
from django.db.models.expressions import RawSQL

# Scripts written without spaces are indexed by the character, and searched as phrases.
WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W_\u0e00-\u0eff\u3040-\u9fff]{1,100}")
INLINE_TAG = re.compile(r"</?(?:em|strong|s|u|a|code|mark)\b[^>]*>")
MOST_WORDS = 20  # in a query

HAS_THE_WORDS = "to_tsvector('turnhall', words) @@ to_tsquery('turnhall', %s)"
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


def phrases_of(query: str) -> list[list[str]]:
    """The phrases that a query asks for: each quotation, and each word outside one."""
    chunks = re.findall(r'["“”][^"“”]*["“”]|[^\s"“”]+', query)
    return [words for words in map(words_of, chunks) if words]


def matching(table: str, phrases: list[list[str]]) -> RawSQL:
    if connection.vendor == "sqlite":
        query = " ".join(f'"{" ".join(words)}"' for words in phrases)
        return RawSQL(f"SELECT rowid FROM {table}_fts WHERE {table}_fts MATCH %s", [query])
    quoted = [[f"'{word}'" for word in words] for words in phrases]
    in_order = [" <-> ".join(words) for words in quoted if len(words) > 1]
    every_word = " & ".join(word for words in quoted for word in words)
    found = " AND ".join([HAS_THE_WORDS, *[HAS_THE_PHRASE] * len(in_order)])
    return RawSQL(f"SELECT id FROM {table} WHERE {found}", [every_word, *in_order])


# PostgreSQL's own English drops common words, which would make a character called Will unfindable.
STEMMING = """DO $$ BEGIN
    IF NOT EXISTS (SELECT FROM pg_ts_config WHERE cfgname = 'turnhall') THEN
        CREATE TEXT SEARCH DICTIONARY turnhall (TEMPLATE = snowball, Language = english);
        CREATE TEXT SEARCH CONFIGURATION turnhall (COPY = english);
        ALTER TEXT SEARCH CONFIGURATION turnhall ALTER MAPPING REPLACE english_stem WITH turnhall;
    END IF;
END $$"""


def index(table: str) -> migrations.RunPython:
    """A migration step that builds the index. Repeat it after one that remakes the SQLite table."""
    fts = f"{table}_fts"
    add = f"INSERT INTO {fts}(rowid, words) VALUES (new.id, new.words);"
    drop = f"INSERT INTO {fts}({fts}, rowid, words) VALUES ('delete', old.id, old.words);"
    statements = {
        "sqlite": [
            f"CREATE VIRTUAL TABLE IF NOT EXISTS {fts} USING "
            f"fts5(words, content={table}, content_rowid=id, tokenize='porter ascii')",
            f"CREATE TRIGGER {fts}_add AFTER INSERT ON {table} BEGIN {add} END",
            f"CREATE TRIGGER {fts}_drop AFTER DELETE ON {table} BEGIN {drop} END",
            f"CREATE TRIGGER {fts}_change AFTER UPDATE ON {table} BEGIN {drop} {add} END",
        ],
        "postgresql": [
            STEMMING,
            f"CREATE INDEX {fts} ON {table} USING gin (to_tsvector('turnhall', words))",
        ],
    }

    def create(apps: Any, editor: Any) -> None:
        for statement in statements[editor.connection.vendor]:
            editor.execute(statement)

    return migrations.RunPython(create)
