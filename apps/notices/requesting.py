"""One POST to another service, which is never redirected and never waited on for long."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from email.message import Message
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

TIMEOUT_SECONDS = 10
LONGEST_REFUSAL = 10_000


@dataclass(frozen=True)
class Reply:
    status: int  # 0 if there was none
    headers: Message = field(default_factory=Message)
    body: bytes = b""  # of a refusal; with no reply, what went wrong


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


def post(address: str, body: bytes, headers: dict[str, str]) -> Reply:
    request = Request(address, body, headers)
    try:
        with build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS) as taken:
            return Reply(taken.status, taken.headers)
    except HTTPError as refused:
        said = b""
        with refused, suppress(OSError, HTTPException):
            said = refused.read(LONGEST_REFUSAL)
        return Reply(refused.code, refused.headers, said)
    except (OSError, HTTPException) as error:
        return Reply(0, body=str(error).encode())


def seconds_in(header: str | None) -> timedelta:
    seconds = re.match(r"\d{1,5}(\.\d+)?", header or "")
    return timedelta(seconds=float(seconds[0]) if seconds else 0)
