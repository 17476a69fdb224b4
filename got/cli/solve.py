"""`got solve`."""

import argparse
from typing import Any

from got.cli.options import add_solver_options, recipe_from, unshield


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "solve",
        help="solve a problem, or a file of them",
        description="Solve a problem and show its derivation. No model is called unless one is named.",
        usage="got solve [TEXT | - | --file F] [options]",
        epilog="Exit: 0 answered or impossible, 1 unsolved, 2 unreadable input, 3 unreachable model.",
    )
    add = parser.add_argument
    add("text", nargs="*", type=unshield, metavar="TEXT", help="the problem in quotes, or - for standard input")
    add("--file", metavar="F", help="many problems: JSON Lines, JSON, CSV or plain text; - for standard input")
    add("--method", default="got", metavar="NAME", help="got (default), io, cot, cot-sc, tot-bfs, tot-dfs or smot")
    add("--jobs", type=int, metavar="N", help="problems solved at once (default: one a core, or 4 with a model)")
    output = parser.add_argument_group("output")
    formats = output.add_mutually_exclusive_group()
    for name, what in {"json": "one JSON object a problem", "markdown": "Markdown", "mermaid": "the graph"}.items():
        formats.add_argument(f"--{name}", dest="format", action="store_const", const=name, help=f"print {what}")
    output.add_argument("--html", metavar="FILE", help="also write a page with the steps and the graph")
    output.add_argument("--hint", type=int, metavar="N", help="print only the first N ideas, without the answer")
    add_solver_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if bool(args.text) == (args.file is not None):
        raise ValueError('give either a problem or --file, as in: got solve "Make 24 from 4 7 8 8"')
    if args.jobs is not None and args.jobs < 1:
        raise ValueError(f"--jobs must be at least 1, not {args.jobs}")
    if args.hint is not None and args.hint < 1:
        raise ValueError(f"--hint must be at least 1, not {args.hint}")
    if args.hint and (args.html is not None or args.format == "mermaid"):
        raise ValueError("--hint cannot go with --html or --mermaid, which show the answer")
    recipe = recipe_from(args, args.method)

    from got.cli.output import Layout, PageFile
    from got.cli.running import Runner
    from got.cli.solving import solve_file, solve_one

    page = None if args.html is None else PageFile(args.html, [args.file, recipe.settings.get("memory")])
    runner = Runner(recipe, keep_graphs=page is not None or args.format == "mermaid")
    layout = Layout(args.format, args.hint)
    if args.file is None:
        return solve_one(runner, " ".join(args.text), layout, page)
    return solve_file(runner, args.file, args.jobs, layout, page)
