"""Theorems of logic."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.moves.move import expect, follows
from got_tasks.maths.kernel.syntax import FALSE, clause_of, conjunction, defined, has_values, in_range, with_index
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories.logic import disjunction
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
    statement = substitute(given.args[0], pairs)
    return Instance([conjunction([*in_range(given, pairs), *_has_a_say(given, statement)])], statement)


def _has_a_say(given: Node, statement: Node) -> list[Node]:
    """A clause speaks only where one of its sides is defined, and then both are."""
    return [Node("or", tuple(call("defined", side) for side in statement.args))] if clause_of(given) else []


@theorem("instances", "VALUE; ...: every given with `for` holds at each of these values that is in its range")
def instances(goal: Goal, *values: Node) -> Instance:
    ranged = [given for given in goal.givens if given.op == "for" and binder_of(given)]
    return Instance([], conjunction(fact for value in values for given in ranged for fact in _at(goal, given, value)))


def _at(goal: Goal, given: Node, value: Node) -> Iterator[Node]:
    bound, members, world = bound_names(given), value.args if value.op == "tuple" else (value,), world_of(goal)
    if len(bound) != len(members):
        return
    pairs = dict(zip(bound, members, strict=True))
    needs = in_range(given, pairs)
    if any(world.truth(need).yes is False for need in needs):
        return
    statement = with_index(given.args[0], bound[0], value) if value.op != "tuple" else substitute(given.args[0], pairs)
    needs += _has_a_say(given, statement)
    left = conjunction(need for need in needs if not follows(goal, world.truth(need).yes))
    if world.truth(statement).yes is not True and follows(goal, disjunction(world.truth(left))):
        yield statement if left == name("True") else call("implies", left, statement)
