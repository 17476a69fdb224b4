"""Ten times the problems, and ten times the nodes."""

import gc
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import mean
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


def rows(folder: Path | None) -> Iterator[Row]:
    with one_core():
        turns = [(_solve_heap(2000, times=10), _solve_heap(20_000, times=1)) for _ in range(5)]
        small, large = map(mean, zip(*turns, strict=True))
        (few, few_bytes), (many, many_bytes) = _solve_file(200), _solve_file(2000)
    yield timed_row("A graph of 20,000 goals", large, "2,000", small, "≤ 12×")
    yield timed_row("A file of 2,000 problems of three tasks", many, "200", few, "≤ 12×")
    sizes = f"{many_bytes / 1e6:.0f} MB", f"200: {few_bytes / 1e6:.0f} MB"
    yield Row("Its peak memory, workers included", *sizes, f"{many_bytes / few_bytes:.2f}×", "flat, under 400 MB")


def _solve_heap(goals: int, times: int) -> float:
    """The mean, since the quickest small run meets no full garbage collection. Neither size pays for the other's."""
    solve = partial(GraphOfThought(task=Heap()).invoke, str(goals))
    gc.collect()
    return mean(seconds(solve) for _ in range(times))


def _solve_file(count: int) -> tuple[float, int]:
    rng = Random(0)
    tasks = islice(cycle(map(find_task, ["game24", "polynomial", "recurrence"])), count)
    with TemporaryDirectory() as folder:
        path = Path(folder, "problems.txt")
        path.write_text("".join(f"{task.generate(rng).problem}\n" for task in tasks), encoding="utf-8")
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [GOT, "solve", "--file", path, "--json"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
            time.sleep(0.1)
        assert process.returncode == 0
        return time.perf_counter() - started, peak
