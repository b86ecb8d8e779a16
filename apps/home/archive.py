"""The whole site in one zip file, which either database can read.

It holds a file of JSON lines for each table, and the migrations that gave the tables their shape.
So a later release can rebuild that shape, load the rows, and migrate on.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from apps.accounts.models import User
from apps.accounts.site_key import why_not_the_sites_key
from apps.games import fulltext
from apps.games.batches import one_by_one

FORMAT = 1
MANIFEST = "turnhall.json"
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)

Migrations = list[tuple[str, str]]


def _models(applied: Migrations) -> list[type[Model]]:
    state = MigrationExecutor(connection).loader.project_state(applied)
    return list(state.apps.get_models(include_auto_created=True))


def _batch_of(table: str) -> int:
    return {
        "posts_picture": 10,
        "posts_largecopy": 2,
        "importing_piece": 5,
        "importing_item": 10,
    }.get(table, 200)


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else str(value)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of every table, which holds up no writer."""
    with connection.cursor() as cursor:
        sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def back_up(file: IO[bytes]) -> int:
    """Write the whole site to `file`, and return how many accounts it holds."""
    with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        applied, tables = sorted(MigrationExecutor(connection).loader.applied_migrations), {}
        # Or a job run with the wrong settings would replace a good backup with an empty one.
        if not (applied and (accounts := User.objects.count())):
            raise CommandError("There is no site here. Check TURNHALL_DATA_DIR and DATABASE_URL.")
        if why := why_not_the_sites_key():
            raise CommandError(why)
        for model in _models(applied):
            table, count = model._meta.db_table, 0
            columns = [field.attname for field in model._meta.concrete_fields]
            with archive.open(f"{table}.jsonl", "w", force_zip64=True) as rows:
                stored = model._base_manager.values_list("pk", *columns)
                for _, *row in one_by_one(stored, _batch_of(table)):
                    rows.write(json.dumps(row, default=_as_text).encode() + b"\n")
                    count += 1
            tables[table] = {"columns": columns, "rows": count}
        manifest = {"format": FORMAT, "migrations": applied, "tables": tables}
        archive.writestr(MANIFEST, json.dumps(manifest | {"secret_key": settings.SECRET_KEY}))
    return accounts


def is_a_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (OSError, BadZipFile):
        return False


def restore(path: Path) -> str:
    """Load a backup whole or not at all. Returns its secret key, which sign-ins rest on."""
    try:
        with ZipFile(path) as archive:
            folder = _folder_of(archive)
            manifest = json.loads(archive.read(folder + MANIFEST))
            applied = [(app, name) for app, name in manifest["migrations"]]
            known = MigrationExecutor(connection).loader.graph.nodes
            if manifest["format"] != FORMAT or not known.keys() >= {*applied}:
                raise CommandError("That backup is from a newer Turnhall. Upgrade this one first.")
            with connection.constraint_checks_disabled(), transaction.atomic():
                _clear_the_empty_site()
                MigrationExecutor(connection).migrate(_last_of_each(applied))
                _load(archive, folder, manifest["tables"], _models(applied))
                _migrate()
            return str(manifest["secret_key"])
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror or error}.") from error
    except (*DAMAGE, ValidationError, DataError, IntegrityError) as error:
        raise CommandError(
            f"{path} is damaged, or is not a backup. Nothing was changed."
        ) from error


def _migrate() -> None:
    """In one transaction, PostgreSQL alters no table whose changed rows are yet to be checked."""

    def check(step: str, *about: object) -> None:
        if step == "apply_start" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, progress_callback=check)
    executor.migrate(executor.loader.graph.leaf_nodes())
    call_command("migrate", verbosity=0, interactive=False)  # for what follows a migration


def _folder_of(archive: ZipFile) -> str:
    """The folder that the files are in, if the backup was unpacked and zipped again."""
    (found,) = (name for name in archive.namelist() if name.rpartition("/")[2] == MANIFEST)
    return found.removesuffix(MANIFEST)


def _last_of_each(applied: Migrations) -> Migrations:
    return list(dict(sorted(applied)).items())


def _clear_the_empty_site() -> None:
    """Drop the tables of a site that holds only its examples. Refuse one that holds more."""
    there, quoted = set(connection.introspection.table_names()), connection.ops.quote_name
    owned = {
        "accounts_user": "1 = 1",
        "games_game": "kind <> 'example'",
        "wiki_page": "game_id IS NULL",
    }
    ours = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    indexes = {f"{table}_{index}" for table in ours for index in fulltext.INDEXES}
    with connection.cursor() as cursor:
        for table in there & owned.keys():
            cursor.execute(f"SELECT 1 FROM {table} WHERE {owned[table]} LIMIT 1")
            if cursor.fetchone():
                raise CommandError(
                    "This site has data, so nothing was changed. Restore to a new one."
                )
        for table in there & {*ours, *indexes, "django_migrations"}:
            cursor.execute(
                f"DROP TABLE {quoted(table)}{' CASCADE' * (connection.vendor != 'sqlite')}"
            )


def _load(archive: ZipFile, folder: str, tables: dict[str, Any], models: list[type[Model]]) -> None:
    quoted = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in models:
            table, count = model._meta.db_table, 0
            by_name = {field.attname: field for field in model._meta.concrete_fields}
            fields = [by_name[name] for name in tables[table]["columns"]]
            columns = ", ".join(quoted(str(field.column)) for field in fields)
            insert = (
                f"INSERT INTO {quoted(table)} ({columns}) VALUES "
                f"({', '.join(['%s'] * len(fields))})"
            )
            with archive.open(f"{folder}{table}.jsonl") as lines:
                while batch := [json.loads(line) for line in islice(lines, _batch_of(table))]:
                    rows = [
                        [
                            f.get_db_prep_save(f.to_python(v), connection)
                            for f, v in zip(fields, row, strict=True)
                        ]
                        for row in batch
                    ]
                    cursor.executemany(insert, rows)
                    count += len(rows)
            if count != tables[table]["rows"]:
                raise ValueError(f"{table} is incomplete")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    connection.check_constraints()
