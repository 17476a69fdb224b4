"""Limits as an integer n grows, by comparing leading terms. Where those cancel, nothing is decided."""

from fractions import Fraction
from functools import cmp_to_key
from typing import NamedTuple

from got_tasks.maths.theories import constants, elementary, trigonometry
from got_tasks.maths.theories.logic import Condition
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    Polynomial,
    atoms,
    grouped,
    lowest,
    of,
    parts,
    raised,
    reciprocal,
    unknowns,
    with_atom,
)
from got_tools.errors import Undecided

#: (t, f, c, p, q) stands for e^t · n!^f · e^(cn) · n^p · (log n)^q, where t grows exponentially.
Scale = tuple[Number, ...]
_FLAT: Scale = (0, 0, 0, 0, 0)
_UNKNOWN = "the leading terms do not settle the limit"


class Order(NamedTuple):
    """The value over its scale tends to the coefficient, which is not zero. With None, it only stays bounded."""

    coefficient: Number | None
    scale: Scale = _FLAT


class Growth:
    def __init__(self, n: Atom) -> None:
        self._n = n

    def limit(self, value: Number) -> Number | str:
        if self._n not in unknowns(value):
            return value
        coefficient, scale = self._order(value)
        if (side := self._compare(scale, _FLAT)) < 0:
            return 0
        if coefficient is None:
            return self._term_by_term(value)
        return coefficient if side == 0 else "oo" if self._sign(coefficient) > 0 else "-oo"

    def _term_by_term(self, value: Number) -> Number:
        terms = elementary.summands(value)
        ends = [self.limit(term) for _, term in terms] if len(terms) > 1 else ["unknown"]
        if any(isinstance(end, str) for end in ends):
            raise Undecided(_UNKNOWN)
        total: Number = lowest(
            sum(c * end for (c, _), end in zip(terms, ends, strict=True) if not isinstance(end, str))
        )
        return total

    def holds(self, condition: Condition) -> bool:
        """Whether it is true from some n on, or else false from some n on."""
        if isinstance(condition, bool):
            return condition
        op, args = condition
        if op in ("and", "or", "not"):
            found = list(map(self.holds, args))
            return all(found) if op == "and" else any(found) if op == "or" else not found[0]
        if op not in ("zero", "negative"):
            raise Undecided(_UNKNOWN)
        coefficient = self._steady(args[0])[0]
        return op == "negative" and self._sign(coefficient) < 0

    def _sign(self, value: Number) -> int:
        if self._n in unknowns(value):
            value = self._steady(value)[0]
        if not constants.is_real(value) or len(possible := constants.signs(value)) > 1:
            raise Undecided(_UNKNOWN)
        return min(possible)

    def _compare(self, first: Scale, second: Scale) -> int:
        if (gap := lowest(first[0] - second[0])) != 0 and self._sign(self._steady(gap)[1][2]) <= 0:
            raise Undecided(_UNKNOWN)
        return next(filter(None, (self._sign(lowest(a - b)) for a, b in zip(first, second, strict=True))), 0)

    def _steady(self, value: Number) -> tuple[Number, Scale]:
        coefficient, scale = self._order(value)
        if coefficient is None:
            raise Undecided(_UNKNOWN)
        return coefficient, scale

    def _order(self, value: Number) -> Order:
        return _product([(self._of_sum(parts(value)[0]), 1), (self._of_sum(parts(value)[1]), -1)])

    def _of_sum(self, polynomial: Polynomial) -> Order:
        groups = grouped(polynomial, lambda part: self._n in part.unknowns)
        orders = [_product([(Order(c), 1), *((self._of_atom(a), e) for a, e in m)]) for m, c in groups.items()]
        top = max((order.scale for order in orders), key=cmp_to_key(self._compare), default=_FLAT)
        leading = [order.coefficient for order in orders if self._compare(order.scale, top) == 0]
        if None in leading:
            return Order(None, top)
        total = lowest(sum(c for c in leading if c is not None))
        if total != 0:
            is_nonzero = constants.is_zero(total) is False or 0 not in constants.bounds(total).signs()
            return Order(total if is_nonzero else None, top)
        for root in sorted(part for m in groups for part, _ in m if part.head == "root" and part.degree == 2):
            value = Form(polynomial)
            twin = with_atom(value, root, -of(root))
            if len({part for part in atoms(value * twin) if part.degree}) < len({a for a in atoms(value) if a.degree}):
                return _product([(self._order(value * twin), 1), (self._order(twin), -1)])
        return Order(None, top)

    def _of_atom(self, part: Atom) -> Order:
        head, inner = part.head, part.args[0]
        if part == self._n or (head == "factorial" and inner == of(self._n)):
            return Order(1, (0, 0, 0, 1, 0) if part == self._n else (0, 1, 0, 0, 0))
        if head == "pow" and inner == -1:
            return Order(None)
        if head == "if":
            return self._order(part.args[1 if self.holds(inner) else 2])
        if head == "exp":
            return self._of_exponential(inner)
        if head == "root":
            coefficient, scale = self._steady(inner)
            size = elementary.root(elementary.absolute(coefficient), part.degree) * self._sign(coefficient)
            return Order(size, tuple(lowest(each * Fraction(1, part.degree)) for each in scale))
        if head == "abs":
            order = self._order(inner)
            return Order(order.coefficient and elementary.absolute(order.coefficient), order.scale)
        if head == "log":
            return self._of_logarithm(inner)
        if head in ("sin", "cos", "atan", "floor"):
            return self._of_gentle(head, inner)
        raise Undecided(_UNKNOWN)

    def _of_exponential(self, inner: Number) -> Order:
        if self._n not in unknowns(rate := inner * reciprocal(of(self._n))):
            return Order(1, (0, 0, rate, 0, 0))
        if self._n not in unknowns(degree := inner * reciprocal(elementary.log(of(self._n)))):
            return Order(1, (0, 0, 0, degree, 0))
        if not isinstance(end := self.limit(inner), str):
            return Order(elementary.real_exp(end))
        tower, factorial, rate, *rest = self._steady(inner)[1]
        if self._sign(rate) > 0 and not any([tower, factorial, *rest]):
            return Order(1, (inner, 0, 0, 0, 0))
        raise Undecided(_UNKNOWN)

    def _of_logarithm(self, inner: Number) -> Order:
        coefficient, (tower, factorial, rate, degree, slow) = self._steady(inner)
        if tower != 0 and self._compare((tower, 0, 0, 0, 0), _FLAT):
            return self._order(tower)
        for size, scale in ((factorial, (0, 0, 0, 1, 1)), (rate, (0, 0, 0, 1, 0)), (degree, (0, 0, 0, 0, 1))):
            if self._sign(size):
                return Order(size, scale)
        if slow != 0 or self._sign(coefficient) < 0:
            raise Undecided(_UNKNOWN)
        return Order(elementary.log(coefficient)) if self._sign(coefficient - 1) else self._order(inner - 1)

    def _of_gentle(self, head: str, inner: Number) -> Order:
        coefficient, scale = order = self._order(inner)
        side = self._compare(scale, _FLAT)
        if side < 0 and head != "floor":
            return Order(1) if head == "cos" else order
        if side > 0 and head == "floor":
            return order
        if side > 0 and head == "atan" and coefficient is not None:
            return Order(constants.PI * Fraction(self._sign(coefficient), 2))
        if side or coefficient is None or head == "floor":
            return Order(None)
        end = (
            trigonometry.inverse(head, coefficient) if head == "atan" else trigonometry.turn(coefficient)[head == "sin"]
        )
        return Order(end if constants.is_zero(end) is False else None)


def _product(powers: list[tuple[Order, int]]) -> Order:
    coefficient: Number | None = 1
    scale = _FLAT
    for order, exponent in powers:
        if order.coefficient is None and exponent < 0:
            raise Undecided(_UNKNOWN)
        is_steady = coefficient is not None and order.coefficient is not None
        coefficient = lowest(coefficient * raised(order.coefficient, exponent)) if is_steady else None  # type: ignore[operator,arg-type]
        scale = tuple(lowest(a + b * exponent) for a, b in zip(scale, order.scale, strict=True))
    return Order(coefficient, scale)
