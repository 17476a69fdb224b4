"""What follows from normal forms alone: a sign chart of the factors, with no arithmetic between different ones."""

from collections.abc import Callable, Iterator
from functools import cmp_to_key, lru_cache
from math import comb
from typing import Any

from got_tasks.maths.limits import MAX_SIGN_CASES
from got_tasks.maths.theories import blocks, constants, elementary, monotone
from got_tasks.maths.theories.intervals import Interval
from got_tasks.maths.theories.logic import Condition, Formula, conjunction, disjunction, negation
from got_tasks.maths.theories.polynomials import (
    Form,
    Number,
    Polynomial,
    atoms,
    factored,
    grouped,
    of,
    parts,
    plus,
    quotient,
    unknowns,
)
from got_tools.errors import Undecided

#: The factor `base - point`, to a power.
Factor = tuple[Number, Number, int]
_LONGEST_FACTORED = 400
_MOST_FACTS = 24


class _TooManyCases(Exception):
    pass


def is_contradictory(condition: Condition) -> bool:
    """True only if it is never met. Every atom has some value, also where it is undefined, so no case is missed."""
    return bool(refutation(condition))


def refutation(condition: Condition) -> bool | None:
    """Likewise, with None where the chart has too many cases."""
    if isinstance(condition, bool):
        return not condition
    plain = with_monotonicity(condition)
    if found := _is_refuted(plain):
        return True
    full = _with_facts(plain, blocks.HEADS | {"Imaginary"}, blocks.fact)
    return found if full == plain else _is_refuted(full)


def _is_refuted(condition: Condition) -> bool | None:
    if isinstance(condition, bool):
        return not condition
    points: dict[Number, list[Number]] = {}
    try:
        for leaf in leaves(condition):
            for base, point, _ in _factors(leaf)[1] if leaf.op in ("zero", "negative") else ():
                points.setdefault(base, []).append(point)
        return _Chart({base: list(_cells(base, found)) for base, found in points.items()}).refutes(condition, {})
    except _TooManyCases:
        return None
    except Undecided:
        return False


def with_monotonicity(condition: Condition) -> Condition:
    """The same condition, with what is known of its logarithms, exponentials and waves."""
    return _with_facts(condition, monotone.HEADS, monotone.fact)


def _with_facts(condition: Condition, heads: frozenset[str], fact: Callable[[Form], Condition]) -> Condition:
    facts: dict[Form, Condition] = {}
    waiting = [condition]
    while waiting and len(facts) < _MOST_FACTS:
        for value in compared(waiting.pop()):
            if any(part.head in heads and (part.unknowns or part.head == "Imaginary") for part in atoms(value)):
                for form in _polynomials(value):
                    waiting += [] if form in facts else [facts.setdefault(form, fact(form))]
    return conjunction([*facts.values(), condition])


def compared(condition: Condition) -> list[Form]:
    """The numbers whose signs it speaks of, outside quantifiers."""
    found = leaves(condition) if isinstance(condition, Formula) else ()
    return list(dict.fromkeys(leaf.args[0] for leaf in found if leaf.op in ("zero", "negative")))


def _polynomials(value: Form) -> list[Form]:
    factors = [base - point for base, point, _ in _factors(Formula("zero", (value,)))[1]]
    return [form for form in (*factors, *map(Form, parts(value))) if isinstance(form, Form) and not any(form.bottom)]


def leaves(condition: Formula) -> Iterator[Formula]:
    if condition.op in ("and", "or", "not"):
        for part in condition.args:
            yield from leaves(part)
    else:
        yield condition


@lru_cache(maxsize=4096)
def _factors(leaf: Formula) -> tuple[int, list[Factor]]:
    """The sign of a constant, and the factors that it multiplies. A denominator counts by its sign."""
    sign, found = 1, []
    value = leaf.args[0]
    if leaf.op == "negative" and any(part.kind == "complex" for part in atoms(value)):
        return 1, [(value, 0, 1)]
    for part in parts(value):
        content, factors = factored(_in_sines(part)) if len(part) <= _LONGEST_FACTORED else (1, [(Form(part), 1)])
        sign *= 1 if content > 0 else -1
        for factor, exponent in factors:
            if unknowns(factor):
                lead, distances = _as_quadratic(factor, leaf.op) or _as_distance(factor)
                sign *= lead**exponent
                found += [(base, point, exponent) for base, point in distances]
            elif leaf.op == "negative":
                sign *= constants.sign(factor) ** exponent
            elif constants.is_zero(factor) is not False:
                raise Undecided("a constant cannot be told from zero")
    return sign, found


def _in_sines(polynomial: Polynomial) -> Polynomial:
    """With 1 - sin² for cos², if that leaves the sine alone. The normal form goes the other way, and hides factors."""
    found = sorted(part for part in atoms(Form(polynomial)) if part.unknowns)
    if [part.head for part in found] != ["cos", "sin"] or found[0].args != found[1].args:
        return polynomial
    total: Polynomial = {}
    for monomial, c in polynomial.items():
        powers = dict(monomial)
        half, odd = divmod(powers.pop(found[0], 0), 2)
        if odd:
            return polynomial
        for k in range(half + 1):
            raised = {**powers, found[1]: powers.get(found[1], 0) + 2 * k}
            total = plus(total, {tuple(sorted(p for p in raised.items() if p[1])): c * comb(half, k) * (-1) ** k})
    return total


def _as_quadratic(factor: Form, op: str) -> tuple[int, list[tuple[Number, Number]]] | None:
    """The sign of a, and u with each root that it can be, where the factor is au² + bu + c for real constants."""
    groups = grouped(factor.top, lambda part: bool(part.unknowns))
    u = max(groups)[0][0]
    a, b, c = (groups.get(monomial, 0) for monomial in (((u, 2),), ((u, 1),), ()))
    if not a or len(groups) != 1 + bool(b) + bool(c) or not all(map(constants.is_real, (a, b, c))):
        return None
    if not constants.sign(a) or (u.kind == "complex" and op != "zero"):
        return None
    is_real = constants.sign(b * b - 4 * a * c) >= 0
    roots = elementary.quadratic_roots(a, b, c) if is_real or u.kind == "complex" else []
    return constants.sign(a), [(of(u), root) if is_real else (of(u) - root, 0) for root in roots]


def _as_distance(factor: Form) -> tuple[int, list[tuple[Number, Number]]]:
    """The sign of c, the base and the point, where the factor is c(base - point)."""
    groups = grouped(factor.top, lambda part: bool(part.unknowns))
    constant, lead = groups.get((), 0), groups[max(groups)]
    if not constants.is_real(lead) or constants.is_zero(lead) is not False:
        return 1, [(factor, 0)]
    top, bottom = parts(lead)
    scaled = factor * quotient(bottom, top)
    point = -constant * quotient(bottom, top) if constants.is_real(constant) else 0
    return constants.sign(lead), [(scaled + point, point)]


def _cells(base: Number, points: list[Number]) -> Iterator[dict[Number, int]]:
    """For each place that the base can have among the points, its side of each. A nonreal base is between them."""
    rising: list[Number] = sorted(set(points), key=cmp_to_key(_order))
    known = constants.bounds(base)
    for place, point in enumerate([*rising, None]):
        below = constants.bounds(rising[place - 1]) if place else Interval()
        here = Interval() if point is None else constants.bounds(point)
        gap = Interval(below.low, here.high, True, True)
        if (point is None or not place or constants.sign(point - rising[place - 1])) and _meets(base, known, gap):
            yield {other: 1 if k < place else -1 for k, other in enumerate(rising)}
        if point is not None and _meets(base, known, here):
            yield {other: constants.sign(point - other) for other in rising}


def _order(first: Number, second: Number) -> int:
    return constants.sign(first - second)


def _meets(base: Number, known: Interval, cell: Interval) -> bool:
    common = known.meet(cell)
    return not (common.whole() if constants.is_integer(base) else common).is_empty()


class _Chart:
    def __init__(self, cells: dict[Number, list[dict[Number, int]]]) -> None:
        self._cells = cells
        self._left = MAX_SIGN_CASES

    def refutes(self, condition: Condition, chosen: dict[Any, Any]) -> bool:
        condition = self._under(condition, chosen)
        if isinstance(condition, bool):
            return not condition
        self._left -= 1
        if self._left < 0:
            raise _TooManyCases
        # The last conjunct is the denial of what is to be shown, so its factors matter most.
        leaf = next(leaves(condition.args[-1] if condition.op == "and" else condition))
        if leaf.op not in ("zero", "negative"):
            return all(self.refutes(condition, {**chosen, leaf: holds}) for holds in (True, False))
        base = next(base for base, _, _ in _factors(leaf)[1] if base not in chosen)
        return all(self.refutes(condition, {**chosen, base: cell}) for cell in self._cells[base])

    def _under(self, condition: Condition, chosen: dict[Any, Any]) -> Condition:
        if isinstance(condition, bool):
            return condition
        if condition.op == "not":
            return negation(self._under(condition.args[0], chosen))
        if condition.op in ("and", "or"):
            join = conjunction if condition.op == "and" else disjunction
            return join(self._under(part, chosen) for part in condition.args)
        if condition.op not in ("zero", "negative"):
            known: Condition = chosen.get(condition, condition)
            return known
        sign, factors = _factors(condition)
        for base, point, exponent in factors:
            sign *= chosen[base][point] ** exponent if base in chosen else 1
        if sign and any(base not in chosen for base, _, _ in factors):
            return condition
        return sign == 0 if condition.op == "zero" else sign < 0
