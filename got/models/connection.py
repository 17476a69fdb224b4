"""The HTTP clients of an `openai:` model.

The stock ones are cached, so that forked children share a socket; their timeout is for each read, so that a server
which trickles bytes defeats it; and they carry the environment's headers to any server.
"""

import os
import time
from collections.abc import Iterator
from typing import Any

import httpx2

from got.clock import check_clock

_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent", "authorization"}
_PLAIN_HEADERS.add("x-stainless-raw-response")  # The SDK reads it back, to choose what it returns.


def http_clients(timeout: float, foreign_key: str | None) -> tuple[httpx2.Client, httpx2.AsyncClient]:
    """With `foreign_key`, the server is not the one that the environment's OpenAI settings are meant for."""

    def prepare(request: httpx2.Request) -> None:
        request.extensions["deadline"] = time.monotonic() + timeout
        if foreign_key is not None:
            for name in set(request.headers) - _PLAIN_HEADERS:
                del request.headers[name]
            if "authorization" in request.headers:  # A redirect to another host has none, and gets none.
                request.headers["authorization"] = f"Bearer {foreign_key}"

    async def aprepare(request: httpx2.Request) -> None:
        prepare(request)

    shared: dict[str, Any] = {
        "limits": httpx2.Limits(max_connections=None, max_keepalive_connections=0),
        "follow_redirects": True,
        "proxy": os.environ.get("OPENAI_PROXY") or None,
    }
    return (
        httpx2.Client(event_hooks={"request": [prepare], "response": [_bound]}, **shared),
        httpx2.AsyncClient(event_hooks={"request": [aprepare]}, **shared),
    )


def _bound(response: httpx2.Response) -> None:
    assert isinstance(response.stream, httpx2.SyncByteStream)
    response.stream = _BoundedBody(response.stream, response.request.extensions["deadline"])


class _BoundedBody(httpx2.SyncByteStream):
    def __init__(self, body: httpx2.SyncByteStream, deadline: float) -> None:
        self._body = body
        self._deadline = deadline

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._body:
            check_clock()
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("the reply took too long")
            yield chunk

    def close(self) -> None:
        self._body.close()
