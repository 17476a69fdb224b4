"""Trees as fractions of polynomials. Each radical or irrational constant becomes a generator with a relation.

Wherever the trees are defined, the generators' true values satisfy every relation and no pole is zero.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import flint
import sympy

from got_tasks.polynomial.goals import free_names
from got_tasks.polynomial.moves.scope import Scope, Undefined, radical_of
from got_tools.errors import LimitError, Refuted, Undecided
from got_tools.limits import MAX_DEGREE
from got_tools.notation import Node, is_call, is_total, name, show
from got_tools.symbolic import Expr, from_sympy, power

Poly = Any  # FLINT's fmpz_mpoly

CONTEXT = flint.fmpz_mpoly_ctx.get(("g", 23), "degrevlex")
*GENERATORS, INVERSE, MARKER = CONTEXT.gens()  # The last two are kept for `system`.
ONE = CONTEXT.constant(1)
_SMALL_RADICAND = 10**12


class Fraction(NamedTuple):
    top: Poly
    bottom: Poly = ONE

    def plus(self, other: "Fraction") -> "Fraction":
        return _lowest(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def times(self, other: "Fraction") -> "Fraction":
        return _lowest(self.top * other.top, self.bottom * other.bottom)

    def negated(self) -> "Fraction":
        return Fraction(-self.top, self.bottom)


def _lowest(top: Poly, bottom: Poly) -> Fraction:
    if bottom.is_one():
        return Fraction(top)
    common = top.gcd(bottom) * (1 if bottom.leading_coefficient() > 0 else -1)
    return Fraction(top / common, bottom / common)


class Generator(NamedTuple):
    """It stands for a `constant`, which may hold parameters, or else for a `node` that varies with the unknowns."""

    poly: Poly
    is_real: bool
    constant: Expr | None = None
    node: Node | None = None
    relation: Poly = None
    radicand: Fraction | None = None
    degree: int = 1


class Ring:
    def __init__(self, scope: Scope, unknowns: Iterable[str], real: Iterable[str] = ()) -> None:
        self.scope = scope
        self.generators: list[Generator] = []
        self.poles: list[Poly] = []
        self.is_closed = False  # Once it is, a new radical is refused: it might not be defined.
        real = set(real)
        self.unknowns = {word: self._adjoin(word in real, node=name(word)) for word in sorted(unknowns)}

    def _adjoin(self, is_real: bool, **fields: Any) -> Poly:
        if len(self.generators) == len(GENERATORS):
            raise LimitError(f"more than {len(GENERATORS)} unknowns, radicals and irrational constants are in play")
        self.generators.append(Generator(GENERATORS[len(self.generators)], is_real, **fields))
        return self.generators[-1].poly

    def _adjoin_root(self, radicand: Fraction, degree: int, is_real: bool, **fields: Any) -> Poly:
        root = self._adjoin(is_real, radicand=radicand, degree=degree, **fields)
        self.generators[-1] = self.generators[-1]._replace(relation=root**degree * radicand.bottom - radicand.top)
        return root

    def difference(self, relation: Node) -> Fraction:
        left, right = relation.args
        return self.lift(left).plus(self.lift(right).negated())

    def lift(self, node: Node) -> Fraction:
        op, args = node.op, node.args
        if op == "number":
            return Fraction(CONTEXT.constant(int(node.text)))
        if op == "name" and node.text in self.unknowns:
            return Fraction(self.unknowns[node.text])
        if op == "neg":
            return self.lift(args[0]).negated()
        if op in ("add", "mul"):
            return _fold(op == "add", [self.lift(arg) for arg in args])
        if op == "div":
            return self.lift(args[0]).times(self._power(self.lift(args[1]), -1))
        if not self._varies(node):
            return self.constant(self.scope.value(node))
        if is_total(node):
            return _fold(node.text == "sum", [self.lift(term) for term in self.scope.terms(node)])
        if is_call(node, "coefficient"):
            letters = {word: sympy.Symbol(word) for word in self.unknowns}
            return self.lift(from_sympy(self.scope.value(node, letters)))
        if is_call(node, "sqrt"):
            return self._radical(node, self.lift(args[0]), 2)
        if is_call(node, "abs") and self.is_real(*(inside := self.lift(args[0]))):
            return self._radical(node, self._power(inside, 2), 2)
        if (op == "pow" or is_call(node, "root")) and not self._varies(args[1]):
            last = self.scope.value(args[1])
            if op == "pow" and last.is_Integer:
                return self._power(self.lift(args[0]), int(last))
            if radical := radical_of(node, last):
                root = Node("call", (args[0], Node("number", text=str(radical[0]))), "root")
                return self._power(self._radical(root, self.lift(args[0]), radical[0]), radical[1])
        raise Undecided(f"`{show(node)}` is not an algebraic expression in {', '.join(self.unknowns)}")

    def _varies(self, node: Node) -> bool:
        return not free_names(node).isdisjoint(self.unknowns)

    def _power(self, base: Fraction, exponent: int) -> Fraction:
        if abs(exponent) * max(part.total_degree() for part in base) > MAX_DEGREE:
            raise LimitError(f"the degree is over {MAX_DEGREE:,}, which is the limit")
        if exponent >= 0:
            return Fraction(base.top**exponent, base.bottom**exponent)
        if base.top.is_zero():
            raise Undefined("there is a division by zero")
        if not base.top.is_constant():
            self.poles.append(base.top)
        return _lowest(base.bottom**-exponent, base.top**-exponent)

    def _radical(self, node: Node, radicand: Fraction, degree: int) -> Fraction:
        alike = [known for known in self.radicals() if known.degree == degree]
        for known in alike:
            if known.radicand == radicand:
                return Fraction(known.poly)
        if not self.is_closed:
            return Fraction(self._adjoin_root(radicand, degree, True, node=node))
        for first, second in combinations(alike, 2):
            if first.radicand and second.radicand and first.radicand.times(second.radicand) == radicand:
                return Fraction(first.poly * second.poly)
        raise Refuted(f"`{show(node)}` is not a radical of the goal, nor a product of two")

    def constant(self, value: Expr) -> Fraction:
        if value.is_Rational:
            return Fraction(CONTEXT.constant(value.p), CONTEXT.constant(value.q))
        if value.is_Add or value.is_Mul:
            return _fold(value.is_Add, [self.constant(arg) for arg in value.args])
        if value.is_Pow and value.exp.is_Integer:
            return self._power(self.constant(value.base), int(value.exp))
        if value.is_Pow and value.exp.is_Rational:
            # Splitting into primes lets sqrt(2)*sqrt(3) meet sqrt(6).
            is_small = value.base.is_Integer and 1 < value.base < _SMALL_RADICAND
            parts = sympy.factorint(value.base, visual=False).items() if is_small else [(value.base, 1)]
            roots = [(self._constant_root(sympy.S.One * base, value.exp.q), count) for base, count in parts]
            return _fold(False, [self._power(Fraction(root), int(count) * value.exp.p) for root, count in roots])
        if value is sympy.I:
            return Fraction(self._constant_root(sympy.S.NegativeOne, 2))
        return Fraction(self._known(value) or self._adjoin(self._is_real(value), constant=value))

    def _constant_root(self, base: Expr, degree: int) -> Poly:
        value = power(base, sympy.Rational(1, degree))
        if known := self._known(value):
            return known
        return self._adjoin_root(self.constant(base), degree, self._is_real(value), constant=value)

    def _known(self, value: Expr) -> Poly | None:
        return next((known.poly for known in self.generators if known.constant == value), None)

    def _is_real(self, value: Expr) -> bool:
        return self.scope.is_real(value) if value.is_number else bool(value.is_real)

    def radicals(self) -> list[Generator]:
        """Those that vary with the unknowns, inner ones first."""
        return [known for known in self.generators if known.node is not None and known.radicand is not None]

    def used(self, *polys: Poly) -> list[Generator]:
        degrees = [poly.degrees() for poly in polys]
        return [known for place, known in enumerate(self.generators) if any(row[place] > 0 for row in degrees)]

    def is_real(self, *polys: Poly) -> bool:
        return all(known.is_real for known in self.used(*polys))

    def is_constant(self, *polys: Poly) -> bool:
        return all(known.node is None for known in self.used(*polys))

    def is_polynomial(self) -> bool:
        """Whether all that was lifted is a polynomial in the unknowns, defined for all parameters."""
        if self.radicals() or not self.is_constant(*self.poles):
            return False
        return not any(self.scope.is_zero(self.value(pole)) for pole in self.poles)

    def value(self, poly: Poly) -> Expr:
        """As a SymPy expression. It must hold no radical that varies."""
        values: list[Expr] = [sympy.Symbol(g.node.text) if g.node else g.constant for g in self.generators]
        terms = (
            sympy.Mul(int(coefficient), *(v ** int(e) for v, e in zip(values, exponents, strict=False) if e))
            for exponents, coefficient in poly.terms()
        )
        return sympy.Add(*terms)

    def collect(self, poly: Poly, by: Sequence[Poly]) -> dict[tuple[int, ...], Poly]:
        """The coefficient of each monomial in the generators `by`."""
        places = [CONTEXT.gens().index(generator) for generator in by]
        groups: dict[tuple[int, ...], dict[tuple[int, ...], int]] = {}
        for exponents, coefficient in poly.terms():
            rest = tuple(0 if place in places else e for place, e in enumerate(exponents))
            groups.setdefault(tuple(int(exponents[place]) for place in places), {})[rest] = coefficient
        return {monomial: CONTEXT.from_dict(terms) for monomial, terms in groups.items()}

    def coefficients(self, poly: Poly, unknown: str) -> list[Expr]:
        """From the constant term up, as far as the last that is not identically zero."""
        found = {power_: self.value(part) for (power_,), part in self.collect(poly, [self.unknowns[unknown]]).items()}
        listed = [found.get(degree, sympy.S.Zero) for degree in range(max(found, default=-1) + 1)]
        while listed and self.scope.surely_zero(listed[-1]):
            listed.pop()
        return listed

    def ratio(self, top: Poly, bottom: Poly) -> Expr | None:
        """The constant v with top = v*bottom, if there is one. Any one monomial in the unknowns gives it."""
        tops, bottoms = (self.collect(poly, [*self.unknowns.values(), INVERSE]) for poly in (top, bottom))
        monomial = min(key for key, part in bottoms.items() if not self.is_zero(part))
        numerator, denominator = tops.get(monomial, CONTEXT.constant(0)), bottoms[monomial]
        if not self.is_zero(top * denominator - bottom * numerator) or self.scope.is_zero(self.value(denominator)):
            return None
        return self.value(numerator) / self.value(denominator)

    def is_zero(self, poly: Poly) -> bool:
        """Whether it is zero whatever the unknowns and radicals are."""
        varying = [INVERSE, *(known.poly for known in self.generators if known.node is not None)]
        return poly.is_zero() or all(
            self.scope.surely_zero(self.value(c)) for c in self.collect(poly, varying).values()
        )


def _fold(is_sum: bool, parts: Sequence[Fraction]) -> Fraction:
    total = parts[0]
    for part in parts[1:]:
        total = total.plus(part) if is_sum else total.times(part)
    return total


def product_of(polys: Iterable[Poly]) -> Poly:
    return math.prod(polys, start=ONE)
