"""Functional equations: a few instances force the value, and a formula shows that there is such a function."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import conjunction, declarations, difference, functions_in, in_range, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.equations.one_unknown import linear_root
from got_tasks.maths.rules.equations.systems import multipliers
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sums.frame import combination, dot, total, value_in
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form, Number, atoms, parts, symbol, unknowns
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, conjuncts, is_call, name, number, parse
from got_tools.notation.binders import all_names, bound_names, free_names, substitute

_X = name("x")
_TRIALS = ("(1, x, x^2, x^3)", "(1, x, x^2, 1/x, 1/x^2)", "(1, x, 1/x, 1/(x - 1), 1/(x + 1))", "(1, log(x))")
_MOST_POINTS = 9


def _law(goal: Goal) -> tuple[Node, str] | None:
    """The one equation that holds for all real or rational values of its names, and the one function in it."""
    laws = [given for given in goal.givens if given.op == "for"]
    if goal.names or len(laws) != 1 or laws[0].args[0].op != "=":
        return None
    if all_names(laws[0].args[1]).isdisjoint({"reals", "rationals"}):
        return None
    functions = functions_in(laws[0])
    if len(functions) != 1 or len(bound_names(laws[0])) > 2 or functions != functions_in(goal.question):
        return None
    calls = _calls(laws[0], min(functions))
    return (laws[0], min(functions)) if len(calls) > 1 and all(len(part.args) == 1 for part in calls) else None


def _calls(node: Node, function: str) -> list[Node]:
    return list(dict.fromkeys(part for part in node.walk() if is_call(part, function)))


def _instance(law: Node, values: tuple[Number, ...]) -> Node | None:
    """None outside the law's range."""
    pairs = dict(zip(bound_names(law), map(tidy, values), strict=True))
    is_within = world_of(setting([])).truth(conjunction(in_range(law, pairs))).yes is True
    return substitute(law.args[0], pairs) if is_within else None


def _with_formula(node: Node, function: str, formula: Node) -> Node:
    node = node._replace(args=tuple(_with_formula(arg, function, formula) for arg in node.args))
    return substitute(formula, {"x": node.args[0]}) if is_call(node, function) else node


@rule(45, "find", seconds=1)
def a_function_that_fits(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not (found := _law(goal)):
        return
    law, f = found
    binder, *conditions = conjuncts(law.args[1])
    free, line = setting([*declarations(binder), *conditions]), relation(_X, "in", name("reals"))
    gaps = [difference(*given.args) for given in (law.args[0], *goal.givens) if given.op == "="]

    def gap(formula: Node) -> Number:
        """All the equations' gaps, as the coefficients of one polynomial."""
        return total(symbol(f"#{k}", "real") * value_in(free, _with_formula(g, f, formula)) for k, g in enumerate(gaps))

    for trial in map(parse, _TRIALS):
        with suppress(CalculatorError, Undefined):  # A term of the trial may be undefined at a given point.
            rest = gap(number(0))
            weights = combination([gap(each) - rest for each in trial.args], -rest, lambda part: bool(part.unknowns))
            if weights is not None:
                formula = tidy(dot(weights, [value_in(setting([line]), each) for each in trial.args]))
                divides = any(part.op == "div" and free_names(part.args[1]) for part in formula.walk())
                domain = conjunction([line, *[relation(_X, "!=", number(0))] * divides])
                clause = Node("for", (relation(call(f, _X), "=", formula), domain))
                value = value_in(setting([]), _with_formula(goal.question, f, formula))
                yield Offer("A function that fits", Witness((clause,), tidy(value)), seconds=3)


def _choices(law: Node, f: str, wanted: list[Number]) -> Iterator[tuple[Number, ...]]:
    """Values of the law's names at which it speaks of the wanted points, and of those that they lead to."""
    *others, last = bound_names(law)
    world = world_of(setting([relation(name(last), "in", name("reals"))]))
    [unknown] = atoms(world.value(name(last))[0])
    points = list(dict.fromkeys([*wanted, *[1, 2, 0, -1] * bool(others)]))
    for point in islice(points, _MOST_POINTS):  # The list grows on the way.
        for first in list(product(points[:_MOST_POINTS], repeat=len(others))):
            pairs = dict(zip(others, map(tidy, first), strict=True))
            arguments = [substitute(part.args[0], pairs) for part in _calls(law, f) if not functions_in(part.args[0])]
            for argument in arguments:
                gap = world.value(difference(argument, tidy(point)))[0]
                if isinstance(gap, Form) and unknowns(Form(gap.top)):
                    root = linear_root(Form(gap.top), unknown)
                    for value in [] if root is None else [root]:
                        reached = [world.value(substitute(other, {last: tidy(value)}))[0] for other in arguments]
                        points += [p for p in dict.fromkeys(reached) if p is not None and p not in points]
                        yield (*first, value)
    yield from ((n, 1) for n in range(-1, 13) if others)  # Step by step.


@rule(18, "show", seconds=1.5)
def putting_in_values(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The instances are linear equations in the function's values."""
    if goal.question.op != "=" or not (found := _law(goal)):
        return
    (law, f), known = found, [given for given in goal.givens if given.op == "="]
    world = world_of(setting([]))
    points = [world.value(part.args[0])[0] for node in (goal.question, *known) for part in _calls(node, f)]
    instances = {_instance(law, values): values for values in dict.fromkeys(_choices(law, f, points))}
    gaps = {}
    for equation in filter(None, [goal.question, *known, *instances]):
        with suppress(CalculatorError):
            if isinstance(gap := world.value(difference(*equation.args))[0], Form) and not any(parts(gap)[1]):
                gaps[equation] = gap
    usable = [equation for equation in gaps if equation != goal.question or equation in instances]
    weights = multipliers(gaps[goal.question], [gaps[equation] for equation in usable])
    terms = [(number(weight), equation) for weight, equation in zip(weights or [], usable, strict=False) if weight]
    if missing := [equation for _, equation in terms if equation not in known]:
        yield Offer("Putting in values", By("instance", (law, *map(tidy, instances[missing[0]]))), is_final=True)
    elif terms:
        yield Offer("Adding the equations", Combine(tuple(terms)))
