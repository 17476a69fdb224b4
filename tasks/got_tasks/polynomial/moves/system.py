"""What follows from equations: a polynomial in their ideal, or with a power in it, is zero at every solution."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import flint
import sympy

from got_tasks.polynomial.moves.ring import CONTEXT, INVERSE, MARKER, Fraction, Generator, Poly, Ring, product_of
from got_tools.errors import Undecided
from got_tools.notation import Node

_SQUARINGS = 4
_BASIS_LIMITS = (400, 4000, 20_000)  # Polynomials, terms, bits.


class System:
    """The points where the equations hold, the `!=` conditions hold, and all of them are defined."""

    def __init__(self, ring: Ring, conditions: Sequence[Node], rational: Sequence[str] = ()) -> None:
        self.ring = ring
        equations = [ring.difference(condition).top for condition in conditions if condition.op == "="]
        unequal = [ring.difference(condition).top for condition in conditions if condition.op == "!="]
        assumed = [ring.constant(value).top for value in ring.scope.nonzero]
        self.nonzero = product_of(base for poly in (*ring.poles, *unequal, *assumed) for base in _bases(poly))
        self.equations = [part for poly in equations for part in self._separated(poly, rational)]
        ring.is_closed = True

    def _separated(self, poly: Poly, rational: Sequence[str]) -> list[Poly]:
        """A + B*I = 0 with real A and B is two equations; so is A + B*sqrt(2) = 0 with rational A and B.

        In general the products of lower powers of roots of different primes are independent (Besicovitch).
        """
        used = self.ring.used(poly)
        surds = [known for known in used if known.constant is sympy.I or _is_prime_root(known)]
        is_rational = all(known in surds or (known.node and known.node.text in rational) for known in used)
        if not is_rational or len({str(known.radicand) for known in surds}) < len(surds):
            surds = [known for known in surds if known.constant is sympy.I]
            if not all(known in surds or known.is_real for known in used):
                return [poly]
        if not surds:
            return [poly]
        reduced = poly.reduction_primitive_part(_vector([known.relation for known in surds]))
        return [poly, *self.ring.collect(reduced, [known.poly for known in surds]).values()]

    def _basis(self, *more: Poly) -> Any:
        relations = [known.relation for known in self.ring.generators if known.relation is not None]
        inverse = [] if self.nonzero.is_one() else [self.nonzero * INVERSE - 1]
        polys = [poly for poly in (*relations, *self.equations, *inverse, *more) if not poly.is_zero()]
        basis, is_complete = _vector(polys).buchberger_naive(limits=_BASIS_LIMITS)
        return basis.autoreduction() if is_complete else basis

    def reduced(self, poly: Poly) -> Fraction:
        """A fraction with an integer below, equal to `poly` at every solution."""
        if self._known[0] != len(self.ring.generators):
            del self._known
        # FLINT drops a constant factor, which the marker's coefficient shows.
        parts = (poly + MARKER).reduction_primitive_part(self._known[1])
        scale = parts.derivative(CONTEXT.nvars() - 1)
        return Fraction(parts - scale * MARKER, scale) if scale else Fraction(parts)

    @cached_property
    def _known(self) -> tuple[int, Any]:
        return len(self.ring.generators), self._basis()

    def forces_zero(self, poly: Poly) -> bool:
        if poly.is_zero() or any(self._divides_power(equation, poly) for equation in self.equations):
            return True
        for _ in range(_SQUARINGS + 1):
            poly = self.reduced(poly).top
            if self.ring.is_zero(poly):
                return True
            poly *= poly
        return False

    def _divides_power(self, equation: Poly, poly: Poly) -> bool:
        """The quick way: each factor of the equation divides `poly` or is not zero."""
        multiple = poly * self.nonzero
        while not equation.is_zero() and not (common := equation.gcd(multiple)).is_constant():
            equation /= common
        return self._is_nonzero_constant(equation)

    def _is_nonzero_constant(self, poly: Poly) -> bool:
        try:
            is_constant = not _has_inverse(poly) and self.ring.is_constant(poly)
            return is_constant and not self.ring.scope.is_zero(self.ring.value(poly))
        except Undecided:
            return False

    def forces_nonzero(self, poly: Poly) -> bool:
        if not poly.is_zero() and self._divides_power(poly, CONTEXT.constant(1)):
            return True
        return any(map(self._is_nonzero_constant, self._basis(poly)))

    def has_solution(self) -> bool:
        """By the Nullstellensatz there is a complex one unless the basis holds a constant. False if it is not known."""
        if any(known.radicand is not None and known.constant is not sympy.I for known in self.ring.generators):
            return False  # The solution might belong to a conjugate of a radical.
        basis = self._basis()
        is_plain = all(known.node is not None or known.constant is sympy.I for known in self.ring.generators)
        return is_plain and bool(basis.is_groebner()) and not any(poly.is_constant() for poly in basis)

    def lift_defined(self, node: Node) -> Fraction:
        """Lift a tree, or an equation's difference, once it is shown to be defined at every solution."""
        known = len(self.ring.poles)
        fraction = self.ring.difference(node) if node.op == "=" else self.ring.lift(node)
        for pole in self.ring.poles[known:]:
            if not self.forces_nonzero(pole):
                raise Undecided("a denominator may be zero at a solution")
        return fraction


def _is_prime_root(known: Generator) -> bool:
    value = known.constant
    return bool(
        value is not None and known.degree > 1 and value.is_Pow and value.base.is_Integer and value.base.is_prime
    )


def _has_inverse(poly: Poly) -> bool:
    return bool(poly.degrees()[-2] > 0)


def _bases(poly: Poly) -> list[Poly]:
    return [poly] if poly.is_zero() else [base for base, _ in poly.factor_squarefree()[1]]


def _vector(polys: Sequence[Poly]) -> Any:
    return flint.fmpz_mpoly_vec(list(polys), CONTEXT)
