"""Coefficients, degrees and division of polynomials, and what the coefficients say of roots and limits."""

from collections.abc import Iterator
from itertools import islice, pairwise

from got_tasks.maths.telling.patterns import formula, matches
from got_tasks.maths.telling.shapes import leading_sign
from got_tasks.maths.telling.trees import (
    ONE,
    ZERO,
    add,
    at,
    div,
    equation,
    in_cycles,
    minus,
    mul,
    neg,
    polynomial,
    power,
    times,
)
from got_tasks.maths.telling.words import TOO_LONG, chain, congruent, f
from got_tasks.maths.telling.working.sheet import OUTER, Working, way
from got_tasks.maths.telling.working.values import require
from got_tools.limits import MAX_LISTED_DEGREE
from got_tools.notation import Node, call, conjuncts, is_call
from got_tools.notation.binders import free_names


@way(OUTER, "coefficient")
def binomial_theorem(w: Working, node: Node) -> Iterator[Node]:
    for a, b, n, x, degree in matches("coefficient((a + b)^n, x, k)", node):
        inner, whole = w.with_letter(x), w.whole(n)
        terms = (formula("binomial(n, k)*a^j*b^k", n=n, a=a, b=b, j=whole - k, k=k) for k in range(whole + 1))
        for term in islice((term for term in terms if inner.holds(equation(term, mul(node, power(x, degree))))), 1):
            w.note(f"By the binomial theorem, the term in {f(power(x, degree))} is {chain(inner.forms(term))}")
            w.hint("Use the binomial theorem.")
            yield w.result(node)


@way(OUTER, "coefficient", "degree")
def multiplying_out(w: Working, node: Node) -> Iterator[Node]:
    given, x = node.args[:2]
    inner = w.with_letter(x)
    if is_call(given, "coefficient") and given.args[0].op != "pow":
        inner.with_letter(given.args[1]).apart(given.args[0], briefly=True)
    elif node.text == "degree" and not w.is_constant(node):
        w.note(chain([given, polynomial(inner.coefficients(given, x), x)]))
        w.note("The degree is the highest exponent whose coefficient is not zero")
    elif inner.apart(given) != given:
        found = f"coefficient of {f(power(x, node.args[2]))}" if node.args[2:] else f"highest exponent of {f(x)}"
        w.note(f"The {found} is {f(w.result(node))}")
    yield w.result(node) if node.text != "degree" or w.is_constant(node) else node


@way(OUTER, "count")
def rule_of_signs(w: Working, node: Node) -> Iterator[Node]:
    for x, condition in matches("count({x in reals : P})", node):
        require((given := conjuncts(condition)[0]).op == "=")
        found = w.with_letter(x).coefficients(minus(*given.args), x)
        require(len(found) > MAX_LISTED_DEGREE)
        signs = [[leading_sign(c) * side**k for k, c in enumerate(found) if c != ZERO] for side in (1, -1)]
        right, left = (sum(a != b for a, b in pairwise(each)) for each in signs)
        w.note(f"The changes of sign in the coefficients number {f(right)}, and with {f(neg(x))} for {f(x)}, {f(left)}")
        w.note("By Descartes' rule, these bound the numbers of positive and of negative roots, and 0 or 1 is exact")
        w.note("The roots are isolated and counted" * (max(right, left) > 1 and given == condition))
        yield w.result(node)


@way(OUTER, "remainder")
def remainder_theorem(w: Working, node: Node) -> Iterator[Node]:
    dividend, divisor, x = node.args
    if zero := w.with_letter(x).zero(divisor, x):
        w.note(f"By the remainder theorem, the remainder is the value at {f(equation(x, zero))}")
        w.hint("Use the remainder theorem.")
        yield from w.forms(at(dividend, x, zero))


@way(OUTER, "remainder")
def by_a_power_that_leaves_a_constant(w: Working, node: Node) -> Iterator[Node]:
    dividend, divisor, x = node.args
    inner, constants = w.with_letter(x), {}
    for base, n in matches("b^n", *dividend.walk()):
        lefts = ((k, inner.result(call("remainder", power(base, k), divisor, x))) for k in range(1, 13))
        if x.text in free_names(base) and w.whole(n) > 6:
            k, left = next(((k, left) for k, left in lefts if not free_names(left)), (0, ZERO))
            require(k)
            cofactor = inner.result(call("quotient", power(base, k), divisor, x))
            w.note(f"{chain([power(base, k), add(mul(divisor, cofactor), left)])}, which leaves {f(left)}")
            constants[power(base, n)] = in_cycles(base, left, w.whole(n), k)
    require(constants)
    forms = [dividend, reduced := dividend.replace(constants), inner.result(reduced), inner.result(node)]
    w.note(congruent(forms, divisor), "Find a power that leaves a constant.")
    yield forms[-1]


@way(OUTER, "remainder", "quotient")
def long_division(w: Working, node: Node) -> Iterator[Node]:
    dividend, divisor, x = node.args
    inner = w.with_letter(x)
    quotient, remainder = (inner.result(call(part, *node.args)) for part in ("quotient", "remainder"))
    left, whole = inner.apart(dividend), inner.coefficients(quotient, x)
    terms = [times(c, power(x, k) if k else 1) for k, c in enumerate(whole) if c != ZERO][::-1]
    w.note("Long division takes off one multiple of the divisor after another:", "Use long division.")
    for term in terms if len(terms) <= 8 else ():
        step = add(left, times(-1, term, divisor))
        w.note(chain([step, left := inner.result(step)]))
    outcome = f"So {chain([dividend, add(mul(divisor, quotient), remainder)])}"
    w.note(f"In the end {f(remainder)} is left" if TOO_LONG in outcome else outcome)
    yield inner.result(node)


@way(OUTER, "limit")
def leading_terms(w: Working, node: Node) -> Iterator[Node]:
    general, n = w.with_letter(node.args[1], "integers"), node.args[1]
    top, bottom = (general.coefficients(side, n) for side in general.fraction(node.args[0]))
    high = len(bottom) - 1
    require(high and len(top) <= len(bottom))
    below = [power(n, high - k) for k in range(high)] + [ONE]
    sides = [[div(c, below[k]) for k, c in enumerate(side) if c != ZERO] for side in (top, bottom)]
    w.note(f"Divide above and below by {f(power(n, high))}: {f(div(*(add(*side[::-1]) for side in sides)))}")
    w.note(f"Each term with {f(n)} below tends to 0", "Divide by the highest power.")
    yield w.result(node)
