"""Limits of iterations x -> f(x)."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.moves.values.iteration import Iteration, X
from got_tasks.recurrence.rules.values.offers import asked, recursive_sequences, sketch, tried
from got_tasks.recurrence.terms.equations import zeros
from got_tools.notation import is_call
from got_tools.symbolic import Expr, formal

_STEPS = 300
_STARTS = 7
_MOST_TRIED = 8


def attracting_fixed_point(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If |f(x) - L| < |x - L| on an interval that f keeps, the terms tend to L; with no fixed point, they escape."""
    terms, question = sketch(goal), asked(goal)
    sequences = recursive_sequences(terms.system, question)
    if len(sequences) != 1 or not any(is_call(node, "limit") for node in question.walk()):
        return
    rule = Iteration(terms, sequences[0])
    orbit = _orbit(rule.function, terms.term(sequences[0], rule.first - 1))
    fixed = [x for x in zeros(rule.function - X, X, real=True) if abs(complex(rule.function.subs(X, x) - x)) < 1e-9]
    for position, low, high in islice(_intervals(rule.function, orbit, fixed), _MOST_TRIED):
        move = f"trap {formal(low)}, {formal(high)} from {rule.first - 1 + position}"
        for offer in tried("fixed point", goal, move):
            yield offer
            return


def _orbit(function: Expr, first: Expr) -> list[float]:
    orbit = [float(first)]
    while len(orbit) < _STEPS and abs(orbit[-1]) < 1e30:
        orbit.append(float(function.subs(X, orbit[-1])))
    return orbit


def _intervals(function: Expr, orbit: list[float], fixed: list[Expr]) -> Iterator[tuple[int, Expr, Expr]]:
    """Intervals with simple ends around the terms from some position on, that look like traps."""
    nearest = min(fixed, key=lambda x: abs(float(x) - orbit[-1]), default=None)
    is_settling = nearest is not None and abs(float(nearest) - orbit[-1]) < 0.2
    target: Expr = nearest if is_settling else sympy.oo if orbit[-1] > orbit[-2] else -sympy.oo
    for position in range(min(_STARTS, len(orbit))):
        lowest, highest = min(*orbit[position:], float(target)), max(*orbit[position:], float(target))
        for scale in (1, 2, 10, 100):
            low, high = _rounded(lowest, scale, -1, target), _rounded(highest, scale, 1, target)
            if _looks_like_a_trap(function, float(low), float(high), float(target), fixed):
                yield position, low, high
                break


def _rounded(end: float, scale: int, side: int, target: Expr) -> Expr:
    if end == float(target) or abs(end - float(target)) < 1e-12:
        return target
    return sympy.Rational(side * math.ceil(side * end * scale - 1e-9), scale)


def _looks_like_a_trap(function: Expr, low: float, high: float, target: float, fixed: list[Expr]) -> bool:
    if any(low - 1e-9 <= float(x) <= high + 1e-9 and abs(float(x) - target) > 1e-9 for x in fixed):
        return False
    left, right = max(low, min(high, 0) - 100), min(high, max(low, 0) + 100)
    for x in (left + (right - left) * step / 12 for step in range(13)):
        image = function.subs(X, x).evalf()
        if not (image.is_real and low - 1e-9 <= image <= high + 1e-9):
            return False
        if math.isfinite(target) and abs(x - target) > 1e-9 and abs(image - target) >= abs(x - target) - 1e-13:
            return False
    return True
