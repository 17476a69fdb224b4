"""How a factorisation is found: the forms between a polynomial and its factors."""

import math
import operator
from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import product

from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.patterns import rewritten
from got_tasks.maths.telling.shapes import has, leading_sign, summands
from got_tasks.maths.telling.trees import add, div, equation, factors_of, minus, mul, power, sign_and_size, times
from got_tasks.maths.telling.words import chain, f
from got_tasks.maths.telling.working import Working
from got_tasks.maths.theories.polynomials import Form, Number, factored, lowest, parts, raised, reciprocal, unknowns
from got_tools.notation import Node, name
from got_tools.notation.binders import free_names

_MOST_ROUNDS = 4


def factoring(w: Working, value: Number) -> list[Node]:
    """From its expanded form on. The notes say what is done."""
    if not isinstance(value, Form) or any(value.bottom) or not unknowns(value):
        return [tidy(value)]
    content, factors = factored(value.top)
    common = lowest(reduce(operator.mul, (raised(p, k) for p, k in factors if len(p.top) == 1), abs(content)))
    common *= leading_sign(tidy(value * reciprocal(common)))
    rest, last = value * reciprocal(common), product_of_factors(value)
    w.hint("Take out the common factor." * (common not in (1, -1)))
    forms = [tidy(value), *(times(tidy(common), form) for form in (tidy(rest), *_splitting(w, rest, _MOST_ROUNDS)))]
    return [*dict.fromkeys(form for form in forms if sorted(factors_of(form)) != sorted(factors_of(last))), last]


def common_bracket(w: Working, node: Node) -> list[Node]:
    """Where every term, as it is written, has the same bracket as a factor."""
    terms = [(sign, factors_of(size)) for sign, size in map(sign_and_size, node.args) if node.op == "add"]
    for bracket in (part for _, factors in terms[:1] for part in factors if part.op == "add"):
        if all(factors.count(bracket) == 1 for _, factors in terms):
            w.hint("Take out the common bracket.")
            return [mul(bracket, add(*(times(s, *(p for p in factors if p != bracket)) for s, factors in terms)))]
    return []


def _splitting(w: Working, value: Number, rounds: int) -> list[Node]:
    """One split in two, and then those of its halves on lines of their own."""
    pairs = list(_pairs(value))
    for technique, (first, second) in product(_TECHNIQUES, pairs):
        if found := list(technique(w, tidy(value), tidy(first), tidy(second))):
            for half in (first, second) if rounds and first != second else ():
                if len(half.top) > 2 and any(_pairs(half)):
                    forms = [tidy(half), *_splitting(w, half, rounds - 1), product_of_factors(half)]
                    w.note(f"Within it, {chain(forms)}")
            return [*found, *[mul(tidy(first), tidy(second))] * (first != second)]
    return []


def _pairs(value: Number) -> Iterator[tuple[Form, Form]]:
    """The ways to write it as a product of two."""
    content, found = factored(parts(value)[0])
    factors = [factor for factor, count in found for _ in range(count)]
    firsts: list[Number] = [1]  # The product of each choice of the first eight, in binary order.
    for factor in factors[:8]:
        firsts += [first * factor for first in firsts]
    rest = math.prod(factors[8:], start=content)
    for first, other in zip(firsts[1:-1], firsts[-2:0:-1], strict=True):
        sign = leading_sign(tidy(first))
        first, second = first * sign, other * (rest * sign)
        if isinstance(first, Form) and isinstance(second, Form):
            yield first, second


# Each technique gives the forms between a polynomial and the product of its two factors.


def _identity(kind: str, forms: dict[str, str], w: Working, whole: Node, first: Node, second: Node) -> Iterator[Node]:
    """The forms give the polynomial from its first factor."""
    if len(whole.args) <= 3 and (written := rewritten(forms, first)) and w.gap(equation(written, whole)) == 0:
        w.note(f"It is {kind}", f"Recognise {kind}.")
        yield written


def _squares(w: Working, whole: Node, first: Node, second: Node) -> Iterator[Node]:
    if len(set(summands(first)) ^ set(summands(second))) == 2:
        mean, gap = (w.result(div(join(second, first), 2)) for join in (add, minus))
        if gap.op != "add" and not has(add(mean, gap), "div") and len(summands(mean)) <= 1 + bool(free_names(gap)):
            w.note("It is a difference of two squares", "Write it as a difference of two squares.")
            yield minus(power(mean, 2), power(sign_and_size(gap)[1], 2))


def _middle_term(w: Working, whole: Node, first: Node, second: Node) -> Iterator[Node]:
    if len(whole.args) == 3 and first.op == second.op == "add" and len(first.args) == len(second.args) == 2:
        terms = [w.result(mul(a, b)) for a, b in product(first.args, second.args)]
        leading, u, v, _ = (next(iter(parts(w.value(term))[0].values())) for term in terms)
        w.note(f"The numbers with sum {f(u + v)} and product {f(u * v)} are {f(u)} and {f(v)}")
        w.hint("Split the middle term.")
        yield from [mul(first, second)] if leading == 1 else [add(*terms), add(*(times(a, second) for a in first.args))]


def _grouping(w: Working, whole: Node, first: Node, second: Node) -> Iterator[Node]:
    if len(summands(whole)) == len(summands(first)) * len(summands(second)):
        w.note("Group the terms", "Group the terms, and look for a common factor.")
        yield add(*(times(term, second) for term in summands(first)))


def _a_root(w: Working, whole: Node, first: Node, second: Node) -> Iterator[Node]:
    if len(free_names(whole)) == 1 and (zero := w.zero(first, x := name(*free_names(whole)))):
        w.note(f"{f(whole)} is 0 at {f(equation(x, zero))}, so {f(first)} is a factor. The other is {f(second)}")
        w.hint("Look for a rational root, and divide it out.")
        yield mul(first, second)


_TECHNIQUES: tuple[Callable[[Working, Node, Node, Node], Iterator[Node]], ...] = (
    partial(_identity, "a perfect square", {"a - b": "a^2 - 2*a*b + b^2", "a + b": "a^2 + 2*a*b + b^2"}),
    _middle_term,
    _squares,
    partial(_identity, "a difference of two cubes", {"a - b": "a^3 - b^3"}),
    partial(_identity, "a sum of two cubes", {"a + b": "a^3 + b^3"}),
    _grouping,
    _a_root,
)
