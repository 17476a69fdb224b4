"""Theorems on terms that are too long to write out."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

import flint

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import expect, setting
from got_tasks.maths.kernel.periods import whole_value
from got_tasks.maths.kernel.syntax import defined, plus, relation
from got_tasks.maths.kernel.theorems.schemas import filled, for_each
from got_tasks.maths.kernel.theorems.sequences import index_range
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Number, atoms, coefficients, parts, quotient
from got_tools.errors import Refuted
from got_tools.notation import ORDERINGS, Node, call, is_call, is_term, name, number
from got_tools.notation.binders import all_names, fresh, substitute

_MOST_STEPS = 20_000


def _steps(goal: Goal, term: Node, first: Node, step: Node) -> tuple[int, Goal]:
    """How far the term is from the first, and the goal that each is the step's value at the one before."""
    expect(is_term(term) and is_term(first) and term.text == first.text, "two terms of one sequence are needed")
    expect(len(term.args) == len(first.args) == 1, "a sequence has one index")
    start, end = whole_value(goal, first.args[0]), whole_value(goal, term.args[0])
    expect(start <= end, "the first term must come first")
    k = name(fresh(all_names(step, *goal.givens), "kj"))
    each = relation(call(term.text, plus(k, 1)), "=", substitute(step, {"x": call(term.text, k), "k": k}))
    return end - start, for_each(goal, k, each, relation(k, ">=", number(start)))


@theorem("tower", "mod(a(N), m); a(START); b: each term is b >= 2 to the power of the last, so Euler's theorem applies")
def tower(goal: Goal, part: Node, first: Node, base: Node) -> Instance:
    expect(is_call(part, "mod"), "a remainder is needed")
    b, top, modulus = (whole_value(goal, node) for node in (base, first, part.args[1]))
    expect(b >= 2 and top >= 0 and 0 < modulus < 2**64, "the numbers must be whole, and the modulus under 2^64")
    term = part.args[0].args[0] if is_call(part.args[0], "abs") else part.args[0]
    height, each = _steps(goal, term, first, Node("pow", (number(b), name("x"))))
    # Euler's function reaches 1 within the modulus's bit length, and below that the tower need only be large.
    written = number(top)
    for _ in range(min(height, modulus.bit_length() + 8)):
        written = Node("pow", (number(b), written))
    return Instance([each], relation(part, "=", number(whole_value(goal, call("mod", written, number(modulus))))))


def _ball(goal: Goal, node: Node) -> flint.arb:
    expect(not goal.needs(node), "a number is needed")
    value = world_of(goal).value(node)[0]
    expect(value is not None and constants.is_real(value), "a real number is needed")
    return constants.ball(value, flint.ctx.prec).real


def _balls(goal: Goal, first: Node, step: Node) -> Iterator[flint.arb]:
    """The terms from the first on, at the working precision."""
    world, start = world_of(setting(filled("x in reals; k in integers"))), whole_value(goal, first.args[0])
    x, k = (min(atoms(world.value(name(text))[0])) for text in "xk")
    rule = world.value(step)[0]
    expect(rule is not None and atoms(rule) <= {x, k}, "the rule must be a rational function of x and k")

    def at(polynomial: Number, ball: flint.arb, index: int) -> flint.arb:
        total = flint.arb(0)
        for degree, c in coefficients(polynomial, x).items():
            weight = Fraction(sum(d * index**j for j, d in coefficients(c, k).items()))
            total += flint.arb(flint.fmpq(weight.numerator, weight.denominator)) * math.prod([ball] * degree)
        return total

    ball, (top, bottom) = _ball(goal, first), map(quotient, parts(rule))
    for index in range(start, start + _MOST_STEPS + 1):
        yield ball
        ball = at(top, ball, index) / at(bottom, ball, index)


@theorem("estimate", "floor(a(N)); a(START); F: each term is the rational function F of the last, x, and its index k")
def estimate(goal: Goal, part: Node, first: Node, step: Node) -> Instance:
    expect(is_call(part, "floor", "ceil"), "a floor or a ceiling is needed")
    count, each = _steps(goal, part.args[0], first, step)
    expect(count <= _MOST_STEPS, f"an estimate takes up to {_MOST_STEPS:,} steps")
    with flint.ctx.workprec(bits := 128 + 2 * count):
        ball = next(islice(_balls(goal, first, step), count, None))
        whole = getattr(ball, part.text)().unique_fmpz() if abs(ball) < 2**bits else None
    expect(whole is not None, "the estimate does not settle it")
    return Instance([each, defined(first)], relation(part, "=", number(int(whole or 0))))


@theorem("crossing", "least({n in integers : n >= START and a(n) > c}); F: the terms are estimated, as in `estimate`")
def crossing(goal: Goal, part: Node, step: Node) -> Instance:
    expect(is_call(part, "least") and len(part.args) == 1, "the least member of a set is needed")
    n, start, end, test = index_range(goal, part.args[0])
    expect(end is None and test.op in ORDERINGS and test.args[0].args == (n,), "a term must be compared with a number")
    first, bound = test.args[0]._replace(args=(number(start),)), test.args[1]
    each, side = _steps(goal, first, first, step)[1], 1 if test.op[0] == ">" else -1
    with flint.ctx.workprec(2 * _MOST_STEPS):
        level = _ball(goal, bound)
        for index, ball in enumerate(_balls(goal, first, step), start):
            if (gap := (ball - level) * side) > 0:
                return Instance([each, defined(first, bound)], relation(part, "=", number(index)))
            expect(gap < 0, "the estimate does not settle it")
    raise Refuted(f"an estimate takes up to {_MOST_STEPS:,} steps")
