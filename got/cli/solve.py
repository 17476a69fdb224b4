"""`got solve`."""

import argparse
import json
from typing import Any


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("solve", help="solve a problem, or a file of them")
    parser.add_argument("text", nargs="?")
    parser.add_argument("--file")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--task")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from got.solver import GraphOfThought

    solver = GraphOfThought(task=args.task)
    for row in map(json.loads, open(args.file)) if args.file else [args.text]:
        print(json.dumps(solver.invoke(row).to_dict(), indent=None if args.json else 1))
    return 0
