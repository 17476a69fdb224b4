"""The values of one unknown at which a condition can change, found by eliminating the others with resultants."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from got_tasks.maths.theories import constants
from got_tasks.maths.theories.logic import Condition, Formula
from got_tasks.maths.theories.monotone import HEADS
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    Polynomial,
    atoms,
    coefficients,
    excess,
    factored,
    in_flint,
    parts,
    plus,
    scaled,
    times,
)
from got_tasks.maths.theories.roots import Roots
from got_tasks.maths.theories.signs import leaves, with_monotonicity
from got_tasks.maths.theories.values import ascending, members, set_of
from got_tools.errors import Undecided

_MOST_POLYNOMIALS = 60
_MOST_TERMS = 300


def _polynomials(condition: Condition) -> Iterator[Polynomial]:
    for leaf in leaves(condition) if isinstance(condition, Formula) else ():
        if leaf.op == "all":
            yield from _polynomials(leaf.args[1])
        elif leaf.op != "test":
            yield from parts(leaf.args[0])


def _relations(part: Atom) -> Iterator[Polynomial]:
    """Polynomials whose signs say what the atom is."""
    own: Polynomial = {((part, 1),): 1}
    if part.degree and part.unknowns:
        yield from (own, excess(part))
    if part.head == "if":
        yield from _polynomials(part.args[0])
        yield from (plus(times(own, parts(value)[1]), scaled(parts(value)[0], -1)) for value in part.args[1:])
    ends = [end for end in part.bounds[:2] if not isinstance(end, float)] if part.unknowns else []
    yield from (plus(own, parts(-end)[0]) for end in ends)


def critical_values(condition: Condition, kept: Atom, *, alone: bool = False) -> list[Number]:
    """Ascending. With `alone`, what has logarithms or angles of the unknown counts only through its monotone image."""
    polynomials = list(_polynomials(with_monotonicity(condition)))
    if alone:
        factors = [factor for p in polynomials if p for factor, _ in factored(p)[1]]
        polynomials = [f.top for f in factors if not any(a.unknowns and a.head in HEADS for a in atoms(f))]
    seen: set[Atom] = set()
    while new := {part for polynomial in polynomials for part in atoms(Form(polynomial))} - seen:
        seen |= new
        polynomials += [relation for part in sorted(new) for relation in _relations(part)]
    polynomials += _relations(kept)
    converted, back = in_flint([{((kept, 1),): 1}, *filter(None, polynomials)])
    variables = sorted(seen | {kept})
    current = _irreducible(converted[1:])
    left = [place for place, part in enumerate(variables) if part.unknowns and part != kept]
    while left:
        place = min(
            left, key=lambda i: (variables[i].head == "name", max((p.degrees()[i] for p in current), default=0))
        )
        left.remove(place)
        current = _irreducible(list(_projected(current, place)))
    found: list[Number] = []
    for polynomial in current:
        if kept in atoms(form := Form(back(polynomial))):
            found += filter(constants.is_real, Roots(coefficients(form, kept)).members())
    return ascending(members(set_of(found)))


def _irreducible(polynomials: list[Any]) -> list[Any]:
    factors = {
        str(f): f for polynomial in polynomials if not polynomial.is_constant() for f, _ in polynomial.factor()[1]
    }
    if len(factors) > _MOST_POLYNOMIALS or any(len(factor) > _MOST_TERMS for factor in factors.values()):
        raise Undecided("the elimination grows too long")
    return list(factors.values())


def _projected(polynomials: list[Any], place: int) -> Iterator[Any]:
    having = [polynomial for polynomial in polynomials if polynomial.degrees()[place]]
    yield from (polynomial for polynomial in polynomials if not polynomial.degrees()[place])
    if any(polynomial.total_degree() > 14 for polynomial in having) and len(having) > 2:
        raise Undecided("the elimination grows too long")
    for polynomial in having:
        leading = polynomial
        for _ in range(polynomial.degrees()[place]):
            leading = leading.derivative(place)
        yield leading
        yield polynomial.discriminant(place)
    yield from (first.resultant(second, place) for first, second in combinations(having, 2))
