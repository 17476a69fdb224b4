"""The time left for the problem being solved, visible to whatever works on it."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from got.errors import Cancelled, OutOfBudget


class Clock:
    def __init__(self, seconds: float = math.inf, cancelled: threading.Event | None = None) -> None:
        self.seconds = seconds
        self.cancelled = cancelled or threading.Event()
        self._started = time.monotonic()

    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def check(self) -> None:
        """Raise if the work should stop."""
        if self.cancelled.is_set():
            raise Cancelled
        if self.elapsed() >= self.seconds:
            raise OutOfBudget(f"the time limit of {self.seconds:g} s ran out")

    @contextmanager
    def running(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[Clock | None] = ContextVar("clock", default=None)


def check_clock() -> None:
    """Raise if the current problem is cancelled or out of time. Long loops call this."""
    if clock := _current.get():
        clock.check()
