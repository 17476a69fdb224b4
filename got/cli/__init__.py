"""The `got` command. Each subcommand imports what it needs only when it runs."""

import argparse
import atexit
import gc
import logging
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from got.cli import ablate, bench, check, mcp, report, solve, verify
from got.cli.options import shield
from got.errors import ModelError

_COMMANDS = (solve, verify, check, ablate, bench, report, mcp)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"got: {' '.join(message.split())} (see {self.prog} --help)\n")


def _collect_less_garbage() -> None:
    """Looking for garbage among the libraries, as they load and again at exit, is a fifth of a short run."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # The process is the command's own.
        _collect_less_garbage()
    parser = _Parser(prog="got", description="Solve mathematics problems, with every step checked.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in _COMMANDS:
        command.add_parser(commands)
    args = parser.parse_args([shield(argument) for argument in (sys.argv[1:] if argv is None else argv)] or ["--help"])
    if os.environ.get("GOT_DEBUG"):
        logging.basicConfig(format="%(message)s")
        logging.getLogger("got").setLevel(logging.DEBUG)
    try:
        code: int = args.run(args)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the last flush would fail too.
        return 141
    except (ValueError, OSError, ModelError) as error:
        if os.environ.get("GOT_DEBUG"):
            raise
        print(f"got: {error}", file=sys.stderr)
        return 3 if isinstance(error, ModelError) else 2
    except KeyboardInterrupt:
        return 130
    return code
