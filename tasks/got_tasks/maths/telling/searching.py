"""A question on one or two integers, told by the sieve in place of the bounds that proved it."""

import math
from collections.abc import Iterator, Sequence

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.evaluate import Candidates
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import functions_in, has_values, relation
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.calculating import over_values
from got_tasks.maths.telling.deriving import gap_of, in_letters
from got_tasks.maths.telling.evaluating import of_the_solutions
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.sieving import Sieve
from got_tasks.maths.telling.trees import ZERO, div, equation, power, root, summands, tuple_of
from got_tasks.maths.telling.words import f, formulas, listed
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.grouping import MOST_LISTED
from got_tasks.maths.telling.working.totals import at_member
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form, atoms, coefficients, lowest, parts, reciprocal, unknowns
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import Node, call, is_call, name, number
from got_tools.notation.binders import free_names, substitute

_INTEGERS = name("integers")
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
    attempts = []
    for x in unknown:
        w = page.working(goal)
        try:
            found = (
                _pairs(w, step, x, conditions) if unknown[1:] else list(map(number, _sifted(w, step, x, conditions)))
            )
            if 0 < len(found) <= MOST_LISTED and _gives_the_claim(w, step, pattern, found):
                attempts.append((len("".join(w.notes)), w, found))
        except (CalculatorError, Undefined):
            continue
    if not attempts:
        return False
    _, w, found = min(attempts, key=lambda attempt: attempt[0])
    page.open("Finding the integers")
    page.cover(*step.walk())
    is_stated = w.notes[-1].endswith(f" {formulas(found, 20)}.") or (found[1:] == [] and goal.ranging == pattern)
    if len(found) > 4 and unknown[1:] and goal.ranging not in (pattern, *unknown):
        w.note("That gives these solutions:")
    elif not is_stated:
        w.note(f"This leaves {f(pattern)} = {listed(map(f, found), 'or')}")
    of_the_solutions(page, step, w, pattern, found)
    return True


def _is_a_search(step: Step) -> bool:
    moves = [each.move for each in step.walk()]
    is_an_extreme = isinstance(step.move, Witness) and len(step.goal.names) == 1
    return is_an_extreme or any(
        isinstance(m, Candidates | Decide) or (isinstance(m, By) and m.theorem in _SIEVED) for m in moves
    )


def _sifted(w: Working, step: Step, x: Node, conditions: Sequence[Node]) -> list[int]:
    sieve, question = Sieve(w, relation(x, "in", _INTEGERS), conditions), w.goal.question
    if w.goal.ranging == x and is_call(question, "least", "greatest"):
        return sieve.found(w.value(step.claim), 1 if question.text == "least" else -1)
    return sieve.found()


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
