"""What follows from some equations and inequalities between unknown terms.

Equations are used to eliminate unknowns, the last first, and only ever divided by what is known to be nonzero.
Inequalities that bound an unknown replace it by one that ranges over the positive numbers.
"""

from collections.abc import Iterator
from itertools import islice, product

import sympy

from got_tasks.recurrence.proving.normal import Form, expanded
from got_tasks.recurrence.proving.shapes import is_real, is_whole
from got_tasks.recurrence.proving.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Facts,
    Signs,
    coefficients_in,
    has_sign,
    signs,
    times,
)
from got_tools.symbolic import Expr

Bound = tuple[Expr, bool]  # Its value, and whether it is strict.
_MOST_CHOICES = 6


class Hypotheses:
    def __init__(self, unknowns: list[Expr], known: list[tuple[Expr, Signs]]) -> None:
        """`unknowns` are in the order in which to eliminate them."""
        self._unknowns = unknowns
        self._values: dict[Expr, Expr] = {}
        self._facts = self._usable([fact for fact in known if fact[1] != ZERO])
        self._equations = [value for value, sign in known if sign == ZERO]
        while self._eliminate():
            pass

    def imply(self, value: Expr, wanted: Signs) -> bool:
        value = value.xreplace(self._values)
        if self._has_sign(value, wanted) or (0 in wanted and self._reduces(_numerator(value))):
            return True
        return wanted not in (ZERO, NONZERO) and any(self._exceeds(value, wanted, *fact) for fact in self._facts)

    def _exceeds(self, value: Expr, wanted: Signs, known: Expr, sign: Signs) -> bool:
        """Whether the value is the known one, or its negative, plus more on the same side of zero."""
        side = POSITIVE if 1 in wanted else NEGATIVE
        direction = times(sign, side) - ZERO
        if len(direction) != 1 or not known.is_Add or not known.free_symbols <= value.free_symbols:
            return False
        return self._has_sign(value - min(direction) * known, wanted if 0 in sign else side | ZERO)

    def make_whole(self, value: Expr, whole: list[Expr]) -> bool:
        integers = {unknown: sympy.Symbol(unknown.name, integer=True) for unknown in whole if unknown.is_Symbol}
        return value in whole or is_whole(expanded(value.xreplace(self._values)).xreplace(integers))

    def _usable(self, facts: list[tuple[Expr, Signs]]) -> Facts:
        """Each fact, and what it says of its factors. Those about the index alone may hold only at this index."""
        found = []
        for value, sign in facts:
            parts = Form(value).factors()
            found.append((value, sign))
            found += [(factor, NONZERO) for factor, count in parts if 0 not in sign or count < 0]
            doubtful = [
                part for part in parts if not is_real(part[0]) or len(signs(part[0])) != 1 or signs(part[0]) == ZERO
            ]
            if len(doubtful) == 1 and doubtful[0][1] % 2 and is_real(value):
                others = (signs(factor**count) for factor, count in parts if (factor, count) not in doubtful)
                found.append((doubtful[0][0], times(sign, *others)))
        return tuple(dict.fromkeys(fact for fact in found if fact[0].has(*self._unknowns)))

    def _eliminate(self) -> bool:
        self._equations = [
            equation for equation in map(self._essential, self._equations) if equation.has(*self._unknowns)
        ]
        pairs = product(self._unknowns, sorted(self._equations, key=sympy.count_ops))
        for unknown, equation in sorted(pairs, key=lambda pair: self._priority(*pair)):
            coefficients = coefficients_in(equation, unknown)
            if len(coefficients) == 2 and self._has_sign(coefficients[1], NONZERO):
                change = {unknown: -coefficients[0] / coefficients[1]}
                self._values = {key: value.xreplace(change) for key, value in self._values.items()} | change
                self._equations = [other.xreplace(change) for other in self._equations if other != equation]
                facts = [*self._facts, (coefficients[1], NONZERO)]
                self._facts = self._usable([(value.xreplace(change), sign) for value, sign in facts])
                return True
        return False

    def _priority(self, unknown: Expr, equation: Expr) -> int:
        """An equation is best solved for its last unknown, and failing that for its earliest, such as a sum."""
        place = self._unknowns.index(unknown)
        return len(self._unknowns) - place if equation.has(*self._unknowns[:place]) else 0

    def _essential(self, equation: Expr) -> Expr:
        """Without its denominator and the factors that cannot be zero."""
        factors = [factor for factor, count in Form(equation).factors() if count > 0]
        if len([factor for factor in factors if factor.has(*self._unknowns)]) > 1:
            return _numerator(sympy.Mul(*(factor for factor in factors if not self._has_sign(factor, NONZERO))))
        return _numerator(sympy.Mul(*factors))

    def _reduces(self, value: Expr) -> bool:
        """Whether dividing by the remaining equations leaves nothing."""
        for unknown, equation in product(self._unknowns, self._equations):
            divisor = coefficients_in(equation, unknown)
            if len(divisor) > 1 and self._has_sign(divisor[-1], NONZERO):
                while len(dividend := coefficients_in(value, unknown)) >= len(divisor):
                    multiple = dividend[-1] * unknown ** (len(dividend) - len(divisor))
                    value = _numerator(divisor[-1] * value - multiple * equation)
            if value == 0:
                return True
        return False

    def _has_sign(self, value: Expr, wanted: Signs) -> bool:
        if has_sign(value, wanted, self._facts):
            return True
        return any(
            all(
                has_sign(value.subs(case), wanted, tuple((f.subs(case), s) for f, s in self._facts if _stays(f, case)))
                for case in cases
            )
            for cases in islice(self._coverings(value, self._unknowns, self._facts), _MOST_CHOICES)
            if cases != [[]]
        )

    def _coverings(self, value: Expr, unknowns: list[Expr], facts: Facts) -> Iterator[list[list[tuple[Expr, Expr]]]]:
        """Lists of cases, each a chain of substitutions, that together reach every point the facts allow."""
        if not unknowns:
            yield [[]]
            return
        unknown, *rest = unknowns
        if not value.has(unknown) or not unknown.is_real:
            yield from self._coverings(value, rest, facts)
            return
        earlier = [other for other in self._unknowns if other not in unknowns]
        for low, high in product(*(_bounds(facts, unknown, side, earlier) for side in (1, -1))):
            values = _between(unknown, low, high)
            for cases in self._coverings(sympy.Tuple(value, *values), rest, facts):
                yield [[(unknown, each), *case] if each != unknown else case for each in values for case in cases]


def _stays(fact: Expr, case: list[tuple[Expr, Expr]]) -> bool:
    """A fact is of no use at an end of a range, where it might be undefined."""
    return not any(fact.has(unknown) and not value.atoms(sympy.Dummy) for unknown, value in case)


def _numerator(value: Expr) -> Expr:
    form = Form(value)
    return form.expression(form.top)


def _bounds(facts: Facts, unknown: Expr, side: int, excluded: list[Expr]) -> list[Bound | None]:
    """Lower bounds if `side` is 1, else upper: the best constant one, and those in terms of other unknowns."""
    found = []
    for value, sign in facts:
        coefficients = coefficients_in(expanded(value), unknown)
        if (
            len(coefficients) == 2
            and has_sign(coefficients[1], NONZERO)
            and is_real(value)
            and not value.has(*excluded)
        ):
            direction = times(sign, signs(coefficients[1] * side))
            if direction in (POSITIVE, NONNEGATIVE):
                found.append((-coefficients[0] / coefficients[1], direction == POSITIVE))
    constant = [bound for bound in found if bound[0].is_number]
    best = [max(constant, key=lambda bound: (side * float(bound[0]), bound[1]))] if constant else []
    return [*(bound for bound in dict.fromkeys(found) if bound not in constant), *best] if found else [None]


def _between(unknown: Expr, low: Bound | None, high: Bound | None) -> list[Expr]:
    p = sympy.Dummy(unknown.name, positive=True)
    if low and high:
        inside = (low[0] + high[0] * p) / (1 + p)
    else:
        inside = low[0] + p if low else high[0] - p if high else unknown
    return [inside, *(bound[0] for bound in (low, high) if bound and not bound[1])]
