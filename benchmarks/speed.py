"""Measures each row beside its peer in one run: `make bench`, or `python -m benchmarks.speed [FOLDER] [--only NAME]`.

FOLDER may hold deepmind.jsonl, recurrences.jsonl, 24.csv and math.jsonl. Without it, problems are generated.
"""

import argparse
from pathlib import Path

from benchmarks import enumerations, grading, latency, peers, scaling, startup, systems, tokens

ROWS = {
    "polynomials": peers.polynomials,
    "recurrences": peers.recurrences,
    "systems": systems.rows,
    "enumerations": enumerations.rows,
    "hands": peers.hands,
    "startup": startup.rows,
    "wide-graph": latency.wide_graph,
    "batch": latency.batch,
    "grading": grading.speed,
    "tokens": tokens.rows,
    "goals": scaling.goals,
    "problems": scaling.problems,
    "steps": scaling.steps,
}
ON_REQUEST = {"grader-accuracy": grading.accuracy}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", choices=ROWS | ON_REQUEST, action="append")
    args = parser.parse_args()
    print("| Work | Ours | Beside | Ratio | Target |\n|---|---|---|---|---|")
    for name in args.only or ROWS:
        for row in (ROWS | ON_REQUEST)[name](args.folder):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
