"""The calculator's part in a step in prose. Only workers import this.

It looks for a false formula. Finding none proves nothing, least of all the prose around the formulas.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

import sympy

from got_tasks.general.reader import Assertion
from got_tools.errors import CalculatorError, Refuted
from got_tools.exact import is_zero, sign
from got_tools.notation import Node, parse
from got_tools.symbolic import Expr, answer_text, formal, to_sympy

# Logarithms and angles are left out: their base and their unit are a matter of context.
_UNAMBIGUOUS = {"sqrt", "root", "abs", "floor", "ceil", "factorial", "binomial"}
_SIGNS = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
# Positive integers lie in whatever set a claim about all numbers is likely to mean.
_SAMPLES = (2, 3, 7, 5, 13, 11)


def refute(assertions: list[list[str]]) -> None:
    for assertion in map(Assertion._make, assertions):
        flaw = None
        with suppress(CalculatorError):  # What cannot be read or worked out is the inspectors' to judge.
            flaw = _flaw(assertion)
        if flaw:
            raise Refuted(f"`{assertion.left} {assertion.relation} {assertion.right}` is false{flaw}")


def _flaw(assertion: Assertion) -> str | None:
    sides = parse(assertion.left, frozenset()), parse(assertion.right, frozenset())
    nodes = [node for side in sides for node in side.walk()]
    names = sorted({node.text for node in nodes if node.op == "name"} - {"pi"})
    if not set(names) <= set(assertion.names) or not all(map(_is_unambiguous, nodes)):
        return None
    for point in _points(names):
        left, right = (to_sympy(side, point) for side in sides)
        if _is_false(left - right, assertion):
            where = ", ".join(f"{name} = {value}" for name, value in point.items())
            return f"{f' at {where}' * bool(point)}: its sides are {formal(left)[:80]} and {formal(right)[:80]}"
    return None


def _is_unambiguous(node: Node) -> bool:
    if node.op == "call":
        return node.text in _UNAMBIGUOUS
    if node.op == "pow":  # A fractional power of a negative number may mean the real root or the principal one.
        return node.args[1].op != "div" or all(part.op != "neg" for part in node.args[0].walk())
    return node.op in ("number", "name", "add", "mul", "neg", "div")


def _points(names: list[str]) -> Iterator[dict[str, Expr]]:
    for start in range(len(_SAMPLES) if names else 1):
        yield {name: sympy.Integer(_SAMPLES[(start + i) % len(_SAMPLES)]) for i, name in enumerate(names)}


def _is_false(difference: Expr, assertion: Assertion) -> bool:
    if difference.has(sympy.zoo, sympy.nan):
        return False
    if assertion.relation == "=" and "." in assertion.left + assertion.right:
        return _is_beyond_rounding(difference, assertion)
    if assertion.relation == "=":
        return is_zero(difference) is False
    return sign(difference) not in (None, *_SIGNS[assertion.relation])


def _is_beyond_rounding(difference: Expr, assertion: Assertion) -> bool:
    """With decimals about, the result may be rounded or cut at its last place."""
    results = [side for side in (assertion.right, assertion.left) if re.fullmatch(r"-?[\d.]+", side)]
    places = len(results[0].partition(".")[2]) if results else 0
    return sign(abs(difference) - sympy.Rational(1, 10**places)) in (0, 1)


def answer_syntax(claim: str) -> str:
    return answer_text(to_sympy(parse(claim)))
