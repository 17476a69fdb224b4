"""The move `iterate`: at one point t, the iterates f(n, t) of a function are an ordinary sequence."""

from collections.abc import Sequence

from got_tasks.recurrence.givens import (
    IMPOSSIBLE,
    Goal,
    Statement,
    asked_of,
    formulas_of,
    goal_of,
    sequence_names,
    statement_of,
    term_goal,
)
from got_tasks.recurrence.moves.formulas import Settled
from got_tasks.recurrence.moves.setting import Setting
from got_tasks.recurrence.spelling import Move
from got_tasks.recurrence.terms.trees import free_names, substitute
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node, call, conjuncts, integer_value, name, number
from got_tools.symbolic import to_sympy


def check(goal: Goal, move: Move, premises: Sequence[Settled], claim: str) -> None:
    orbit = goal_of(orbit_goal(goal))
    settled = next((premise.claim for premise in premises if premise.goal == orbit), IMPOSSIBLE)
    if settled == IMPOSSIBLE:
        raise Refuted(f"`iterate` NEEDs the general term of: {orbit.text()}")
    if claim == IMPOSSIBLE or formulas_of(orbit, settled) != formulas_of(goal, claim):
        raise Refuted("the claim should repeat the formula that was found for the sequence")


def orbit_goal(goal: Goal) -> str:
    """The givens must be f(first, x) = ... and f(n + 1, x) = ..., and otherwise say nothing of f."""
    asked = asked_of(goal)
    function = asked.terms[0].text
    own = sorted((given for given in goal.givens if function in sequence_names([given])), key=_is_step)
    if len(asked.terms) != 1 or asked.terms[0].args[:1] != (name(asked.index),) or list(map(_is_step, own)) != [0, 1]:
        raise Undecided("the givens do not define the iterates of one function")
    (first_head, first), (step_head, step) = (given.args[0].args for given in own)
    start, (_, x), (_, y), (_, point) = (
        integer_value(first_head.args[0]),
        first_head.args,
        step_head.args,
        asked.terms[0].args,
    )
    everywhere = [Node("in", (variable, name("reals"))) for variable in (x, y)]
    ranged = [part for part in conjuncts(own[1].args[1]) if part != everywhere[1]]
    span = statement_of(Node("for", (step, Node("and", tuple(ranged)))))
    is_plain = own[0].args[1] == everywhere[0] and len(ranged) + 1 == len(conjuncts(own[1].args[1]))
    if not (is_plain and span and span.index and not span.conditions and start is not None and x.op == y.op == "name"):
        raise Undecided("the iterates are not defined for every real argument")
    back = to_sympy(name(span.index)) + 1 - to_sympy(step_head.args[0])
    if back not in (0, 1) or span.start - back != start or asked.start < start or asked.index in free_names(point):
        raise Undecided("the iterates do not follow on from the first")
    others = [given for given in goal.givens if given not in own]
    if Setting(tuple(others)).others or any(part.op == "name" and part.text == "I" for part in point.walk()):
        raise Undecided("the iterates are not defined at that point")
    sequence = next(
        letter for letter in "abcduvw" if letter not in {p.text for g in (*goal.givens, point) for p in g.walk()}
    )
    previous = to_sympy(step_head.args[0]) - 1
    if step.text == function and len(step.args) == 2 and to_sympy(step.args[0]) == previous:
        inner = step.args[1]  # Iterates commute: f(n, g(x)) = g(f(n, x)) where g is f(1, .).
        if start == 1 and inner in (call(function, number(1), y), substitute(first, {x.text: y})):
            step = call(function, number(1), call(function, step.args[0], y))

    def along(node: Node) -> Node:
        if node.op == "call" and node.text == function and len(node.args) == 2:
            if to_sympy(node.args[0]) == previous and node.args[1] == y:
                return call(sequence, node.args[0])
            if integer_value(node.args[0]) == start:
                return substitute(first, {x.text: along(node.args[1])})
        return point if node == y else node._replace(args=tuple(map(along, node.args)))

    rule = Statement(Node("=", (call(sequence, step_head.args[0]), along(step))), span.index, span.start)
    givens = [*others, Node("=", (call(sequence, number(start)), substitute(first, {x.text: point}))), rule.node()]
    if function in sequence_names(givens) or span.index in free_names(point) | free_names(first):
        raise Undecided("each iterate should follow from the one before")
    return term_goal(givens, [sequence], asked.start, asked.index)


def _is_step(given: Node) -> int:
    """0 for the first iterate, 1 for the step, and 2 for anything else."""
    head = given.args[0].args[0] if given.op == "for" and given.args[0].op == "=" else given
    if head is given or head.op != "call" or len(head.args) != 2:
        return 2
    return int(integer_value(head.args[0]) is None)
