"""Real solutions of smooth equations: found by Newton's method, and made certain exactly or by Krawczyk's test."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from flint import arb, arb_mat, arb_series

from got_tasks.maths.spot.arithmetic import Undefined, Unsure, Value, ball, middle, require, tidy

Gaps = Callable[[list[Value]], list[Value]]
_SCALES = (1, 10, -3, 40)
_MOST_STEPS = 20


def start(size: int, scale: int = 1) -> list[arb]:
    random = Random(scale)
    return [arb(scale * (0.25 + random.random())) for _ in range(size)]


def variables(point: list[arb], moving: int = 0) -> list[arb_series]:
    return [arb_series([x, int(i == moving)], prec=2) for i, x in enumerate(point)]


def zeros(gaps: Gaps, size: int) -> Iterator[list[Value]]:
    """Points, or small boxes, that certainly hold a common zero of the gaps."""
    seen: list[list[arb]] = []
    for scale in _SCALES:
        # FLINT raises the last two for a singular matrix, and for a series that it cannot form.
        with suppress(Unsure, Undefined, ZeroDivisionError, ValueError):
            point, is_linear = _converge(gaps, start(size, scale))
            if not any(all(abs(a - b) < 1e-9 for a, b in zip(point, old, strict=True)) for old in seen):
                seen.append(point)
                yield _fractions(gaps, point) or _box(gaps, point)
            if is_linear:
                return


def _linearise(gaps: Gaps, point: list[arb]) -> tuple[arb_mat, arb_mat]:
    """The gaps as a column, and their Jacobian."""
    columns = [[arb_series([0], prec=2) + ball(gap) for gap in gaps(variables(point, i))] for i in range(len(point))]
    slopes = arb_mat([[gap[1] for gap in column] for column in columns]).transpose()
    return arb_mat([[gap[0]] for gap in columns[0]]), slopes


def _converge(gaps: Gaps, point: list[arb]) -> tuple[list[arb], bool]:
    for taken in range(_MOST_STEPS):
        values, slopes = _linearise(gaps, point)
        step = (slopes.transpose() * slopes).solve(slopes.transpose() * values).mid().entries()
        point = [(x - dx).mid() for x, dx in zip(point, step, strict=True)]
        require(all(abs(x) < 1e12 for x in point))
        if all(abs(dx) < 1e-12 for dx in step):
            return point, taken <= 1
    raise Unsure


def _fractions(gaps: Gaps, point: list[arb]) -> list[Value] | None:
    guess = [tidy(middle(x).limit_denominator(10**6)) for x in point]
    with suppress(Unsure, Undefined):
        if all(type(gap) is int and gap == 0 for gap in gaps(guess)):
            return guess
    return None


def _box(gaps: Gaps, point: list[arb]) -> list[arb]:
    """A box holds a zero if x - F(x)/J maps it into its own interior."""
    box = [x + arb(0, 1e-18) for x in point]
    values, slopes = _linearise(gaps, point)[0], _linearise(gaps, box)[1]
    require(slopes.nrows() == slopes.ncols())
    inverse = slopes.mid().inv().mid()
    offsets = arb_mat([[side - x] for side, x in zip(box, point, strict=True)])
    moves = ((inverse * slopes) ** 0 - inverse * slopes) * offsets - inverse * values
    require(all(side.contains_interior(x + dx) for side, x, dx in zip(box, point, moves.entries(), strict=True)))
    return box
