"""How the functions of a polynomial and its variable are evaluated."""

from collections.abc import Callable
from itertools import count

from got_tasks.maths.kernel.evaluator import VALUES, Evaluate, Scope, value_of
from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.elementary import choice, divide
from got_tasks.maths.theories.intervals import POSITIVE
from got_tasks.maths.theories.polynomials import (
    Form,
    Kind,
    Number,
    atoms,
    coefficients,
    lowest,
    parts,
    raised,
    reciprocal,
    symbol,
    unknowns,
)
from got_tasks.maths.theories.roots import Roots, trimmed, value_at
from got_tasks.maths.theories.values import Value, scalar, whole
from got_tools.errors import Undecided
from got_tools.notation import Node
from got_tools.notation.binders import free_names

Coefficients = dict[int, Number]
_variables = (f"#x{index}" for index in count())


def _kinds(node: Node) -> tuple[Kind, ...]:
    """A polynomial may be given as a function of real numbers, whose value at other numbers is open."""
    return ("complex", "real") if functions_in(node) and not _takes_parts(node) else ("complex",)


def _takes_parts(node: Node) -> bool:
    """Whether it may be a polynomial on the real line alone."""
    return any(part.text in ("conjugate", "re", "im", "abs", "norm", "distance", "arg") for part in node.walk())


def _polynomial(node: Node, variable: Node) -> Callable[[Scope], Coefficients]:
    if variable.op != "name":
        raise Undecided("the variable of a polynomial must be a name")
    value = value_of(node)

    def run(scope: Scope) -> Coefficients:
        for kind in _kinds(node):
            inner = scope.inner()
            inner[variable.text] = x = symbol(next(_variables), kind)
            mark = len(logic.guards)
            found = scalar(value(inner))
            if not unknowns(tuple(logic.guards[mark:])).isdisjoint(atoms(x)):
                break
            if not any(part.head == "if" and part.unknowns & atoms(x) for part in atoms(found)):
                return dict(coefficients(found, min(atoms(x))))
        raise Undecided("the expression is not a polynomial in its variable")

    return run


def _roots(node: Node) -> Evaluate:
    polynomial = _polynomial(*node.args)
    return lambda scope: Roots(polynomial(scope))


def _numbered_root(node: Node) -> Evaluate:
    names = sorted(free_names(node.args[0]))
    if len(names) != 1:
        raise Undecided("CRootOf needs a polynomial in one letter")
    polynomial, index = _polynomial(node.args[0], Node("name", text=names[0])), value_of(node.args[1])
    return lambda scope: Roots(polynomial(scope)).numbered(whole(index(scope)))


def _coefficient(node: Node) -> Evaluate:
    """Negative and fractional powers are allowed, as in the constant term of (x + 1/x)^6."""
    value, variable, degree = value_of(node.args[0]), node.args[1].text, value_of(node.args[2])
    if any(part.text in ("abs", "min", "max", "cases") for part in node.args[0].walk()):
        raise Undecided("the expression is not a polynomial in its variable")
    scale = (
        60
        if any(part.text in ("sqrt", "root") or (part.op == "pow" and part.args[1].args) for part in node.walk())
        else 1
    )
    divides = any(part.op == "div" and variable in free_names(part.args[1]) for part in node.walk())
    is_positive = scale > 1 or (divides and not _takes_parts(node) and not functions_in(node))
    if functions_in(node) and not divides and scale == 1:
        polynomial = _polynomial(*node.args[:2])
        return lambda scope: polynomial(scope).get(whole(degree(scope)), 0)

    def run(scope: Scope) -> Value:
        inner = scope.inner()
        x = symbol(next(_variables), "real", POSITIVE) if is_positive else symbol(next(_variables), "complex")
        inner[variable] = raised(x, scale)
        mark = len(logic.guards)
        found = scalar(value(inner))
        if not unknowns(tuple(logic.guards[mark:])).isdisjoint(atoms(x)):
            raise Undecided("the expression is not a polynomial in its variable")
        shift = max(dict(monomial).get(min(atoms(x)), 0) for monomial in parts(found)[1])
        return coefficients(found * raised(x, shift), min(atoms(x))).get(
            whole(lowest(degree(scope) * scale)) + shift, 0
        )

    return run


def _degree(node: Node) -> Evaluate:
    polynomial = _polynomial(*node.args)

    def run(scope: Scope) -> Value:
        found = polynomial(scope)
        zeros = {degree: logic.zero(found[degree]) for degree in sorted(found)}
        logic.require(logic.negation(logic.conjunction(zeros.values())), "the zero polynomial has no degree")
        degree: Number = 0
        for k, is_zero in zeros.items():
            degree = choice(is_zero, degree, k)
        return degree

    return run


def _divided(top: Coefficients, bottom: Coefficients) -> tuple[Coefficients, Coefficients]:
    divisor, quotient, rest = trimmed(bottom), {}, dict(top)
    logic.require(bool(divisor), "it divides by zero")
    lead = max(divisor)
    for degree in range(max(rest, default=0), lead - 1, -1):
        quotient[degree - lead] = factor = lowest(rest.pop(degree, 0) * reciprocal(divisor[lead]))
        for k, c in divisor.items():
            if k != lead:
                rest[degree - lead + k] = lowest(rest.get(degree - lead + k, 0) - factor * c)
    return quotient, rest


def _division(node: Node) -> Evaluate:
    top, bottom = (_polynomial(arg, node.args[2]) for arg in node.args[:2])
    point, place = value_of(node.args[2]), node.text == "remainder"
    return lambda scope: value_at(_divided(top(scope), bottom(scope))[place], scalar(point(scope)))


def _is_a_pole(guard: logic.Condition) -> bool:
    return isinstance(guard, logic.Formula) and guard.op == "not" and guard.args[0].op == "zero"


def _derivative(node: Node) -> Evaluate:
    """Of a quotient of polynomials."""
    value, variable = map(value_of, node.args)

    def run(scope: Scope) -> Value:
        point, inner = scalar(variable(scope)), scope.inner()
        value(scope)  # It has a derivative only where it is defined.
        inner[node.args[1].text] = x = symbol(next(_variables), "complex")
        sides = []
        with logic.collecting() as needed:
            sides = [coefficients(Form(side), min(atoms(x))) for side in parts(scalar(value(inner)))]
        if not sides or not all(_is_a_pole(guard) for guard in needed if unknowns(guard) & atoms(x)):
            raise Undecided("a derivative is taken of quotients of polynomials only")
        u, v = (value_at(side, point) for side in sides)
        du, dv = (value_at({k - 1: c * k for k, c in side.items() if k}, point) for side in sides)
        return divide(du * v - u * dv, v * v)

    return run


VALUES.update(roots=_roots, CRootOf=_numbered_root, coefficient=_coefficient, degree=_degree)
VALUES.update(quotient=_division, remainder=_division, derivative=_derivative)
