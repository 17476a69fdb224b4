"""One equation in one unknown, with its domain and further conditions."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import flint
import sympy

from got_tasks.polynomial.goals import DOMAINS, Solutions, free_names, substituted
from got_tasks.polynomial.moves.ring import Poly, Ring, product_of
from got_tasks.polynomial.moves.scope import Scope
from got_tasks.polynomial.moves.system import System
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node, show
from got_tools.symbolic import Expr


class Equation:
    def __init__(self, scope: Scope, solutions: Solutions) -> None:
        self.scope, self.solutions = scope, solutions
        self.word = solutions.unknown.text
        if self.word in scope.symbols:
            raise Undecided(f"`{self.word}` is both the unknown and a parameter")
        self.is_real = solutions.domain != "complexes"
        self.ring = Ring(scope, [self.word], [self.word] if self.is_real else [])
        self.numerator, self.denominator = self.ring.difference(solutions.equation)
        self.has_radicals = bool(self.ring.radicals())
        self._poles = list(self.ring.poles)
        self.is_polynomial = not self.has_radicals and self.ring.is_constant(*self._poles)

    @cached_property
    def system(self) -> System:
        return System(self.ring, [self.solutions.equation])

    @cached_property
    def coefficients(self) -> list[Expr]:
        """Of the numerator, from the constant term up. The last is never zero; an identity has none."""
        if self.has_radicals:
            raise Refuted("the equation has radicals: use `raise to powers` first")
        coefficients = self.ring.coefficients(self.numerator, self.word)
        if coefficients:
            self.scope.is_zero(coefficients[-1])
        return coefficients

    @cached_property
    def integral(self) -> Any:
        """The numerator as FLINT's fmpz_poly, or None if its coefficients are not all integers."""
        if self.has_radicals or not all(coefficient.is_Integer for coefficient in self.coefficients):
            return None
        return flint.fmpz_poly([int(coefficient) for coefficient in self.coefficients])

    @cached_property
    def rational_parts(self) -> list[Any]:
        """The numerator and then the poles, as FLINT's fmpq_poly."""
        parts = (self.ring.coefficients(poly, self.word) for poly in (self.numerator, *self._poles))
        return [flint.fmpq_poly([int(coefficient) for coefficient in part]) for part in parts]

    def rational_roots(self) -> list[Expr]:
        """Of a numerator with whole coefficients: the roots of its linear factors."""
        linear = (part for part, _ in self.integral.factor()[1] if part.degree() == 1)
        return [sympy.Rational(-int(part[0]), int(part[1])) for part in linear]

    def is_solved_by(self, value: Expr) -> bool:
        point = {self.word: value}
        if not self.scope.lies_in(value, self.solutions.domain):
            return False
        if (minimal := self._minimal(value)) is not None:
            is_root, *are_poles = ((poly % minimal).is_zero() for poly in self.rational_parts)
            satisfies = is_root and not any(are_poles)
        else:
            satisfies = self.scope.holds(self.solutions.equation, point)
        return satisfies and all(self.scope.holds(condition, point) for condition in self.solutions.filters)

    def _minimal(self, value: Expr) -> Any:
        """The value's minimal polynomial, if it shows one and the equation's coefficients are rational."""
        if len(self.ring.generators) > 1:
            return None
        if value.is_Rational:
            return flint.fmpq_poly([-value.p, value.q])
        if isinstance(value, sympy.CRootOf):
            return flint.fmpq_poly([int(coefficient) for coefficient in reversed(value.poly.all_coeffs())])
        return None

    def among(self, candidates: Iterable[Expr]) -> list[Expr]:
        return self.scope.distinct(filter(self.is_solved_by, dict.fromkeys(candidates)), surely=True)

    def multiplicity(self, root: Expr) -> int:
        """How many of the numerator and its derivatives vanish at the root."""
        if self.integral is not None and self.integral.gcd(self.integral.derivative()).degree() == 0:
            return 1
        coefficients, count = self.coefficients, 0
        while coefficients and self.scope.is_zero(sympy.Add(*(c * root**k for k, c in enumerate(coefficients) if c))):
            coefficients, count = [k * c for k, c in enumerate(coefficients)][1:], count + 1
        return count

    def is_covered(self, premises: Sequence[Solutions], factors: Sequence[Poly] = ()) -> bool:
        """Whether each solution belongs to one of the premises' sets, or makes one of the factors zero."""
        polys = [self._lifted(premise) for premise in premises]
        return self.system.forces_zero(product_of([*polys, *factors]))

    def _lifted(self, premise: Solutions) -> Poly:
        if DOMAINS.index(premise.domain) < DOMAINS.index(self.solutions.domain):
            raise Refuted(f"solutions in the {premise.domain} are not all those in the {self.solutions.domain}")
        for condition in premise.filters:
            if self.renamed(premise, condition) not in self.solutions.conditions:
                raise Refuted(f"leave out `{show(condition)}`: candidates are tested against the goal afterwards")
        return self.system.lift_defined(self.renamed(premise, premise.equation)).top

    def renamed(self, premise: Solutions, node: Node, value: Node | None = None) -> Node:
        """Part of a premise, with this equation's unknown or `value` in place of its own."""
        if self.word in free_names(premise.node()):
            raise Refuted(f"`{show(premise.node())}` may not mention `{self.word}`")
        return substituted(node, {premise.unknown.text: value or self.solutions.unknown})
