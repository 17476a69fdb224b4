"""The time left for the problem being solved, visible to whatever works on it."""

import inspect
import itertools
import math
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from traceback import walk_stack
from types import FrameType

from got.errors import Cancelled, OutOfBudget

SECONDS_WITHOUT_MODEL = 60.0
SECONDS_WITH_MODEL = 600.0
_POLL_SECONDS = 0.05
_CALLS_BETWEEN_CHECKS = 1009  # A prime, so that it keeps step with no loop.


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


def is_out_of_time() -> bool:
    """For work that can be left out, such as typesetting."""
    try:
        check_clock()
    except OutOfBudget:
        return True
    return False


@contextmanager
def interrupting(*packages: str) -> Iterator[None]:
    """Check the clock as these packages' functions are called. They must hold nothing that needs giving back.

    It makes the block some three times slower, so it is for inputs that may take long.
    """
    calls = itertools.count(1)

    def on_event(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and next(calls) % _CALLS_BETWEEN_CHECKS == 0 and _can_stop(frame, packages):
            check_clock()

    if sys.getprofile():  # A profiler is left alone.
        yield
        return
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(None)


def _can_stop(frame: FrameType, packages: tuple[str, ...]) -> bool:
    """An error would be lost in a generator that is being collected, and would leave an import half done."""
    if frame.f_code.co_flags & inspect.CO_GENERATOR or not frame.f_globals.get("__name__", "").startswith(packages):
        return False
    return all(caller.f_globals.get("__name__") != "importlib._bootstrap" for caller, _ in walk_stack(frame))


def clock_stopped() -> AbstractContextManager[None]:
    """Waiting behind other problems is not charged to this one. It can still be cancelled."""
    return (_current.get() or Clock()).stopped()


@contextmanager
def in_turn(turns: threading.Semaphore) -> Iterator[None]:
    """For work that threads cannot do at once. Sharing the interpreter would charge each problem for all the others."""
    with clock_stopped():
        while not turns.acquire(timeout=_POLL_SECONDS):
            check_clock()
    try:
        yield
    finally:
        turns.release()


@contextmanager
def overtime(seconds: float) -> Iterator[None]:
    """Lets the block run a little past the time limit, and at most as long again."""
    clock = _current.get() or Clock()
    clock.overtime = min(seconds, clock.seconds)
    try:
        yield
    finally:
        clock.overtime = 0.0
