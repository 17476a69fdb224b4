"""`by`: a theorem is applied. Its routine hypotheses go without saying."""

import re

from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.telling.evaluating import run_through
from got_tasks.maths.telling.page import Page, Step, telling
from got_tasks.maths.telling.sides import settle, since
from got_tasks.maths.telling.wordings import WORDINGS
from got_tasks.maths.telling.words import all_said, f, member, said
from got_tasks.maths.telling.working import Working, tentative
from got_tools.notation import Node, conjuncts, integer_value, is_call
from got_tools.notation.binders import free_names

# Of numbers, the working of the question itself shows these.
_IN_THE_WORKING = ("combinations", "arrangements", "product-rule", "divisors", "euclid", "powers")
# Their hypothesis is said in their wording, or is the sequence's own rule.
_RESTATING = ("telescoping", "remainders", "crossing")
_IS_A_NAME = re.compile(r"theorem|formula|AM-GM|inequality|algorithm|Schwarz|rule\b|identity")


@telling(By)
def by_a_theorem(page: Page, step: Step, move: By) -> None:
    goal = step.goal
    if move.theorem in ("parts", "contradiction", "generalising"):
        _by_logic(page, step, move.theorem)
        return
    is_a_telescope = move.theorem == "telescoping" and move.args[0] == goal.question
    if not goal.names and (_has_a_plainer_way(page, step, move) if is_a_telescope else _ends_at_once(step)):
        run_through(page, step, goal, "Calculation" if is_a_telescope else step.technique)
        return
    page.begin(step)
    conclusion = apply_theorem(page, step, move)
    if goal.verb == "find" and conclusion.args[:1] == (goal.question,) and page.ends_with(f(step.claim)):
        return  # The theorem's own working has reached the answer.
    for part in step.parts:
        if part.goal.verb == "show" and part.goal.question != goal.question:
            page.say(f"It remains to show that {said(part.goal.question)}")
    page.go_on(step)


def _has_a_plainer_way(page: Page, step: Step, move: By) -> bool:
    """A progression or a grouping is plainer than a finite telescope."""
    if move.args[2:] or step.goal.clauses or any(is_call(part, "sqrt", "root") for part in move.args[0].walk()):
        return False
    (w := page.working(step.goal)).forms(step.goal.question)
    return bool(w.ideas)


def _ends_at_once(step: Step) -> bool:
    """Nothing from here on needs an idea that the working lacks."""
    if not isinstance(step.move, By):
        return isinstance(step.move, Evaluate)
    # The working confirms Vieta's formulas by finding the roots, which no clock can interrupt.
    has_few_roots = step.move.theorem.startswith("vieta") and (integer_value(step.move.args[2]) or 0) <= 12
    return (has_few_roots or step.move.theorem in _IN_THE_WORKING) and all(map(_ends_at_once, step.parts))


def apply_theorem(page: Page, step: Step, move: By) -> Node:
    """Gives its conclusion."""
    conclusion, w = move.instance(step.goal).conclusion, page.working(step.goal)
    is_worded = move.theorem in WORDINGS and _in_words(w, move, conclusion)
    for side in step.sides:
        is_numeric = not free_names(side.goal.question) and not functions_in(side.goal.question)
        is_routine = side.is_immediate and (is_worded or is_numeric) and move.theorem != "residues"
        if is_routine or (is_worded and move.theorem in _RESTATING):
            page.pass_over(side)
    clauses = since(settle(page, step))
    if is_worded:
        page.write(w)
    elif _IS_A_NAME.search(step.technique):
        page.say(f"By {re.sub('^The ', 'the ', step.technique)}{clauses}, {said(conclusion)}")
    else:
        page.say(f"So{clauses} {said(conclusion)}")
    return conclusion


@tentative
def _in_words(w: Working, move: By, conclusion: Node) -> bool:
    return all(map(w.note, WORDINGS[move.theorem](w, conclusion, *move.args)))


def _by_logic(page: Page, step: Step, theorem: str) -> None:
    statement = step.goal.question
    page.resume(step.technique)
    page.cover(step)
    if theorem == "contradiction":
        page.say(f"Suppose instead that {said(statement, denied=True)}")
        page.hint("Suppose that it is false.")
    elif theorem == "generalising":
        page.say(f"Take any {member(conjuncts(statement.args[1])[0])}. We need {said(step.sides[-1].goal.question)}")
    clauses = settle(page, step)
    page.say(f"So {said(statement)}" if theorem != "parts" else f"Also {all_said(clauses)}" * bool(clauses))
