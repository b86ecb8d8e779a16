"""Runs Django under an ASGI server, so that no thread ever waits for a visitor.

The event loop takes in the whole request, and sends the answer on piece by piece. The usual
adapters keep a thread for as long as a download takes, so a few slow phones would stall the site.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from asgiref.wsgi import WsgiToAsgiInstance

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Wsgi = Callable[..., Iterable[bytes]]
Adapter: Any = WsgiToAsgiInstance  # for its translation of a request

PIECE = 256 * 1024  # bytes that one exchange holds in memory, coming or going


class Bridge:
    def __init__(self, site: Wsgi, *, threads: int, largest_body: int) -> None:
        self.site, self.largest_body = site, largest_body
        self.pool = ThreadPoolExecutor(threads)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # WSGI spells X_Forwarded_For like the header that a proxy vouches for.
        scope["headers"] = [pair for pair in scope["headers"] if b"_" not in pair[0]]
        with SpooledTemporaryFile(PIECE) as body:
            length, more = int(dict(scope["headers"]).get(b"content-length", 0)), True
            while more and length <= self.largest_body:  # past that, the site answers 413 unread
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body.write(message["body"])
                length, more = max(length, body.tell()), message["more_body"]
            body.seek(0)
            await self._answer(_Exchange(self.site, scope, body, length), receive, send)

    async def _answer(self, exchange: "_Exchange", receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        piece = await loop.run_in_executor(self.pool, exchange.next_piece)
        await send(exchange.start)
        hung_up = asyncio.ensure_future(receive())
        try:
            await send(piece)
            while piece["more_body"] and not hung_up.done():
                piece = await loop.run_in_executor(self.pool, exchange.next_piece)
                await send(piece)
        finally:
            hung_up.cancel()
            if piece["more_body"]:
                self.pool.submit(exchange.close)


class _Exchange:
    """One call of the site, which any thread may carry on."""

    def __init__(self, site: Wsgi, scope: Message, body: IO[bytes], length: int) -> None:
        adapter = Adapter(site, duplicate_header_limit=0)
        adapter.scope = scope
        self._environ = adapter.build_environ(scope, body) | {"CONTENT_LENGTH": str(length)}
        self.start: Message = {"type": "http.response.start"}
        self._site = site
        self._response: Iterable[bytes] = ()
        self._chunks: Iterator[bytes] | None = None

    def _begin(self, status: str, headers: list[tuple[str, str]]) -> None:
        # Django puts a space before each cookie, which is not valid on the wire.
        self.start["headers"] = [(k.encode(), v.strip().encode("latin-1")) for k, v in headers]
        self.start["status"] = int(status[:3])

    def next_piece(self) -> Message:
        if self._chunks is None:
            self._response = self._site(self._environ, self._begin)
            self._chunks = iter(self._response)
        piece, more = bytearray(), False
        for chunk in self._chunks:
            piece += chunk
            if more := len(piece) >= PIECE:
                break
        else:
            self.close()
        return {"type": "http.response.body", "body": bytes(piece), "more_body": more}

    def close(self) -> None:
        getattr(self._response, "close", lambda: None)()
