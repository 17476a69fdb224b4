"""Functional equations: a trial formula shows that there is a solution, and a few instances force the value."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, product

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import declarations, functions_in, has_values, relation
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.induction import is_plain
from got_tasks.maths.rules.sequences.recurrence import constraints_of, terms_in
from got_tasks.maths.rules.sums.frame import combination, dot, filled, over, total, value_in
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Number, symbol, unknowns
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, conjuncts, name, number
from got_tools.notation.binders import bound_names, free_names, substitute

_X = name("x")
_TRIALS = ("(1, x, x^2, x^3)", "(1, x, x^2, 1/x, 1/x^2)", "(1, x, 1/x, 1/(x - 1), 1/(x + 1))", "(1, log(x))")
_MOST_INSTANCES = 24


def _equation(goal: Goal) -> tuple[Node, str] | None:
    """The one rule of a goal, if it is an equation about one function of a real number that no clause defines."""
    rules = constraints_of(goal)
    if len(rules) != 1 or goal.names or goal.clauses or has_values(goal.question) or rules[0].args[0].op != "=":
        return None
    functions = functions_in(rules[0])
    is_real = any(part.text in ("reals", "rationals") for part in rules[0].args[1].walk())
    return (rules[0], min(functions)) if is_real and len(functions) == 1 else None


def _with_formula(node: Node, function: str, formula: Node) -> Node:
    node = node._replace(args=tuple(_with_formula(arg, function, formula) for arg in node.args))
    return substitute(formula, {"x": node.args[0]}) if node.op == "call" and node.text == function else node


def _formulas(goal: Goal, given: Node, function: str) -> Iterator[Node]:
    """For equations that are linear in the function's values."""
    binder, *conditions = conjuncts(given.args[1])
    free = setting([*declarations(binder), *conditions])
    equations = [given.args[0], *(other for other in goal.givens if other.op == "=")]
    markers = [symbol(f"#{place}", "real") for place in range(len(equations))]

    def gap(formula: Node) -> Number:
        sides = [[value_in(free, _with_formula(side, function, formula)) for side in e.args] for e in equations]
        return total(marker * (left - right) for marker, (left, right) in zip(markers, sides, strict=True))

    for trial in map(filled, _TRIALS):
        with suppress(CalculatorError, Undefined):
            rest = gap(number(0))
            weights = combination([gap(each) - rest for each in trial.args], -rest, lambda part: bool(part.unknowns))
            if weights is not None:
                line = setting([relation(_X, "in", name("reals"))])
                formula = spelled(dot(weights, [value_in(line, each) for each in trial.args]))
                if gap(formula) == 0:
                    yield formula


@rule(76, "find", seconds=2)
def a_trial_formula(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if found := _equation(goal):
        for formula in _formulas(goal, *found):
            value = value_in(setting(()), _with_formula(goal.question, found[1], formula))
            chosen = Node("for", (relation(call(found[1], _X), "=", formula), relation(_X, "in", name("reals"))))
            yield Offer("A function that fits", Witness((chosen,), tidy(value)))
            return


@rule(136, "show", seconds=1.5)
def well_chosen_values(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Instances at the numbers that the problem names, and at those that they bring in."""
    if not (found := _equation(goal)) or goal.question.op != "=":
        return
    given = found[0]
    closed = [goal.question, *(other for other in goal.givens if other != given)]
    named = [value_in(goal, term.args[0]) for node in closed for term in terms_in(node)]
    reached = list(dict.fromkeys(value for value in named if not unknowns(value)))
    for values in _choices(given, reached):
        useful = [value for value in values if By("instances", (value,)).instance(goal).conclusion.args]
        if not is_plain(goal.assuming(By("instances", tuple(useful)).instance(goal).conclusion)):
            continue
        for value in reversed(useful[:]):
            fewer = [other for other in useful if other != value]
            if is_plain(goal.assuming(By("instances", tuple(fewer)).instance(goal).conclusion)):
                useful = fewer
        if useful:
            yield Offer("Putting in well-chosen values", By("instances", tuple(useful)))
        return


def _choices(given: Node, reached: list[Number]) -> Iterator[list[Node]]:
    bound = bound_names(given)
    if len(bound) == 1:
        for _ in range(3):
            inner = [term.args[0] for term in terms_in(given.args[0]) if free_names(term)]
            for value, argument in product(reached[:], inner):
                with suppress(CalculatorError):
                    reached.append(value_in(setting(()), substitute(argument, {bound[0]: spelled(value)})))
            reached = list(dict.fromkeys(reached))
            yield [spelled(value) for value in reached[:_MOST_INSTANCES]]
    elif len(bound) == 2:
        pairs = [pair for a, b in combinations(reached, 2) for pair in ((b, a - b), (b, over(a, b or 1)))]
        pairs += [(a, b) for a in reached for b in (0, 1, a, -a)]
        steps = [(n, 1) for n in range(-1, 13)]
        for chosen in (pairs, [*pairs, *steps], [(b, a) for a, b in pairs]):
            yield [Node("tuple", tuple(map(spelled, pair))) for pair in dict.fromkeys(chosen)][:_MOST_INSTANCES]
