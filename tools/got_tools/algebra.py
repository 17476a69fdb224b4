"""The calculator's operations, from text in the notation to text in the notation. Only workers import this."""

from collections.abc import Callable
from functools import partial

import sympy
from sympy.core.function import AppliedUndef

from got_tools.errors import LimitError, NotationError
from got_tools.limits import MAX_LISTED_DEGREE
from got_tools.notation import RELATIONS, Node, parse, parse_all, show
from got_tools.symbolic import Expr, formal, from_sympy, to_sympy


def evaluate(formula: str, solvers: bool = True) -> str:
    return _each_side(parse(formula), partial(_worked_out, solvers=solvers))


def simplify(formula: str) -> str:
    """It gathers and cancels but never factors, since a factorisation would be a solution."""
    return _each_side(parse(formula), _gathered)


def expand(formula: str) -> str:
    return _each_side(parse(formula), sympy.expand)


def factor(formula: str) -> str:
    return _each_side(parse(formula), sympy.factor)


def substitute(formula: str, values: str, solvers: bool = True) -> str:
    """`values` is like `x = 2; a(n) = n*b(n)`. A sequence's formula replaces its terms at every index."""
    tree = parse(formula)
    equations = parse_all(values if ";" in values or values.count("=") < 2 else values.replace(",", ";"))
    if not equations or any(part.op != "=" or part.args[0].op not in ("name", "call") for part in equations):
        raise NotationError(f"`{values}` should give values, as in `x = 2; y = 3`")
    known = {part.args[0]: part.args[1] for part in equations}
    return _each_side(substituted(tree, known), partial(_worked_out, solvers=solvers))


def substituted(tree: Node, values: dict[Node, Node]) -> Node:
    tree = (
        Node(tree.op, tuple(substituted(arg, values) for arg in tree.args), tree.text) if tree not in values else tree
    )
    for pattern, value in values.items():
        is_general = all(arg.op == "name" for arg in pattern.args) and len(pattern.args) == len(tree.args)
        if pattern == tree or ((pattern.op, pattern.text) == (tree.op, tree.text) and is_general):
            return value.replace(dict(zip(pattern.args, tree.args, strict=True)))
    return tree


def shift_index(formula: str, distance: str) -> str:
    """Replace the index n by n + distance throughout."""
    tree, step = parse(formula), to_sympy(parse(distance))
    if not step.is_Integer:
        raise NotationError(f"the shift `{distance}` is not an integer")
    whole = sympy.Tuple(*map(to_sympy, tree.args if tree.op in RELATIONS else (tree,)))
    indices = set().union(*(term.free_symbols for term in whole.atoms(AppliedUndef))) or whole.free_symbols
    if len(indices) != 1:
        raise NotationError(f"`{formula}` should have exactly one index")
    [index] = indices
    return _each_side(tree, lambda side: side.subs(index, index + step))


def roots(equation: str) -> str:
    """All complex roots of a polynomial with rational coefficients, each as often as it occurs."""
    tree = parse(equation)
    left, right = map(to_sympy, tree.args) if tree.op == "=" else (to_sympy(tree), sympy.S.Zero)
    difference = left - right
    divisors = [part.args[1] for part in tree.walk() if part.op == "div"]
    divisors += [part.args[0] for part in tree.walk() if part.op == "pow" and to_sympy(part.args[1]).is_negative]
    has_poles = any(to_sympy(divisor).free_symbols for divisor in divisors)
    polynomial = difference.as_poly() if len(difference.free_symbols) == 1 and not has_poles else None
    if polynomial is None or not (polynomial.is_univariate and polynomial.gen.is_Symbol and polynomial.domain.is_Exact):
        raise NotationError(f"`{equation}` is not a polynomial equation in one unknown with rational coefficients")
    if polynomial.degree() > MAX_LISTED_DEGREE:
        raise LimitError(f"the degree passes the limit of {MAX_LISTED_DEGREE} for listing roots")
    return ", ".join(map(formal, polynomial.all_roots()))


def _worked_out(value: Expr, *, solvers: bool) -> Expr:
    bounds = [bound for total in value.atoms(sympy.Sum, sympy.Product) for _, *ends in total.limits for bound in ends]
    if not solvers and any(bound.is_infinite or bound.free_symbols & value.free_symbols for bound in bounds):
        raise NotationError("closed forms are not available: give a sum or a product whole numbers as its bounds")
    value = value.doit()
    return sympy.expand(sympy.radsimp(value)) if value.is_number else _gathered(value)


def _gathered(value: Expr) -> Expr:
    return min(sympy.powsimp(sympy.expand(value)), sympy.cancel(value), key=sympy.count_ops)


def _each_side(tree: Node, operation: Callable[[Expr], Expr]) -> str:
    def apply(side: Node) -> Node:
        value = to_sympy(side)
        if not isinstance(value, sympy.Expr):
            raise NotationError(f"`{show(side)}` is not an expression")
        if value.has(sympy.zoo, sympy.nan):
            raise NotationError(f"`{show(side)}` is undefined")
        return from_sympy(operation(value))

    return show(Node(tree.op, tuple(map(apply, tree.args))) if tree.op in RELATIONS else apply(tree))
