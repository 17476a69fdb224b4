"""Sums, products and quotients, of numbers, surds and polynomials."""

import math
import operator
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import reduce

from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.patterns import matches
from got_tasks.maths.telling.shapes import is_decimal, is_number, summands
from got_tasks.maths.telling.trees import (
    ONE,
    ZERO,
    add,
    div,
    factors_of,
    minus,
    mul,
    neg,
    power,
    root,
    sign_and_size,
    times,
)
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, law, side_by_side, way
from got_tasks.maths.telling.working.values import require
from got_tasks.maths.theories.polynomials import Form, Number, Rational, factored, parts, terms, unknowns
from got_tasks.maths.theories.values import NUMBERS
from got_tools.notation import Node, integer_value, is_call, name

_I = name("I")
_TURNING = "To divide by a fraction, multiply by its reciprocal."

law(OUTER, "0 + a", "a")
law(INNER, "a/(b/c)", "a*(c/b)", _TURNING)
law(INNER, "a/(-(b/c))", "a*(-(c/b))", _TURNING)


def _has_unknown_below(w: Working, *nodes: Node) -> bool:
    return any(unknowns(Form(parts(w.number(node))[1])) for node in nodes)


@way(OUTER, "add")
def difference_of_squares(w: Working, node: Node) -> Iterator[Node]:
    for a, b in matches("a^2 - b^2", node):
        is_large = all(abs(rational_value(base) or Fraction(0)) > 30 for base in (a, b))
        if is_large or (a.op == b.op == "add" and w.is_constant(node)):
            w.hint("Factor the difference of two squares.")
            yield from w.forms(mul(minus(a, b), add(a, b)))


@way(INNER, "add")
def over_a_common_denominator(w: Working, node: Node) -> Iterator[Node]:
    require(all(is_number(term) and not is_decimal(term) for term in node.args))
    values = [Fraction(w.value(term)) for term in summands(node)]
    common = math.lcm(*(value.denominator for value in values))
    if common > 1 and sum(map(bool, values)) > 1:
        w.hint("Bring the fractions to a common denominator.")
        yield div(add(*(int(value * common) for value in values)), common)
        if total := int(sum(values) * common):
            yield times(1 if total > 0 else -1, div(abs(total), common))


@way(INNER, "add")
def adding_algebraic_fractions(w: Working, node: Node) -> Iterator[Node]:
    if _has_unknown_below(w, *node.args):
        below = product_of_factors(common_denominator(map(w.value, node.args)))
        total = add(*(times(sign, top, w.factored(div(below, bottom))) for sign, top, bottom in map(split, node.args)))
        w.hint("Bring the fractions to a common denominator.")
        yield from (div(form, below) for form in (total, w.result(total)))
        yield div(w.factored(total), below) if w.value(node) != 0 else ZERO


def split(term: Node) -> tuple[int, Node, Node]:
    """Its sign, numerator and denominator, as they are written."""
    sign, size = sign_and_size(term)
    return (sign, size.args[0], size.args[1]) if size.op == "div" else (sign, size, ONE)


def common_denominator(values: Iterable[Number]) -> Number:
    most: Counter[Form] = Counter()
    for value in values:
        most |= Counter(dict(factored(parts(value)[1])[1]))
    common: Number = reduce(operator.mul, most.elements(), 1)
    return common


@way(INNER, "add")
def collecting(w: Working, node: Node) -> Iterator[Node]:
    are_logarithms = all(is_call(sign_and_size(term)[1], "log") for term in node.args)
    require(not all(map(is_number, node.args)) and not are_logarithms)
    is_a_polynomial = not _has_unknown_below(w, *node.args)
    w.hint("Collect like terms.")
    yield add(*summands(node))
    if node == w.goal.question and is_a_polynomial:
        like: dict[Node, list[Rational]] = {}
        for c, monomial in (pair for term in summands(node) for pair in terms(parts(w.value(term))[0])):
            like.setdefault(tidy(monomial), []).append(c)
        yield add(*(times(add(*found), monomial) for monomial, found in like.items()))


@way(OUTER, "mul", "div")
def cancelling(w: Working, node: Node) -> Iterator[Node]:
    """Each polynomial is factored, and none is multiplied out."""
    above, below = _over_and_under(node)
    require(not all(map(w.is_constant, below)))
    values = [parts(w.number(part)) for part in (*above, *below)]
    if all(top and not any(bottom) for top, bottom in values) and any(len(top) > 1 for top, _ in values):
        for stage in side_by_side(w.forms(part) if part.op == "add" else [part] for part in (*above, *below)):
            yield div(mul(*stage[: len(above)]), mul(*stage[len(above) :]))
        w.hint("Factor above and below, and cancel.")
        yield div(times(*map(w.factored, above)), times(*map(w.factored, below)))


def _over_and_under(node: Node) -> tuple[list[Node], list[Node]]:
    if node.op not in ("mul", "div") or is_decimal(node):
        return [node], []
    sides = [_over_and_under(arg) for arg in node.args]
    if node.op == "div":
        sides[1] = sides[1][::-1]
    return [part for above, _ in sides for part in above], [part for _, below in sides for part in below]


@way(INNER, "mul")
def multiplying_fractions(w: Working, node: Node) -> Iterator[Node]:
    """Or decimals, which are written as tenths and hundredths."""
    require(all(map(is_number, node.args)) and len(set(map(is_decimal, node.args))) == 1)
    signs, tops, bottoms = zip(*map(split, node.args), strict=True)
    if len(below := [bottom for bottom in bottoms if bottom != ONE]) > 1:
        yield div(mul(*map(times, signs, tops)), w.result(mul(*below)) if is_decimal(node.args[0]) else mul(*below))
        yield w.result(node)


@way(INNER, "div")
def shifting_the_point(w: Working, node: Node) -> Iterator[Node]:
    if is_number(node.args[0]) and is_decimal(node.args[1]):
        sign, whole, unit = split(node.args[1])
        w.hint("Move the decimal point of both numbers, until the divisor is whole.")
        yield div(w.result(mul(node.args[0], unit)), times(sign, whole))


@way(INNER, "mul")
def distributing(w: Working, node: Node) -> Iterator[Node]:
    sums, others = [arg for arg in node.args if arg.op == "add"], [arg for arg in node.args if arg.op != "add"]
    require(sums and not _has_unknown_below(w, node))
    first, second, *rest = [*sums, *others] if sums[1:] else [mul(*others), *sums]
    require(len(summands(first)) * len(summands(second)) <= 30)
    w.hint("Multiply out the brackets.")
    if first.op == "add" and len(first.args) * len(second.args) > 6:
        yield mul(add(*(times(term, second) for term in summands(first))), *rest)
    products = add(*(_term(w, a, b) for a in summands(first) for b in summands(second)))
    yield mul(products, *rest)
    if rest:
        yield from w.forms(mul(*others, w.result(products), *sums[2:]))


def _term(w: Working, a: Node, b: Node) -> Node:
    """With i^2 left to be seen."""
    if _I in a.walk() and _I in b.walk():
        return times(w.result(neg(mul(a, b))), power(_I, 2))
    return w.result(mul(a, b))


@way(INNER, "mul")
def multiplying_surds(w: Working, node: Node) -> Iterator[Node]:
    sign, size = sign_and_size(times(*node.args))
    if len(radicands := [part.args[0] for part in factors_of(size) if is_call(part, "sqrt")]) > 1:
        others = times(sign, *(part for part in factors_of(size) if not is_call(part, "sqrt")))
        yield times(others, root(mul(*radicands)))
        yield times(w.result(others), root(w.result(mul(*radicands))))


@way(INNER, "div")
def in_lowest_terms(w: Working, node: Node) -> Iterator[Node]:
    top, bottom = (integer_value(side) or 1 for side in node.args)
    common = math.gcd(top, bottom)
    if 1 < common < abs(bottom) and (12 < common < abs(top) or node == w.goal.question):
        w.hint("Cancel the common factor.")
        yield div(mul(common, top // common), mul(common, bottom // common))


@way(INNER, "div")
def rationalising(w: Working, node: Node) -> Iterator[Node]:
    top, bottom = node.args
    is_algebraic = all(part.text in ("sqrt", "I") for part in bottom.walk() if part.op in ("call", "name"))
    require(is_algebraic and isinstance(w.value(bottom), Form) and isinstance(w.value(top), NUMBERS))
    summed = summands(bottom)
    if summed[1:]:
        real = [term for term in summed if _I not in term.walk()]
        kept = real if 0 < len(real) < len(summed) else summed[:-1]
        multiplier = add(*(term if term in kept else times(-1, term) for term in summed))
    else:
        multiplier = mul(*(part for part in bottom.walk() if is_call(part, "sqrt") or part == _I))
    below = w.result(mul(bottom, multiplier))
    if multiplier != ONE and len(parts(w.value(below))[0]) <= max(len(summed) - 1, 1):
        w.hint("Multiply above and below by what makes the denominator rational.")
        stages = w.forms(multiplier if top == ONE else mul(top, multiplier))
        yield div(stages[0], mul(bottom, multiplier))
        yield from (div(stage, below) for stage in stages[1:-1])
        yield from w.forms(div(stages[-1], below))
