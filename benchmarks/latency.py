"""How well calls overlap, on a loopback model that takes 200 ms to reply. Run as a script, this is that model."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.measuring import Row, one_core, seconds, timed_row
from got import GraphOfThought, Problem, Task, load_model
from got_tasks.game24 import Game24
from tests.support.server import Server

LATENCY = 0.2
DEPTH, WIDTH = 3, 4


class Tree(Task):
    """A goal is `WIDTH:PATH`. Each needs WIDTH subgoals, down to the leaves."""

    name = "tree"

    def read(self, text: str) -> Problem:
        return Problem(text, self.name, text, text)


def respond(prompt: str) -> str:
    time.sleep(LATENCY)
    _, is_goal, goal = prompt.rpartition("\nGOAL: ")
    if not is_goal:
        return "VERDICT: yes"
    if " from " in goal:
        return f"STEP: {Game24().viable_steps(Game24().read(f'make {goal}'), goal)[0].move}"
    width, _, path = goal.partition(":")
    if "SETTLED" in goal or len(path) == DEPTH:
        return "STEP: see\nCLAIM: holds"
    return "\n".join(["STEP: split", *(f"NEED: {goal}{branch}" for branch in range(int(width)))])


@contextmanager
def slow_model() -> Iterator[str]:
    """In a process of its own, so that its work is not counted as the solver's."""
    command = [sys.executable, "-m", "benchmarks.latency"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()


def wide_graph(folder: Path | None) -> Iterator[Row]:
    with slow_model() as url, one_core():
        model = load_model("openai:slow", base_url=url)
        leaves = WIDTH**DEPTH
        solver = GraphOfThought(llm=model, task=Tree(), breadth=leaves, concurrency=leaves, max_calls=1000)

        def solve(width: int) -> None:
            assert solver.invoke(f"{width}:").status == "inspected"

        solve(1)
        work = f"A graph {DEPTH} deep and {WIDTH} wide, n = 3, 200 ms a call"
        turns = [(seconds(lambda: solve(WIDTH)), seconds(lambda: solve(1))) for _ in range(3)]
        wide, narrow = map(median, zip(*turns, strict=True))
        yield timed_row(work, wide, "one path and back", narrow, "≤ 1.2×")


def batch(folder: Path | None) -> Iterator[Row]:
    with slow_model() as url, one_core():
        model = load_model("openai:slow", base_url=url)
        rng = Random(0)
        hands = [Game24().generate(rng).problem for _ in range(100)]
        player = GraphOfThought(llm=model, rules=False, concurrency=1)

        def play(at_once: int) -> None:
            assert {result.status for result in player.batch(hands, {"max_concurrency": at_once})} == {"proved"}

        many, one = seconds(lambda: play(32)), seconds(lambda: play(1))
        faster = f"{one / many:.1f}× faster"
        yield Row("100 hands, 32 calls at once", f"{many:.2f} s", f"one at a time: {one:.2f} s", faster, "≥ 15×")


if __name__ == "__main__":
    with Server(respond) as running:
        print(running.url, flush=True)
        sys.stdin.read()
