"""Inequalities and systems of equations over the reals, beside SymPy's solvers on those that they get right."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import sympy

from benchmarks.measuring import Row, one_core, timed_row
from benchmarks.peers import Peer, side_by_side, to_sympy
from got import GraphOfThought
from got_tasks import marking
from got_tools.notation import conjuncts, parse
from got_tools.notation.binders import free_names

INEQUALITIES = [
    "3*(x - 2) + 5 <= 7*x + 11",
    "x^2 - 7*x + 10 > 0",
    "2*x^2 + 2*x <= 3",
    "x^3 - 2*x^2 - 11*x + 12 >= 0",
    "x^4 - 13*x^2 + 36 < 0",
    "(2*x + 1)/(x - 3) <= 1",
    "1/(x - 1) + 2/(x + 2) > 1",
    "abs(3*x - 4) < 8",
    "abs(x - 1) + abs(x + 3) >= 6",
    "sqrt(2*x + 7) > x + 2",
]
SYSTEMS = [
    "4*x + 3*y = 18 and 5*x - 2*y = 11",
    "x + y + z = 4 and 2*x - y + 3*z = 14 and 3*x + 2*y - z = 1",
    "w + x + y = 6 and x + y + z = 9 and y + z + w = 8 and z + w + x = 7",
    "x + y = 9 and x*y = 14",
    "x^2 + y^2 = 34 and x - y = 2",
    "x^2 + y^2 = 29 and x*y = 10",
    "y = x^2 - 3*x + 1 and y = 2*x - 2",
    "1/x + 1/y = 7/12 and x + y = 7",
    "x^3 + y^3 = 65 and x + y = 5",
    "x*y = 6 and y*z = 15 and z*x = 10",
]


def rows(folder: Path | None) -> Iterator[Row]:
    with one_core():
        pairs = [pair for pair in map(_pair, INEQUALITIES + SYSTEMS) if _agree(*pair)]
    ours, theirs = side_by_side(pairs, in_workers=True, times=5)
    work = f"Twenty inequalities and systems: the {len(pairs)} that SymPy gets right, warm"
    yield timed_row(work, ours, "`solveset` or `solve`", theirs, "≤ 1×")


def _pair(condition: str) -> tuple[str, Peer]:
    symbols = {letter: sympy.Symbol(letter, real=True) for letter in sorted(free_names(parse(condition)))}
    relations = [to_sympy(part, symbols) for part in conjuncts(parse(condition))]
    if len(symbols) == 1:
        return f"find {{x in reals : {condition}}}", partial(sympy.solveset, *relations, symbols["x"], sympy.Reals)
    text = f"find {{({', '.join(symbols)}) in tuples(reals, {len(symbols)}) : {condition}}}"
    return text, lambda: sympy.solve(relations, *symbols.values(), set=True)[1]


def _agree(text: str, peer: Peer) -> bool:
    result = GraphOfThought().invoke(text)
    assert result.status == "proved", text
    return marking.same_answer(str(peer()), result.answer) is True
