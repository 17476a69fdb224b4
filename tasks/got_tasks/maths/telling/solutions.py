"""What is asked of the solutions, once they have been found."""

from got_tasks.maths.kernel.claims import AMBIGUOUS, FINDINGS, IMPOSSIBLE
from got_tasks.maths.kernel.syntax import has_values
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.calculating import conclude, over_values, put_in
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.patterns import matches
from got_tasks.maths.telling.trees import at, equation
from got_tasks.maths.telling.words import asked, chain, columns, f, formulas, listed, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.grouping import MOST_LISTED, counted
from got_tasks.maths.telling.working.testing import MOST_TESTED, checked, table_of
from got_tasks.maths.theories.values import ascending
from got_tools.notation import Node, is_call, name
from got_tools.notation.binders import pattern_names


def of_the_solutions(
    page: Page, step: Step, w: Working, pattern: Node, found: list[Node], *, is_plain: bool = False
) -> None:
    """It is plain what they are if the conditions only list them."""
    question = w.goal.question
    if not found:
        page.write(w, f"None is left, so there is {'nothing to show' if w.goal.verb == 'show' else 'no solution'}")
        return
    _survey(page, w, pattern, found, is_plain)
    if w.goal.verb == "show":
        for each in found if len(found) <= MOST_TESTED and not has_values(question) else ():
            w.note(f"For {f(equation(pattern, each))}: {checked(w, w.filled(at(question, pattern, each)))}")
        page.write(w, "So the statement is false" if step.claim == IMPOSSIBLE else f"In each case {said(question)}")
    elif len(found) == 1 and not has_values(question):
        put_in(w, {text: at(name(text), pattern, found[0]) for text in pattern_names(pattern)})
        conclude(page, step, w, question)
    else:
        for value in dict.fromkeys([value for [value] in matches("values(V)", *question.walk())] or [question]):
            _tabulate(w, pattern, value, found)
        page.write(w, _answer(step, w, pattern))


def _survey(page: Page, w: Working, pattern: Node, found: list[Node], is_plain: bool) -> None:
    """Lists them, counts them, or shows those that come nearest to an extreme."""
    value, question = w.goal.ranging, w.goal.question
    if value and value != pattern and is_call(question, "least", "greatest") and MOST_LISTED < len(found) <= 3000:
        reached = {w.value(at(w.filled(value), pattern, each)): each for each in found}
        best = ascending(reached)[:: 1 if question.text == "least" else -1][:24]
        w.note(f"The {len(found)} cases give {len(reached)} values. From the {question.text} on:")
        w.note(columns([value, pattern], [(tidy(each), reached[each]) for each in best]))
    elif len(found) > (12 if is_call(question, "count") else MOST_LISTED):
        w.note(f"That makes {chain([counted(w, list(map(w.value, found)), pattern), len(found)])} solutions")
    elif len(found) == 1 and value == pattern and is_call(question, "least", "greatest"):
        pass  # It may only be the first that was found.
    elif value == pattern or (len(found) < 12 and (pattern.args or not is_plain)):
        last = "".join(w.notes[-1:]) or page.last_line * is_plain
        is_stated = last.endswith((f" {formulas(found, 20)}.", f" {f(equation(pattern, found[-1]))}."))
        w.note(f"{'So' if is_plain else 'This leaves'} {f(pattern)} = {listed(map(f, found), 'or')}" * (not is_stated))


def _tabulate(w: Working, pattern: Node, value: Node, found: list[Node]) -> None:
    if value == pattern or len(found) > MOST_LISTED:
        return
    if len(found) > 4:
        w.note("The solutions give these values:")
        w.note(table_of(w, pattern, value, found))
    elif value not in pattern.args:
        for each in found:
            w.note(f"For {f(equation(pattern, each))}: {chain([value, *w.forms(w.filled(at(value, pattern, each)))])}")


def _answer(step: Step, w: Working, pattern: Node) -> str:
    goal = w.goal
    if step.claim in FINDINGS:
        return "The values differ, so the answer is not fixed" if step.claim == AMBIGUOUS else "It has no value"
    if is_call(goal.question, "values"):
        return f"So {asked(step.label)} are {formulas(step.claim.args)}" * (goal.ranging != pattern)
    if goal.ranging or not has_values(goal.question):
        return f"So {asked(step.label)} is {f(step.claim)}"
    outcomes = over_values(goal.question, lambda value: tidy(world_of(goal).outcomes(value)[0]).args)
    return f"So {asked(step.label)} is {chain(w.forms(w.filled(outcomes))[1:] or [step.claim])}"
