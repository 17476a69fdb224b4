"""Ranges that hold every solution of some conditions, found by comparing the sizes of their terms."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import inf

import flint

from got_tasks.maths.theories import constants, elementary, integers, signs
from got_tasks.maths.theories.intervals import EVERYTHING, NOT_NEGATIVE, End, Interval
from got_tasks.maths.theories.logic import Condition, conjunction, negative
from got_tasks.maths.theories.polynomials import (
    ONE,
    Atom,
    Form,
    Monomial,
    Number,
    Polynomial,
    always_obeys_its_power,
    atom,
    atoms,
    cleared,
    excess,
    factored,
    of,
    parts,
    plus,
    reciprocal,
    scaled,
    times,
)

Ranges = dict[Atom, Interval]
Known = Mapping[Atom, int]
_NOWHERE = Interval(1, 0)
_LARGEST_EXPONENT = 2000
_LONGEST_FACTORED = 128  # Bits.


class Box:
    """A condition's polynomials that are zero, and those that are at most zero. The rest of it is left out."""

    def __init__(self, condition: Condition) -> None:
        self.is_empty = False
        self.equations: list[Polynomial] = []
        self.ranges: Ranges = {}
        self._limits: list[Polynomial] = []
        self._rising: list[tuple[Atom, Number, Callable[[int], int]]] = []  # An atom, as a function of its argument.
        self._condition = condition
        self._take(condition)

    def _take(self, condition: Condition) -> None:
        if isinstance(condition, bool):
            self.is_empty |= not condition
        elif condition.op == "and":
            for part in condition.args:
                self._take(part)
        elif condition.op == "zero":
            self._zero(condition.args[0])
        elif condition.op == "negative":
            self._at_most_zero(condition.args[0], strict=True)
        elif condition.op == "not" and condition.args[0].op == "negative":
            self._at_most_zero(-condition.args[0].args[0])
        elif condition.op == "test" and condition.args[0] in ("prime", "square"):
            self._at_most_zero(2 * (condition.args[0] == "prime") - condition.args[1])
        elif condition.op == "test" and condition.args[0] == "integer" and constants.is_real(condition.args[1]):
            self._zero(condition.args[1] - elementary.floor(condition.args[1]))

    def _zero(self, value: Number) -> None:
        if self._admits(value) and (equation := cleared(parts(value)[0])) not in self.equations:
            self.equations.append(equation)
            self._limits += [equation, scaled(equation, -1)]

    def _at_most_zero(self, value: Number, *, strict: bool = False) -> None:
        if self._admits(value):
            top, bottom = parts(value)
            limit = cleared(top if constants.bounds(Form(bottom)).low >= 0 else times(top, bottom))
            self._limits.append(plus(limit, ONE) if strict and constants.is_integer(Form(limit)) else limit)

    def _admits(self, value: Number) -> bool:
        """Whether its atoms are real. Each new one is tied to its arguments."""
        if any(part.kind == "complex" for part in atoms(value)):
            return False
        for part in sorted(atoms(value)):
            if part not in self.ranges:
                self.ranges[part] = constants.bounds(of(part))
                self._tie(part) if part.unknowns else None
        return True

    def _has_a_root(self, part: Atom) -> bool:
        """sqrt(x^2*y) is abs(x)*sqrt(y), and is defined at x = 0 even where y has no root."""
        return signs.is_contradictory(conjunction([self._condition, negative(part.args[0])]))

    def _tie(self, part: Atom) -> None:
        value, inner = of(part), part.args[0] if part.args else 0
        if part.degree and (always_obeys_its_power(part) or self._has_a_root(part)):
            self._zero(Form(excess(part)))
        if part.head == "floor":
            self._at_most_zero(value - inner)
            self._at_most_zero(inner - value - 1, strict=True)
        elif part.head == "abs":
            self._at_most_zero(inner - value)
            self._at_most_zero(-inner - value)
        elif part.head in ("gcd", "lcm"):
            for multiple, divisor in ((arg, value) if part.head == "gcd" else (value, arg) for arg in part.args):
                self._zero(multiple - divisor * atom("cofactor", multiple, divisor, kind="integer", unknown=True))
        elif part.head == "factorial" and self._admits(inner):
            self._at_most_zero(-inner)
            self._rising.append((part, inner, math.factorial))
        elif part.head == "exp":
            for log in (log for log in atoms(inner) if log.head == "log" and type(log.args[0]) is int):
                if self._admits(exponent := inner * reciprocal(of(log))):
                    self._rising.append((part, exponent, log.args[0].__pow__))

    def forced(self, known: Known) -> tuple[Atom, list[int]] | None:
        """The one integer that some equation still leaves open, with the values that it can have."""
        for equation in self.equations:
            rest = _with_values(equation, known)
            left = {part for monomial in rest for part, _ in monomial}
            if len(left) == 1 and (part := left.pop()).head == "name" and part.kind == "integer":
                by_degree = {monomial[0][1] if monomial else 0: int(c) for monomial, c in rest.items()}
                if max(by_degree) == 1:
                    whole, remainder = divmod(-by_degree.get(0, 0), by_degree[1])
                    return part, [] if remainder else [whole]
                roots = flint.fmpz_poly([by_degree.get(k, 0) for k in range(max(by_degree) + 1)]).roots()
                return part, sorted(int(root) for root, _ in roots)
        return None

    def narrowed(self, start: Ranges, known: Known) -> Ranges | None:
        """Narrower ranges, or None if there is no solution."""
        ranges = {**start, **{part: Interval(value, value) for part, value in known.items()}}
        limits = [_with_values(limit, known) for limit in self._limits]
        for _ in range(4 + len(ranges) - len(known)):
            before = dict(ranges)
            for limit in [*limits, *self._growth(ranges)]:
                if not any(limit) and limit.get((), 0) > 0:
                    return None
                for part in sorted(part for part in atoms(Form(limit)) if part.unknowns):
                    ranges[part] = _allowed(limit, part, ranges)
                    if ranges[part].is_empty():
                        return None
            if ranges == before or any(span.low > 2**10_000 or span.high < -(2**10_000) for span in ranges.values()):
                break
        return None if self.is_empty else ranges

    def _growth(self, ranges: Ranges) -> Iterator[Polynomial]:
        """Limits on powers and factorials from their arguments, and the other way round."""
        for part, argument, function in self._rising:
            top, bottom = parts(argument)
            low, high, _, _ = constants.span(top, ranges.__getitem__) if bottom == ONE else EVERYTHING
            if low >= 0:
                yield {((part, 1),): -1, (): function(min(math.floor(low), _LARGEST_EXPONENT))}
            if high <= _LARGEST_EXPONENT:
                yield {((part, 1),): 1, (): -function(max(math.ceil(high), 0))}
            if ranges[part].high < inf and bottom == ONE:
                yield plus(top, {(): -next(k for k in itertools.count(1) if function(k) >= ranges[part].high)})

    def divisors(self, ranges: Ranges) -> Iterator[tuple[Atom, list[int]]]:
        """Where a product of integers is a known number, a factor a*x + b is one of its divisors."""
        known = {p: int(span.low) for p, span in ranges.items() if span.low == span.high and p.kind == "integer"}
        for equation in self.equations:
            rest = _with_values(equation, known)
            product = int(rest.pop((), 0))
            if constants.is_integer(Form(rest)) and 0 < product.bit_length() <= _LONGEST_FACTORED:
                for factor, _ in factored(rest)[1]:
                    part = min(atoms(factor))
                    if part.head == "name" and set(factor.top) <= {(), ((part, 1),)}:
                        a, b = int(factor.top[((part, 1),)]), int(factor.top.get((), 0))
                        signed = (side * d - b for d in integers.divisors(product) for side in (1, -1))
                        yield part, sorted(n // a for n in signed if n % a == 0 and ranges[part].holds(n // a))


def _with_values(polynomial: Polynomial, known: Known) -> Polynomial:
    result: Polynomial = {}
    for monomial, c in polynomial.items():
        rest: Monomial = ()
        for part, exponent in monomial:
            if part in known:
                c = c * known[part] ** exponent
            else:
                rest += ((part, exponent),)
        result[rest] = result.get(rest, 0) + c
    return {monomial: c for monomial, c in result.items() if c}


def _allowed(limit: Polynomial, part: Atom, ranges: Ranges) -> Interval:
    """On each side of 0 the limit is at least a polynomial in this atom alone, which must be at most zero too."""
    groups: dict[int, Polynomial] = {}
    for monomial, c in limit.items():
        groups.setdefault(dict(monomial).get(part, 0), {})[tuple(pair for pair in monomial if pair[0] != part)] = c
    spans = {degree: constants.span(group, ranges.__getitem__) for degree, group in groups.items()}
    low, high, _, _ = ranges[part]
    is_whole = part.kind == "integer"
    right = _below_zero({k: span.low for k, span in spans.items()}, Interval(low, high), is_whole)
    mirrored = {k: -span.high if k % 2 else span.low for k, span in spans.items()}
    left = _below_zero(mirrored, Interval(-high, -low), is_whole) if low < 0 else _NOWHERE
    if left.is_empty():
        return right
    return Interval(-left.high, -left.low if right.is_empty() else right.high)


def _below_zero(coefficients: Mapping[int, End], span: Interval, is_whole: bool) -> Interval:
    """An interval with every x >= 0 of the span at which the polynomial is at most zero."""
    span = span.meet(NOT_NEGATIVE)
    if span.is_empty() or -inf in coefficients.values():
        return span
    exact = [Fraction(coefficients.get(k, 0)) for k in range(max(coefficients) + 1)]
    if not any(exact[1:]):
        return span if exact[0] <= 0 else _NOWHERE
    if len(exact) == 2:
        end = -exact[0] / exact[1]
        span = span.meet(Interval(high=end) if exact[1] > 0 else Interval(end))
        return span.whole() if is_whole else span
    polynomial = flint.fmpq_poly([flint.fmpq(c.numerator, c.denominator) for c in exact])

    def fits(x: End) -> bool:
        return bool((polynomial.coeffs()[-1] if x == inf else polynomial(flint.fmpq(*x.as_integer_ratio()))) <= 0)

    points = [Interval(end, end) for end in (span.low, span.high) if fits(end)]
    if len(points) == 2:
        return span
    for root, _ in polynomial.complex_roots():
        if root.imag.contains(0):
            below, above = int(root.real.lower().floor().unique_fmpz()), int(root.real.upper().ceil().unique_fmpz())
            points.append(span.meet(Interval(below, above)))
    if not (points := [point for point in points if not point.is_empty()]):
        return _NOWHERE
    low, high = min(point.low for point in points), max(point.high for point in points)
    return Interval(low + (is_whole and not fits(low)), high - (is_whole and not fits(high)))
