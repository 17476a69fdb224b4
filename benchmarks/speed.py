"""Measures each row beside its peer in one run: `make bench`, or `python -m benchmarks.speed [FOLDER] [--only NAME]`.

FOLDER may hold deepmind.jsonl, recurrences.jsonl, 24.csv and math.jsonl. Without it, problems are generated.
"""

import argparse
from pathlib import Path

from benchmarks import enumerations, grading, latency, peers, scaling, startup, tokens

GROUPS = {
    "hands": peers.hands,
    "polynomials": peers.polynomials,
    "recurrences": peers.recurrences,
    "enumerations": enumerations.rows,
    "startup": startup.rows,
    "latency": latency.rows,
    "tokens": tokens.rows,
    "scaling": scaling.rows,
    "grading": grading.rows,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", choices=GROUPS, action="append")
    args = parser.parse_args()
    print("| Work | Ours | Beside | Ratio | Target |\n|---|---|---|---|---|")
    for name in args.only or GROUPS:
        for row in GROUPS[name](args.folder):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
