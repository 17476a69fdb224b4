"""Slices of processor time, so that one slow heuristic leaves time for the next."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_TICK = 0.02
_deadlines: list[float] = []


class _OutOfTime(BaseException):
    """Not an `Exception`, which libraries would swallow."""


def _on_tick(signal_number: int = 0, frame: FrameType | None = None) -> None:
    """z3's wrappers count references by hand, and an exception in their midst can crash the process later."""
    is_in_z3 = frame is not None and frame.f_globals.get("__name__", "").startswith("z3")
    if not is_in_z3 and _deadlines and time.process_time() > _deadlines[-1]:
        raise _OutOfTime


def is_late() -> bool:
    return bool(_deadlines) and time.process_time() > _deadlines[-1]


@contextmanager
def within(seconds: float | None) -> Iterator[None]:
    """Cut the block short when its time is up. An outer slice that ends first cuts its own block."""
    depth = len(_deadlines)
    can_interrupt = not depth and hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if can_interrupt:
        signal.signal(signal.SIGVTALRM, _on_tick)
        signal.setitimer(signal.ITIMER_VIRTUAL, _TICK, _TICK)
    try:
        try:
            _deadlines.append(min([time.process_time() + (seconds or 1e9), *_deadlines[-1:]]))
            _on_tick()
            yield
        finally:
            del _deadlines[depth:]
    except _OutOfTime:
        _on_tick()
    finally:
        if can_interrupt:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
