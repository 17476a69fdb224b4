"""What follows from normal forms alone: a sign chart of the factors, with no arithmetic between different ones."""

from collections.abc import Iterator
from functools import cmp_to_key, lru_cache
from typing import Any

from got_tasks.maths.limits import MAX_SIGN_CASES
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.intervals import Interval
from got_tasks.maths.theories.logic import Condition, Formula, conjunction, disjunction, negation
from got_tasks.maths.theories.polynomials import Form, Number, atoms, factored, grouped, parts, quotient, unknowns
from got_tools.errors import Undecided

#: The factor `base - point`, to a power.
Factor = tuple[Number, Number, int]
_LONGEST_FACTORED = 400


def is_contradictory(condition: Condition) -> bool:
    """True only if it is never met. Every atom has some value, also where it is undefined, so no case is missed."""
    if isinstance(condition, bool):
        return not condition
    points: dict[Number, list[Number]] = {}
    for leaf in _leaves(condition):
        for base, point, _ in _factors(leaf)[1] if leaf.op in ("zero", "negative") else ():
            points.setdefault(base, []).append(point)
    try:
        return _Chart({base: list(_cells(base, found)) for base, found in points.items()}).refutes(condition, {})
    except Undecided:
        return False


def _leaves(condition: Formula) -> Iterator[Formula]:
    if condition.op in ("and", "or", "not"):
        for part in condition.args:
            yield from _leaves(part)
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
        content, factors = factored(part) if len(part) <= _LONGEST_FACTORED else (1, [(Form(part), 1)])
        sign *= 1 if content > 0 else -1
        for factor, exponent in factors:
            if unknowns(factor):
                lead, base, point = _as_distance(factor)
                sign *= lead**exponent
                found.append((base, point, exponent))
            elif leaf.op == "negative":
                sign *= constants.sign(factor) ** exponent
    return sign, found


def _as_distance(factor: Form) -> tuple[int, Number, Number]:
    """The sign of c, the base and the point, where the factor is c(base - point)."""
    groups = grouped(factor.top, lambda part: bool(part.unknowns))
    constant, lead = groups.get((), 0), groups[max(groups)]
    if not constants.is_real(lead) or constants.is_zero(lead) is not False:
        return 1, factor, 0
    top, bottom = parts(lead)
    scaled = factor * quotient(bottom, top)
    point = -constant * quotient(bottom, top) if constants.is_real(constant) else 0
    return constants.sign(lead), scaled + point, point


def _cells(base: Number, points: list[Number]) -> Iterator[dict[Number, int]]:
    """For each place that the base can have among the points, its side of each. A nonreal base is between them."""
    rising: list[Number] = sorted(set(points), key=cmp_to_key(lambda a, b: constants.sign(a - b)))
    known = constants.bounds(base)
    for place, point in enumerate([*rising, None]):
        below = constants.bounds(rising[place - 1]) if place else Interval()
        here = Interval() if point is None else constants.bounds(point)
        gap = Interval(below.low, here.high, True, True)
        if (point is None or not place or constants.sign(point - rising[place - 1])) and _meets(base, known, gap):
            yield {other: 1 if k < place else -1 for k, other in enumerate(rising)}
        if point is not None and _meets(base, known, here):
            yield {other: constants.sign(point - other) for other in rising}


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
            raise Undecided(f"comparing signs passed the limit of {MAX_SIGN_CASES:,} cases")
        # The last conjunct is the denial of what is to be shown, so its factors matter most.
        leaf = next(_leaves(condition.args[-1] if condition.op == "and" else condition))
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
