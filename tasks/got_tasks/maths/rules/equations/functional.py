"""Functional equations: a few instances force the value, and a formula shows that there is such a function."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import conjunction, functions_in, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.equations.one_unknown import linear_root
from got_tasks.maths.rules.equations.shapes import difference
from got_tasks.maths.rules.equations.systems import multipliers
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories.polynomials import Form, Number, atoms, parts, raised, unknowns
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, conjuncts, is_call, name, number
from got_tools.notation.binders import bound_names, free_names, substitute

_POWERS = [(0, 1, 2, 3), (0, 1, -1, 2, -2)]
_SAMPLES = [Fraction(k, 7) for k in (15, 3, 23, 33, 5, 46, 53)]
_MOST_POINTS = 9


def _law(goal: Goal) -> tuple[Node, str] | None:
    """The one equation that holds for all real values of its names, and the one function in it."""
    laws = [given for given in goal.givens if given.op == "for"]
    if goal.names or len(laws) != 1 or laws[0].args[0].op != "=" or name("reals") not in laws[0].args[1].walk():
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
    binder, *conditions = conjuncts(law.args[1])
    within = conjunction([relation(binder.args[0], "in", binder.args[1]), *conditions])
    is_within = world_of(setting([])).truth(substitute(within, pairs)).yes is True
    return substitute(law.args[0], pairs) if is_within else None


def _with_formula(node: Node, function: str, formula: Node) -> Node:
    node = node._replace(args=tuple(_with_formula(arg, function, formula) for arg in node.args))
    return substitute(formula, {"x": node.args[0]}) if is_call(node, function) else node


@rule(45, "find", seconds=1)
def a_function_that_fits(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not (found := _law(goal)):
        return
    law, f = found
    points = [(a, b)[: len(bound_names(law))] for a, b in zip(_SAMPLES, _SAMPLES[2:] + _SAMPLES, strict=False)]
    equations = [*filter(None, (_instance(law, point) for point in points)), *(g for g in goal.givens if g.op == "=")]
    world = world_of(setting([relation(name("x"), "in", name("reals"))]))
    x = world.value(name("x"))[0]

    def gaps(formula: Number) -> Number:
        """All the equations' gaps, as the coefficients of one polynomial."""
        sides = [_with_formula(difference(*equation.args), f, tidy(formula)) for equation in equations]
        return sum(world.value(side)[0] * raised(x, k) for k, side in enumerate(sides))

    for powers in _POWERS:
        with suppress(TypeError):  # A power that is undefined at a given point has no value there.
            terms = [raised(x, k) if k >= 0 else world.value(Node("pow", (name("x"), number(k))))[0] for k in powers]
            if weights := multipliers(-gaps(0), [gaps(term) - gaps(0) for term in terms]):
                formula = tidy(sum(weight * term for weight, term in zip(weights, terms, strict=True)))
                domain = conjunction([relation(name("x"), "in", name("reals")), *_nonzero(formula)])
                clause = Node("for", (relation(call(f, name("x")), "=", formula), domain))
                value = tidy(world.value(_with_formula(goal.question, f, formula))[0])
                yield Offer("A function that fits", Witness((clause,), value), seconds=3)


def _nonzero(formula: Node) -> list[Node]:
    divides = any(part.op == "div" and free_names(part.args[1]) for part in formula.walk())
    return [relation(name("x"), "!=", number(0))] * divides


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
