"""Rules that reduce an equation to a bare polynomial one, whose roots are then tested."""

from collections.abc import Iterator, Mapping

from got_tasks.offer import Offer
from got_tasks.polynomial.goals import equal
from got_tasks.polynomial.moves.ring import CONTEXT, GENERATORS, Generator, Poly, Ring, product_of
from got_tasks.polynomial.rules.shapes import Shape, shape_of
from got_tools.notation import Node
from got_tools.symbolic import from_sympy


def identity(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If the two sides are one rational function, they agree wherever no denominator is zero."""
    shape = shape_of(goal)
    if not shape.has_radicals and not shape.coefficients:
        poles = shape.ring.value(product_of(shape.ring.poles))
        yield Offer("identity", "identity", [shape.zeros_of(poles)] if poles.has(shape.x) else [])


def rational_root_test(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If p/q in lowest terms is a root, p divides the constant term and q the leading coefficient."""
    shape = shape_of(goal)
    if shape.solutions.domain in ("integers", "rationals") and shape.is_polynomial and shape.integral:
        yield Offer("rational root test", "rational roots")


def select(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The solutions that meet a condition are among all the solutions."""
    shape = shape_of(goal)
    is_narrow = shape.solutions.domain in ("integers", "rationals") and shape.is_polynomial
    if shape.solutions.filters or is_narrow:
        yield Offer("selection", "select", [shape.solving(shape.solutions.equation, "reals" if is_narrow else None)])


def clear_denominators(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """P/Q = 0 gives P = 0."""
    shape = shape_of(goal)
    if not shape.is_polynomial and shape.degree >= 0:
        yield Offer("clearing denominators", "clear denominators", [shape.zeros_of(shape.polynomial)])


def raise_to_powers(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A*root(R, k) = B gives A^k*R = B^k. Square roots go one at a time, and others all at once."""
    shape = Shape(goal)
    if not shape.has_radicals:
        return
    ring, poly = shape.ring, shape.numerator
    radicals = ring.radicals()[::-1]
    for count, radical in enumerate(radicals, 1):
        is_present = radical in ring.used(poly)
        poly = _reduced(ring, _norm(poly, radical))
        left = [other for other in radicals[count:] if other in ring.used(poly)]
        if is_present and left and all(other.degree == 2 for other in radicals) and len(left) == 1:
            yield Offer("raising to a power", "raise to powers", [shape.solving(_isolated(shape, poly, left[0]))])
    if not ring.is_zero(poly):
        yield Offer("raising to powers", "raise to powers", [shape.zeros_of(ring.value(_without_repeats(poly)))])


def conjugates(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The product of a polynomial and its conjugates has rational coefficients."""
    shape = Shape(goal)
    if not shape.is_bare or shape.integral:
        return
    poly = shape.numerator
    for constant in reversed(shape.ring.generators[1:]):
        if constant.relation is None:
            return
        poly = _norm(poly, constant)
    yield Offer("conjugates", "rewrite", [shape.zeros_of(shape.ring.value(_without_repeats(poly)))])


def _norm(poly: Poly, radical: Generator) -> Poly:
    place = GENERATORS.index(radical.poly)
    return poly.resultant(radical.relation, place) if poly.degrees()[place] > 0 else poly


def _reduced(ring: Ring, poly: Poly) -> Poly:
    """Replaces the k-th power of each k-th root by its radicand, and clears the denominators this brings."""
    for radical in reversed(ring.radicals()):
        assert radical.radicand is not None
        (top, bottom), parts = radical.radicand, ring.collect(poly, [radical.poly])
        most = max((power // radical.degree for (power,) in parts), default=0)
        poly = CONTEXT.constant(0)
        for (power,), part in parts.items():
            whole, rest = divmod(power, radical.degree)
            poly += part * radical.poly**rest * top**whole * bottom ** (most - whole)
    return poly.primitive()[1]


def _without_repeats(poly: Poly) -> Poly:
    return product_of(base for base, _ in poly.factor_squarefree()[1])


def _isolated(shape: Shape, poly: Poly, radical: Generator) -> Node:
    """A*sqrt(R) = B."""
    parts = shape.ring.collect(poly, [radical.poly])
    factor, rest = (shape.ring.value(parts.get((power,), CONTEXT.constant(0))) for power in (1, 0))
    if factor.could_extract_minus_sign():
        factor, rest = -factor, -rest
    assert radical.node is not None
    return equal(radical.node if factor == 1 else Node("mul", (from_sympy(factor), radical.node)), from_sympy(-rest))
