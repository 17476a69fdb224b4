"""A question on one or two integers, told by the sieve in place of the bounds that proved it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.evaluate import Candidates
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import functions_in, has_values
from got_tasks.maths.telling.calculating import gives_the_claim
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.identities import comparing, is_identity
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.shapes import leading_sign
from got_tasks.maths.telling.sieving import Sieve
from got_tasks.maths.telling.solutions import of_the_solutions
from got_tasks.maths.telling.trees import (
    ONE,
    ZERO,
    add,
    at,
    belongs,
    compare,
    div,
    equation,
    minus,
    mul,
    neg,
    power,
    root,
    tuple_of,
)
from got_tasks.maths.telling.words import f, table
from got_tasks.maths.telling.working import UNKNOWN, Working, require
from got_tasks.maths.telling.working.grouping import MOST_LISTED
from got_tasks.maths.telling.working.integers import note_factors
from got_tasks.maths.theories.integers import divisors
from got_tasks.maths.theories.polynomials import parts
from got_tools.notation import Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import free_names

_MOST_COUNTED = 2000


def by_the_sieve(page: Page, step: Step) -> bool:
    goal, unknown = step.goal, [name(text) for text in step.goal.names]
    binders = [belongs(x, "integers") for x in unknown]
    require(step.finds_a_value and 0 < len(unknown) < 3 and set(binders) <= set(goal.givens))
    require(goal.ranging or not has_values(goal.question))
    is_an_extreme = isinstance(step.move, Witness) and len(unknown) == 1
    require(is_an_extreme or step.uses(Candidates, Decide, "sizes", "contradiction", "factor-pairs", "dividing"))
    conditions = [given for given in goal.conditions if given not in binders]
    pattern = tuple_of(unknown) if unknown[1:] else unknown[0]
    attempts: list[tuple[Working, list[Node]]] = []
    for search, x in [*((_pairs if unknown[1:] else _sifted, x) for x in unknown), (_by_factors, pattern)]:
        with suppress(*UNKNOWN):
            require(not attempts or search is not _by_factors)
            found = search(w := page.working(goal), step, x, conditions)
            require(len(found) <= (_MOST_COUNTED if goal.ranging == pattern else MOST_LISTED))
            attempts += [(w, found)] * gives_the_claim(w, step, pattern, found)
    require(attempts)
    w, found = min(attempts, key=lambda attempt: len("".join(attempt[0].notes)))
    page.open("Finding the integers")
    of_the_solutions(page, step, w, pattern, found)
    return True


def _sifted(w: Working, step: Step, x: Node, conditions: Sequence[Node]) -> list[Node]:
    """Only the first that fits, where an extreme is asked for of something linear."""
    sieve, value = Sieve(w, belongs(x, "integers"), conditions), w.goal.ranging or ZERO
    is_an_extreme = free_names(value) == {x.text} and is_call(w.goal.question, "least", "greatest")
    best = integer_value(sieve.letters.zero(minus(value, step.claim), x) or x) if is_an_extreme else None
    if best is None:
        return list(map(number, sieve.found()))
    rises = w.holds(compare(at(value, x, best + 1), ">", step.claim))
    side = 1 if rises == is_call(w.goal.question, "least") else -1
    end = f"so we need the {'least' if side > 0 else 'greatest'} {f(x)} that fits"
    w.note(f"{f(value)} {'grows' if rises else 'falls'} as {f(x)} grows, {end}" * (value != x))
    return list(map(number, sieve.found(best, side)))


def _pairs(w: Working, step: Step, x: Node, conditions: Sequence[Node]) -> list[Node]:
    """One unknown is written in the other, which is then sifted."""
    y, pattern = name(*set(w.goal.names) - {x.text}), tuple_of(map(name, w.goal.names))
    for given, k, value in _isolations(w.in_letters(), y, conditions):
        w.note(f"From {f(given)}, {f(equation(power(y, k), value))}", f"Solve for {f(y)}, and ask when it is whole.")
        is_whole = [belongs(value, "integers")] * (value.op == "div")
        own = is_whole if k == 1 else [compare(value, ">=", 0), call("square", value)]
        w.note(f"This must be {'an integer' if k == 1 else 'a perfect square'}" * bool(own))
        tests = [at(c, y, value) for c in conditions if c != given and (k == 1 or y.text not in free_names(c))]
        values = [value] if k == 1 else [neg(root(value)), root(value)]
        points = (w.result(at(at(pattern, y, b), x, a)) for a in _sifted(w, step, x, [*own, *tests]) for b in values)
        return [point for point in dict.fromkeys(points) if all(w.is_true(at(c, pattern, point)) for c in conditions)]
    return []


def _isolations(w: Working, y: Node, conditions: Sequence[Node]) -> Iterator[tuple[Node, int, Node]]:
    """An equation, with the power of y that it gives and the value of that."""
    for given in (c for c in conditions if c.op == "=" and not functions_in(c) and w.gap(c)):
        top = w.fraction(gap := minus(*given.args))[0]
        found = w.coefficients(top, y) if w.is_rational_function(gap) else []
        if found[1:] and found[0] != ZERO and found[1:-1] in ([], [ZERO]):
            scale = math.lcm(*(c.denominator for c in parts(w.value(top))[0].values())) * leading_sign(found[-1])
            value = div(w.result(mul(-scale, found[0])), w.result(mul(scale, found[-1])))
            # Where the denominator is zero there is no solution, unless it shares a factor with the numerator.
            if w.is_constant(div(found[-1], w.fraction(value)[1])):
                yield given, len(found) - 1, value


def _by_factors(w: Working, step: Step, pattern: Node, conditions: Sequence[Node]) -> list[Node]:
    """uv = n, with u and v linear in the two unknowns."""
    if not isinstance(step.move, By) or step.move.theorem != "factor-pairs" or len(pattern.args) != 2:
        return []
    (u, v, n), letters = step.move.args, w.in_letters()
    starts = w.result(at(tuple_of([u, v]), pattern, tuple_of([0, 0])))
    lines = (tuple_of(call("coefficient", factor, x, ONE) for x in pattern.args) for factor in (u, v))
    slopes = letters.result(call("matrix", *lines))
    require(not free_names(slopes) and letters.holds(equation(tuple_of([u, v]), add(mul(slopes, pattern), starts))))
    from_the_givens(letters, conditions, equation(mul(u, v), n))
    for given in filter(is_identity, conditions):
        comparing(letters, given)
    note_factors(w, n)
    size, rows, found = w.whole(n), [], []
    for first in sorted(k * sign for k in divisors(abs(size)) for sign in (1, -1)):
        point = w.result(mul(power(slopes, -1), minus(tuple_of([first, size // first]), starts)))
        fits = all(w.is_true(at(given, pattern, point)) for given in w.goal.conditions)
        rows.append([f(first), f(size // first), f(point), "yes" if fits else "no"])
        found += [point] * fits
    w.note(f"Take each way to write {f(n)} as a product, and solve for {f(pattern)}:", "List the pairs of factors.")
    w.note(table([[f(u), f(v), f(pattern), "fits"], *rows]))
    return found if len(rows) <= MOST_LISTED else []
