"""The language's reference agrees with the product."""

import re
from pathlib import Path

import pytest

from got_tasks.maths import limits
from got_tasks.maths.kernel.check import MOVES, parse_move
from got_tools.notation import FUNCTIONS
from support.maths import solved

PAGE = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (.+)\n((?:(?!## ).*\n)*)", PAGE, re.MULTILINE))


@pytest.mark.parametrize("section", ["Questions", "Meanings at the edges"])
def test_examples(section):
    rows = re.findall(r"^\| `(.+?)` \| `(.+?)` \|", SECTIONS[section], re.MULTILINE)
    assert len(rows) == SECTIONS[section].count("\n| `") > 0
    assert [(problem, solved(problem)) for problem, _ in rows] == rows


def test_every_function_is_listed():
    assert FUNCTIONS - set(re.findall(r"`(\w+)", SECTIONS["Givens"] + SECTIONS["Functions"])) == set()


def test_every_move_is_shown_as_it_is_written():
    cells = re.findall(r"^\| (`.+?`) \|", SECTIONS["Moves"], re.MULTILINE)
    assert {parse_move(move).verb for cell in cells for move in re.findall(r"`(.+?)`", cell)} == set(MOVES)


def test_every_limit_is_stated():
    sizes = {f"{size:,}" for name, size in vars(limits).items() if name.isupper()}
    assert sizes <= set(re.findall(r"\d[\d,]*\d", SECTIONS["Limits"]))
