"""What the benchmarks share."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: str
    beside: str
    ratio: str
    target: str


def timed_row(work: str, ours: float, peer: str, theirs: float, target: str) -> Row:
    return Row(work, f"{ours:.2f} s", f"{peer}: {theirs:.2f} s", f"{ours / theirs:.2f}×", target)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@contextmanager
def one_core() -> Iterator[None]:
    """Pin this process, and the workers that it starts from now on, where the system can."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def forget() -> None:
    """Empty SymPy's cache and ours. The unbounded caches hold only grammars and tasks, which a warm run keeps."""
    if "sympy" in sys.modules:
        sys.modules["sympy"].core.cache.clear_cache()
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("got") else ():
            if hasattr(type(value), "cache_info") and value.cache_info().maxsize:
                value.cache_clear()
