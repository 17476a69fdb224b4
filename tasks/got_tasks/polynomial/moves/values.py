"""Moves that work out a value from what the premises established."""

import sympy

from got_tasks.polynomial.goals import (
    Aggregate,
    Goal,
    aggregate_of,
    free_names,
    is_collection,
    solutions_of,
    substituted,
    without_simple,
)
from got_tasks.polynomial.moves.arithmetic import FUNCTIONS
from got_tasks.polynomial.moves.context import Context, Everything, NoAnswer, Outcome, same
from got_tasks.polynomial.moves.equation import Equation
from got_tasks.polynomial.moves.scope import Point, Scope
from got_tasks.polynomial.syntax import AMBIGUOUS, IMPOSSIBLE, TRUE, excluded_by
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node, is_call, show
from got_tools.symbolic import Expr, from_sympy

_COMBINED = {"sum": sympy.Add, "product": sympy.Mul, "least": FUNCTIONS["min"], "greatest": FUNCTIONS["max"]}


class Evaluator(Scope):
    """A scope that looks sets and aggregates up among the premises."""

    def __init__(self, step: Context) -> None:
        super().__init__(step.goal.assumptions)
        self.step = step

    def value(self, node: Node, point: Point | None = None) -> Expr:
        if (aggregate := aggregate_of(node)) is None:
            return super().value(node, point)
        if not is_call(aggregate.collection, "values"):
            for goal, claim in self.step.usable():
                if goal.verb == "find" and same(self.step.scope, goal.question, at(node, point or {})):
                    return outcome_of(self, claim)
        return self._aggregated(aggregate, point or {})

    def _aggregated(self, aggregate: Aggregate, point: Point) -> Expr:
        kind, members = aggregate.kind, self.members(aggregate.collection, point)
        if kind == "count":
            return sympy.Integer(len(members))
        if kind == "the" or (not members and kind != "sum"):
            return the_only(self.distinct(members))
        terms = [self.value(aggregate.term, {**point, aggregate.variable.text: member}) for member in members]
        return _COMBINED[kind](*terms)

    def members(self, collection: Node, point: Point) -> list[Expr]:
        """With repeated roots repeated."""
        if collection.op == "set":
            return super().members(collection, point)
        if is_call(collection, "values"):
            if point:
                raise Undecided("`values` cannot stand inside a case or a sum")
            wanted = Goal(self.step.goal.givens, "find", collection).text()
            return self.distinct(self.step.listed(self.step.claim_for(wanted)))
        is_simple = is_call(collection, "simple")
        solutions = solutions_of(at(without_simple(collection), point))
        if solutions is None:
            raise Undecided(f"the members of `{show(collection)}` are not known")
        members = self.distinct(self.step.members_of(solutions))
        if not (is_simple or solutions.repeated):
            return members
        equation = Equation(self, solutions)
        if solutions.repeated and not equation.is_polynomial:
            raise Undecided("only a polynomial's roots have multiplicities")
        repeated = [member for member in members for _ in range(equation.multiplicity(member))]
        if is_simple and len(repeated) > len(members):
            raise NoAnswer(AMBIGUOUS)
        return repeated

    def outcome(self, question: Node, point: Point) -> Outcome:
        return self.members(question, point) if is_collection(question) else self.value(question, point)


def at(node: Node, point: Point) -> Node:
    return substituted(node, {word: from_sympy(point[word]) for word in free_names(node) & point.keys()})


def the_only(values: list[Expr]) -> Expr:
    if len(values) != 1:
        raise NoAnswer(AMBIGUOUS if values else IMPOSSIBLE)
    return values[0]


def outcome_of(scope: Scope, claim: Node | str) -> Outcome:
    if claim in (IMPOSSIBLE, AMBIGUOUS):
        raise NoAnswer(claim)
    if isinstance(claim, str):
        return claim
    if everything := excluded_by(claim):
        return Everything(everything[0], [scope.value(member) for member in everything[1]])
    return [scope.value(member) for member in claim.args] if claim.op == "set" else scope.value(claim)


def evaluate(step: Context) -> Outcome:
    """Work the question out. The givens may only be assumptions, unless it asks about their `values`."""
    goal, evaluator = step.goal, Evaluator(step)
    if goal.givens != goal.assumptions:
        outside = _without_values(goal.question)
        if goal.verb != "find" or outside == goal.question or free_names(outside) & goal.unknowns:
            raise Refuted("the givens must be used: see `confirm`, `vieta` and `cases`")
    if goal.verb == "find":
        return evaluator.outcome(goal.question, {})
    if not evaluator.holds(goal.question):
        raise Refuted(f"`{show(goal.question)}` is false")
    return TRUE


def _without_values(node: Node) -> Node:
    return Node("set") if is_call(node, "values") else node._replace(args=tuple(map(_without_values, node.args)))


def confirm(step: Context) -> Outcome:
    """Givens that name nothing are true, and can be dropped; or one is false, and there is no answer."""
    goal, evaluator = step.goal, Evaluator(step)
    if goal.verb != "find" or not goal.assertions:
        raise Refuted("`confirm` is for a `find` goal with givens that are simply true or false")
    if not all(map(evaluator.holds, goal.assertions)):
        return IMPOSSIBLE
    rest = goal._replace(givens=tuple(given for given in goal.givens if given not in goal.assertions))
    return outcome_of(step.scope, step.claim_for(rest.text()))
