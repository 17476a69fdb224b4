"""Arithmetic on numbers, points and matrices alike, and coordinate geometry."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations, pairwise

from got_tasks.maths.theories import constants, elementary, logic, trigonometry
from got_tasks.maths.theories.logic import Condition
from got_tasks.maths.theories.polynomials import Form, Number, lowest
from got_tasks.maths.theories.values import NUMBERS, Matrix, Value, scalar, sequence, whole
from got_tools.errors import Undecided


def add(first: Value, second: Value) -> Value:
    if isinstance(first, Matrix) and isinstance(second, Matrix):
        return Matrix(add(first.rows, second.rows))
    if type(first) is tuple:
        return tuple(add(a, b) for a, b in _pairs(first, second))
    return lowest(scalar(first) + scalar(second))


def _pairs(first: Value, second: Value) -> Iterable[tuple[Value, Value]]:
    if len(sequence(first)) != len(sequence(second)):
        raise Undecided("vectors or matrices of different sizes are combined")
    return zip(first, second, strict=True)


def multiply(first: Value, second: Value) -> Value:
    if isinstance(first, NUMBERS) and isinstance(second, NUMBERS):
        return lowest(first * second)
    if isinstance(first, Matrix) and isinstance(second, Matrix):
        return Matrix(tuple(tuple(dot(row, column) for column in zip(*second.rows, strict=True)) for row in first.rows))
    if isinstance(first, Matrix) and type(second) is tuple:
        return tuple(dot(row, second) for row in first.rows)
    factor, other = (first, second) if isinstance(first, NUMBERS) else (scalar(second), first)
    if isinstance(other, Matrix):
        return Matrix(multiply(factor, other.rows))
    return tuple(multiply(factor, part) for part in sequence(other))


def power(base: Value, exponent: Value) -> Value:
    if isinstance(exponent, Form) and not constants.is_real(exponent) and base == elementary.real_exp(1):
        return trigonometry.exp(exponent)
    if not isinstance(base, Matrix):
        return elementary.power(scalar(base), scalar(exponent))
    times, order = whole(exponent), range(len(_square(base)))
    if times < 0:
        cofactors = tuple(tuple((-1) ** (i + j) * _determinant(_minor(base.rows, j, i)) for j in order) for i in order)
        return power(multiply(elementary.divide(1, det(base)), Matrix(cofactors)), -times)
    if times <= 1:
        return base if times else Matrix(tuple(tuple(int(i == j) for j in order) for i in order))
    half = power(multiply(base, base), times // 2)
    return multiply(half, base) if times % 2 else half


def matrix(*rows: Value) -> Matrix:
    if len({len(sequence(row)) for row in rows}) != 1:
        raise Undecided("the rows of a matrix differ in length")
    return Matrix(tuple(tuple(map(scalar, row)) for row in rows))


def _square(value: Value) -> tuple[tuple[Number, ...], ...]:
    if not isinstance(value, Matrix) or len(value.rows) != len(value.rows[0]):
        raise Undecided("a square matrix is needed where there is none")
    return value.rows


def _minor(rows: tuple[tuple[Number, ...], ...], i: int, j: int) -> tuple[tuple[Number, ...], ...]:
    return tuple(row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :])


def _determinant(rows: tuple[tuple[Number, ...], ...]) -> Value:
    if not rows:
        return 1
    return lowest(sum((-1) ** j * c * _determinant(_minor(rows, 0, j)) for j, c in enumerate(rows[0]) if c != 0))


def det(value: Value) -> Value:
    return _determinant(_square(value))


def dot(first: Value, second: Value) -> Value:
    return lowest(sum(scalar(a) * scalar(b) for a, b in _pairs(first, second)))


def cross(first: Value, second: Value) -> Value:
    if len(list(_pairs(first, second))) != 3:
        raise Undecided("a cross product is taken of vectors in space only")
    return tuple(_wedge(first, second, i, j) for i, j in ((1, 2), (2, 0), (0, 1)))


def _wedge(u: Value, v: Value, i: int, j: int) -> Value:
    return lowest(scalar(u[i]) * scalar(v[j]) - scalar(u[j]) * scalar(v[i]))


def _arrow(start: Value, end: Value) -> Value:
    arrow = add(sequence(end), multiply(-1, start))
    return tuple(elementary.must_be_real(scalar(part), "a length or an angle") for part in arrow)


def norm(vector: Value) -> Number:
    with logic.collecting():  # A sum of squared sizes is never negative.
        return elementary.root(dot(vector, tuple(constants.conjugate(scalar(c)) for c in sequence(vector))), 2)
    raise Undecided("a length is undefined")


def distance(start: Value, end: Value) -> Number:
    return norm(_arrow(start, end))


def angle(first: Value, vertex: Value, second: Value) -> Number:
    u, v = _arrow(vertex, first), _arrow(vertex, second)
    cosine = elementary.divide(dot(u, v), norm(u) * norm(v))
    with logic.collecting():  # By Cauchy and Schwarz it lies from -1 to 1.
        return trigonometry.inverse("acos", cosine)
    raise Undecided("an angle is undefined")


def _separates(start: Value, end: Value, first: Value, second: Value) -> Condition:
    """Whether the line from start to end passes between two points of its plane."""
    line, u, v = (_arrow(start, point) for point in (end, first, second))
    axes = combinations(range(len(line)), 2)
    return logic.negative(lowest(sum(_wedge(line, u, i, j) * _wedge(line, v, i, j) for i, j in axes)))


def area(first: Value, *others: Value) -> Number:
    """By the shoelace formula, which is the area of a polygon that does not cross itself."""
    edges = list(pairwise((first, *others, first)))
    for one, other in combinations(edges, 2) if len(edges) > 3 else ():
        if (crosses := logic.conjunction([_separates(*one, *other), _separates(*other, *one)])) is True:
            raise Undecided("the polygon crosses itself")
        logic.require(logic.negation(crosses), "the polygon crosses itself")
    for place, (corner, _) in enumerate(edges) if len(edges) > 3 else ():
        if any(onsegment(corner, *edges[place - back]) is True for back in range(2, len(edges))):
            raise Undecided("the polygon touches itself, and may cross there")
    arrows = [_arrow(first, point) for point in others]
    sides = list(pairwise(arrows))
    if len(first) == 2:
        return elementary.absolute(lowest(sum(_wedge(u, v, 0, 1) for u, v in sides) * Fraction(1, 2)))
    total: Value = (0, 0, 0)
    for u, v in sides:
        total = add(total, cross(u, v))
    for arrow in arrows[2:]:
        logic.require(logic.zero(dot(arrow, total)), "the polygon does not lie in a plane")
    return norm(multiply(Fraction(1, 2), total))


def collinear(first: Value, *others: Value) -> Condition:
    arrows = [_arrow(first, point) for point in others]
    pairs = [(u, v) for k, u in enumerate(arrows) for v in arrows[:k]]
    return logic.conjunction(logic.zero(_wedge(u, v, i, j)) for u, v in pairs for i in range(len(u)) for j in range(i))


def onsegment(point: Value, start: Value, end: Value) -> Condition:
    between = logic.negation(logic.positive(dot(_arrow(point, start), _arrow(point, end))))
    return logic.conjunction([collinear(point, start, end), between])
