"""Theorems on terms that are too long to write out."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

import flint

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import expect, setting
from got_tasks.maths.kernel.periods import whole_value
from got_tasks.maths.kernel.residues import NotWhole, residue_of
from got_tasks.maths.kernel.syntax import defined, functions_in, plus, relation
from got_tasks.maths.kernel.theorems.schemas import filled, for_each
from got_tasks.maths.kernel.theorems.sequences import index_range
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Number, atoms, coefficients, parts, quotient
from got_tools.errors import Refuted
from got_tools.notation import ORDERINGS, Node, call, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import all_names, free_names, fresh, substitute

_MOST_STEPS = 20_000
_MOST_REMAINDERS = 200_000
_DEEPEST_RULE = 20


def _steps(goal: Goal, term: Node, first: Node, step: Node, letters: Sequence[str] = "x") -> tuple[int, Goal]:
    """How far the term is from the first, and the goal that each is the step's value at those before it."""
    expect(is_term(term) and is_term(first) and term.text == first.text, "two terms of one sequence are needed")
    expect(len(term.args) == len(first.args) == 1, "a sequence has one index")
    start, end = whole_value(goal, first.args[0]), whole_value(goal, term.args[0])
    expect(start <= end, "the first term must come first")
    k = name(fresh(all_names(step, *goal.givens), "kj"))
    earlier = {letter: call(term.text, plus(k, i)) for i, letter in enumerate(letters)}
    each = relation(call(term.text, plus(k, len(letters))), "=", substitute(step, earlier | {"k": k}))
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


def _degree(node: Node, letters: Sequence[str]) -> int:
    """In the letters. Only a polynomial in them keeps its remainder when they are replaced by theirs."""
    if node.op == "name" or free_names(node).isdisjoint(letters):
        return int(node.op == "name" and node.text in letters)
    if node.op == "pow" and (exponent := integer_value(node.args[1]) or 0) > 0:
        return _degree(node.args[0], letters) * exponent
    expect(node.op in ("add", "neg", "mul"), "the rule must be a polynomial in the earlier terms")
    degrees = [_degree(arg, letters) for arg in node.args]
    return sum(degrees) if node.op == "mul" else max(degrees)


def _leap(step: Callable[[list[int]], int], state: list[int], count: int, modulus: int) -> int:
    """A linear step is a matrix, with a last column for its constant, and its power is found by squaring."""
    units = [[int(i == j) for j in range(len(state) + 1)] for i in range(len(state) + 1)]
    *weights, constant = (step(unit[:-1]) for unit in units)
    rows = [*units[1:-1], [*(weight - constant for weight in weights), constant], units[-1]]
    ring = flint.fmpz_mod_ctx(modulus)
    matrix, column = flint.fmpz_mod_mat(rows, ring), flint.fmpz_mod_mat([[value] for value in (*state, 1)], ring)
    for bit in reversed(f"{count:b}"):
        matrix, column = matrix * matrix, matrix * column if bit == "1" else column
    return int(column[0, 0])


@theorem("remainders", "mod(a(N), m); a(START); D; F: a(k + D) is the whole polynomial F of w_0 = a(k), w_1, ... and k")
def remainders(goal: Goal, part: Node, first: Node, order: Node, step: Node) -> Instance:
    expect(is_call(part, "mod"), "a remainder is needed")
    modulus, depth = whole_value(goal, part.args[1]), whole_value(goal, order)
    expect(modulus > 1 and 0 < depth <= _DEEPEST_RULE, f"the modulus must pass 1, and D be up to {_DEEPEST_RULE}")
    letters = [f"w_{i}" for i in range(depth)]
    expect(free_names(step) <= {*letters, "k"} and not functions_in(step), "the rule may hold only k and the w_i")
    count, each = _steps(goal, part.args[0], first, step, letters)
    start, scope, residue = whole_value(goal, first.args[0]), world_of(setting([])).scope(), residue_of(step)
    state = [whole_value(goal, call(first.text, number(start + i))) for i in range(depth)]

    def after(terms: list[int], index: int = 0) -> int:
        scope.update(zip(letters, terms, strict=True), k=index)
        try:
            return residue(scope, modulus)
        except (NotWhole, Undefined):
            raise Refuted("each part of the rule must be an integer") from None

    if _degree(step, letters) <= 1 and "k" not in free_names(step):
        value = _leap(after, state, count, modulus)
    else:
        expect(count <= _MOST_REMAINDERS, f"remainders are followed for up to {_MOST_REMAINDERS:,} steps")
        for index in range(start, start + count):
            state = [*state[1:], after(state, index)]
        value = state[0] % modulus
    return Instance([each], relation(part, "=", number(value)))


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
