"""The calculator's limits that a search has met. It goes on past them, and names them if it finds nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MAX_CHARACTERS = 20_000  # Of a problem.

_met: ContextVar[list[str] | None] = ContextVar("limits", default=None)


@contextmanager
def noting_limits(met: list[str]) -> Iterator[None]:
    token = _met.set(met)
    try:
        yield
    finally:
        _met.reset(token)


def note_limit(message: str) -> None:
    if (met := _met.get()) is not None and message not in met:
        met.append(message)
