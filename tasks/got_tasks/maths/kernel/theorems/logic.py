"""Theorems of logic."""

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.moves.move import expect
from got_tasks.maths.kernel.syntax import FALSE, clause_of, conjunction, defined, has_values, in_range
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tools.errors import Refuted
from got_tools.notation import Node, call, conjuncts, is_call, name
from got_tools.notation.binders import all_names, binder_of, bound_names, fresh, substitute


def to_be_shown(goal: Goal) -> Node:
    if goal.verb != "show" or has_values(goal.question):
        raise Refuted("this theorem shows a statement")
    return goal.question


@theorem("contradiction", ": the statement's denial leads to False")
def contradiction(goal: Goal) -> Instance:
    statement = to_be_shown(goal)
    denied = goal.assuming(Node("not", (statement,))).showing(FALSE)
    return Instance([defined(statement), denied], statement)


@theorem("parts", ": each part of an `and` is shown on its own")
def parts(goal: Goal) -> Instance:
    return Instance(conjuncts(to_be_shown(goal)), goal.question)


def _is_general(statement: Node) -> bool:
    return binder_of(statement) is not None and (statement.op == "for" or is_call(statement, "all"))


@theorem("generalising", ": a statement with `for` or all(...) is shown for any one member")
def generalising(goal: Goal) -> Instance:
    statement = to_be_shown(goal)
    expect(_is_general(statement), "a statement with `for` or all(...) is needed")
    renamed, taken = {}, all_names(statement, *goal.givens)
    for text in (text for text in bound_names(statement) if text in goal.names):
        renamed[text] = name(fresh(taken))
        taken.add(renamed[text].text)
    assumed = in_range(statement, renamed)
    general = goal_of([*goal.givens, *assumed], "show", substitute(statement.args[0], renamed))
    return Instance([defined(assumed[0].args[1]), general], statement)


@theorem("instance", "GIVEN; VALUE; ...: a given with `for` or all(...) holds at these values of its names")
def instance(goal: Goal, given: Node, *values: Node) -> Instance:
    is_fitting = _is_general(given) and given in goal.givens and len(values) == len(bound_names(given))
    expect(is_fitting, "an instance needs a given with `for`, as it is written, and a value for each of its names")
    pairs = dict(zip(bound_names(given), values, strict=True))
    wanted, statement = in_range(given, pairs), substitute(given.args[0], pairs)
    if clause_of(given):  # A clause speaks only where its sides are defined, and then both are.
        wanted.append(Node("or", tuple(call("defined", side) for side in statement.args)))
    return Instance([conjunction(wanted)], statement)
