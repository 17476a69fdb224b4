"""The limit of x, f(x), f(f(x)), ... for a continuous f that keeps a closed interval.

If f brings every other point of the interval strictly closer to a fixed point, the distances fall, and by
continuity only to zero. If it moves every point of an unbounded interval outwards, there is no finite limit.
"""

from functools import cmp_to_key
from itertools import pairwise
from typing import TYPE_CHECKING

import sympy

from got_tasks.recurrence.moves.values.generic import Cell, Generic, footing
from got_tasks.recurrence.moves.values.method import Trap
from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import brief, is_among, tidy, vanishes
from got_tasks.recurrence.terms.equations import zeros
from got_tasks.recurrence.terms.expressions import INFINITIES
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.signs import NEGATIVE, NOT_REAL, POSITIVE, ZERO, Signs, signs
from got_tools.errors import Refuted, Undecided
from got_tools.notation import call, name
from got_tools.symbolic import Expr, RealRoot

if TYPE_CHECKING:
    from got_tasks.recurrence.moves.values.reasoner import Reasoner

X = sympy.Dummy("x", real=True)


class Iteration(Generic):
    """The rule of a sequence as a function of the term before, with the side conditions that it needs."""

    def __init__(self, terms: Terms, sequence: str, start: int | None = None) -> None:
        first, stride = footing(terms.system, Law(call(sequence, name("n")), ("n",), (), {}))
        super().__init__(terms, first if start is None else start + 1, 1, lambda _: X)
        self.conditions: list[tuple[Expr, Signs]] = []
        self.function = self.term(sequence, self.n)
        parts = sympy.Tuple(self.function, *(value for value, _ in self.conditions))
        is_first_order = stride == 1 and list(self.cells) == [Cell(sequence, (), -1)] and parts.free_symbols == {X}
        if not (is_first_order and terms.real and not terms.free and not self.free and all(map(_is_algebraic, parts))):
            raise Undecided(f"each term of {sequence} is not one algebraic function of the term before")

    def require(self, value: Expr, allowed: Signs, failure: str) -> None:
        self.conditions.append((value, allowed))


def _is_algebraic(value: Expr) -> bool:
    """Such a function is continuous wherever it is defined."""
    if value.is_number or value == X:
        return True
    is_operation = value.is_Add or value.is_Mul or isinstance(value, sympy.Abs | RealRoot)
    return bool(is_operation or (value.is_Pow and value.exp.is_Rational)) and all(map(_is_algebraic, value.args))


def _order(first: Expr, second: Expr) -> int:
    gap = sympy.S.Zero if first == second else first - second
    return 0 if is_among(gap, ZERO) else 1 if is_among(gap, POSITIVE) else -1


def _points(function: Expr, low: Expr, high: Expr) -> list[Expr]:
    """Between any two of these in the interval, a continuous function keeps the sign it has at one of them."""
    candidates = [] if function.is_number or vanishes(function) else zeros(function, X, real=True)
    inside = [x for x in candidates if NOT_REAL not in signs(x) and _order(low, x) < 0 < _order(high, x)]
    if any(len(signs(x)) > 1 for x in candidates):
        raise Undecided("a zero of the rule cannot be placed")
    marks = sorted([*inside, *(end for end in (low, high) if end not in INFINITIES)], key=cmp_to_key(_order))
    marks = marks or [sympy.S.Zero]
    outer = [marks[0] - 1] * (low in INFINITIES) + [marks[-1] + 1] * (high in INFINITIES)
    return [*marks, *outer, *((left + right) / 2 for left, right in pairwise(marks))]


def _breach(function: Expr, allowed: Signs, low: Expr, high: Expr, but: Expr | None = None) -> Expr | None:
    """A point of the interval at which the function's sign is not allowed."""
    points = (x for x in _points(function, low, high) if but is None or _order(x, but))
    return next((x for x in points if not is_among(function.xreplace({X: x}), allowed)), None)


def limit(reasoner: "Reasoner", sequence: str, trap: Trap) -> Expr | None:
    return reasoner.once(("trap", sequence), lambda: _trapped(reasoner, sequence, trap))


def _trapped(reasoner: "Reasoner", sequence: str, trap: Trap) -> Expr:
    low, high, first = reasoner.value(trap.low), reasoner.value(trap.high), reasoner.term(sequence, trap.start)
    rule = Iteration(reasoner, sequence, trap.start)
    function = rule.function
    if (
        not all(end.is_number and reasoner.is_real(end) for end in (low, high))
        or _order(low, first) > 0
        or _order(first, high) > 0
    ):
        raise Refuted(f"`{sequence}({trap.start}) = {brief(first)}` is not in the interval")
    staying = [
        (side * (function - end), POSITIVE | ZERO) for side, end in ((1, low), (-1, high)) if end not in INFINITIES
    ]
    for value, allowed in (*rule.conditions, *staying):
        if (point := _breach(value, allowed, low, high)) is not None:
            raise Refuted(f"at `{brief(point)}` the rule is undefined or leaves the interval")
    fixed = [x for x in _points(function - X, low, high) if is_among(function.xreplace({X: x}) - x, ZERO)]
    found = _attractor(function, fixed, low, high) if fixed else _escape(function, first)
    reasoner.note("trap", sequence, function, low, high, trap.start, found)
    return found


def _attractor(function: Expr, fixed: list[Expr], low: Expr, high: Expr) -> Expr:
    point = tidy(fixed[0])
    if any(_order(point, other) for other in fixed):
        raise Refuted("the interval holds more than one fixed point")
    closer = (X - function) * (X + function - 2 * point)  # (x - L)^2 - (f(x) - L)^2
    if (breach := _breach(closer, POSITIVE, low, high, point)) is not None:
        raise Refuted(f"the rule does not bring `{brief(breach)}` closer to the fixed point `{brief(point)}`")
    return point


def _escape(function: Expr, first: Expr) -> Expr:
    """With no fixed point in the interval, every term moves the way the first does, and cannot converge."""
    return -sympy.oo if is_among(function.xreplace({X: first}) - first, NEGATIVE) else sympy.oo
