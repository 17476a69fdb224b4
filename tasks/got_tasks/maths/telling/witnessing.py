"""`witness`: counterexamples, bounds that are attained, and values that meet the givens."""

from contextlib import suppress

from got_tasks.maths.kernel.claims import AMBIGUOUS, IMPOSSIBLE
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import functions_in, is_point
from got_tasks.maths.telling.calculating import conclude, put_in
from got_tasks.maths.telling.means import Means
from got_tasks.maths.telling.page import Page, Step, telling
from got_tasks.maths.telling.patterns import matches
from got_tasks.maths.telling.proving import read_off
from got_tasks.maths.telling.ranges import range_of
from got_tasks.maths.telling.sides import settle, spoken
from got_tasks.maths.telling.trees import compare
from got_tasks.maths.telling.words import asked, chain, f, listed, said
from got_tasks.maths.telling.working import UNKNOWN, Working, require
from got_tasks.maths.telling.working.testing import checked, worked
from got_tools.notation import ORDERINGS, Node, is_call
from got_tools.notation.binders import free_names


def _at(page: Page, step: Step, values: tuple[Node, ...]) -> Working:
    """A sheet on which the witness's names have their values."""
    w = page.working(step.goal)
    pairs = {x.text: value for x, value in matches("x = v", *values) if x.op == "name"}
    put_in(w, pairs | {text: value for text, value in step.goal.definitions.items() if text not in pairs})
    return w


@telling(Witness)
def witness(page: Page, step: Step, move: Witness) -> None:
    goal, values = step.goal, listed(map(said, move.values))
    if step.claim == IMPOSSIBLE:
        page.open(step.technique)
        page.hint("Try small cases.")
        page.say(f"Take {values}, which the givens allow" if values else "")
        w = _at(page, step, move.values)
        page.write(w, f"Then {checked(w, worked(w, w.filled(goal.question)))}, so the statement is false")
    elif step.claim == AMBIGUOUS:
        page.open(step.technique)
        for each in (move.values, move.versus):
            w = _at(page, step, each)
            value = chain([goal.question, *w.forms(w.filled(goal.question))])
            page.write(w, f"The givens allow {listed(map(said, each))}, and then {value}")
    elif goal.verb == "show":
        page.resume(step.technique)
        page.say(f"Take {values}")
    elif goal.ranging and is_call(goal.question, "values"):
        _range(page, step, goal.ranging)
    elif goal.ranging:
        _bound(page, step, move, goal.ranging)
    else:
        _forced(page, step)
    page.cover(step)
    settle(page, step)


def _forced(page: Page, step: Step) -> None:
    """The givens force the value. That they can be met goes without saying."""
    goal = step.goal
    page.open(step.technique) if free_names(goal.question) - goal.letters else page.resume(step.technique)
    page.cover(step)
    if free_names(goal.question) or functions_in(goal.question):
        settle(page, step, [s for s in step.sides if s.goal.givens == goal.givens and goal.question != step.claim])
    elif step.sides:
        conclude(page, step, page.working(goal), goal.question)
    page.pass_over(step)
    if not step.sides and not page.ends_with(f(step.claim)) and step.label != step.claim:
        page.say(f"So {chain([step.label, goal.question, step.claim])}")


def _range(page: Page, step: Step, value: Node) -> None:
    goal, claim, w = step.goal, step.claim, page.working(step.goal)
    is_immediate = all(side.is_immediate for side in step.sides)
    is_listed = not free_names(value) or (is_immediate and goal.names == (value.text,))
    is_a_function = claim.op == "where" and is_immediate and not spoken(goal) and len(goal.names) == 1
    page.resume(step.technique) if is_listed else page.open(step.technique)
    if not free_names(value):
        page.say(f"The other conditions can be met, so {f(value)} is a value")
    elif is_listed:
        read_off(page, step)
    elif claim.op == "set" and len(claim.args) == 1 and len(step.sides) == 2 and step.sides[1].is_immediate:
        page.tell(step.sides[0])
        page.say("The conditions can be met, so this is the one value")
    elif is_a_function and range_of(w, value, y := claim.args[0].args[0]):
        page.write(w, f"So {f(y)} is a value exactly when {said(claim.args[1])}")
    else:
        page.say(f"We show that {asked(goal.question)} are {f(claim)}, and that each is taken")
        page.hint("Bound the value, and then see that everything within the bounds is taken.")
        return
    page.pass_over(step)


def _bound(page: Page, step: Step, move: Witness, value: Node) -> None:
    sign, w = 1 if is_call(step.goal.question, "least") else -1, _at(page, step, move.values)
    page.open("A bound")
    page.cover(step)
    page.say(f"We show that {f(compare(value, '>=' if sign > 0 else '<=', step.claim))}")
    page.hint("Find a bound, and then values that attain it.")
    with suppress(*UNKNOWN):  # Where the proof of the bound has no working, or uses AM-GM to no purpose.
        require(step.is_checked and step.uses(Decide, "am-gm"))
        page.say(*Means(page.working(step.goal), w.named).bound(value, step.claim, sign))
        page.hint("Use AM-GM, with terms that can all be equal.")
        page.pass_over(step)
    for side in step.sides:
        is_the_bound = side.goal.question.op in ORDERINGS and side.goal.question.args[0] == value
        page.tell(side) if is_the_bound or not side.is_immediate else page.pass_over(side)
    page.open("The bound is attained")
    tests = [g for g in spoken(w.goal) if g.op == "=" and not is_point(g) and g.args[0].text not in w.goal.definitions]
    checks = [checked(w, each) for each in map(w.filled, tests) if not free_names(each) and len(f(each)) < 100]
    met = f" ({'; '.join(checks[:3])})" if checks else ""
    page.say(f"Take {listed(map(said, move.values))}, which the conditions allow{met}")
    if value.op != "name" and not free_names(filled := w.filled(value)):
        page.write(w, f"Then {chain([value, *w.forms(filled), step.claim])}")
    page.say(f"So {asked(step.label)} is {f(step.claim)}")
