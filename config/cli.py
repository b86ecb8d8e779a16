"""The `turnhall` command. Its own commands choose settings, so they start before Django does."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from importlib.metadata import version
from pathlib import Path
from zoneinfo import available_timezones

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection

from config import environment

PARTS = ("web", "worker", "beat")


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _zone(text: str) -> str:
    if text and text not in available_timezones():
        raise argparse.ArgumentTypeError("give a time zone such as UTC or Europe/Paris")
    return text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="turnhall",
        description="A play-by-post site that knows the rules and keeps the clock.",
        epilog="`turnhall backup FILE` and `turnhall restore FILE` copy the whole site. Any other "
        "word is a Django management command: see `turnhall help`.",
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="run the site with its scheduler")
    serve.add_argument("--port", type=_port, help="default: TURNHALL_PORT")
    serve.add_argument("--host", help="default: loopback, or everywhere if TURNHALL_URL is set")
    serve.add_argument("--only", choices=PARTS, help="run one part; the others need REDIS_URL")
    serve.add_argument(
        "--processes",
        type=_count,
        help="that draw pages; default on PostgreSQL: one a core, up to 4",
    )
    play = commands.add_parser("play", help="check scenario files on a throw-away database")
    play.add_argument("files", nargs="+", type=Path, metavar="FILE")
    simulate = commands.add_parser("simulate", help="play random games, and check every step")
    simulate.add_argument("ruleset", metavar="RULESET", help="such as aglaia_crafting")
    simulate.add_argument("--seed", type=int, default=1, help="of the first game; default: 1")
    simulate.add_argument("--games", type=_count, default=20, help="default: 20")
    simulate.add_argument(
        "--server", metavar="URL", help="make the throw-away database on this PostgreSQL server"
    )
    bring = commands.add_parser("import", help="bring in forum pages, chat logs and wikis")
    bring.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a file, a zip or a folder"
    )
    aim = bring.add_mutually_exclusive_group(required=True)
    aim.add_argument("--list", action="store_true", help="print what they hold; needs no site")
    aim.add_argument("--game", help="the number or the title of the game to import them to")
    bring.add_argument(
        "--preview", action="store_true", help="leave the choices to the game's host"
    )
    bring.add_argument("--zone", type=_zone, default="", help="the time zone that the forum showed")
    bring.add_argument("--dates", choices=("dmy", "mdy", "ymd"), help="how 03/04/05 is read")
    bring.add_argument(
        "--saved", type=date.fromisoformat, metavar="DAY", help="when the pages were saved"
    )
    return parser


def _serve(options: argparse.Namespace) -> int:
    public = environment.public_url()
    host = options.host or ("0.0.0.0" if public else "127.0.0.1")
    if not public and host not in ("127.0.0.1", "localhost"):
        raise ImproperlyConfigured("Set TURNHALL_URL to open the site beyond this machine.")
    if options.only in ("worker", "beat") and not environment.setting("REDIS_URL"):
        raise ImproperlyConfigured(f"A separate {options.only} needs REDIS_URL.")
    port = options.port or environment.port(public)
    os.environ["TURNHALL_PORT"] = str(port)
    django.setup()
    from config.serve import serve

    parts = (options.only,) if options.only else PARTS
    return serve(host=host, port=port, parts=parts, processes=options.processes)


@contextmanager
def _throw_away_site(server: str | None = None) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        url = server or "sqlite:///:memory:"
        os.environ.update(TURNHALL_DATA_DIR=folder, DATABASE_URL=url, REDIS_URL="")
        django.setup()
        real = connection.settings_dict["NAME"]
        if server:
            connection.settings_dict["TEST"]["NAME"] = f"turnhall_simulation_{os.getpid()}"
        connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            yield
        finally:
            connection.creation.destroy_test_db(real, verbosity=0)


def _play(options: argparse.Namespace) -> int:
    with _throw_away_site():
        from apps.scenarios.report import play_files

        return 0 if play_files(options.files, out=sys.stdout, errors=sys.stderr) else 1


def _simulate(options: argparse.Namespace) -> int:
    with _throw_away_site(options.server):
        from apps.scenarios.report import simulate_games
        from apps.turns.rulesets import installed_rulesets

        apps = {name: app for app in installed_rulesets() for name in (app.label, app.slug)}
        if options.ruleset not in apps:
            known = ", ".join(app.label for app in installed_rulesets())
            raise ImproperlyConfigured(f"There is no ruleset {options.ruleset}. Try: {known}.")
        seeds = range(options.seed, options.seed + options.games)
        ok = simulate_games(apps[options.ruleset], seeds, out=sys.stdout, errors=sys.stderr)
        return 0 if ok else 1


def _import(options: argparse.Namespace) -> int:
    from apps.engine.events import Refusal
    from apps.importing.listing import list_files
    from apps.importing.plan import Plan

    answers = Plan(zone=options.zone, order=options.dates, saved=options.saved)
    try:
        if options.list:
            list_files(options.files, answers, sys.stdout)
            return 0
        if not environment.has_secret_key():
            raise Refusal("There is no site here. Check TURNHALL_DATA_DIR.")
        django.setup()
        from apps.importing.command import import_files

        import_files(options.game, options.files, answers, sys.stdout, preview=options.preview)
    except Refusal as refusal:
        sys.exit(f"turnhall: {refusal.text}")
    return 0


COMMANDS = {"serve": _serve, "play": _play, "simulate": _simulate, "import": _import}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    words = sys.argv[1:]
    try:
        # Loading the settings would make a key, and the backup would pass it off as the site's.
        if words[:1] == ["backup"] and not environment.has_secret_key():
            raise ImproperlyConfigured("There is no site's key here. Check TURNHALL_DATA_DIR.")
        if words and words[0] not in COMMANDS and not words[0].startswith("-"):
            django.setup()
            execute_from_command_line(["turnhall", *words])
            return
        options = _parser().parse_args(words)
        if options.command:
            sys.exit(COMMANDS[options.command](options))
        print(version("turnhall") if options.version else _parser().format_help())
    except ImproperlyConfigured as error:
        sys.exit(f"turnhall: {error}")
    except DatabaseError as error:
        sys.exit(f"turnhall: The database cannot be used: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(130)
