"""`got bench`."""

import argparse
from typing import Any

from got.cli.lab_options import add_problem_options, add_run_options, counts


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("bench", help="compare methods, models and settings on problems with answers")
    add = parser.add_argument
    add("--recipe", metavar="NAME", help="one of the papers' experiments; `list` names them")
    add("--method", action="append", default=[], metavar="NAME,...", help="the methods to compare (default: got)")
    add("--model", action="append", default=[], metavar="SPEC", help="a model, `simulated` or `random`; repeatable")
    add("-n", "--inspectors", type=counts, metavar="N,N,...", help="numbers of inspectors to compare")
    add("--vary", action="append", default=[], metavar="KEY=A,B,...", help="values of a setting to compare")
    add("--no-rules", action="store_true", help="only the model proposes steps")
    add("--no-calculator", action="store_true", help="only inspectors check steps")
    add("--control", action="store_true", help="run each arm of got again with a random proposer")
    add_problem_options(parser, "problems for each task (default: 100, or all of the file)")
    add_run_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from got.cli.bench_planning import grid_plan, recipe_plan
    from got.cli.lab_running import conduct
    from got.lab.recipes import RECIPES

    if args.recipe == "list":
        for name, recipe in RECIPES.items():
            print(f"{name:<19}{recipe.title} ({' or '.join(recipe.tasks)})")
        return 0
    return conduct(recipe_plan(args) if args.recipe else grid_plan(args), args)
