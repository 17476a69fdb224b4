"""`got verify`."""

import argparse
from typing import Any

from got.cli.options import add_solver_options, recipe_from, unshield

_FIELDS = ("answer", "solution", "expected")


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "verify",
        help="check somebody's answer or written solution",
        description="Check an answer or a written solution. No model is called unless one is named.",
        usage="got verify [PROBLEM] [--answer A] [--solution TEXT] [--expected KEY] [--file F] [options]",
        epilog="Exit: 0 all right, 1 wrong or undecided, 2 unreadable input, 3 unreachable model.",
    )
    add = parser.add_argument
    add("problem", nargs="*", type=unshield, metavar="PROBLEM", help="the problem in quotes")
    add("--answer", type=unshield, metavar="A", help="an answer, or a reply that ends with one")
    add("--solution", type=unshield, metavar="TEXT", help="a written solution, or - for standard input")
    add("--expected", type=unshield, metavar="KEY", help="the right answer, to compare with")
    add("--file", metavar="F", help="rows with problem, and answer, solution or steps, and perhaps expected")
    add("--jobs", type=int, metavar="N", help="rows verified at once (default: one a core, or 4 with a model)")
    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print one JSON object a row")
    output.add_argument("--html", metavar="FILE", help="also write a page with the first wrong step marked")
    add_solver_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    given = {name: getattr(args, name) for name in _FIELDS if getattr(args, name) is not None}
    if args.file is not None and (given or args.problem):
        raise ValueError("with --file, the problems and the work are the file's columns")
    if args.file is None and not {"answer", "solution"} & set(given):
        raise ValueError('give --answer, --solution or --file, as in: got verify "Solve x^2 = 9" --answer "x = 3"')
    if args.jobs is not None and args.jobs < 1:
        raise ValueError(f"--jobs must be at least 1, not {args.jobs}")
    recipe = recipe_from(args, "got")

    from got.cli.output import PageFile
    from got.cli.verifying import verify_file, verify_one

    page = None if args.html is None else PageFile(args.html, [args.file])
    if args.file is None:
        return verify_one(recipe, {"problem": " ".join(args.problem), **given}, args.json, page)
    return verify_file(recipe, args.file, args.jobs, args.json, page)
