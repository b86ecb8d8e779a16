"""Static files that browsers keep for good, with no build step."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from whitenoise.middleware import WhiteNoiseMiddleware


@cache
def version_of(name: str) -> str:
    found = finders.find(name)
    is_file = found and Path(found).is_file()  # the admin asks for its folder's address too
    return hashlib.sha256(Path(str(found)).read_bytes()).hexdigest()[:12] if is_file else ""


@cache
def _address(name: str) -> str:
    version = version_of(name)
    return StaticFilesStorage().url(name) + (version and f"?v={version}")


class Versioned(StaticFilesStorage):
    """A file's address changes with its content."""

    def url(self, name: str | None) -> str:
        return _address(name or "")


class Files(WhiteNoiseMiddleware):  # type: ignore[misc]
    def serve(self, file: Any, request: HttpRequest) -> Any:
        response = super().serve(file, request)
        # During an upgrade, an old process can be asked for the new version.
        asked, name = request.GET.get("v"), request.path_info.removeprefix(str(settings.STATIC_URL))
        if asked and asked == version_of(name):
            response["Cache-Control"] = f"max-age={self.FOREVER}, public, immutable"
        return response
