"""`substitute`: a new name, a value that is put in, or a part that is found first."""

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import has_values
from got_tasks.maths.telling.page import Page, Step, telling
from got_tasks.maths.telling.patterns import match
from got_tasks.maths.telling.sides import is_closed, is_settled, is_silent, needing_an_idea, settle, spoken
from got_tasks.maths.telling.trees import equation
from got_tasks.maths.telling.words import all_said, asked, f, listed, said
from got_tasks.maths.telling.working import Working
from got_tools.notation import ORDERINGS, Node, is_call, show
from got_tools.notation.binders import free_names


@telling(Substitute)
def substituting(page: Page, step: Step, move: Substitute) -> None:
    kind, equations = move.kind(step.goal), move.equations
    if page.last_line and match("cases(v if P)", step.goal.question).get("v") == step.claim:
        return  # The value is found, and what is left only guards the reading.
    is_given = not step.sides and all(each in step.goal.givens for each in equations)
    page.resume(step.technique) if is_given else page.open(step.technique)
    stated = listed(map(f, equations))
    if kind == "replace":
        _replace(page, step, *equations[0].args)
    elif kind == "eliminate":
        page.name(step.technique if step.sides else f"Substitute for {listed(f(each.args[0]) for each in equations)}")
        _eliminate(page, step, stated)
    else:
        declared = [given for given in move.conditions if not is_silent(given)] * (kind != "name")
        opening = f"{'Let' if kind == 'name' else 'Write'} {stated}"
        page.say(opening + f", where {all_said(declared)}" * bool(declared))
        page.hint(opening)
        is_rounding = kind == "name" and is_call(equations[0].args[1], "floor", "ceil")
        clauses = settle(page, step, step.sides if kind == "name" and not is_rounding else needing_an_idea(page, step))
        clauses = list(move.conditions) if is_rounding else clauses
        page.say(f"Then {all_said(clauses)}" * bool(clauses))
        before = step.goal.assuming(*equations, *clauses, *move.conditions[:1]) if kind == "name" else step.goal
        _go_on(page, step, before, step.parts)


def _eliminate(page: Page, step: Step, stated: str) -> None:
    settle(page, step)
    for after in (part.goal for part in step.parts if not is_settled(part) or not page.last_line):
        if conditions := _new_conditions(step.goal, after):
            page.say(f"Putting in {stated} gives {all_said(conditions)}")
        elif not page.ends_with(f" {stated}"):
            page.introduce(f"Put in {stated}")
        _new_question(page, step.goal, after)
    page.go_on(step)


def _replace(page: Page, step: Step, old: Node, new: Node) -> None:
    page.cover(step)
    if is_call(old, "simple"):  # That no root is repeated is seen once they are found.
        page.go_on(step)
        return
    found = [part for part in step.parts if part.goal.verb == "find" and part.goal.question == old][:1]
    if found:
        is_nested = isinstance(found[0].move, Substitute) and found[0].move.kind(found[0].goal) == "replace"
        page.introduce(f"First find {asked(old)}" * (not is_nested))
        page.tell(*found)
        page.resume(step.technique)
        outcome = f"So {asked(old)} {'are' if new.op in ('set', 'where') else 'is'} {f(new)}"
    else:
        page.hint(f"Find {f(old)} first" * bool(step.sides))
        settle(page, step)
        outcome = f"So {f(old)} = {f(new)}" if step.sides else f"We have {f(equation(old, new))}"
    page.say(outcome * any(show(part) not in page.last_line for part in (new.args if new.op == "set" else [new])))
    before = step.goal if has_values(old) else step.goal.assuming(equation(old, new))
    _go_on(page, step, before, step.parts[len(found) :])


def _go_on(page: Page, step: Step, before: Goal, parts: list[Step]) -> None:
    for part in parts:
        if conditions := _new_conditions(before, part.goal):
            page.say(f"{'The conditions become' if conditions[1:] else 'This gives'} {all_said(conditions)}")
        _new_question(page, before, part.goal)
    page.go_on(step, parts)


def _new_question(page: Page, before: Goal, after: Goal) -> None:
    if after.question != before.question and after.verb == "show":
        page.say(f"It remains to show that {said(after.question)}")
    elif after.question != before.question and after.ranging and not is_call(after.question, "values"):
        page.say(f"We need {asked(after.question)}")


def _new_conditions(before: Goal, after: Goal) -> list[Node]:
    """Those that are worth stating: the equations if there are any, or else a few of the bounds."""
    new = [g for g in spoken(after) if g not in before.givens and g.op != "!=" and not _is_spent(after, g)]
    return [given for given in new if given.op not in ("or", *ORDERINGS)] or new[:4]


def _is_spent(goal: Goal, given: Node) -> bool:
    """True whatever the unknowns are, now that something was put in."""
    if given.op == "=" and free_names(given):
        return Working(goal).in_letters().gap(given) == 0
    return is_closed(given) and Working(setting([])).holds(given)
