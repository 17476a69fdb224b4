"""The moves that show a statement."""

from contextlib import suppress

from got_tasks.maths.kernel.claims import IMPOSSIBLE
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.syntax import FALSE
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.deriving import COMPARISONS, in_letters
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.quadratics import never_zero
from got_tasks.maths.telling.reasons import excess, relevant, working_for
from got_tasks.maths.telling.sides import (
    PROCEDURES,
    is_silent,
    settle,
    since,
    spoken,
    telling,
)
from got_tasks.maths.telling.trees import ZERO, add, equation, minus, summands, times
from got_tasks.maths.telling.words import all_said, asked, chain, f, listed, said
from got_tasks.maths.theories.logic import Undefined
from got_tools.errors import CalculatorError
from got_tools.notation import Node, conjuncts, name
from got_tools.notation.binders import free_names


@telling(Compare, Decide)
def plainly(page: Page, step: Step) -> None:
    page.resume(step.technique)
    page.cover(step)
    if step.goal.verb != "show":
        read_off(page, step)
        return
    for statement in (
        part for part in conjuncts(step.goal.question) if not is_silent(part) or part == step.goal.question
    ):
        if statement.op == "in" and statement.args[1].op == "set" and len(statement.args[1].args) == 1:
            statement = equation(statement.args[0], statement.args[1].args[0])
        known = relevant(step, statement)
        source = f"From {all_said(known)}" if 0 < len(known) < 5 else "From the givens" if known else "Always"
        lines = []
        with suppress(CalculatorError, Undefined):
            lines = working_for(page, step, statement)
        if lines:
            page.say(*lines)
            continue
        if statement.op in COMPARISONS and len(statement.args[0].args) > 0:
            w = in_letters(page.working(step.goal))
            if len(f(w.apart(w.filled(statement.args[0]), briefly=True))) < len(f(statement.args[0])):
                page.say(*w.lines()[-1:])
        if isinstance(step.move, Decide):
            page.say(f"{source}, {said(statement)}. This was decided by {PROCEDURES[step.move.procedure]}")
        else:
            page.say(f"{source}, {said(statement)}")
    page.name("Simplify both sides, and compare them" * (len(page.told) == 1 and isinstance(step.move, Compare)))


def read_off(page: Page, step: Step) -> None:
    claim = step.claim
    if claim == IMPOSSIBLE or claim == Node("set"):
        text = "So there is no solution"
    else:
        text = f"So {said(claim.args[1])}" if claim.op == "where" else f"So {asked(step.goal.question)} are {f(claim)}"
    for given in spoken(step.goal) if claim == name("reals") or claim in (IMPOSSIBLE, Node("set")) else ():
        page.say(*never_zero(in_letters(page.working(step.goal)), given))
    text = "So every real number fits" if claim == name("reals") else text
    lines = page.paragraphs[-1].lines
    if not lines:
        page.say(f"The conditions are {all_said(spoken(step.goal))}" if spoken(step.goal) else "")
    if not lines or not lines[-1].endswith(f"{text[3:]}."):
        page.say(text)


@telling(Combine)
def combine(page: Page, step: Step) -> None:
    assert isinstance(step.move, Combine)
    statement, pairs = step.goal.question, step.move.terms
    page.open(step.technique)
    page.name(step.technique)
    clauses = settle(page, step.sides)
    page.open(step.technique)
    w = in_letters(page.working(step.goal))
    total = add(*(times(multiplier, excess(known)) for multiplier, known in pairs))
    used = [
        known for _, known in pairs if not (known.args[0].op == "pow" and known.op == ">=" and known.args[1] == ZERO)
    ]
    equations = [known for known in used if known.op == "="]
    if statement == FALSE:
        page.say(f"Use {all_said(used)}" if used else "", f"{chain([total, w.result(total)])}{since(clauses)}")
        page.say(f"But the left side is {'zero' if len(equations) == len(pairs) else 'not negative'}, a contradiction")
    elif statement.op == "=" and (lines := from_the_givens(w, used, statement)):
        page.write(w, *lines)
    else:
        left = w.result(minus(excess(statement), total))
        whole = total if left == ZERO else add(*(total.args if total.op == "add" else [total]), left)
        if not used and left == ZERO and statement.op in ("<=", ">=") and not free_names(bound := statement.args[1]):
            squares = [times(1 if statement.op == ">=" else -1, term) for term in summands(total)]
            page.say(f"Completing the square, {chain([statement.args[0], add(*squares, *[bound] * (bound != ZERO))])}")
            page.say(f"As {listed(['a square is never negative', *map(said, clauses)])}, {said(statement)}")
            return
        page.say(f"Multiplying out shows that {chain([excess(statement), whole])}")
        reasons = [*["a square is never negative"] * (len(used) < len(pairs)), *map(said, used), *map(said, clauses)]
        outcome = "0" if statement.op == "=" else "positive" if statement.op in "<>" else "at least 0"
        page.say(f"As {listed(dict.fromkeys(reasons))}, this is {outcome}. So {said(statement)}")
