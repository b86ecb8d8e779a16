"""What the host sets from outside, checked once so that a slip stops the start with one line."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from difflib import get_close_matches
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import unquote
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

KNOWN = (
    *("DATA_DIR", "URL", "PORT", "PROXIES", "MAIL_FROM", "SECRET_KEY", "STATIC_DIR", "RULESETS"),
    *("DISCORD_CLIENT_ID", "DISCORD_CLIENT_SECRET"),
)
ADDRESS = r"[!-;=?A-~]+@[^\s<>@,]+"
SENDER = re.compile(rf"(?P<bare>{ADDRESS})|(?P<name>[^<>\r\n]*)<(?P<address>{ADDRESS})>")
SERVICES = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
SHORTEST_KEY = 50  # as `check --deploy` asks


def setting(name: str) -> str:
    """An environment variable, without the quotes that some readers of `.env` files leave on."""
    value = os.environ.get(name, "").strip()
    return value[1:-1].strip() if value[:1] in "\"'" and value[-1:] == value[:1] else value


def check_names() -> None:
    """Refuse an unknown TURNHALL_ variable. A misspelt one would otherwise be ignored."""
    known = {f"TURNHALL_{name}" for name in KNOWN} | {*SERVICES}
    for name in os.environ.keys() - known:
        if (bare := name.removeprefix("TURNHALL_")) in SERVICES:
            meant = [bare]
        elif bare != name:
            meant = get_close_matches(name, known, cutoff=0.8)
        else:  # it may be another program's, so it has to be very like one that is missing
            meant = get_close_matches(name, known - os.environ.keys(), cutoff=0.88)
        if meant:
            raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {meant[0]}?")


def address(name: str, example: str, *schemes: str) -> str:
    """A variable that holds a URL. An error never repeats the value, which may hold a password."""
    given = setting(name)
    try:
        url = urlsplit(given)
        needed = url.path.strip("/") if name == "DATABASE_URL" else url.hostname
        if given and (url.scheme not in schemes or url.port == 0 or not needed):
            raise ValueError(name)
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must look like {example}, with any symbol in a password percent-encoded."
        ) from None
    return url.scheme + given[len(url.scheme) :]  # in lower case, as it is compared


def proxies(public: SplitResult | None) -> int:
    """How many proxies are in front. The site speaks no TLS, so https means at least one."""
    least = int(public is not None and public.scheme == "https")
    given = setting("TURNHALL_PROXIES") or str(least)
    if not (given.isascii() and given.isdecimal() and least <= int(given) <= 9):
        raise ImproperlyConfigured(
            f"TURNHALL_PROXIES is how many proxies stand in front of the site: {least} to 9."
        )
    return int(given)


def port(public: SplitResult | None) -> int:
    usual = (public and public.scheme == "http" and public.port) or 8000
    given = setting("TURNHALL_PORT") or str(usual)
    if not (given.isascii() and given.isdecimal() and 1 <= int(given) <= 65535):
        raise ImproperlyConfigured("TURNHALL_PORT is a number from 1 to 65535.")
    return int(given)


def sender(public: SplitResult | None) -> str:
    given = setting("TURNHALL_MAIL_FROM")
    if not given:
        return f"Turnhall <turnhall@{host_in_mail(public)}>"
    try:
        if not (found := SENDER.fullmatch(given)):
            raise ValueError(given)
        local, _, host = (found["address"] or found["bare"]).rpartition("@")
        # Written out afresh, since a comma or a full stop in the name has to be quoted.
        whole = f"{local}@{host.encode('idna').decode()}"
        return str(Address(unquote((found["name"] or "").strip()), addr_spec=whole))
    except (ValueError, IndexError, HeaderParseError):
        raise ImproperlyConfigured(
            "TURNHALL_MAIL_FROM must look like Turnhall <games@example.org>."
        ) from None


def host_in_mail(public: SplitResult | None) -> str:
    host = (public and public.hostname) or "localhost"
    return f"[IPv6:{host}]" if ":" in host else host


def more_rulesets() -> list[str]:
    names = setting("TURNHALL_RULESETS").replace(",", " ").split()
    for name in names:
        if not _is_installed(name):
            raise ImproperlyConfigured(f"TURNHALL_RULESETS: {name} is not installed.")
        if not _is_installed(f"{name}.app"):
            raise ImproperlyConfigured(f"TURNHALL_RULESETS: {name} has no app.py.")
    return names


def _is_installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ImportError:
        return False


def data_dir() -> Path:
    chosen = setting("TURNHALL_DATA_DIR") or platformdirs.user_data_dir("turnhall", False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder cannot be made: {error}") from error
    return folder


def has_secret_key() -> bool:
    return bool(setting("TURNHALL_SECRET_KEY")) or (data_dir() / "secret-key").exists()


def secret_key(folder: Path) -> str:
    if key := setting("TURNHALL_SECRET_KEY"):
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
    if not (key := file.read_text()):
        raise ImproperlyConfigured(f"{file} is empty. Delete it, and a new key is made.")
    return key


def public_url() -> SplitResult | None:
    given = setting("TURNHALL_URL")
    if not given:
        return None
    try:
        url = urlsplit(given.lower().rstrip("/"))
        default_port = url.port == {"http": 80, "https": 443}[url.scheme]
        if not url.hostname or url.path or url.query or url.fragment or url.username:
            raise ValueError(given)
        host = url.hostname.encode("idna").decode()  # as browsers send it
        url = url._replace(netloc=url.netloc.replace(url.hostname, host))
        if not re.fullmatch(r"[\w.:\[\]-]+", url.netloc):
            raise ValueError(given)
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            f"TURNHALL_URL must look like https://games.example.org, with no path, not {given!r}."
        ) from None
    # Browsers leave a default port out of the Origin header, which has to match.
    return url._replace(netloc=url.netloc.rpartition(":")[0]) if default_port else url


def discord_app() -> dict[str, str]:
    """The Discord application that people can sign in through, or nothing."""
    client, secret = (setting(f"TURNHALL_DISCORD_CLIENT_{part}") for part in ("ID", "SECRET"))
    if (client or secret) and not (client.isdecimal() and secret):
        raise ImproperlyConfigured(
            "Signing in with Discord needs both TURNHALL_DISCORD_CLIENT_ID, which is a number, "
            "and TURNHALL_DISCORD_CLIENT_SECRET."
        )
    return {"client_id": client, "secret": secret} if client else {}
