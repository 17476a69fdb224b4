"""Theorems of logic."""

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.syntax import FALSE, clause_of, conjunction, defined, has_values, relation
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tools.errors import Refuted
from got_tools.notation import Node, call, conjuncts, is_call, name
from got_tools.notation.binders import all_names, binder_of, bound_names, fresh, substitute


def _statement(goal: Goal) -> Node:
    if goal.verb != "show" or has_values(goal.question):
        raise Refuted("this theorem shows a statement")
    return goal.question


@theorem("contradiction", ": the statement's denial leads to False")
def contradiction(goal: Goal) -> Instance:
    statement = _statement(goal)
    denied = goal.assuming(Node("not", (statement,))).showing(FALSE)
    return Instance([defined(statement), denied], statement)


@theorem("parts", ": each part of an `and` is shown on its own")
def parts(goal: Goal) -> Instance:
    return Instance(conjuncts(_statement(goal)), goal.question)


def _range(statement: Node) -> list[Node]:
    binder = binder_of(statement)
    if binder is None or not (statement.op == "for" or is_call(statement, "all")):
        raise Refuted("a statement with `for` or all(...) is needed")
    return list(conjuncts(statement.args[1]))


@theorem("generalising", ": a statement with `for` or all(...) is shown for any one member")
def generalising(goal: Goal) -> Instance:
    statement = _statement(goal)
    (binder, *conditions), taken = _range(statement), all_names(statement, *goal.givens)
    renamed = {}
    for text in (text for text in bound_names(statement) if text in goal.names):
        renamed[text] = name(fresh(taken))
        taken.add(renamed[text].text)
    assumed = [relation(substitute(binder.args[0], renamed), "in", binder.args[1])]
    assumed += [substitute(condition, renamed) for condition in conditions]
    general = goal_of([*goal.givens, *assumed], "show", substitute(statement.args[0], renamed))
    return Instance([defined(binder.args[1]), general], statement)


@theorem("instance", "GIVEN; VALUE; ...: a given with `for` or all(...) holds at these values of its names")
def instance(goal: Goal, given: Node, *values: Node) -> Instance:
    binder, *conditions = _range(given)
    if given not in goal.givens or len(values) != len(bound_names(given)):
        raise Refuted("an instance needs one of the givens, as it is written, and a value for each of its names")
    pairs = dict(zip(bound_names(given), values, strict=True))
    in_range = [relation(substitute(binder.args[0], pairs), "in", binder.args[1])]
    in_range += [substitute(condition, pairs) for condition in conditions]
    statement = substitute(given.args[0], pairs)
    if clause_of(given):  # A clause speaks only where its sides are defined, and then both are.
        in_range.append(Node("or", tuple(call("defined", side) for side in statement.args)))
    return Instance([conjunction(in_range)], statement)
