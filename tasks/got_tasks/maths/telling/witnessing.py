"""`witness`: counterexamples, bounds that are attained, and values that meet the givens."""

from contextlib import suppress

from got_tasks.maths.kernel.claims import AMBIGUOUS, IMPOSSIBLE
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import functions_in, is_point
from got_tasks.maths.telling.calculating import conclude, put_in
from got_tasks.maths.telling.deriving import COMPARISONS
from got_tasks.maths.telling.means import Means
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.proving import read_off
from got_tasks.maths.telling.restating import solving_for
from got_tasks.maths.telling.sides import (
    is_immediate,
    settle,
    spoken,
    telling,
)
from got_tasks.maths.telling.words import asked, chain, f, listed, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.testing import checked
from got_tasks.maths.theories.logic import Undefined
from got_tools.errors import CalculatorError
from got_tools.notation import ORDERINGS, Node, is_call
from got_tools.notation.binders import free_names


def _at(page: Page, step: Step, values: tuple[Node, ...]) -> Working:
    """A sheet on which the witness's names have their values."""
    w = page.working(step.goal)
    pairs = {value.args[0].text: value.args[1] for value in values if value.op == "=" and value.args[0].op == "name"}
    put_in(w, pairs | {text: value for text, value in step.goal.definitions.items() if text not in pairs})
    return w


def _met(w: Working) -> str:
    """The givens that can be tested at the witness."""
    instances = [
        w.filled(given)
        for given in spoken(w.goal)
        if not is_point(given) and given.args[0].text not in w.goal.definitions
    ]
    checks = [checked(w, each) for each in instances if not free_names(each) and each.op == "=" and len(f(each)) < 100]
    return f" ({'; '.join(checks[:3])})" if checks else ""


@telling(Witness)
def witness(page: Page, step: Step) -> None:
    assert isinstance(step.move, Witness)
    move, goal = step.move, step.goal
    values = listed(map(said, move.values))
    if step.claim == IMPOSSIBLE:
        page.open(step.technique)
        page.hint("Try small cases.")
        w = _at(page, step, move.values)
        statement = w.filled(goal.question)
        worked = (
            statement._replace(args=tuple(map(w.apart, statement.args))) if statement.op in COMPARISONS else statement
        )
        page.say(f"Take {values}, which the givens allow" if values else "")
        page.write(w, f"Then {checked(w, worked)}, so the statement is false")
    elif step.claim == AMBIGUOUS:
        page.open(step.technique)
        for each in (move.values, move.versus):
            w = _at(page, step, each)
            value = chain([goal.question, *w.forms(w.filled(goal.question))])
            page.write(
                w,
                f"The givens allow {listed(map(said, each))}, and then {value}",
            )
    elif goal.verb == "show":
        page.resume(step.technique)
        page.say(f"Take {values}")
    elif is_call(goal.question, "values"):
        _range(page, step)
    elif goal.ranging:
        _bound(page, step, values)
    else:
        page.open(step.technique) if free_names(goal.question) - goal.letters else page.resume(step.technique)
        page.cover(step)
        if free_names(goal.question) or functions_in(goal.question):
            settle(page, [s for s in step.sides if s.goal.givens == goal.givens and goal.question != step.claim])
        elif step.sides:
            conclude(page, step, page.working(goal), goal.question)
        page.resume(step.technique)
        page.cover(*step.walk())
        if not step.sides and not page.last_line.endswith(f"{f(step.claim)}.") and page.label(step) != step.claim:
            page.say(f"So {chain([page.label(step), goal.question, step.claim])}")
    page.cover(step)
    settle(page, step.sides)


def _range(page: Page, step: Step) -> None:
    if step.goal.ranging and not free_names(step.goal.ranging):
        page.resume(step.technique)
        page.cover(*step.walk())
        page.say(f"The other conditions can be met, so {f(step.goal.ranging)} is a value")
        return
    if all(map(is_immediate, step.sides)) and step.goal.ranging and step.goal.names == (step.goal.ranging.text,):
        page.resume(step.technique)
        page.cover(*step.walk())
        read_off(page, step)
        return
    page.open(step.technique)
    if step.claim.op == "set" and len(step.claim.args) == 1 and len(step.sides) == 2 and is_immediate(step.sides[1]):
        page.tell(step.sides[0])
        page.cover(*step.walk())
        page.say("The conditions can be met, so this is the one value")
        return
    if (
        step.claim.op == "where"
        and all(map(is_immediate, step.sides))
        and not spoken(step.goal)
        and len(step.goal.names) == 1
    ):
        w, y = page.working(step.goal), step.claim.args[0].args[0]
        if step.goal.ranging and (lines := solving_for(w, step.goal.ranging, y)):
            page.write(w, *lines, f"So {f(y)} is a value exactly when {said(step.claim.args[1])}")
            page.cover(*step.walk())
            return
    page.say(f"We show that {asked(step.goal.question)} are {f(step.claim)}, and that each is taken")
    page.hint("Bound the value, and then see that everything within the bounds is taken.")


def _by_means(page: Page, step: Step) -> list[str]:
    """Where the proof of the bound has no working, or uses AM-GM to no purpose."""
    assert isinstance(step.move, Witness) and step.goal.ranging
    moves = [each.move for each in step.walk()]
    if all(moves) and any(
        isinstance(move, Decide) or (isinstance(move, By) and move.theorem == "am-gm") for move in moves
    ):
        with suppress(CalculatorError, Undefined):
            means = Means(page.working(step.goal), _at(page, step, step.move.values).named)
            return means.bound(step.goal.ranging, step.claim, 1 if is_call(step.goal.question, "least") else -1)
    return []


def _bound(page: Page, step: Step, values: str) -> None:
    assert isinstance(step.move, Witness) and step.goal.ranging
    value = step.goal.ranging
    page.open("A bound")
    page.cover(step)
    page.say(f"We show that {f(Node('>=' if is_call(step.goal.question, 'least') else '<=', (value, step.claim)))}")
    page.hint("Find a bound, and then values that attain it.")
    if lines := _by_means(page, step):
        page.say(*lines)
        page.hint("Use AM-GM, with terms that can all be equal.")
        page.cover(*step.walk())
    for side in step.sides:
        is_the_bound = side.goal.question.op in ORDERINGS and side.goal.question.args[0] == value
        page.tell(side) if is_the_bound or not is_immediate(side) else page.cover(*side.walk())
    page.open("The bound is attained")
    w = _at(page, step, step.move.values)
    page.say(f"Take {values}, which the conditions allow{_met(w)}")
    filled = w.filled(value)
    if value.op != "name" and not free_names(filled):
        page.write(w, f"Then {chain([value, *w.forms(filled), step.claim])}")
    page.say(f"So {asked(page.label(step))} is {f(step.claim)}")
