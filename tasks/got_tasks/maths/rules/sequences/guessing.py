"""General terms guessed from the first ones. Induction then proves or drops them."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.rules.sequences.linear import from_roots
from got_tasks.maths.rules.sequences.recurrence import Solution
from got_tasks.maths.rules.sums.differences import antiquotient
from got_tasks.maths.rules.sums.frame import Frame, dot, filled, over, solution
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants, integers
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form, Number, atoms, raised
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, name, number
from got_tools.notation.binders import substitute

_SPARE = 3  # Terms beyond those that fix a guess.
_GUESS = "Guess and induction"
_POWERS = ((-1, "1/x"), (2, "sqrt(x)"), (3, "root(x, 3)"))


def periodic(frame: Frame, start: int, values: Sequence[Number]) -> Iterator[Solution]:
    for period in range(2, min(24, len(values) // 2) + 1):
        if len(set(values)) > 1 and values[period:] == values[:-period]:
            cases = _by_remainder(name(frame.index), start, [spelled(value) for value in values[:period]])
            yield Solution("Periodicity", cases)
            return


def guesses(frame: Frame, start: int, values: Sequence[Number], steps: Sequence[Node] = ()) -> Iterator[Solution]:
    """`steps` are floors in the rule, which the formula may hold too."""
    n = name(frame.index)
    if repeating := list(periodic(frame, start, values)):
        yield from repeating
        return
    if len(set().union(*map(atoms, values))) > 2:
        for power, back in _POWERS[1:]:
            powers = [raised(value, power) for value in values[:14]]
            if len(set().union(*map(atoms, powers))) <= 2 and (formula := _formula(frame, start, powers, 3)):
                yield Solution(_GUESS, filled(back, x=formula))
        if formula := _formula(frame, start, [raised(total, 2) for total in itertools.accumulate(values[:14])], 1):
            before = frame.tree(frame.shift(frame.value(formula), -1))
            yield Solution(_GUESS, filled("sqrt(x) - sqrt(y)", x=formula, y=before))
        return
    if formula := _formula(frame, start, values, 2):
        yield Solution(_GUESS, formula)
        return
    for period in range(2, 7):
        classes = [values[i::period] for i in range(period)]
        found = [_formula(frame, 0, each, 3) if len(each) > 4 else None for each in classes]
        moved = [f and substitute(f, {n.text: spelled(over(frame.n - start - i, period))}) for i, f in enumerate(found)]
        if all(moved):
            yield Solution("Splitting by remainder", _by_remainder(n, start, [frame.tidied(f) for f in moved if f]))
            return
    if formula := _linear(frame, start, values, 8) or _with_steps(frame, start, values, steps):
        yield Solution(_GUESS, formula)
    if formula := _as_a_power(frame, start, values):
        yield Solution(_GUESS, formula)
    for power, back in _POWERS:
        if 0 not in values and (formula := _formula(frame, start, [raised(v, power) for v in values[:14]], 3)):
            yield Solution(_GUESS, filled(back, x=formula))


def _as_a_power(frame: Frame, start: int, values: Sequence[Number]) -> Node | None:
    first = next((value for value in values if value != 1), 0)
    if isinstance(first, Form) or first <= 0 or first.numerator * first.denominator > 10**9:
        return None
    base = min(integers.factorisation(first.numerator * first.denominator))
    if any(isinstance(value, Form) or value <= 0 for value in values[:9]):
        return None
    exponents = [frame.value(filled("log(x, c)", x=value, c=base)) for value in values[:9]]
    formula = _formula(frame, start, exponents, 3) if all(type(each) is int for each in exponents) else None
    return formula and filled("c^x", c=base, x=formula)


def _by_remainder(n: Node, start: int, formulas: list[Node]) -> Node:
    period = len(formulas)
    tests = [relation(call("mod", n, number(period)), "=", number((start + i) % period)) for i in range(period)]
    return call("cases", *(Node("if", pair) for pair in zip(formulas, tests, strict=True)))


def _formula(frame: Frame, start: int, values: Sequence[Number], order: int) -> Node | None:
    with suppress(CalculatorError, Undefined):
        if (found := _rational(frame, start, values)) is not None:
            return frame.tree(found)
        if formula := _linear(frame, start, values, order):
            return formula
        ratios = [over(b, a) for a, b in itertools.pairwise(values)] if 0 not in values else []
        if (ratio := _rational(frame, start, ratios)) is not None and (found := antiquotient(frame, ratio)) is not None:
            return frame.tree(over(found, frame.at(found, start)) * values[0])
    return None


def _fit(rows: list[list[Number]]) -> list[Number] | None:
    """Weights for the columns that give the last one, in many more rows than there are weights."""
    width = len(rows[0]) - 1 if rows else 0
    found = solution(rows[: width + _SPARE], width) if len(rows) >= width + _SPARE else None
    holds = found is not None and all(constants.is_zero(dot(found, row[:-1]) - row[-1]) for row in rows)
    return found if holds else None


def _rational(frame: Frame, start: int, values: Sequence[Number]) -> Number | None:
    for top, bottom in ((1, 0), (4, 0), (1, 1), (2, 2), (3, 3)):

        def row(n: Number, value: Number, top: int = top, bottom: int = bottom) -> list[Number]:
            lower = [-value * raised(n, j) for j in range(bottom)]
            return [*(raised(n, j) for j in range(top + 1)), *lower, value * raised(n, bottom)]

        if found := _fit([row(start + i, value) for i, value in enumerate(values)]):
            below = [*found[top + 1 :], 1]
            if all(_polynomial(below, start + i) != 0 for i in range(len(values))):
                return over(_polynomial(found[: top + 1], frame.n), _polynomial(below, frame.n))
    return None


def _polynomial(weights: Sequence[Number], n: Number) -> Number:
    return dot(weights, [raised(n, j) for j in range(len(weights))])


def _linear(frame: Frame, start: int, values: Sequence[Number], most: int) -> Node | None:
    for order in range(1, most + 1):
        if weights := _fit([list(values[i : i + order + 1]) for i in range(len(values) - order)]):
            return from_roots(frame, weights, start, values[:order]) if weights[0] != 0 else None
    return None


def _with_steps(frame: Frame, start: int, values: Sequence[Number], steps: Sequence[Node]) -> Node | None:
    for step in steps:
        basis = [filled("n^i*s^j", n=frame.n, s=step, i=i, j=j) for i in range(3) for j in range(3 - i)]
        rows = [[*(frame.at(each, start + i) for each in basis), value] for i, value in enumerate(values)]
        if found := solution(rows, len(basis)):
            return frame.tree(dot(found, [frame.value(each) for each in basis]))
    return None
