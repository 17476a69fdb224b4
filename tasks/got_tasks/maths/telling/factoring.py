"""How a factorisation is found: the forms between a polynomial and its factors."""

import math
import operator
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import (
    add,
    equation,
    factors_of,
    leading_sign,
    minus,
    mul,
    power,
    sign_and_size,
    summands,
    times,
)
from got_tasks.maths.telling.words import chain, f
from got_tasks.maths.telling.working import Working
from got_tasks.maths.theories.polynomials import (
    Form,
    Number,
    atoms,
    factored,
    lowest,
    of,
    parts,
    raised,
    reciprocal,
    unknowns,
)
from got_tools.notation import Node

_MOST_ROUNDS = 4


def factoring(w: Working, value: Number) -> list[Node]:
    """From its expanded form on. The notes say what is done."""
    if not isinstance(value, Form) or any(value.bottom) or not unknowns(value):
        return [tidy(value)]
    content, factors = factored(value.top)
    simple = [raised(factor, times_) for factor, times_ in factors if len(factor.top) == 1]
    common: Number = lowest(reduce(operator.mul, simple, abs(content)))
    rest = value * reciprocal(common)
    if leading_sign(tidy(rest)) < 0:
        common, rest = -common, -rest
    forms = [tidy(value)]
    if common != 1:
        w.hint("Take out the common factor." * (common != -1))
        forms.append(times(tidy(common), tidy(rest)))
    if isinstance(rest, Form) and sum(times_ for factor, times_ in factors if len(factor.top) > 1) > 1:
        forms += [times(tidy(common), form) for form in _splitting(w, rest, _MOST_ROUNDS)]
    last = product_of_factors(value)
    return [*dict.fromkeys(form for form in forms if sorted(factors_of(form)) != sorted(factors_of(last))), last]


def common_bracket(w: Working, node: Node) -> list[Node]:
    """Where every term, as it is written, has the same bracket as a factor."""
    signed = [sign_and_size(term) for term in node.args] if node.op == "add" else []
    for bracket in (part for _, size in signed[:1] for part in factors_of(size) if part.op == "add"):
        if all(factors_of(size).count(bracket) == 1 for _, size in signed):
            w.hint("Take out the common bracket.")
            return [
                mul(bracket, add(*(times(s, *(p for p in factors_of(size) if p != bracket)) for s, size in signed)))
            ]
    return []


def _splitting(w: Working, value: Form, rounds: int) -> Iterator[Node]:
    """One split in two, and then those of its halves on lines of their own."""
    pairs = list(_pairs(value))
    for technique in (_a_power, _middle_term, _squares, _cubes, _grouping, _a_root):
        for first, second in pairs:
            if found := list(technique(w, value, first, second)):
                yield from found
                for half in dict.fromkeys((first, second)) if rounds else ():
                    if len(half.top) > 2 and any(_pairs(half)) and technique is not _a_power:
                        forms = [tidy(half), *_splitting(w, half, rounds - 1), product_of_factors(half)]
                        w.note(f"Within it, {chain(forms)}")
                return


def _pairs(value: Form) -> Iterator[tuple[Form, Form]]:
    """The ways to write it as a product of two."""
    content, found = factored(value.top)
    factors = [factor for factor, times_ in found for _ in range(times_)]
    firsts: list[Number] = [1]  # The product of each choice of the first eight, in binary order.
    for factor in factors[:8]:
        firsts += [first * factor for first in firsts]
    rest = math.prod(factors[8:], start=content)
    for first, other in zip(firsts[1:-1], firsts[-2:0:-1], strict=True):
        sign = leading_sign(tidy(first))
        first, second = first * sign, other * (rest * sign)
        if isinstance(first, Form) and isinstance(second, Form):
            yield first, second


def _a_power(w: Working, value: Form, first: Form, second: Form) -> Iterator[Node]:
    if first == second and len(first.top) == 2:
        (_, a), (sign, b) = map(sign_and_size, summands(tidy(first)))
        w.note("It is a perfect square", "Recognise a perfect square.")
        yield add(power(a, 2), times(sign, 2, a, b), power(b, 2))


def _squares(w: Working, value: Form, first: Form, second: Form) -> Iterator[Node]:
    if len(parts(second - first)[0]) != 1:
        return
    mean, gap = (first + second) * Fraction(1, 2), (second - first) * Fraction(1, 2)
    is_whole = all(c.denominator == 1 for side in (mean, gap) for c in parts(side)[0].values())
    if is_whole and len(parts(mean)[0]) in ((1, 2) if unknowns(gap) else (1,)):
        size = sign_and_size(tidy(gap))[1]
        w.note("It is a difference of two squares", "Write it as a difference of two squares.")
        yield minus(power(tidy(mean), 2), power(size, 2))
        yield mul(tidy(first), tidy(second))


def _cubes(w: Working, value: Form, first: Form, second: Form) -> Iterator[Node]:
    if len(value.top) == 2 and len(first.top) == 2 and len(second.top) == 3:
        a, b = summands(tidy(first))
        if w.holds(equation(add(power(a, 3), power(b, 3)), tidy(value))):
            sign, size = sign_and_size(b)
            w.note(f"It is a {'sum' if sign > 0 else 'difference'} of two cubes", "Look for two cubes.")
            yield add(power(a, 3), times(sign, power(size, 3)))
            yield mul(tidy(first), tidy(second))


def _middle_term(w: Working, value: Form, first: Form, second: Form) -> Iterator[Node]:
    if len(value.top) == 3 and len(first.top) == len(second.top) == 2:
        (a, b), (c, d) = (summands(tidy(side)) for side in (first, second))
        u, v = (next(iter(parts(w.value(mul(*pair)))[0].values())) for pair in ((a, d), (b, c)))
        w.note(f"The numbers with sum {f(u + v)} and product {f(u * v)} are {f(u)} and {f(v)}")
        w.hint("Split the middle term.")
        if set(parts(w.value(mul(a, c)))[0].values()) != {1}:
            yield add(*(w.result(mul(*pair)) for pair in ((a, c), (a, d), (b, c), (b, d))))
            yield add(times(a, tidy(second)), times(b, tidy(second)))
        yield mul(tidy(first), tidy(second))


def _grouping(w: Working, value: Form, first: Form, second: Form) -> Iterator[Node]:
    if len(value.top) == len(first.top) * len(second.top):
        w.note("Group the terms", "Group the terms, and look for a common factor.")
        yield add(*(times(term, tidy(second)) for term in summands(tidy(first))))
        yield mul(tidy(first), tidy(second))


def _a_root(w: Working, value: Form, first: Form, second: Form) -> Iterator[Node]:
    if len(atoms(value)) == 1 and max(sum(e for _, e in monomial) for monomial in first.top) == 1:
        x = tidy(of(*atoms(value)))
        constant, slope = (first.top.get(term, 0) for term in ((), max(first.top)))
        zero = f"{f(tidy(value))} is 0 at {f(equation(x, -Fraction(constant) / slope))}"
        w.note(f"{zero}, so {f(tidy(first))} is a factor. The other is {f(tidy(second))}")
        w.hint("Look for a rational root, and divide it out.")
        yield mul(tidy(first), tidy(second))
