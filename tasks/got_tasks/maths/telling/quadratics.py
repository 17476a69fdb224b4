"""Quadratics: the formula, completing the square, and what the discriminant says."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import FALSE, disjunction
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.deriving import derive
from got_tasks.maths.telling.patterns import formula, matches, rewritten
from got_tasks.maths.telling.shapes import COMPARISONS, is_number, summands
from got_tasks.maths.telling.trees import (
    ZERO,
    add,
    belongs,
    compare,
    div,
    equation,
    factors_of,
    minus,
    mul,
    neg,
    power,
    root,
    times,
)
from got_tasks.maths.telling.words import chain, f, said
from got_tasks.maths.telling.working import Working, require, tentative
from got_tasks.maths.telling.working.sheet import OUTER, way
from got_tools.limits import MAX_LISTED_DEGREE
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_call, number
from got_tools.notation.binders import binder_of, free_names


def _quadratic(w: Working, value: Node, x: Node) -> tuple[Node, Node, Node]:
    require(len(found := w.coefficients(value, x)) == 3)
    return found[2], found[1], found[0]


def discriminant(w: Working, a: Node, b: Node, c: Node) -> list[Node]:
    return w.forms(formula("b^2 - 4*a*c", a=a, b=b, c=c))


def quadratic_roots(w: Working, old: Node, new: Node) -> bool:
    require(old.op == "=" and conjuncts(new)[0].op in ("or", "name", "in"))
    x = w.unknown(gap := minus(*old.args))
    a, b, c = _quadratic(w, gap, x)
    if conjuncts(new)[0].op == "in":
        roots = w.members(conjuncts(new)[0].args[1])
        w.note(chain(w.forms(power(roots[0] if b == ZERO else w.result(mul(a, minus(roots[0], roots[-1]))), 2))))
        new = _one_of(x, roots)
    standard = equation(power(x, 2), w.result(neg(div(c, a)))) if b == ZERO else equation(tidy(w.gap(old)), 0)
    if f(standard) != f(old):
        derive(w, old, standard)
    if b == ZERO:
        return w.note(f"From {f(standard)}, {'no root meets the conditions' if new == FALSE else said(new)}")
    return by_the_formula(w, a, b, c, x, new)


def _one_of(x: Node, values: Iterable[Node]) -> Node:
    return disjunction(equation(x, value) for value in values)


def by_the_formula(w: Working, a: Node, b: Node, c: Node, x: Node, outcome: Node) -> bool:
    forms = discriminant(w, a, b, c)
    w.hint("Use the quadratic formula.")
    first = f"With {f(a)}, {f(b)} and {f(c)} as the coefficients, the discriminant is {chain(forms)}"
    if outcome == FALSE and w.holds(compare(forms[-1], "<", 0)):
        return w.note(f"{first}, which is negative. So there is no real root")
    if outcome == FALSE:
        w.note(first + ", which is no perfect square" * w.holds(formula("not sqrt(d) in rationals", d=forms[-1])))
        return w.note("So no root meets the conditions")
    twice = w.result(mul(2, a))
    quotient = f"({f(w.result(neg(b)))} ± {f(root(forms[-1]))})/" + (f"({f(twice)})" if twice.args else f(twice))
    w.note(first)
    return w.note(f"By the quadratic formula, {f(x)} = {quotient}, so {said(outcome)}")


def completing_the_square(w: Working, given: Node, roots: Node) -> None:
    x = w.unknown(gap := minus(*given.args))
    a, b, c = _quadratic(w, gap, x)
    half, right = w.result(div(b, mul(2, a))), w.result(neg(div(c, a)))
    left, added, shifted = (w.result(formula(text, x=x, p=half)) for text in ("x^2 + 2*p*x", "p^2", "x + p"))
    both, total = equation(add(*summands(left), added), add(right, added)), w.result(add(right, added))
    derive(w, given, equation(left, right))
    w.hint("Add the square of half the middle coefficient to both sides.")
    square = equation(power(shifted, 2), total)
    w.note(f"Add {chain([power(half, 2), added])} to both sides: {f(both)}, that is {f(square)}")
    w.note(f"So {f(shifted)} = ±{f(root(total))}, and {said(roots)}")


def completed(w: Working, value: Node, unknown: Sequence[Node]) -> tuple[Node, Node, list[Node]]:
    """As a square in each unknown, and a number. With the point at which the squares are zero."""
    squares, centre = [], []
    for x in unknown:
        a, b, _ = _quadratic(w, value, x)
        require(not free_names(a) and not free_names(b))
        centre.append(w.result(div(neg(b), mul(2, a))))
        squares.append(times(a, power(w.result(minus(x, centre[-1])), 2)))
    require(not free_names(rest := w.result(minus(value, add(*squares)))))
    return add(*squares), rest, centre


def by_the_count(w: Working, condition: Node) -> Node:
    """A condition on a count that depends on the sign of one number, as a condition on that number."""
    tests = [case.args[1] for part in condition.walk() if is_call(part, "cases") for case in part.args]
    for [value] in islice(matches("v = 0", *tests), 1):
        instances = [condition.replace({value: number(k), w.result(neg(value)): number(-k)}) for k in (-1, 0, 1)]
        if not any(map(free_names, instances)):
            signs = "".join(compress("<=>", map(w.is_true, instances)))
            op = {"=>": ">=", "<>": "!="}.get(signs, signs)
            return compare(value, op, 0) if op in COMPARISONS else condition
    return condition


def number_of_roots(w: Working, old: Node, new: Node) -> bool:
    """For a condition on how many real zeros a quadratic has."""
    require(old.op != "and")
    old = rewritten({"y in image(v, x in S)": "{x in S : v = y}"}, old) or old
    for part in old.walk():
        binder, quadratic = binder_of(part) or ZERO, part.args[part.op == "where"] if part.args else part
        for [x] in matches("x in reals", binder) if quadratic.op in COMPARISONS else ():
            require(part.op != "for" or quadratic.op != "=")
            forms = discriminant(w, *_quadratic(w.with_letter(x), minus(*quadratic.args), x))
            w.note(f"The discriminant of {f(quadratic)} is {chain(forms)}", "Use the discriminant.")
            w.note("A quadratic has two real zeros, one or none as its discriminant is positive, zero or negative")
            return w.note(f"So the condition is {said(new)}")
    return False


@tentative
def never_zero(w: Working, given: Node) -> bool:
    """For an inequality in a quadratic without real zeros."""
    require(given.op in ORDERINGS)
    a, b, c = _quadratic(w, gap := minus(*given.args), w.unknown(gap))
    forms = discriminant(w, a, b, c)
    require(w.holds(compare(forms[-1], "<", 0)))
    sign = "positive" if w.holds(compare(a, ">", 0)) else "negative"
    w.note(f"The discriminant of {f(w.result(gap))} is {chain(forms)}")
    return w.note(f"So it has no real zero, and is always {sign}, as its leading coefficient is")


def solving(w: Working, given: Node, x: Node) -> list[Node]:
    """The complex roots of a polynomial equation whose factors are linear or quadratic, with their working."""
    brackets = [equation(part, 0) for part in factors_of(given.args[0]) if free_names(part)]
    if given.args[1] == ZERO and brackets[1:]:
        w.note(f"So {said(disjunction(brackets))}")
        return [found for bracket in brackets for found in solving(w, bracket, x)]
    written = w.coefficients(gap := minus(*given.args), x)
    require(1 < len(written) <= MAX_LISTED_DEGREE + 1 and all(map(is_number, written)))
    factors = w.factors(gap)
    require(all(len(w.coefficients(factor, x)) <= 3 for factor in factors))
    roots = {factor: w.members(call("roots", factor, x)) for factor in factors}
    every = [each for found in roots.values() for each in found]
    if len(written) == 2:
        derive(w, given, _one_of(x, every))
    elif len(written) == 3 and len(factors) < len(every):
        quadratic_roots(w, given, _one_of(x, every))
    else:
        derive(w, given, equation(w.factored(gap), 0))
        for factor in (factor for factor in factors if roots[factor][1:]):
            quadratic_roots(w, equation(factor, 0), _one_of(x, roots[factor]))
        w.note(f"So {said(_one_of(x, every))}")
    return every


@way(OUTER, "roots")
def listing_roots(w: Working, node: Node) -> Iterator[Node]:
    solving(w.under(setting([belongs(node.args[1], "complexes")])), equation(node.args[0], 0), node.args[1])
    yield node
