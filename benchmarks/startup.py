"""Cold commands, beside the imports that they cannot avoid."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measuring import Row, one_core, seconds, timed_row

GOT = str(Path(sys.executable).with_name("got"))
TURNS = 15  # One start differs from the next by a tenth or more.
COMMANDS = (
    [sys.executable, "-c", "import sympy, langchain_core.runnables.base"],
    [GOT, "solve", "a(1)=1, a(n+1)=(1+1/n)*a(n)+(n+1)/2^n. Find a(n)."],
    [GOT, "--help"],
)


def rows(folder: Path | None) -> Iterator[Row]:
    # As after an install, our sources are compiled once, like the libraries'.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL, env=environment)
    with one_core():
        turns = [[seconds(partial(run, command)) for command in COMMANDS] for _ in range(TURNS)]
    imports, solving, helping = map(median, zip(*turns, strict=True))
    yield timed_row(
        "Cold `got solve` of the paper's recurrence", solving, "importing SymPy and LangChain", imports, "≤ 1.1×"
    )
    yield timed_row("`got --help`", helping, "the same", imports, "≤ 0.3×")
