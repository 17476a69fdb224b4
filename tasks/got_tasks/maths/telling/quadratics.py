"""Quadratics: the formula, completing the square, and what the discriminant says."""

from collections.abc import Iterator, Sequence

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import FALSE, conjunction, disjunction
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.deriving import COMPARISONS, gap_of, steps_between
from got_tasks.maths.telling.trees import (
    ZERO,
    add,
    div,
    equation,
    factors_of,
    minus,
    mul,
    neg,
    power,
    root,
    summands,
    times,
)
from got_tasks.maths.telling.words import all_said, chain, f, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.sheet import OUTER, way
from got_tasks.maths.theories.polynomials import Form, atoms, coefficients, factored, of, unknowns
from got_tasks.maths.theories.roots import Roots
from got_tasks.maths.theories.values import members
from got_tools.errors import Undecided
from got_tools.limits import MAX_LISTED_DEGREE
from got_tools.notation import ORDERINGS, Node, call, is_call, name, number
from got_tools.notation.binders import binder_of, free_names


def quadratic_roots(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    gap = gap_of(w, old[0]) if len(old) == 1 and old[0].op == "=" else None
    if not isinstance(gap, Form) or len(unknowns(gap)) != 1 or new[0].op not in ("or", "name", "in"):
        return []
    [x] = unknowns(gap)
    found = coefficients(gap, x)
    if max(found) != 2:
        return []
    a, b, c = (tidy(found.get(k, 0)) for k in (2, 1, 0))
    standard = equation(tidy(gap), 0)
    if new[0].op == "in":
        roots = [equation(tidy(of(x)), tidy(each)) for each in members(w.value(new[0].args[1]))]
        size = roots[0].args[1] if b == ZERO else w.result(mul(a, minus(roots[0].args[1], roots[-1].args[1])))
        w.note(chain(w.forms(power(size, 2))))
        new = [Node("or", tuple(roots))]
    if b == ZERO:
        square = equation(power(tidy(of(x)), 2), w.result(neg(div(c, a))))
        outcome = "no root meets the conditions" if new[0] == FALSE else all_said(new)
        return [*steps_between(w, old[0], square), f"From {f(square)}, {outcome}"]
    lines = steps_between(w, old[0], standard) if f(standard) != f(old[0]) else []
    return [*lines, *formula(w, a, b, c, tidy(of(x)), conjunction(new))]


def completing_the_square(w: Working, given: Node, roots: Node) -> list[str]:
    gap = gap_of(w, given)
    assert isinstance(gap, Form)
    [symbol] = unknowns(gap)
    x, found = tidy(of(symbol)), coefficients(gap, symbol)
    p, c = (w.result(div(tidy(found.get(k, 0)), mul(scale, tidy(found[2])))) for k, scale in ((1, 2), (0, 1)))
    monic = equation(w.result(add(power(x, 2), mul(2, p, x))), w.result(neg(c)))
    added, shifted = w.result(power(p, 2)), w.result(add(x, p))
    total = w.result(add(monic.args[1], added))
    both = equation(add(*summands(monic.args[0]), added), add(monic.args[1], added))
    w.note("", "Add the square of half the middle coefficient to both sides.")
    return [
        *steps_between(w, given, monic),
        f"Add {chain([power(p, 2), added])} to both sides: {f(both)}, that is {f(equation(power(shifted, 2), total))}",
        f"So {f(shifted)} = ±{f(root(total))}, and {said(roots)}",
    ]


def formula(w: Working, a: Node, b: Node, c: Node, x: Node, outcome: Node) -> list[str]:
    forms = w.forms(minus(power(b, 2), mul(4, a, c)))
    w.note("", "Use the quadratic formula.")
    first = f"With {f(a)}, {f(b)} and {f(c)} as the coefficients, the discriminant is {chain(forms)}"
    if outcome == FALSE and w.holds(Node("<", (forms[-1], ZERO))):
        return [f"{first}, which is negative. So there is no real root"]
    if outcome == FALSE:
        is_irrational = w.holds(Node("not", (Node("in", (root(forms[-1]), name("rationals"))),)))
        return [first + ", which is no perfect square" * is_irrational, "So no root meets the conditions"]
    twice = w.result(mul(2, a))
    quotient = f"({f(w.result(neg(b)))} ± {f(root(forms[-1]))})/" + (f"({f(twice)})" if twice.args else f(twice))
    return [first, f"By the quadratic formula, {f(x)} = {quotient}, so {said(outcome)}"]


def number_of_roots(w: Working, old: Sequence[Node], new: Sequence[Node], known: Sequence[Node]) -> list[str]:
    lines = discriminant(w, old[0]) if len(old) == 1 else []
    return lines and [*lines, f"So the condition is {all_said(new)}"]


def by_the_count(w: Working, condition: Node) -> Node:
    """A condition on a count that depends on the sign of one number, as a condition on that number."""
    counts = [part for part in condition.walk() if is_call(part, "cases")]
    tests = [case.args[1] for count in counts for case in count.args]
    value = next((test.args[0] for test in tests if test.op == "=" and test.args[1] == ZERO), None)
    if value is None:
        return condition
    opposite, signs = w.result(neg(value)), ""
    for sign, k in zip("<=>", (-1, 0, 1), strict=True):
        instance = condition.replace({value: number(k), opposite: number(-k)})
        if free_names(instance):
            return condition
        signs += sign * w.is_true(instance)
    op = {"=>": ">=", "<>": "!="}.get(signs, signs)
    return Node(op, (value, ZERO)) if op in COMPARISONS else condition


def discriminant(w: Working, condition: Node) -> list[str]:
    """For a condition on how many real zeros a quadratic has."""
    if condition.op == "in" and is_call(condition.args[1], "image"):
        value, over = condition.args[1].args
        condition = Node("where", (over, equation(value, condition.args[0])))
    for part in condition.walk():
        binder, quadratic = binder_of(part), part.args[part.op == "where"] if part.args else part
        is_over_reals = binder and binder.args[1].text == "reals" and binder.args[0].op == "name"
        if binder and is_over_reals and quadratic.op in COMPARISONS and (part.op != "for" or quadratic.op != "="):
            inner = Working(w.goal.assuming(binder))
            found = coefficients(inner.value(minus(*quadratic.args)), min(unknowns(inner.value(binder.args[0]))))
            if max(found) == 2:
                a, b, c = (tidy(found.get(k, 0)) for k in (2, 1, 0))
                w.note("", "Use the discriminant.")
                return [
                    f"The discriminant of {f(quadratic)} is {chain(w.forms(minus(power(b, 2), mul(4, a, c))))}",
                    "A quadratic has two real zeros, one or none as its discriminant is positive, zero or negative",
                ]
    return []


def completed(w: Working, value: Node, unknown: Sequence[Node]) -> tuple[Node, Node, list[Node]]:
    """As a square in each unknown, and a number. With the point at which the squares are zero."""
    squares, centre = [], []
    for x in unknown:
        a, b = (w.result(call("coefficient", value, x, number(k))) for k in (2, 1))
        centre.append(w.result(div(neg(b), mul(2, a))))
        squares.append(times(a, power(w.result(minus(x, centre[-1])), 2)))
    rest = w.result(minus(value, add(*squares)))
    if any(free_names(part) for part in (rest, *centre)) or any(
        free_names(s) != {x.text} for s, x in zip(squares, unknown, strict=True)
    ):
        raise Undecided("it is no sum of squares in single unknowns")
    return add(*squares), rest, centre


def solving(w: Working, given: Node, x: Node) -> tuple[list[str], list[Node]]:
    """The working and the complex roots of a polynomial equation whose factors are linear or quadratic."""
    brackets = [part for part in factors_of(given.args[0]) if free_names(part)]
    if given.args[1] == ZERO and brackets[1:]:
        solved = [solving(w, equation(part, 0), x) for part in brackets]
        lines = [f"So {said(disjunction(equation(part, 0) for part in brackets))}"]
        return [*lines, *(line for working, _ in solved for line in working)], [r for _, roots in solved for r in roots]
    gap = gap_of(w, given)
    if not isinstance(gap, Form) or any(gap.bottom) or atoms(gap) != atoms(w.value(x)):
        raise Undecided("it is no polynomial with rational coefficients")
    factors = [tidy(factor) for factor, _ in factored(gap.top)[1]]
    degrees = [w.value(call("degree", factor, x)) for factor in factors]
    if max(degrees) > 2:
        raise Undecided("a factor has no formula")
    roots = [list(map(tidy, members(w.value(call("roots", factor, x))))) for factor in factors]
    outcomes = [disjunction(equation(x, each) for each in found) for found in roots]
    if w.value(call("degree", tidy(gap), x)) == 1:
        return steps_between(w, given, outcomes[0]), roots[0]
    if degrees == [2]:
        return quadratic_roots(w, [given], outcomes, []), roots[0]
    lines = steps_between(w, given, equation(product_of_factors(gap), 0))
    for factor, outcome in zip(factors, outcomes, strict=True):
        lines += quadratic_roots(w, [equation(factor, 0)], [outcome], []) if outcome.op == "or" else []
    every = [each for found in roots for each in found]
    return [*lines, f"So {said(disjunction(equation(x, each) for each in every))}"], every


@way(OUTER, "roots")
def listing_roots(w: Working, node: Node) -> Iterator[Node]:
    if isinstance(roots := w.value(node), Roots) and max(roots.polynomial, default=0) > MAX_LISTED_DEGREE:
        return
    inner = Working(setting([Node("in", (node.args[1], name("complexes")))]))
    for line in solving(inner, equation(node.args[0], 0), node.args[1])[0]:
        w.note(line)
    yield node


def never_zero(w: Working, given: Node) -> list[str]:
    """For an inequality in a quadratic without real zeros."""
    gap = gap_of(w, given) if given.op in ORDERINGS else None
    if not isinstance(gap, Form) or any(gap.bottom) or [part.head for part in atoms(gap) if part.unknowns] != ["name"]:
        return []
    found = coefficients(gap, min(unknowns(gap)))
    a, b, c = (tidy(found.get(k, 0)) for k in (2, 1, 0))
    forms = w.forms(minus(power(b, 2), mul(4, a, c)))
    if max(found) != 2 or not w.holds(Node("<", (forms[-1], ZERO))):
        return []
    sign = "positive" if w.holds(Node(">", (a, ZERO))) else "negative"
    return [
        f"The discriminant of {f(tidy(gap))} is {chain(forms)}",
        f"So it has no real zero, and is always {sign}, as its leading coefficient is",
    ]
