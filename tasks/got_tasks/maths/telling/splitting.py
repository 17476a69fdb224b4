"""`cases`: each in a paragraph of its own, or else one condition that every solution meets."""

from collections.abc import Sequence

from got_tasks.maths.kernel.claims import FINDINGS, IMPOSSIBLE
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.syntax import TRUE, disjunction
from got_tasks.maths.rules.equations.shapes import equations_of
from got_tasks.maths.telling.combining import as_a_product, from_the_givens
from got_tasks.maths.telling.deriving import derive
from got_tasks.maths.telling.inequalities import without_bars
from got_tasks.maths.telling.page import Page, Step, telling
from got_tasks.maths.telling.quadratics import completing_the_square
from got_tasks.maths.telling.sides import needing_an_idea, settle, spoken
from got_tasks.maths.telling.words import all_said, asked, f, said
from got_tasks.maths.telling.working import Working, require, tentative
from got_tools.notation import Node, conjuncts, is_call
from got_tools.notation.binders import free_names


@telling(Cases)
def cases(page: Page, step: Step, move: Cases) -> None:
    if step.technique.startswith("Vieta") and any(p.title == step.technique and p.lines for p in page.paragraphs):
        page.go_on(step)
    elif len(move.conditions) == 1:
        _one_case(page, step, *move.conditions)
    else:
        _several_cases(page, step, move.conditions)


def _one_case(page: Page, step: Step, condition: Node) -> None:
    page.begin(step)
    if step.technique == "Completing the square" and step.goal.verb == "find":
        completing_the_square(w := page.letters(step), equations_of(step.goal)[0].given, condition)
        page.write(w)
    else:
        settle(page, step)
        latest = " ".join(page.paragraphs[-1].lines[-len(conjuncts(condition)) :])
        page.say(f"So {said(condition)}" * any(said(part) not in latest for part in conjuncts(condition)))
    page.go_on(step)


def _several_cases(page: Page, step: Step, conditions: Sequence[Node]) -> None:
    page.open(step.technique)
    page.cover(step)
    # That an unknown has no other value never goes without saying.
    is_a_list = all(case.op == "=" and case.args[0].op == "name" for case in conditions)
    is_news = is_a_list and disjunction(conditions) not in step.goal.givens
    page.tell(*(step.sides if is_news else needing_an_idea(page, step)))
    page.resume(step.technique)
    w, heads = page.letters(step), [_head(condition) for condition in conditions]
    if disjunction(conditions) not in step.goal.givens:
        as_a_product(w, spoken(step.goal), conditions)
    named = "; ".join(map(all_said, heads))
    page.write(w, f"There are {len(conditions)} cases: {named}")
    page.hint("Split into cases" + f": {named}" * all(part.op != "=" for head in heads for part in head))
    with page.deeper():
        for place, (condition, head) in enumerate(zip(conditions, heads, strict=True), 1):
            page.open_case(f"Case {place}")
            page.say(f"Suppose that {all_said(head)}")
            for new in (part for part in conjuncts(condition) if part not in head):
                w, known = page.letters(step), spoken(step.goal)
                is_told = any(_in_this_case(w, given, head, new) for given in known) or from_the_givens(w, known, new)
                page.write(w, f"Then {f(new)}" * (not is_told))
            page.go_on(step, [part for part in step.parts if part.goal.givens == step.goal.assuming(condition).givens])
    page.open("The cases together")
    page.say(_together(step))


def _head(condition: Node) -> list[Node]:
    """What marks the case off, without the equation that holds in it."""
    parts = list(conjuncts(condition))
    return (parts[-1].op == "=" and [part for part in parts if part.op != "="]) or parts


@tentative
def _in_this_case(w: Working, given: Node, head: Sequence[Node], new: Node) -> bool:
    require((plain := without_bars(w, given, head)) != given)
    w.note(f"Then {f(given)} reads {f(plain)}")
    return derive(w, plain, new, is_sure=not free_names(new)) or f(plain) == f(new) or not free_names(new)


def _together(step: Step) -> str:
    if step.claim == TRUE:
        return f"In every case, {said(step.goal.question)}"
    if step.claim in FINDINGS:
        return "No case has a solution" if step.claim == IMPOSSIBLE else "The cases do not give one answer"
    if step.claim.op == "where":
        return f"Together, {said(step.claim.args[1])}"
    return f"Together, {asked(step.label)} {'are' if is_call(step.goal.question, 'values') else 'is'} {f(step.claim)}"
