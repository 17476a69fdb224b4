"""Signs of logarithms, exponentials, angles and waves, as signs of simpler numbers, since each function is monotone."""

import math
from fractions import Fraction
from functools import lru_cache

from got_tasks.maths.theories import constants, elementary, logic, trigonometry
from got_tasks.maths.theories.blocks import roots_exist, same_sign
from got_tasks.maths.theories.constants import PI
from got_tasks.maths.theories.logic import Condition, conjunction, disjunction, implication, negation, positive
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Monomial,
    Number,
    atoms,
    grouped,
    lowest,
    raised,
    reciprocal,
)
from got_tools.errors import Undecided

#: Numbers whose product has the same sign, and where that is so.
Image = tuple[list[Number], Condition]
HEADS = frozenset({"log", "exp", "sin", "cos", "asin", "acos", "atan"})
_MOST_TURNS = 12


def fact(value: Form) -> Condition:
    """What is true of the polynomial's sign for all values of its unknowns."""
    if (found := image(value)) is None:
        return True
    vanishes = disjunction(map(logic.zero, found[0]))
    is_odd = _is_odd([logic.negative(factor) for factor in found[0]])
    where = conjunction([found[1], roots_exist(value)])
    return implication(where, same_sign(value, vanishes, conjunction([negation(vanishes), is_odd])))


def _is_odd(conditions: list[Condition]) -> Condition:
    half = len(conditions) // 2
    return _differ(_is_odd(conditions[:half]), _is_odd(conditions[half:])) if half else conditions[0]


def _differ(first: Condition, second: Condition) -> Condition:
    return conjunction([disjunction([first, second]), disjunction([negation(first), negation(second)])])


@lru_cache(maxsize=1024)
def image(value: Form) -> Image | None:
    groups = grouped(value.top, lambda part: bool(part.unknowns))
    constant, heads = groups.pop((), 0), {part.head for part in atoms(value) if part.unknowns}
    if not heads & HEADS or any(part.kind == "complex" for part in atoms(value)):
        return None
    found = None
    try:
        with logic.collecting() as needed:
            if any(constants.is_zero(c) is not False for c in groups.values()):
                return None
            if heads == {"log"}:
                found = _of_logarithms(groups, constant)
            elif heads <= {"sin", "cos"}:
                found = _of_a_wave(value, groups)
            elif "exp" in heads:
                found = _of_exponentials({**groups, (): constant} if constant else groups)
            elif len(groups) == 1 and len(monomial := min(groups)) == 1 and monomial[0][1] == 1:
                found = _of_an_angle(monomial[0][0], groups[monomial], constant)
    except Undecided:
        return None
    return found and (found[0], conjunction([found[1], *needed]))


def _of_logarithms(groups: dict[Monomial, Number], constant: Number) -> Image | None:
    """p log u - q log v + c has the sign of u^p - v^q e^(-c)."""
    if any(len(monomial) != 1 or monomial[0][1] != 1 for monomial in groups):
        return None
    lead = groups[min(groups)]
    ratios = {monomial[0][0].args[0]: lowest(c * reciprocal(lead)) for monomial, c in groups.items()}
    if any(isinstance(ratio, Form) or abs(ratio.numerator) + ratio.denominator > 24 for ratio in ratios.values()):
        return None
    scale = math.lcm(*(ratio.denominator for ratio in ratios.values()))
    above, below = (
        math.prod(raised(u, int(ratio * scale * side)) for u, ratio in ratios.items() if ratio * side > 0)
        for side in (1, -1)
    )
    gap = above - below * elementary.real_exp(lowest(-constant * reciprocal(lead) * scale))
    return [gap * constants.sign(lead)], conjunction([_have_values(list(ratios)), *map(positive, ratios)])


def _of_exponentials(groups: dict[Monomial, Number]) -> Image | None:
    """The difference of two positive terms has the sign of the difference of their logarithms."""
    first, *rest = sorted(
        (Form({m: 1}) * c if m else c for m, c in groups.items()), key=lambda t: -max(constants.signs(t))
    )
    if len(rest) != 1 or constants.signs(first) != {1} or constants.signs(rest[0]) != {-1}:
        return None
    exponents = [part.args[0] for term in (first, *rest) for part in atoms(term) if part.head == "exp"]
    return [elementary.log(first) - elementary.log(-rest[0])], _have_values(exponents)


def _have_values(quotients: list[Number]) -> Condition:
    return conjunction(negation(logic.zero(Form(q.bottom))) for q in quotients if isinstance(q, Form) and any(q.bottom))


def _of_an_angle(angle: Atom, slope: Number, constant: Number) -> Image | None:
    """asin u - a has the sign of u - sin a, where a is in the range of asin; likewise for acos and atan."""
    if angle.head not in ("asin", "acos", "atan"):
        return None
    u, point, side = angle.args[0], lowest(-constant * reciprocal(slope)), constants.sign(slope)
    low = 0 if angle.head == "acos" else PI * Fraction(-1, 2)
    within = conjunction(
        [_have_values([u]), *(negation(logic.negative(1 + u * s)) for s in (1, -1) if angle.head != "atan")]
    )
    above, below = constants.sign(point - low), constants.sign(low + PI - point)
    if min(above, below) < (angle.head == "atan"):
        return [side if above <= 0 else -side], within
    cosine, sine = trigonometry.turn(point)
    return [{"acos": cosine - u, "asin": u - sine, "atan": u * cosine - sine}[angle.head] * side], within


def _of_a_wave(value: Form, groups: dict[Monomial, Number]) -> Image | None:
    """a cos kθ + b sin kθ + c changes sign at each of its zeros, which are finitely many where θ is bounded."""
    angles = {part.args[0] for monomial in groups for part, _ in monomial}
    if len(angles) != 1:
        return None
    k = max(sum(exponent for _, exponent in monomial) for monomial in groups)
    angle = angles.pop() * k
    waves = trigonometry.turn(angle)
    tops = [max(wave.top, key=lambda monomial: sum(e for _, e in monomial)) for wave in waves if isinstance(wave, Form)]
    a, b = (lowest(groups.get(top, 0) * Fraction(1, 2 ** (k - 1))) for top in tops)
    c, size = value - a * waves[0] - b * waves[1], elementary.root(lowest(a * a + b * b), 2)
    low, high, _, _ = constants.bounds(angle)
    if any(part.unknowns for part in atoms(c)) or not size:
        return None
    level = lowest(-c * reciprocal(size))  # The value is size*(cos(kθ - phase) - level).
    if constants.sign(elementary.absolute(level) - 1) > 0:
        return [-constants.sign(level)], _have_values([angle])
    if high - low > 6 * _MOST_TURNS:
        return None
    phase = trigonometry.inverse("acos", lowest(a * reciprocal(size))) * (constants.sign(b) or 1)
    spread = trigonometry.inverse("acos", level)
    # It is positive within `spread` of each crest. The crests listed reach beyond the bounds on both sides.
    first, last = (constants.floor((Fraction(end) - phase) * reciprocal(2 * PI)) for end in (low, high))
    crests = [phase + 2 * turn * PI for turn in range(first, last + 2)]
    return [-1, *(angle - crest - spread * side for crest in crests for side in (-1, 1))], True
