"""Maps a function over a stream, several items at a time, with results in order and memory flat."""

import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")

_AHEAD = 128  # Items begun for each worker while the oldest is still running.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_processes(function: Callable[[In], Out], items: Iterable[In], workers: int) -> Iterator[Out]:
    """For work in Python. The function and the items must pickle. No process outlives the iterator or its caller."""
    # Forking saves each process a second of imports, and is safe while there is one thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork" if can_fork else "spawn"), _serve_parent)
    try:
        yield from _in_order((pool.submit(function, item) for item in items), workers)
    except BrokenProcessPool:
        raise OSError("a worker process was killed, perhaps for lack of memory; try --jobs 1") from None
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        pool.shutdown(wait=False, cancel_futures=True)


def _serve_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def map_in_threads(function: Callable[[In], Out], items: Iterable[In], workers: int) -> Iterator[Out]:
    """For work that waits on a model. The threads are daemons, unlike an executor's, so Ctrl-C does not wait."""
    waiting: queue.SimpleQueue[tuple[In, Future[Out]] | None] = queue.SimpleQueue()
    stopped = threading.Event()

    def work() -> None:
        while (job := waiting.get()) and not stopped.is_set():
            try:
                job[1].set_result(function(job[0]))
            except BaseException as error:
                job[1].set_exception(error)

    def submit(item: In) -> Future[Out]:
        future: Future[Out] = Future()
        waiting.put((item, future))
        return future

    for _ in range(workers):
        threading.Thread(target=work, daemon=True).start()
    try:
        yield from _in_order(map(submit, items), workers)
    finally:
        stopped.set()
        for _ in range(workers):
            waiting.put(None)


def _in_order(futures: Iterable[Future[Out]], workers: int) -> Iterator[Out]:
    window: deque[Future[Out]] = deque()
    for future in futures:
        window.append(future)
        while window and (window[0].done() or len(window) >= workers * _AHEAD):
            yield window.popleft().result()
    while window:
        yield window.popleft().result()
