"""A question on one or two integers, told by the sieve in place of the bounds that proved it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.evaluate import Candidates
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import functions_in, has_values, relation
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.calculating import over_values
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.deriving import gap_of, in_letters
from got_tasks.maths.telling.evaluating import of_the_solutions
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.restating import comparing
from got_tasks.maths.telling.sieving import Sieve
from got_tasks.maths.telling.signs import linear_zero
from got_tasks.maths.telling.trees import ONE, ZERO, add, div, equation, minus, mul, power, root, summands, tuple_of
from got_tasks.maths.telling.words import chain, f, formulas, table
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.grouping import MOST_LISTED, counted
from got_tasks.maths.telling.working.integers import note_factors
from got_tasks.maths.telling.working.totals import at_member
from got_tasks.maths.theories.integers import divisors
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form, atoms, coefficients, lowest, parts, reciprocal, unknowns
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import Node, call, is_call, name, number
from got_tools.notation.binders import free_names, substitute

_INTEGERS = name("integers")
_MOST_COUNTED = 2000
_SIEVED = ("sizes", "contradiction", "factor-pairs", "dividing")


def by_the_sieve(page: Page, step: Step) -> bool:
    goal, unknown = step.goal, [name(text) for text in step.goal.names]
    binders = [relation(x, "in", _INTEGERS) for x in unknown]
    if goal.verb != "find" or not 0 < len(unknown) < 3 or not set(binders) <= set(goal.givens):
        return False
    if step.claim in FINDINGS or (has_values(goal.question) and not goal.ranging) or not _is_a_search(step):
        return False
    conditions = [given for given in goal.conditions if given not in binders]
    pattern = tuple_of(unknown) if unknown[1:] else unknown[0]
    attempts: list[tuple[int, Working, list[Node]]] = []
    for search, x in [*((_pairs if unknown[1:] else _singles, x) for x in unknown), (_by_factors, pattern)]:
        w = page.working(goal)
        with suppress(CalculatorError, Undefined):
            found = [] if attempts and search is _by_factors else search(w, step, x, conditions)
            is_few = len(found) <= MOST_LISTED or (goal.ranging == pattern and len(found) <= _MOST_COUNTED)
            if found and is_few and _gives_the_claim(w, step, pattern, found):
                attempts.append((len("".join(w.notes)), w, found))
    if not attempts:
        return False
    _, w, found = min(attempts, key=lambda attempt: attempt[0])
    page.open("Finding the integers")
    page.cover(*step.walk())
    is_stated = w.notes[-1].endswith(f" {formulas(found, 20)}.") or (found[1:] == [] and goal.ranging == pattern)
    if len(found) > 20 and goal.ranging == pattern and is_call(goal.question, "count"):
        w.note(f"That makes {chain([counted(w, list(map(w.value, found)), pattern), len(found)])} solutions")
    elif len(found) > 4 and unknown[1:] and goal.ranging not in (pattern, *unknown):
        w.note("That gives these solutions:")
    elif not is_stated:
        w.note(f"This leaves {f(pattern)} = {formulas(found, MOST_LISTED)}")
    of_the_solutions(page, step, w, pattern, found)
    return True


def _is_a_search(step: Step) -> bool:
    moves = [each.move for each in step.walk()]
    is_an_extreme = isinstance(step.move, Witness) and len(step.goal.names) == 1
    return is_an_extreme or any(
        isinstance(m, Candidates | Decide) or (isinstance(m, By) and m.theorem in _SIEVED) for m in moves
    )


def _sifted(w: Working, step: Step, x: Node, conditions: Sequence[Node]) -> list[int]:
    """Only the first that fits, where an extreme is asked for of something linear."""
    sieve, value = Sieve(w, relation(x, "in", _INTEGERS), conditions), w.goal.ranging
    if not value or free_names(value) != {x.text} or not is_call(w.goal.question, "least", "greatest"):
        return sieve.found()
    best = linear_zero(sieve.letters, minus(value, step.claim), x)
    if type(best) is not int:
        return sieve.found()
    rises = w.holds(relation(substitute(value, {x.text: number(best + 1)}), ">", step.claim))
    side = 1 if rises == is_call(w.goal.question, "least") else -1
    end = f"so we need the {'least' if side > 0 else 'greatest'} {f(x)} that fits"
    w.note(f"{f(value)} {'grows' if rises else 'falls'} as {f(x)} grows, {end}" * (value != x))
    return sieve.found(best, side)


def _singles(w: Working, step: Step, x: Node, conditions: Sequence[Node]) -> list[Node]:
    return list(map(number, _sifted(w, step, x, conditions)))


def _by_factors(w: Working, step: Step, pattern: Node, conditions: Sequence[Node]) -> list[Node]:
    """uv = n, with u and v linear in the two unknowns."""
    if not isinstance(step.move, By) or step.move.theorem != "factor-pairs" or len(pattern.args) != 2:
        return []
    (u, v, n), letters = step.move.args, in_letters(w)
    (a, b), (c, d) = ([letters.result(call("coefficient", e, x, ONE)) for x in pattern.args] for e in (u, v))
    size, determinant = w.value(n), letters.rational(minus(mul(a, d), mul(b, c)))
    starts = [at_member(each, pattern, tuple_of([0, 0])) for each in (u, v)]
    linear = [
        add(mul(p, pattern.args[0]), mul(q, pattern.args[1]), r) for p, q, r in zip((a, c), (b, d), starts, strict=True)
    ]
    if (
        not size
        or not determinant
        or any(map(free_names, (a, b, c, d)))
        or not letters.holds(equation(tuple_of([u, v]), tuple_of(linear)))
    ):
        return []
    identities = [given for given in conditions if given.op == "for" and given.args[0].op == "="]
    lines = from_the_givens(letters, conditions, equation(mul(u, v), n))
    for line in (*lines, *(text for given in identities for text in comparing(letters, given))):
        w.note(line)
    note_factors(w, n)
    rows, found = [], []
    for first in sorted(k * sign for k in divisors(abs(size)) for sign in (1, -1)):
        p, q = minus(first, starts[0]), minus(size // first, starts[1])
        point = w.result(
            tuple_of(div(minus(mul(*e), mul(*g)), determinant) for e, g in (((p, d), (q, b)), ((a, q), (c, p))))
        )
        fits = all(w.is_true(at_member(given, pattern, point)) for given in w.goal.conditions)
        rows.append([f(first), f(size // first), f(point), "yes" if fits else "no"])
        found += [point] * fits
    w.note(f"Take each way to write {f(n)} as a product, and solve for {f(pattern)}:", "List the pairs of factors.")
    w.note(table([[f(u), f(v), f(pattern), "fits"], *rows]))
    return found if len(rows) <= MOST_LISTED else []


def _isolations(w: Working, y: Node, conditions: Sequence[Node]) -> Iterator[tuple[Node, int, Node]]:
    """An equation, with the power of y that it gives and the value of that."""
    letters = in_letters(w)
    for given in (c for c in conditions if c.op == "=" and not functions_in(c)):
        gap = gap_of(letters, given)
        if isinstance(gap, Form) and all(part.head == "name" for part in atoms(gap)):
            found = coefficients(Form(gap.top), min(unknowns(letters.value(y))))
            k = max(found)
            if k in (1, 2) and set(found) == {0, k}:
                scale = math.lcm(*(c.denominator for c in gap.top.values()))
                scale *= -1 if summands(tidy(found[k]))[0].op == "neg" else 1
                value = div(tidy(lowest(found[0] * -scale)), tidy(lowest(found[k] * scale)))
                # Where the denominator is zero there is no solution, unless it shares a factor with the numerator.
                if not unknowns(found[k]) or not unknowns(
                    lowest(found[k] * reciprocal(Form(parts(letters.value(value))[1])))
                ):
                    yield given, k, value


def _pairs(w: Working, step: Step, x: Node, conditions: Sequence[Node]) -> list[Node]:
    """One unknown is written in the other, which is then sifted."""
    y = name(*set(w.goal.names) - {x.text})
    for given, k, value in _isolations(w, y, conditions):
        w.note(f"From {f(given)}, {f(equation(power(y, k), value))}", f"Solve for {f(y)}, and ask when it is whole.")
        rest = [c for c in conditions if c != given]
        if k == 1:
            own = [relation(value, "in", _INTEGERS)] * (value.op == "div")
            tests = [substitute(c, {y.text: value}) for c in rest]
        else:
            own = [relation(value, ">=", ZERO), call("square", value)]
            tests = [c for c in rest if y.text not in free_names(c)]
        w.note(f"This must be {'an integer' if k == 1 else 'a perfect square'}" * bool(own))
        found = []
        for a in _sifted(w, step, x, [*own, *tests]):
            b = w.value(
                root(substitute(value, {x.text: number(a)})) if k == 2 else substitute(value, {x.text: number(a)})
            )
            for point in ({x.text: number(a), y.text: number(each)} for each in dict.fromkeys([-b, b][k == 1 :])):
                if all(w.is_true(substitute(c, point)) for c in conditions):
                    found.append(tuple_of(point[text] for text in w.goal.names))
        return found
    raise Undecided("no equation gives one unknown")


def _gives_the_claim(w: Working, step: Step, pattern: Node, found: Sequence[Node]) -> bool:
    question = step.goal.question
    if has_values(question):
        over = over_values(question, lambda value: Node("set", tuple(at_member(value, pattern, c) for c in found)))
        return w.holds(equation(over, step.claim))
    return all(w.holds(equation(at_member(question, pattern, each), step.claim)) for each in found)
