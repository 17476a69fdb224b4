"""What a frozen memory saves on the Game of 24, on a simulated model.

    python benchmarks/memory.py 24.csv

Memory is learned on ranks 1-900 and measured on ranks 901-1000, against the same method without it.
"""

import argparse
import csv
import tempfile
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from got.calling.method import Method
from got.methods import METHODS
from got.simulation.model import SimulatedModel

LEARNED, TESTED = range(1, 901), range(901, 1001)
SETTINGS: dict[str, dict[str, Any]] = {
    "smot": {"thoughts": 5, "breadth": 5},
    "got": {"proposals": 5, "breadth": 5, "rules": False},
}


class Score(NamedTuple):
    calls: float  # For each hand.
    solved: float


def read_hands(path: Path) -> dict[int, str]:
    with path.open(newline="", encoding="utf-8") as file:
        return {int(row["Rank"]): f"Make 24 from {row['Puzzles']}" for row in csv.DictReader(file)}


def score(method: Method, problems: list[str]) -> Score:
    results = [method.invoke(problem) for problem in problems]
    return Score(fmean(r.usage.calls for r in results), fmean(r.status == "proved" for r in results))


def measure(name: str, hands: dict[int, str], seed: int, error_rate: float) -> tuple[Score, Score]:
    """Without memory, and with it."""
    model = SimulatedModel(accuracy=0.3, false_accept=error_rate, false_reject=error_rate, seed=seed)
    settings = {"llm": model, "task": "game24", **SETTINGS[name]}
    tested = [hands[rank] for rank in TESTED]
    with tempfile.TemporaryDirectory() as folder:
        memory = Path(folder, "memory.db")
        score(METHODS[name](**settings, memory=memory), [hands[rank] for rank in LEARNED])
        frozen = METHODS[name](**settings, memory=memory, learn=False)
        return score(METHODS[name](**settings), tested), score(frozen, tested)


def row(label: str, without: Score, remembering: Score) -> str:
    calls = f"{without.calls:.2f} | {remembering.calls:.2f} | {remembering.calls / without.calls:.2f}"
    return f"| {label} | {calls} | {without.solved:.1%} | {remembering.solved:.1%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the calls that memory saves, on a simulated model.")
    parser.add_argument("csv", type=Path, help="4nums.com's ranking, with the columns Rank and Puzzles")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--methods", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--error-rate", type=float, default=0.0, help="how often the simulated discriminator errs")
    args = parser.parse_args()
    try:
        hands = read_hands(args.csv)
    except (OSError, KeyError, ValueError) as error:
        parser.error(f"{args.csv} is not a readable ranking: {error}")
    if args.seeds < 1 or not hands.keys() >= {*LEARNED, *TESTED}:
        parser.error("it needs at least one seed, and ranks 1 to 1000")
    print("| Simulated | Calls without | Calls with memory | Ratio | Solved without | Solved with memory |")
    print("|---|---|---|---|---|---|")
    for name in args.methods:
        runs = []
        for seed in range(args.seeds):
            runs.append(measure(name, hands, seed, args.error_rate))
            print(row(f"{name}, seed {seed}", *runs[-1]), flush=True)
        means = (Score(*map(fmean, zip(*arm, strict=True))) for arm in zip(*runs, strict=True))
        print(row(f"{name}, mean", *means), flush=True)


if __name__ == "__main__":
    main()
