"""Tokens a hand: the real prompts, on a simulated model whose proposals are viable with chance 0.3."""

import csv
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.measuring import Row
from got.methods import METHODS
from got.simulation.model import SimulatedModel
from got_tasks.game24 import Game24

INSPECTORS = {
    "faultless inspectors": (0.0, 0.0),
    "inspectors that pass 10% of false steps and fail 5% of true": (0.1, 0.05),
}


def rows(folder: Path | None) -> Iterator[Row]:
    if folder:
        with (folder / "24.csv").open(encoding="utf-8") as file:
            hands = [row["Puzzles"] for row in csv.DictReader(file)][900:1000]
    else:
        rng = Random(0)
        hands = [Game24().generate(rng).problem for _ in range(100)]
    for label, (false_accept, false_reject) in INSPECTORS.items():
        model = SimulatedModel(accuracy=0.3, false_accept=false_accept, false_reject=false_reject)
        ours, our_share = _cost("got", hands, llm=model, rules=False, inspectors=3)
        theirs, their_share = _cost("tot-bfs", hands, llm=model, breadth=5, votes=3)
        yield Row(
            f"Tokens a hand, n = 3, simulated, {label}",
            f"{ours:,.0f}, {our_share:.0%} right",
            f"Tree of Thoughts: {theirs:,.0f}, {their_share:.0%} right",
            f"{ours / theirs:.2f}×",
            "≤ 5,000, no less right",
        )


def _cost(method: str, hands: list[str], **settings: object) -> tuple[float, float]:
    task = Game24()
    results = list(map(METHODS[method](task=task, calculator=False, **settings).invoke, hands))
    right = [bool(r.answer and task.is_right(task.read(r.problem), r.answer, "solvable")) for r in results]
    return mean(result.usage.input_tokens + result.usage.output_tokens for result in results), mean(right)
