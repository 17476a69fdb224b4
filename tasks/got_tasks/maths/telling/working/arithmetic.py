"""Sums, products and quotients, of numbers, surds and polynomials."""

import math
from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import (
    ONE,
    add,
    div,
    factors_of,
    is_number,
    minus,
    mul,
    neg,
    power,
    root,
    sign_and_size,
    summands,
    times,
)
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, is_decimal, way
from got_tasks.maths.theories.polynomials import (
    Form,
    Number,
    Rational,
    factored,
    lowest,
    parts,
    raised,
    reciprocal,
    terms,
    unknowns,
)
from got_tasks.maths.theories.values import NUMBERS
from got_tools.notation import Node, integer_value, is_call, name, number

_I = name("I")


def _are_numbers(w: Working, node: Node) -> bool:
    return all(isinstance(w.value(arg), NUMBERS) for arg in node.args)


def _has_unknown_below(w: Working, node: Node) -> bool:
    value = w.value(node)
    return isinstance(value, Form) and bool(unknowns(Form(value.bottom)))


@way(OUTER, "add")
def adding_nothing(w: Working, node: Node) -> Iterator[Node]:
    if len(node.args) == 2 and node.args[0] == number(0):
        yield from w.forms(node.args[1])


@way(OUTER, "add")
def difference_of_squares(w: Working, node: Node) -> Iterator[Node]:
    """a^2 - b^2 = (a - b)(a + b)"""
    signs, sizes = zip(*map(sign_and_size, node.args), strict=True)
    if signs == (1, -1) and all(size.op == "pow" and size.args[1] == number(2) for size in sizes):
        a, b = (size.args[0] for size in sizes)
        is_large = all(abs(rational_value(base) or Fraction(0)) > 30 for base in (a, b))
        if is_large or (a.op == b.op == "add" and not unknowns(w.value(node))):
            w.note("", "Factor the difference of two squares.")
            yield from w.forms(mul(minus(a, b), add(a, b)))


@way(INNER, "add")
def over_a_common_denominator(w: Working, node: Node) -> Iterator[Node]:
    if not all(map(is_number, node.args)) or any(map(is_decimal, node.args)):
        return
    values: list[Fraction] = [Fraction(w.value(term)) for term in summands(node)]
    common = math.lcm(*(value.denominator for value in values))
    if common > 1 and sum(map(bool, values)) > 1:
        w.note("", "Bring the fractions to a common denominator.")
        yield div(add(*(int(value * common) for value in values)), common)
        if total := sum(values, Fraction(0)):
            yield times(1 if total > 0 else -1, div(int(abs(total) * common), common))


@way(INNER, "add")
def adding_algebraic_fractions(w: Working, node: Node) -> Iterator[Node]:
    if not _are_numbers(w, node) or not any(_has_unknown_below(w, term) for term in node.args):
        return
    values = [w.value(term) for term in node.args]
    common = common_denominator(values)
    below = product_of_factors(common)
    tops = [times(*_scaled(sign_and_size(term), w, common)) for term in node.args]
    w.note("", "Bring the fractions to a common denominator.")
    yield div(add(*tops), below)
    yield div(w.result(add(*tops)), below)
    yield div(product_of_factors(w.value(add(*tops))), below) if w.value(node) != 0 else number(0)


def _scaled(signed: tuple[int, Node], w: Working, common: Number) -> tuple[int, Node, Node]:
    sign, size = signed
    top, bottom = size.args if size.op == "div" else (size, ONE)
    return sign, top, product_of_factors(lowest(common * reciprocal(w.value(bottom))))


def common_denominator(values: list[Number]) -> Number:
    most: dict[Form, int] = {}
    for value in values:
        for factor, multiplicity in factored(parts(value)[1])[1]:
            most[factor] = max(most.get(factor, 0), multiplicity)
    common: Number = 1
    for factor, multiplicity in most.items():
        common = common * raised(factor, multiplicity)
    return common


@way(INNER, "add")
def collecting(w: Working, node: Node) -> Iterator[Node]:
    are_logarithms = all(is_call(sign_and_size(term)[1], "log") for term in node.args)
    if _are_numbers(w, node) and not all(map(is_number, node.args)) and not are_logarithms:
        w.note("", "Collect like terms.")
        yield add(*summands(node))
        if node == w.goal.question and not any(_has_unknown_below(w, term) for term in node.args):
            like: dict[Node, list[Rational]] = {}
            for c, monomial in (pair for term in summands(node) for pair in terms(parts(w.value(term))[0])):
                like.setdefault(tidy(monomial), []).append(c)
            yield add(*(times(add(*found), monomial) for monomial, found in like.items()))


@way(OUTER, "mul", "div")
def cancelling(w: Working, node: Node) -> Iterator[Node]:
    """Each polynomial is factored, and none is multiplied out."""
    above, below = _over_and_under(node)
    values = [w.value(part) for part in (*above, *below)]
    if not all(isinstance(value, NUMBERS) and value != 0 and not any(parts(value)[1]) for value in values):
        return
    if any(unknowns(w.value(part)) for part in below) and any(len(parts(value)[0]) > 1 for value in values):
        worked = [[w.forms(part) if part.op == "add" else [part] for part in side] for side in (above, below)]
        for stage in range(max(len(forms) for side in worked for forms in side)):
            yield div(*(mul(*(forms[min(stage, len(forms) - 1)] for forms in side)) for side in worked))
        w.note("", "Factor above and below, and cancel.")
        yield div(*(times(*(product_of_factors(w.value(part)) for part in side)) for side in (above, below)))


def _over_and_under(node: Node) -> tuple[list[Node], list[Node]]:
    if node.op not in ("mul", "div") or is_decimal(node):
        return [node], []
    sides = [_over_and_under(arg) for arg in node.args]
    if node.op == "div":
        sides[1] = sides[1][::-1]
    return [part for above, _ in sides for part in above], [part for _, below in sides for part in below]


@way(INNER, "mul")
def multiplying_fractions(w: Working, node: Node) -> Iterator[Node]:
    if all(map(is_number, node.args)) and not any(map(is_decimal, node.args)):
        values = [Fraction(w.value(arg)) for arg in node.args]
        below = [value.denominator for value in values if value.denominator > 1]
        if len(below) > 1:
            yield div(mul(*(value.numerator for value in values)), mul(*below))


@way(INNER, "mul", "div")
def shifting_the_point(w: Working, node: Node) -> Iterator[Node]:
    if len(node.args) == 2 and is_decimal(node.args[1]) and node.args[1].op == "div" and is_number(node.args[0]):
        first, (whole, unit) = node.args[0], node.args[1].args
        if node.op == "div":
            w.note("", "Move the decimal point of both numbers, until the divisor is whole.")
            yield div(w.result(mul(first, unit)), whole)
        elif is_decimal(first) and first.op == "div":
            yield div(mul(first.args[0], whole), w.result(mul(first.args[1], unit)))
            yield w.result(node)


@way(INNER, "mul")
def distributing(w: Working, node: Node) -> Iterator[Node]:
    sums = [arg for arg in node.args if arg.op == "add"]
    if not sums or not _are_numbers(w, node) or _has_unknown_below(w, node):
        return
    others = [arg for arg in node.args if arg.op != "add"]
    first, second, *rest = [*sums, *others] if sums[1:] else [mul(*others), *sums]
    if len(summands(first)) * len(summands(second)) > 30:
        return
    w.note("", "Multiply out the brackets.")
    if first.op == "add" and len(first.args) * len(second.args) > 6:
        yield mul(add(*(times(term, second) for term in summands(first))), *rest)
    products = [_term(w, a, b) for a in summands(first) for b in summands(second)]
    yield mul(add(*products), *rest)
    if rest:
        yield from w.forms(mul(*(part for part in rest if part.op != "add"), w.result(add(*products)), *sums[2:]))


def _term(w: Working, a: Node, b: Node) -> Node:
    """With i^2 left to be seen."""
    if _I in a.walk() and _I in b.walk():
        return times(w.result(neg(mul(a, b))), power(_I, 2))
    return w.result(mul(a, b))


@way(INNER, "mul")
def multiplying_surds(w: Working, node: Node) -> Iterator[Node]:
    signed = [sign_and_size(arg) for arg in node.args]
    factors = [part for _, size in signed for part in factors_of(size)]
    surds = [part for part in factors if is_call(part, "sqrt")]
    if len(surds) > 1:
        others = [number(math.prod(sign for sign, _ in signed)), *(part for part in factors if part not in surds)]
        yield times(*others, root(mul(*(surd.args[0] for surd in surds))))
        yield times(w.result(mul(*others)), root(w.result(mul(*(surd.args[0] for surd in surds)))))


@way(INNER, "div")
def in_lowest_terms(w: Working, node: Node) -> Iterator[Node]:
    top, bottom = (integer_value(side) or 1 for side in node.args)
    common = math.gcd(top, bottom)
    if 1 < common < abs(bottom) and (12 < common < abs(top) or node == w.goal.question):
        w.note("", "Cancel the common factor.")
        yield div(mul(common, top // common), mul(common, bottom // common))


@way(INNER, "div")
def dividing_by_a_fraction(w: Working, node: Node) -> Iterator[Node]:
    top, bottom = node.args
    sign, size = sign_and_size(bottom)
    if size.op == "div" and not is_decimal(size) and _are_numbers(w, node):
        w.note("", "To divide by a fraction, multiply by its reciprocal.")
        yield from w.forms(mul(top, times(sign, div(*size.args[::-1]))))


@way(INNER, "div")
def rationalising(w: Working, node: Node) -> Iterator[Node]:
    top, bottom = node.args
    value = w.value(bottom)
    if not isinstance(value, Form) or unknowns(value) or not _are_numbers(w, node):
        return
    summed = summands(bottom)
    if len(summed) == 1:
        surds = [part for part in bottom.walk() if is_call(part, "sqrt") or part == _I]
        multiplier = mul(*surds) if surds else ONE
    else:
        real = [term for term in summed if _I not in term.walk()]
        kept = real if 0 < len(real) < len(summed) else summed[:-1]
        multiplier = add(*(term if term in kept else times(-1, term) for term in summed))
    below = w.value(mul(bottom, multiplier))
    if multiplier != ONE and len(parts(below)[0]) <= max(len(summed) - 1, 1) and not _has_functions(bottom):
        w.note("", "Multiply above and below by what makes the denominator rational.")
        above = multiplier if top == ONE else mul(top, multiplier)
        yield div(above, mul(bottom, multiplier))
        stages = w.forms(above)
        yield from (div(stage, tidy(below)) for stage in stages[1:-1] or stages[-1:])
        yield from w.forms(div(stages[-1], tidy(below)))


def _has_functions(node: Node) -> bool:
    return any((part.op == "call" and part.text != "sqrt") or part.text in ("pi", "E") for part in node.walk())
