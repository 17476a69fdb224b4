"""Ten times the goals, the problems, or a solution's steps."""

import gc
import json
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import mean
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

import psutil

from benchmarks.measuring import Row, one_core, seconds, timed_row
from benchmarks.startup import GOT
from got import GraphOfThought, Problem, Proposal, Step, Task, Verdict
from got.extending.registry import find_task


class Heap(Task):
    """Goal i needs goals 2i and 2i + 1, up to the number that is the problem."""

    name = "heap"

    def read(self, text: str) -> Problem:
        return Problem(text, self.name, text, "1")

    def rules(self, problem: Problem, goal: str, conditions: Mapping[str, str]) -> Iterator[Proposal]:
        children = [child for child in (2 * int(goal), 2 * int(goal) + 1) if child <= int(problem.text)]
        yield Proposal("split", tuple(map(str, children)), "holds")

    def check(self, problem: Problem, step: Step) -> Verdict:
        return Verdict("accept")


def goals(folder: Path | None) -> Iterator[Row]:
    with one_core():
        turns = [(_solve_heap(2000, times=10), _solve_heap(20_000, times=1)) for _ in range(3)]
    small, large = map(mean, zip(*turns, strict=True))
    yield timed_row("A graph of 20,000 goals", large, "2,000", small, "≤ 12×")


def problems(folder: Path | None) -> Iterator[Row]:
    yield from _tenfold("A file of 1,000 problems of three tasks", "solve", _problems, 100)


def steps(folder: Path | None) -> Iterator[Row]:
    yield from _tenfold("Verifying five solutions of 500 steps", "verify", _solutions, 50)


def _tenfold(work: str, command: str, rows: Callable[[int], Iterable[object]], size: int) -> Iterator[Row]:
    with one_core():
        (few, few_bytes), (many, many_bytes) = (_run(command, [*rows(3)], rows(n)) for n in (size, 10 * size))
    yield timed_row(work, many, str(size), few, "≤ 12×")
    sizes = f"{many_bytes / 1e6:.0f} MB", f"{size}: {few_bytes / 1e6:.0f} MB"
    yield Row("Its peak memory, workers included", *sizes, f"{many_bytes / few_bytes:.2f}×", "flat, under 400 MB")


def _solve_heap(goals: int, times: int) -> float:
    """The mean, since the quickest small run meets no full garbage collection. Neither size pays for the other's."""
    solve = partial(GraphOfThought(task=Heap()).invoke, str(goals))
    gc.collect()
    return mean(seconds(solve) for _ in range(times))


def _problems(count: int) -> Iterator[object]:
    rng = Random(count)
    for task in islice(cycle(map(find_task, ["game24", "polynomial", "recurrence"])), count):
        yield {"problem": task.generate(rng).problem}


def _solutions(count: int) -> Iterator[object]:
    """Sums and identities in turn, all of them true."""
    for first in range(count, 6 * count, count):
        lines = [
            f"${k} \\cdot {k + 3} + 7 = {k * (k + 3) + 7}$." if k % 2 else f"$(x + {k})^2 = x^2 + {2 * k}x + {k * k}$."
            for k in range(first, first + count - 1)
        ]
        yield {"problem": "Work out each line.", "steps": [*lines, "The answer is 1."], "expected": "1"}


def _run(command: str, first: list[object], rows: Iterable[object]) -> tuple[float, int]:
    """The time and the peak memory of `got` on a file. The first rows do the imports, and are not timed."""
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as listener:
        path = Path(folder, "rows.jsonl")
        path.write_text("".join(f"{json.dumps(row)}\n" for row in [*first, *rows]), encoding="utf-8")
        process = psutil.Popen([GOT, command, "--file", path, "--json"], stdout=PIPE, stderr=DEVNULL)
        arrivals, peak = listener.submit(lambda: [time.perf_counter() for _ in process.stdout]), 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
            time.sleep(0.1)
        assert process.returncode == 0
        return arrivals.result()[-1] - arrivals.result()[len(first) - 1], peak
