"""Where no technique applies: an example from z3, and `decide` for the rest."""

from collections.abc import Iterator

from got_tasks.maths.kernel.claims import flaw_in
from got_tasks.maths.kernel.evaluator import value_of
from got_tasks.maths.kernel.goals import FORMS, Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.evaluate import Candidates
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.moves.witness import Witness, at_witness
from got_tasks.maths.kernel.syntax import FALSE, conjunction, has_values, relation
from got_tasks.maths.kernel.world import worked_out, world_of
from got_tasks.maths.rules.reals.models import is_about_reals, model, witnesses
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.values import equal
from got_tools.errors import Undecided
from got_tools.notation import Node
from got_tools.notation.binders import free_names


def _value_at(goal: Goal, values: tuple[Node, ...], node: Node) -> Node | None:
    scope = next(world_of(at_witness(goal, values)[0]).solutions(), None)
    found = None if scope is None else worked_out(value_of(node), scope)
    return None if found is None else tidy(found)


def _algebraic_parts(goal: Goal, node: Node) -> Iterator[Node]:
    """The largest parts that can be worked out with symbols, such as V in numerator(V)."""
    if free_names(node) and free_names(node) <= set(goal.names):
        try:
            world_of(goal).value(node)
            yield node
        except Undecided:
            yield from (part for arg in node.args for part in _algebraic_parts(goal, arg))
    elif free_names(node) or node.op == "call":
        yield from (part for arg in node.args for part in _algebraic_parts(goal, arg))


@rule(170, "find", *FORMS, seconds=1)
def an_example_from_z3(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Once the question is its own answer, it remains to see that the givens can be met."""
    if goal.names and not flaw_in(goal.question, goal) and (found := model(*world_of(goal).hypotheses)):
        answer = goal.question if free_names(goal.question) else tidy(world_of(goal).value(goal.question)[0])
        yield from (Offer("An example", Witness(values, answer)) for values in witnesses(goal, found))


@rule(750, "find", *FORMS, seconds=3)
def an_example_and_its_value(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not goal.names or (has_values(goal.question) and not goal.ranging):
        return
    if not is_about_reals(goal) and not any(part.text == "complexes" for given in goal.givens for part in given.walk()):
        return
    world = world_of(goal)
    if not (found := model(*world.hypotheses)):
        yield Offer("A contradiction", Candidates((FALSE,)))
        return
    for values in () if goal.ranging else witnesses(goal, found):
        if not flaw_in(goal.question, goal):
            yield Offer("An example", Witness(values, goal.question))
        elif not goal.letters and (value := _value_at(goal, values, goal.question)):
            yield from _forcing(goal, values, value)
            if (waves := found.waves()) and not set(waves) <= set(goal.givens):
                yield Offer("The sine and cosine first", Cases((conjunction(waves),)))
            return


def _forcing(goal: Goal, values: tuple[Node, ...], value: Node) -> Iterator[Offer]:
    world, part = world_of(goal), next(_algebraic_parts(goal, goal.question), goal.question)
    if part != goal.question and (inner := _value_at(goal, values, part)):
        yield Offer("The value is forced", Substitute((relation(part, "=", inner),)))
        return
    yield Offer("The value is forced", Witness(values, value))
    form, defined = world.value(goal.question)
    if other := model(*world.hypotheses, defined, logic.negation(equal(form, world.value(value)[0]))):
        yield from (Offer("Two answers", Witness(values, versus=second)) for second in witnesses(goal, other))
