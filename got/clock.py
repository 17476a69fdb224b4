"""The time left for the problem being solved, visible to whatever works on it."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from got.errors import Cancelled, OutOfBudget

SECONDS_WITHOUT_MODEL = 60.0
SECONDS_WITH_MODEL = 600.0


class Clock:
    def __init__(self, seconds: float = math.inf, cancelled: threading.Event | None = None) -> None:
        self.seconds = seconds
        self.cancelled = cancelled or threading.Event()
        self.overtime = 0.0
        self._started = time.monotonic()
        self._lock = threading.Lock()
        self._stops = 0  # The threads that hold the clock stopped.
        self._charged = 0.0
        self._charged_until = 0.0

    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def check(self) -> None:
        """Raise if the work should stop."""
        if self.cancelled.is_set():
            raise Cancelled
        if self._charge() >= self.seconds + self.overtime:
            raise OutOfBudget(f"the time limit of {self.seconds:g} s ran out")

    def _charge(self, stops: int = 0) -> float:
        """The time that counts so far."""
        with self._lock:
            now = self.elapsed()
            if not self._stops:
                self._charged += now - self._charged_until
            self._charged_until = now
            self._stops += stops
            return self._charged

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self._charge(stops=1)
        try:
            yield
        finally:
            self._charge(stops=-1)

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


def clock_stopped() -> AbstractContextManager[None]:
    """Waiting behind other problems is not charged to this one. It can still be cancelled."""
    return (_current.get() or Clock()).stopped()


@contextmanager
def overtime(seconds: float) -> Iterator[None]:
    """Lets the block run a little past the time limit."""
    clock = _current.get() or Clock()
    clock.overtime = seconds
    try:
        yield
    finally:
        clock.overtime = 0.0
