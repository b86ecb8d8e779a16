"""What the host sets from outside, checked once so that a slip stops the start with one line."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_dir() -> Path:
    chosen = os.environ.get("TURNHALL_DATA_DIR") or platformdirs.user_data_dir("turnhall", False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder cannot be made: {error}") from error
    return folder


def secret_key(folder: Path) -> str:
    if key := os.environ.get("TURNHALL_SECRET_KEY"):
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
    given = os.environ.get("TURNHALL_URL", "").strip()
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
