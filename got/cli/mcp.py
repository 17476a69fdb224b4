"""`got mcp`."""

import argparse
from importlib.metadata import entry_points
from typing import Any

from got.cli.options import add_solver_options, recipe_from


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("mcp", help="serve solve, verify and the calculator over standard input and output")
    add_solver_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    try:
        from got.apps.serving import server
    except ImportError:
        raise ValueError('got mcp needs the extra `mcp`: run pip install ".[mcp]" in the clone') from None
    from got.cli.building import build_method
    from got.verifying.verifier import Verifier

    solver = build_method(recipe_from(args, "got"))
    verifier = Verifier(**{name: getattr(solver, name) for name in Verifier.model_fields})
    others = [tool for point in entry_points(group="got.tools") for tool in point.load()()]
    server([solver.as_tool(), verifier.as_tool(), *others]).run()
    return 0
