"""The roots of a polynomial in one unknown, with multiplicity."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

import flint

from got_tasks.maths.theories import constants, logic, signs
from got_tasks.maths.theories.elementary import choice, quadratic_roots
from got_tasks.maths.theories.intervals import EVERYTHING, Interval
from got_tasks.maths.theories.logic import Condition
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    atom,
    atoms,
    coefficients,
    excess,
    factored,
    in_flint,
    lowest,
    mapped,
    of,
    parts,
    raised,
    reciprocal,
    symbol,
    unknowns,
)
from got_tasks.maths.theories.values import Infinite, Space, Value, ascending, scalar
from got_tools.errors import LimitError, Undecided
from got_tools.limits import MAX_FACTORED_DEGREE, MAX_LISTED_DEGREE

Coefficients = Mapping[int, Number]
_X = symbol("#", "complex")
[_VARIABLE] = atoms(_X)


def value_at(polynomial: Coefficients, point: Number) -> Number:
    total: Number = lowest(sum(c * raised(point, degree) for degree, c in polynomial.items()))
    return total


def derived(polynomial: Coefficients) -> Coefficients:
    return {degree - 1: c * degree for degree, c in polynomial.items() if degree}


def trimmed(polynomial: Coefficients) -> dict[int, Number]:
    """Without the coefficients that are zero. The leading one must be known not to be."""
    kept = {degree: c for degree, c in polynomial.items() if logic.zero(c) is not True}
    if kept and logic.zero(kept[max(kept)]) is not False:
        raise Undecided("the degree of a polynomial depends on an unknown")
    return kept


def numbered_root(polynomial: tuple[int, ...], index: int) -> Number:
    """Of an irreducible polynomial with integer coefficients, given from the constant up."""
    is_real = constants.root_balls(polynomial, 64)[index].imag.is_zero()
    made = atom("CRootOf", polynomial, index, kind="real" if is_real else "complex")
    [inner] = atoms(made)
    inner.degree = len(polynomial) - 1
    inner.power = {
        ((inner, k),) if k else (): lowest(Fraction(-c, polynomial[-1])) for k, c in enumerate(polynomial[:-1]) if c
    }
    return made


def _by_descartes(condition: Condition, x: Atom) -> int | None:
    """Coefficients that change sign once or never leave that many positive roots. For the negative ones, put -x."""
    if not isinstance(condition, logic.Formula) or x.kind != "real" or unknowns(condition) != {x}:
        return None
    signed = {logic.positive(of(x)): 1, logic.negative(of(x)): -1}
    links = condition.args if condition.op == "and" else [condition]
    sides, (equation, *others) = (
        [signed[p] for p in links if p in signed],
        [p for p in links if p not in signed] or links,
    )
    if equation.op != "zero" or others or len(sides) > 1 or atoms(equation.args[0]) != {x}:
        return None
    found = sorted(coefficients(equation.args[0], x).items())
    rising = [[constants.sign(c) * side**k for k, c in found] for side in sides or (1, -1)]
    changes = [sum(a != b for a, b in pairwise(each)) for each in rising]
    return sum(changes) + (not sides and found[0][0] > 0) if max(changes) <= 1 else None


def solution_count(condition: Condition, x: Atom) -> Number | None:
    """Of ax² + bx + c = 0 with letters in its coefficients, by the discriminant. None for any other condition."""
    if (count := _by_descartes(condition, x)) is not None:
        return count
    if not isinstance(condition, logic.Formula) or condition.op != "zero" or x not in atoms(condition.args[0]):
        return None
    found = coefficients(condition.args[0], x)
    has_surds = any(isinstance(c, Form) for c in found.values())
    if unknowns(condition) == {x} and x.kind == "complex" and has_surds and _has_three_roots(found):
        return 3
    if unknowns(condition) == {x}:  # Short ones are solved. The roots of a long one are only counted.
        if max(found) <= MAX_LISTED_DEGREE:
            return None
        p = _in_flint(found)
        distinct = int(p.degree() - p.gcd(p.derivative()).degree())
        return distinct if x.kind == "complex" else sum(root.imag.is_zero() for root, _ in p.complex_roots())
    a, b, c = (found.get(degree, 0) for degree in (2, 1, 0))
    if max(found) > 2 or (x.kind != "complex" and not all(map(constants.is_real, (a, b, c)))):
        return None
    if not signs.is_contradictory(logic.conjunction(map(logic.zero, (a, b, c)))):
        return None  # Every number may be a solution.
    discriminant = b * b - 4 * a * c
    apart = 2 if x.kind == "complex" else choice(logic.positive(discriminant), 2, 0)
    return choice(logic.zero(a), choice(logic.zero(b), 0, 1), choice(logic.zero(discriminant), 1, apart))


def _has_three_roots(polynomial: Coefficients) -> bool:
    """Whether it is a cubic whose discriminant is not zero."""
    a, b, c, d = (polynomial.get(degree, 0) for degree in (3, 2, 1, 0))
    discriminant = 18 * a * b * c * d - 4 * b * b * b * d + b * b * c * c - 4 * a * c * c * c - 27 * a * a * d * d
    return max(polynomial) == 3 and constants.is_zero(a * discriminant) is False


def _in_flint(polynomial: Coefficients) -> Any:
    listed = [polynomial.get(degree, 0) for degree in range(max(polynomial, default=0) + 1)]
    rationals = [flint.fmpq(c.numerator, c.denominator) for c in listed if not isinstance(c, Form)]
    if len(rationals) != len(listed):
        raise Undecided("the coefficients are not rational")
    return flint.fmpq_poly(rationals)


def _resultant(first: Number, second: Number, part: Atom) -> Number:
    """Of their numerators: the second's product over the first's roots, times a power of the leading coefficient."""
    tops = [parts(value)[0] for value in (first, second)]
    (left, right), back = in_flint(tops)
    place = sorted(atoms(Form(tops[0])) | atoms(Form(tops[1]))).index(part)
    return mapped(Form(back(left.resultant(right, place))), of)


def _apart(first: Number, second: Number, x: Atom) -> Number:
    """Zero just where they have a common root. At a high degree, a gcd is far quicker than the resultant."""
    if atoms(first) | atoms(second) != {x}:
        return _resultant(first, second, x)
    p, q = (_in_flint(coefficients(Form(parts(value)[0]), x)) for value in (first, second))
    return int(p.gcd(q).degree() == 0)


def eliminated(value: Form, part: Atom) -> Number:
    """The resultant that is free of the root, and is zero wherever the value is."""
    return _resultant(value, Form(excess(part)), part)


def _roots_from_the_norm(polynomial: Coefficients) -> list[Number]:
    """With surds among its coefficients, its roots are among those of a multiple that has none."""
    norm = value_at(polynomial, _X)
    while isinstance(norm, Form) and (surds := atoms(norm) - {_VARIABLE}):
        if not all(part.degree for part in surds):
            raise Undecided("roots are listed only for algebraic coefficients, or up to degree 2")
        norm = eliminated(norm, max(surds, key=len))
    found = []
    for factor, _ in factored(parts(norm)[0])[1]:
        for candidate in _roots_of_factor(coefficients(factor, _VARIABLE)):
            derivative = polynomial
            while logic.decided(logic.zero(value_at(derivative, candidate))):
                found.append(candidate)
                derivative = derived(derivative)
    if len(found) != max(polynomial):
        raise Undecided("not all the roots were found")
    return found


def _roots_of_factor(polynomial: Coefficients) -> list[Number]:
    a, b, c = (polynomial.get(max(polynomial) - k, 0) for k in range(3))
    if max(polynomial) <= 1:
        return [lowest(-b * reciprocal(a))] * max(polynomial)
    if max(polynomial) == 2 and constants.is_real(b * b - 4 * a * c):
        return quadratic_roots(a, b, c)
    whole = [polynomial.get(k, 0) for k in range(max(polynomial) + 1)]
    if not all(type(c) is int for c in whole):
        return _roots_from_the_norm(polynomial)
    if max(polynomial) > MAX_LISTED_DEGREE:
        raise LimitError(f"roots are listed up to the limit of degree {MAX_LISTED_DEGREE}")
    return [numbered_root(tuple(map(constants.floor, whole)), index) for index in range(max(polynomial))]


@dataclass(frozen=True, eq=False)
class Roots(Space):
    """Unlike other sets, it is run through with repeats."""

    polynomial: Coefficients
    has_repeats = True

    def contains(self, value: Value) -> Condition:
        return logic.zero(value_at(self.polynomial, scalar(value)))

    def members(self) -> Iterable[Value]:
        if unknowns(tuple(self.polynomial.values())) or not trimmed(self.polynomial):
            raise Infinite("the roots depend on an unknown")
        if max(self.polynomial) > MAX_FACTORED_DEGREE:  # FLINT cannot be interrupted.
            raise LimitError(
                f"a polynomial is factored for its roots up to the limit of degree {MAX_FACTORED_DEGREE:,}"
            )
        _, factors = factored(parts(value_at(trimmed(self.polynomial), _X))[0])
        return [
            found
            for factor, times in factors
            for found in _roots_of_factor(trimmed(coefficients(factor, _VARIABLE))) * times
        ]

    def numbered(self, index: int) -> Number:
        """From 0, as SymPy counts: the real roots ascending, then the others of each factor."""
        found = list(self.members())
        found = ascending(filter(constants.is_real, found)) + [z for z in found if not constants.is_real(z)]
        logic.require(0 <= index < len(found), "the polynomial has no such root")
        numbered: Number = found[index]
        return numbered

    def total(self, kind: str, x: Atom, term: Number, defined: Condition) -> Number:
        """The `sum`, `product` or `mean` over the roots of a rational function of x, without finding them."""
        whole, degree = value_at(self.polynomial, of(x)), max(self.polynomial, default=0)
        guards = [] if defined is True else [defined] if defined is False or defined.op != "and" else defined.args
        poles = [g.args[0].args[0] for g in guards if g and g.op == "not" and g.args[0].op == "zero"]
        if degree < 1 or len(poles) != len(guards):
            raise Undecided("the term may be undefined at a root")
        if any(x in part.unknowns and part != x for value in (term, *poles) for part in atoms(value)):
            raise Undecided("the term is no quotient of polynomials")
        top, bottom = map(Form, parts(scalar(term)))
        for value in (self.polynomial[degree], *(_apart(whole, pole, x) for pole in poles)):
            logic.require(logic.negation(logic.zero(value)), "the term is undefined at a root")
        if atoms(whole) | atoms(term) == {x}:  # Far quicker, for a high degree.
            p, u, v = (_in_flint(coefficients(value, x)) for value in (whole, top, bottom))
            p /= p[degree]
            if kind == "product":
                exact = p.resultant(u) / p.resultant(v)
            else:  # The sum of g(r)/(x - r) is the remainder of g P' over P.
                exact = (u * v.xgcd(p)[1] * p.derivative() % p)[degree - 1]
            found: Number = Fraction(int(exact.p), int(exact.q))
        else:  # Vieta's formulas, for the polynomial whose roots are the terms.
            image = coefficients(_resultant(whole, bottom * _X - top, x), _VARIABLE)
            found = image.get(0, 0) * (-1) ** degree if kind == "product" else -image.get(degree - 1, 0)
            found *= reciprocal(image[degree])
        total: Number = lowest(found * Fraction(1, degree if kind == "mean" else 1))
        return total

    def size(self) -> Value:
        return max(trimmed(self.polynomial), default="oo")

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        return symbol(name, "complex")

    def are_named_by(self, names: tuple[Value, ...]) -> Condition:
        """Vieta's formulas: the polynomial is a nonzero multiple of the product of the x - r."""
        leading = self.polynomial.get(len(names), 0)
        product: Number = leading
        for name in names:
            product = product * (_X - scalar(name))
        gap = value_at(self.polynomial, _X) - product
        same = map(logic.zero, coefficients(gap, _VARIABLE).values()) if isinstance(gap, Form) else [gap == 0]
        return logic.conjunction([logic.negation(logic.zero(leading)), *same])
