"""The calculator's operations, from text to text, on the kernel's evaluator. Only workers import this."""

from collections.abc import Callable
from functools import partial

from got_tasks.maths.kernel.claims import FINDINGS, IMPOSSIBLE
from got_tasks.maths.kernel.closed import is_negative
from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.stating import state
from got_tasks.maths.kernel.syntax import TRUE, conjunction, difference, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.evaluation.forms import product_of_factors, shortest
from got_tasks.maths.rules.planning import Planner
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Form, atoms, coefficients, unknowns
from got_tasks.maths.theories.roots import Roots
from got_tasks.maths.theories.values import Infinite, Value, ascending, scalar
from got_tools.errors import NotationError, Undecided
from got_tools.notation import RELATIONS, Node, integer_value, is_term, name, number, parse, parse_all, show, show_all
from got_tools.notation.binders import free_names, substitute as put

_SECONDS = 4.0
_INDICES_TRIED = 12


def evaluate(formula: str, solvers: bool = True) -> str:
    return _each_side(parse(formula), partial(_worked_out, solvers=solvers))


def simplify(formula: str) -> str:
    """It gathers and cancels but never factors, since a factorisation would be a solution."""
    return _each_side(parse(formula), lambda side: tidy(_value(side)))


expand = simplify


def factor(formula: str) -> str:
    return _each_side(parse(formula), lambda side: product_of_factors(scalar(_value(side))))


def substitute(formula: str, values: str, solvers: bool = True) -> str:
    """`values` is like `x = 2; a(n) = n*b(n)`. A sequence's formula replaces its terms at every index."""
    equations = parse_all(values if ";" in values or values.count("=") < 2 else values.replace(",", ";"))
    if not equations or any(part.op != "=" or part.args[0].op not in ("name", "call") for part in equations):
        raise NotationError(f"`{values}` should give values, as in `x = 2; y = 3`")
    tree = _with_terms(parse(formula), {part.args[0]: part.args[1] for part in equations if part.args[0].op == "call"})
    tree = put(tree, {part.args[0].text: part.args[1] for part in equations if part.args[0].op == "name"})
    return _each_side(tree, partial(_worked_out, solvers=solvers))


def _with_terms(tree: Node, formulas: dict[Node, Node]) -> Node:
    if tree in formulas:
        return formulas[tree]
    tree = tree._replace(args=tuple(_with_terms(arg, formulas) for arg in tree.args))
    for term, value in formulas.items():
        is_general = all(arg.op == "name" for arg in term.args) and len(term.args) == len(tree.args)
        if term == tree or (tree.op == "call" and term.text == tree.text and is_general):
            return put(value, {index.text: arg for index, arg in zip(term.args, tree.args, strict=True)})
    return tree


def shift_index(formula: str, distance: str) -> str:
    """Replace the index n by n + distance throughout."""
    tree, step = parse(formula), _value(parse(distance))
    if type(step) is not int:
        raise NotationError(f"the shift `{distance}` is not an integer")
    indices = frozenset().union(*(free_names(part) for part in tree.walk() if is_term(part))) & free_names(tree)
    if len(indices := indices or free_names(tree)) != 1:
        raise NotationError(f"`{formula}` should have exactly one index")
    [index] = indices

    def gathered(node: Node) -> Node:
        is_linear = all(part.op in ("add", "neg", "mul", "name", "number") for part in node.walk())
        if node.op == "add" and is_linear and free_names(node) == {index}:
            return tidy(_value(node))
        return node._replace(args=tuple(map(gathered, node.args)))

    return show(gathered(put(tree, {index: Node("add", (name(index), number(step)))})))


def roots(equation: str) -> str:
    """All complex roots of a polynomial with rational coefficients, each as often as it occurs."""
    tree = parse(equation)
    gap = difference(*tree.args) if tree.op == "=" else tree
    goal = _goal(gap)
    value, defined = world_of(goal_of([given for given in goal.givens if given.op == "in"], "show", TRUE)).value(gap)
    if not isinstance(value, Form) or defined is not True or [part.head for part in atoms(value)] != ["name"]:
        raise NotationError(f"`{equation}` is not a polynomial equation in one unknown with rational coefficients")
    found = list(Roots(coefficients(value, min(unknowns(value)))).members())
    in_order = ascending(filter(constants.is_real, found)) + [root for root in found if not constants.is_real(root)]
    return ", ".join(show(tidy(root)) for root in in_order)


def check_closed_form(recurrence: str, initial_values: str, formula: str) -> str:
    """Terms that agree prove nothing, so without a proof the reply says that it is undecided."""
    definition, rule, values = parse(formula), parse(recurrence), parse_all(initial_values.replace(",", ";"))
    term = definition.args[0] if definition.op == "=" else definition
    if definition.op != "=" or term.op != "call" or [arg.op for arg in term.args] != ["name"]:
        raise NotationError(f"`{formula}` should be like `a(n) = 2^n - 1`")
    if rule.op != "=" or not values or any(value.op != "=" for value in values):
        raise NotationError("the recurrence and the initial values should be equations, such as `a(1) = 1`")
    index, first = _index_and_start(rule, values, term.text)
    cases = [(value, value, "") for value in values]
    cases += [(rule, put(rule, {index: number(n)}), f" at {index} = {n}") for n in range(first, first + _INDICES_TRIED)]
    for written, case, where in cases:
        if fault := _fault(_with_terms(case, {term: definition.args[1]})):
            return f"Wrong: `{show(written)}`{where} {fault}"
    statement = _with_terms(conjunction([*values, rule]), {term: definition.args[1]})
    proof = Planner()(state(f"{index} in integers; {index} >= {first}; show {show(statement)}"), _SECONDS)
    if proof and proof.claim == IMPOSSIBLE and isinstance(proof.move, Witness):
        return f"Wrong: `{show(rule)}` fails at {show_all(proof.move.values)}"
    if proof and proof.claim == TRUE:
        return (
            f"Holds: the formula gives the initial values, and satisfies the recurrence for every {index} >= {first}."
        )
    return f"Undecided: the first {_INDICES_TRIED} indices show no error, but the identity could not be established."


def _index_and_start(rule: Node, values: tuple[Node, ...], sequence: str) -> tuple[str, int]:
    """The rule holds from where its earliest term is the first one given."""
    given = [integer_value(index) for value in values for index in _indices(value, sequence)]
    if not given or None in given:
        raise NotationError(f"the initial values should be like `{sequence}(1) = 1; {sequence}(2) = 3`")
    used = _indices(rule, sequence)
    names = frozenset().union(*map(free_names, used))
    offsets = [_value(difference(index, name(min(names)))) for index in used if names]
    if len(names) != 1 or any(type(offset) is not int for offset in offsets):
        raise NotationError(f"the recurrence should relate terms like `{sequence}(n)` and `{sequence}(n + 1)`")
    return min(names), min(index or 0 for index in given) - min(offsets)


def _indices(tree: Node, sequence: str) -> list[Node]:
    return [node.args[0] for node in tree.walk() if (node.op, node.text) == ("call", sequence)]


def _fault(equation: Node) -> str | None:
    goal = _goal(Node("tuple", equation.args))
    sides, defined = world_of(goal).value(goal.question)
    if defined is False:
        return "is undefined"
    is_false = world_of(goal).truth(relation(goal.question.args[0], "=", goal.question.args[1])).no is True
    return (
        f"fails: the formula makes its sides {' and '.join(show(tidy(side)) for side in sides)}" if is_false else None
    )


def _goal(node: Node) -> Goal:
    return state(f"simplify {show(node)}", lambda constant: is_negative(show(constant)))


def _value(node: Node) -> Value:
    goal = _goal(node)
    value, defined = world_of(goal).value(goal.question)
    if defined is False:
        raise NotationError(f"`{show(node)}` is undefined")
    return value


def _worked_out(node: Node, *, solvers: bool) -> Node:
    """A series, or a sum up to n, takes the rules."""
    is_total = any(part.text in ("sum", "product", "limit") for part in node.walk())
    try:
        value = _value(node)
        if not is_total or not isinstance(value, Form) or all(part.head == "name" for part in unknowns(value)):
            return shortest(value) if solvers else tidy(value)
    except Infinite:
        pass
    if not solvers:
        raise NotationError("closed forms are not available: give a sum or a product whole numbers as its bounds")
    ends = {text for part in node.walk() if len(part.args) == 4 for end in part.args[2:] for text in free_names(end)}
    whole = [f"{text} in integers; {text} >= 1; " for text in sorted(ends & free_names(node))]
    question = show(Node("command", (node, *map(name, sorted(free_names(node)))), "find"))
    proof = Planner()(state("".join([*whole, question])), _SECONDS)
    if proof is None:
        raise Undecided(f"`{show(node)}` could not be worked out")
    if proof.claim in FINDINGS:
        raise NotationError(f"`{show(node)}` is undefined")
    return proof.claim


def _each_side(tree: Node, operation: Callable[[Node], Node]) -> str:
    return show(Node(tree.op, tuple(map(operation, tree.args))) if tree.op in RELATIONS else operation(tree))
