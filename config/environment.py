"""What the host sets from outside, checked once so that a slip stops the start with one line."""

import os
import secrets
import tempfile
from contextlib import suppress
from difflib import get_close_matches
from email.utils import parseaddr
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

KNOWN = ("DATA_DIR", "URL", "PORT", "PROXIES", "MAIL_FROM", "SECRET_KEY", "STATIC_DIR", "RULESETS")
SHORTEST_KEY = 50  # as `check --deploy` asks


def _given(name: str) -> str:
    return os.environ.get(name, "").strip()


def check_names() -> None:
    """A misspelt setting would otherwise be ignored, and its default used."""
    known = [f"TURNHALL_{name}" for name in KNOWN]
    for name in os.environ:
        if (
            name.startswith("TURNHALL_")
            and name not in known
            and get_close_matches(name, known, cutoff=0.8)
        ):
            meant = get_close_matches(name, known)[0]
            raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {meant}?")


def address(name: str, example: str, *schemes: str) -> str:
    """The complaint never repeats the value, which may hold a password."""
    given = _given(name)
    try:
        url = urlsplit(given)
        if given and (url.scheme not in schemes or url.port == 0):
            raise ValueError(name)
    except ValueError:
        raise ImproperlyConfigured(f"{name} must look like {example}.") from None
    return given


def proxies(public: SplitResult | None) -> int:
    """The site speaks no TLS itself, so an https address means at least one."""
    least = int(public is not None and public.scheme == "https")
    given = _given("TURNHALL_PROXIES") or str(least)
    if not (given.isascii() and given.isdecimal() and least <= int(given) <= 9):
        raise ImproperlyConfigured(
            f"TURNHALL_PROXIES is how many proxies stand in front of the site: {least} to 9."
        )
    return int(given)


def sender(public: SplitResult | None) -> str:
    given = _given("TURNHALL_MAIL_FROM")
    if given and "@" not in parseaddr(given)[1]:
        raise ImproperlyConfigured(
            "TURNHALL_MAIL_FROM must look like Turnhall <games@example.org>."
        )
    return given or f"Turnhall <turnhall@{public.hostname if public else 'localhost'}>"


def more_rulesets() -> list[str]:
    names = _given("TURNHALL_RULESETS").replace(",", " ").split()
    for name in names:
        with suppress(ImportError):
            if find_spec(name):
                continue
        raise ImproperlyConfigured(f"TURNHALL_RULESETS: {name} is not installed.")
    return names


def data_dir() -> Path:
    chosen = os.environ.get("TURNHALL_DATA_DIR") or platformdirs.user_data_dir("turnhall", False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder cannot be made: {error}") from error
    return folder


def secret_key(folder: Path) -> str:
    if key := _given("TURNHALL_SECRET_KEY"):
        if len(key) < SHORTEST_KEY or len(set(key)) < 5:
            raise ImproperlyConfigured(
                f"TURNHALL_SECRET_KEY needs {SHORTEST_KEY} random characters. Unset, one is made."
            )
        return key
    file = folder / "secret-key"
    if not file.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                os.link(draft.name, file)
    return file.read_text()


def public_url() -> SplitResult | None:
    given = _given("TURNHALL_URL")
    if not given:
        return None
    try:
        url = urlsplit(given.lower().rstrip("/"))
        default_port = url.port == {"http": 80, "https": 443}[url.scheme]
        if not url.hostname or url.path or url.query or url.fragment or url.username:
            raise ValueError(given)
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            f"TURNHALL_URL must look like https://games.example.org, with no path, not {given!r}."
        ) from None
    # Browsers leave a default port out of the Origin header, which has to match.
    return url._replace(netloc=url.netloc.rpartition(":")[0]) if default_port else url
