"""Finding T with T(k + 1) - T(k), or T(k + 1)/T(k), equal to a given term: by a trial form with unknown constants."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from got_tasks.maths.rules.sums.frame import Frame, dot, factors_of, filled, over
from got_tasks.maths.theories import constants, elementary
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    atoms,
    coefficients,
    grouped,
    lone_atom,
    of,
    parts,
    quotient,
    raised,
    with_atom,
)
from got_tools.errors import CalculatorError

_FARTHEST = 30  # Shifts between factors that cancel.
_STEADY = ("exp", "pow", "factorial")


def antidifference(frame: Frame, term: Number, poles: Sequence[Number] = ()) -> Number | None:
    """`poles` are further factors that the denominator of T may have."""
    return preimage(frame, lambda value: frame.shift(value) - value, term, 1, poles)


def preimage(
    frame: Frame, operator: Callable[[Number], Number], term: Number, order: int, poles: Sequence[Number] = ()
) -> Number | None:
    """A formula that the linear operator takes to the term."""
    term = _rationalised(frame, term)
    for basis in _trial_forms(frame, term, order, poles):
        if (weights := frame.combination([operator(value) for value in basis], term)) is not None:
            return dot(weights, basis)
    return None


def _rationalised(frame: Frame, term: Number) -> Number:
    top, bottom = (quotient(part) for part in parts(term))
    for root in sorted(part for part in atoms(bottom) if part.degree == 2 and frame.atom in part.unknowns):
        twin = with_atom(bottom, root, -of(root))
        top, bottom = top * twin, bottom * twin
    return over(top, bottom) if bottom != 0 else term


def _is_polynomial(frame: Frame, value: Number) -> bool:
    return all(part == frame.atom or frame.atom not in part.unknowns for part in atoms(value))


def _degree(frame: Frame, value: Number) -> int:
    return max((dict(monomial).get(frame.atom, 0) for monomial in parts(value)[0]), default=0)


def _trial_forms(frame: Frame, term: Number, order: int, poles: Sequence[Number]) -> Iterator[list[Number]]:
    below = [(factor, -e) for factor, e in factors_of(term) if e < 0 and frame.moves(factor)]
    polynomials = [(factor, e) for factor, e in below if _is_polynomial(frame, factor)]
    steady = [(factor, e) for factor, e in below if (inner := lone_atom(factor)) and inner.head in _STEADY]
    hard = [pair for pair in below if pair not in polynomials and pair not in steady]

    def is_special(part: Atom) -> bool:
        return part != frame.atom and frame.atom in part.unknowns

    divisor = _product(steady)
    shapes = [over(Form({m: 1}) if m else 1, divisor) for m in grouped(parts(term)[0], is_special)]
    excess = _degree(frame, term) - _degree(frame, _product(polynomials))
    if hard:
        yield from _with_hard_denominators(frame, shapes, hard, poles)
        return
    if any(part.head not in _STEADY for part in atoms(term) if is_special(part)):
        shifts = (0, 1, 2, -1) if any(p.head in ("log", "root") for p in atoms(term)) else (0, 1, 2)
        shapes = list(dict.fromkeys(frame.shift(shape, offset) for offset in shifts for shape in shapes))
        shapes = list(dict.fromkeys([*shapes, *(over(s, Form(parts(s)[0])) for s in shapes), *_twins(shapes)]))
    for denominator in dict.fromkeys([_filled_in(frame, polynomials, ends=False), _filled_in(frame, polynomials)]):
        degree = _degree(frame, denominator) + max(excess + order, 0)
        if len(shapes) * degree < 120:
            yield [over(raised(frame.n, j), denominator) * shape for j in range(degree + 1) for shape in shapes]
    if poles:
        yield [*shapes, *(shape * over(1, pole) for pole in poles for shape in shapes)]


def _twins(shapes: list[Number]) -> Iterator[Number]:
    """The terms of the shapes, since a shifted sine or a term of a recurrence is a sum."""
    for shape in shapes:
        yield from (term for _, term in elementary.summands(shape))


def _with_hard_denominators(
    frame: Frame, shapes: list[Number], hard: list[tuple[Form, int]], poles: Sequence[Number]
) -> Iterator[list[Number]]:
    factors: list[Number] = [raised(factor, e) for factor, e in hard]
    nearby = list(dict.fromkeys([*factors, *poles, *(frame.shift(factor) for factor in factors)]))
    tops = list(dict.fromkeys([1, *shapes, frame.n]))
    yield [over(1, factor) for factor in nearby]
    for size in (1, 2, 3):
        for chosen in combinations(nearby, size) if len(nearby) < 8 else ():
            yield [over(top, _product([(factor, 1) for factor in chosen])) for top in tops]


def _product(powers: Sequence[tuple[Number, int]]) -> Number:
    return math.prod((raised(factor, exponent) for factor, exponent in powers), start=1)


def _gap(frame: Frame, first: Number, second: Number) -> int | None:
    """The h for which the second polynomial is the first at k + h."""
    a, b = coefficients(first, frame.atom), coefficients(second, frame.atom)
    degree = max(a)
    gap = over(b.get(degree - 1, 0) - a.get(degree - 1, 0), a[degree] * degree)
    return gap if type(gap) is int and abs(gap) <= _FARTHEST and frame.shift(first, gap) == second else None


def _filled_in(frame: Frame, factors: list[tuple[Form, int]], *, ends: bool = True) -> Number:
    """Each factor with its shifts up to any other of its family."""
    found: dict[Number, int] = dict(factors) if ends else {}
    for first, exponent in factors:
        for second, _ in factors:
            for offset in range(_gap(frame, first, second) or 0):
                shifted = frame.shift(first, offset)
                found[shifted] = max(found.get(shifted, 0), exponent)
    return _product(list(found.items()))


def antiquotient(frame: Frame, factor: Number, poles: Sequence[Number] = ()) -> Number | None:
    """T with T(k + 1)/T(k) equal to the factor."""
    moving = [(each, e) for each, e in factors_of(factor) if frame.moves(each)]
    constant = over(factor, _product(moving))
    result = frame.value(filled("c^n", c=constant, n=frame.n)) if constant != 1 else 1
    waiting = {each: e for each, e in moving if _is_polynomial(frame, each)}
    while waiting:
        first, exponent = waiting.popitem()
        gaps = {other: gap for other in waiting if (gap := _gap(frame, first, other)) is not None}
        if gaps:  # f(k) is f(k + h) times a quotient that telescopes.
            other, gap = min(gaps.items(), key=lambda pair: abs(pair[1]))
            between = _product([(frame.shift(first, offset), 1) for offset in range(min(gap, 0), max(gap, 0))])
            result, waiting[other] = (
                result * raised(between, -exponent if gap > 0 else exponent),
                waiting[other] + exponent,
            )
            waiting = {each: e for each, e in waiting.items() if e}
        elif (rising := _rising(frame, first)) is not None:
            result = result * raised(rising, exponent)
        else:
            return None
    others = [(each, e) for each, e in moving if not _is_polynomial(frame, each)]
    if not others:
        return result
    rest = _of_other_factors(frame, _product(others), poles)
    if rest is None:
        return _of_other_factors(frame, factor, poles)
    return result * rest


def _rising(frame: Frame, factor: Number) -> Number | None:
    """For k + c, and for 2k + c with c odd."""
    linear = coefficients(factor, frame.atom)
    if max(linear) != 1 or type(offset := linear.get(0, 0)) is not int or linear[1] not in (1, 2):
        return None
    if linear[1] == 1:
        return frame.value(filled("factorial(m)", m=factor - 1))
    return frame.value(filled("factorial(2*m)/(2^m*factorial(m))", m=frame.n + (offset - 1) // 2))


def _of_other_factors(frame: Frame, factor: Number, poles: Sequence[Number]) -> Number | None:
    if (
        all(part.head == "exp" or frame.atom not in part.unknowns for part in atoms(factor))
        and len(parts(factor)[0]) == 1
    ):
        exponent = antidifference(frame, elementary.log(factor))
        return None if exponent is None else elementary.real_exp(exponent)
    moving = sorted(part for part in atoms(factor) if frame.atom in part.unknowns)
    nearby = [of(part) + offset for part in moving for offset in (0, -1, 1, -2, 2)]
    nearby += [of(part) * of(part) + rest for part in moving for rest in (-1, of(part) + 1)]
    nearby = list(dict.fromkeys([*poles, *(each for each, _ in factors_of(factor) if frame.moves(each)), *nearby]))
    ratios = {}
    for each in nearby[:12]:
        try:
            ratios[each] = over(frame.shift(each), each)
        except CalculatorError:
            continue
    signed = [(raised(each, e), raised(ratio, e)) for each, ratio in ratios.items() for e in (1, -1)]
    for size in (1, 2):
        for chosen in combinations(signed, size):
            left = over(factor, _product([(ratio, 1) for _, ratio in chosen]))
            if constants.is_zero(left - 1):
                return _product([(each, 1) for each, _ in chosen])
    return None
