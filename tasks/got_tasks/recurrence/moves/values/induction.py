"""Induction on n, with a hypothesis that keeps the latest terms inside a simple region."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import sympy

from got_tasks.recurrence.moves.values.generic import Cell, Generic, footing
from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import is_among, is_integer
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.signs import NEGATIVE, NONZERO, POSITIVE, REAL, ZERO, Signs, signs
from got_tasks.recurrence.terms.trees import free_names, terms_in
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import ORDERINGS, Node
from got_tools.symbolic import Expr

_DELAYS = (0, 1, 2, 3, 8)


class Region(NamedTuple):
    """A set of numbers that includes a cell's actual first value."""

    typical: Expr  # Takes every value in the set.
    contains: Callable[[Expr], bool]


def _within(value: Expr, allowed: Signs) -> bool:
    return signs(value) <= allowed


def anything(actual: Expr) -> Region:
    is_real = _within(actual, REAL)
    return Region(sympy.Dummy("u", real=is_real or None), lambda value: not is_real or _within(value, REAL))


def nonzero(actual: Expr) -> Region:
    allowed = NONZERO & REAL if _within(actual, REAL) else NONZERO
    if not _within(actual, allowed):
        return anything(actual)
    return Region(sympy.Dummy("u", zero=False, real=allowed != NONZERO or None), partial(_within, allowed=allowed))


def same_sign(actual: Expr) -> Region:
    if signs(actual) not in (POSITIVE, NEGATIVE):
        return beyond(actual)
    return Region(min(signs(actual)) * sympy.Dummy("p", positive=True), partial(_within, allowed=signs(actual)))


def beyond(actual: Expr, side: int = 0, *, whole: bool = False) -> Region:
    """From the first value on, away from zero unless a side is named."""
    side = side or (-1 if is_among(actual, NEGATIVE) else 1)
    if not _within(actual, REAL) or (whole and not is_integer(actual)):
        raise Undecided("the first value is not of this kind")
    return Region(
        actual + side * sympy.Dummy("p", nonnegative=True, integer=whole or None),
        lambda value: _within(side * (value - actual), POSITIVE | ZERO) and (not whole or is_integer(value)),
    )


def short_of(bound: Expr, actual: Expr) -> Region:
    """From the first value up to the bound, which is left out."""
    if (side := signs(bound - actual)) not in (POSITIVE, NEGATIVE):
        raise Undecided("the first value is not on one side of the bound")
    p = sympy.Dummy("p", nonnegative=True)
    return Region(
        (actual + bound * p) / (1 + p),
        lambda value: _within(bound - value, side) and _within(value - actual, side | ZERO),
    )


class _Hypothesis(NamedTuple):
    region: Callable[[Expr], Region]
    of_steps: bool = False  # Whether it is about each term's step from the one before, and the earliest term.


def _hypotheses(terms: Terms, condition: Node) -> Iterator[_Hypothesis]:
    yield from (_Hypothesis(anything), _Hypothesis(same_sign), _Hypothesis(nonzero), _Hypothesis(beyond))
    yield _Hypothesis(partial(beyond, whole=True))
    yield _Hypothesis(same_sign, of_steps=True)
    yield from (_Hypothesis(partial(beyond, side=side)) for side in (1, -1))
    sides = (side for node in condition.walk() if node.op in ORDERINGS for side in node.args)
    bounds = [terms.value(side) for side in sides if not free_names(side)]
    yield from (_Hypothesis(partial(short_of, bound)) for bound in dict.fromkeys([sympy.S.Zero, sympy.S.One, *bounds]))


def holds_from(terms: Terms, condition: Node, variable: str, scope: Scope, delays: tuple[int, ...] = _DELAYS) -> int:
    """An index from which the condition is always defined and true."""
    law = Law(condition, (variable,), (), {text: value for text, value in scope.items() if text != variable})
    first, stride = footing(terms.system, law)
    lines = [law.line(term.args[0], variable) for term in terms_in(condition) if variable in free_names(term)]
    lift = -1 - int(min((line[1] for line in lines if line), default=-1))
    for delay in delays:
        for hypothesis in _hypotheses(terms, condition):
            with suppress(CalculatorError):
                step = _Step(terms, first + delay, stride, hypothesis)
                indices = (step.generic.n + lift + position for position in range(stride))
                if all(step.generic.holds(condition, {**scope, variable: k}) for k in indices) and step.keeps():
                    return first + delay + lift
    raise Undecided("no induction was found")


class _Step:
    def __init__(self, terms: Terms, first: int, stride: int, hypothesis: _Hypothesis) -> None:
        self.terms, self.first, self.hypothesis = terms, sympy.Integer(first), hypothesis
        self.regions: dict[Cell, Region] = {}
        self.generic = Generic(terms, first, stride, self._fill)

    def _previous(self, cell: Cell) -> Cell | None:
        """The cell that this one is measured from."""
        if not (self.hypothesis.of_steps and isinstance(cell.source, str)):
            return None
        shifts = (
            definition.shift(term)
            for definition in self.terms.system.definitions[cell.source]
            for term in terms_in(definition.law.statement)
        )
        return cell.moved(-1) if cell.offset > min(filter(None, shifts), default=0) else None

    def _measure(self, cell: Cell, terms: Terms, n: Expr) -> Expr:
        previous = self._previous(cell)
        return cell.read(terms, n) - (previous.read(terms, n) if previous else 0)

    def _fill(self, cell: Cell) -> Expr:
        region = self.regions[cell] = self.hypothesis.region(self._measure(cell, self.terms, self.first))
        previous = self._previous(cell)
        return region.typical + (self.generic.cell(previous) if previous else 0)

    def keeps(self) -> bool:
        later = self.generic.n + self.generic.stride
        cells = (cell for cell, _ in self.generic.transitions())
        return all(self.regions[cell].contains(self._measure(cell, self.generic, later)) for cell in cells)
