"""Runs a wave of calls at once, and stops waiting for them when the problem is cancelled or out of time."""

import queue
import threading
from collections.abc import Callable, Sequence
from contextvars import copy_context
from typing import TypeVar

from got.clock import check_clock
from got.errors import OutOfBudget

T = TypeVar("T")

_POLL_SECONDS = 0.05


def check_clock_while_waiting() -> None:
    try:
        check_clock()
    except OutOfBudget as error:
        raise OutOfBudget(f"{error} while waiting for the model") from None


def run_wave(jobs: Sequence[Callable[[], T]], concurrency: int) -> list[T]:
    """The first failure is raised, and no further job starts.

    The threads are daemons, unlike an executor's, so a hung request cannot keep the program from ending.
    """
    finished: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()
    results: dict[int, T] = {}

    def run(index: int) -> None:
        try:
            results[index] = jobs[index]()
        except BaseException as error:
            finished.put(error)
        else:
            finished.put(None)

    if jobs:
        check_clock()
    started = done = 0
    while done < len(jobs):
        check_clock_while_waiting()
        while started < min(len(jobs), done + concurrency):
            threading.Thread(target=copy_context().run, args=(run, started), daemon=True).start()
            started += 1
        try:
            failure = finished.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            continue
        if failure:
            raise failure
        done += 1
    return [results[index] for index in range(len(jobs))]
