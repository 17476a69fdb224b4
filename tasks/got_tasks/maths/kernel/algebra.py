"""How the functions of a polynomial and its variable are evaluated."""

from functools import partial
from itertools import count

from got_tasks.maths.kernel.evaluator import VALUES, Scope, of_trees, value_of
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
from got_tasks.maths.theories.roots import Roots, derived, trimmed, value_at
from got_tasks.maths.theories.values import scalar, whole
from got_tools.errors import Undecided
from got_tools.notation import Node, name
from got_tools.notation.binders import free_names

Coefficients = dict[int, Number]
_NO_POLYNOMIAL = "the expression is not a polynomial in its variable"
_variables = (f"#x{index}" for index in count())


def _kinds(node: Node) -> tuple[Kind, ...]:
    """A polynomial may be given as a function of real numbers, whose value at other numbers is open."""
    return ("complex", "real") if functions_in(node) and not _takes_parts(node) else ("complex",)


def _takes_parts(node: Node) -> bool:
    """Whether it may be a polynomial on the real line alone."""
    return any(part.text in ("conjugate", "re", "im", "abs", "norm", "distance", "arg") for part in node.walk())


def _in_a_symbol(node: Node, variable: Node, x: Form, scope: Scope, scale: int = 1) -> Number:
    """The value with x^scale put for the variable. It must be defined for every x."""
    inner, mark = scope.inner(), len(logic.guards)
    inner[variable.text] = raised(x, scale)
    found = scalar(value_of(node)(inner))
    if not unknowns(tuple(logic.guards[mark:])).isdisjoint(atoms(x)):
        raise Undecided(_NO_POLYNOMIAL)
    return found


def _polynomial(node: Node, variable: Node, scope: Scope) -> Coefficients:
    for kind in _kinds(node):
        found = _in_a_symbol(node, variable, x := symbol(next(_variables), kind), scope)
        if not any(part.head == "if" and part.unknowns & atoms(x) for part in atoms(found)):
            return dict(coefficients(found, min(atoms(x))))
    raise Undecided(_NO_POLYNOMIAL)


def _roots(formula: Node, variable: Node, scope: Scope) -> Roots:
    return Roots(_polynomial(formula, variable, scope))


def _numbered_root(formula: Node, index: Node, scope: Scope) -> Number:
    if len(names := free_names(formula)) != 1:
        raise Undecided("CRootOf needs a polynomial in one letter")
    return _roots(formula, name(min(names)), scope).numbered(whole(value_of(index)(scope)))


def _coefficient(formula: Node, variable: Node, degree: Node, scope: Scope) -> Number:
    """Negative and fractional powers are allowed, as in the constant term of (x + 1/x)^6."""
    written, k = [*formula.walk(), *degree.walk()], value_of(degree)(scope)
    if any(part.text in ("abs", "min", "max", "cases") for part in formula.walk()):
        raise Undecided(_NO_POLYNOMIAL)
    has_roots = any(part.text in ("sqrt", "root") or (part.op == "pow" and part.args[1].args) for part in written)
    divides = any(part.op == "div" and variable.text in free_names(part.args[1]) for part in written)
    has_roots = has_roots and not functions_in(formula)  # Roots make x positive, and a function may hide its sign.
    if not divides and not has_roots:
        return _polynomial(formula, variable, scope).get(_place(k), 0)
    is_positive = has_roots or not (_takes_parts(formula) or functions_in(formula))
    x, scale = symbol(next(_variables), "real" if is_positive else "complex", POSITIVE), 60 if has_roots else 1
    found = _in_a_symbol(formula, variable, x, scope, scale)
    shift = max(dict(monomial).get(min(atoms(x)), 0) for monomial in parts(found)[1])
    return coefficients(found * raised(x, shift), min(atoms(x))).get(_place(lowest(k * scale)) + shift, 0)


def _place(degree: Number) -> int:
    if type(degree) is not int:
        raise Undecided("no term can have that degree")
    return degree


def _degree(formula: Node, variable: Node, scope: Scope) -> Number:
    zeros = {k: logic.zero(c) for k, c in sorted(_polynomial(formula, variable, scope).items())}
    logic.require(logic.negation(logic.conjunction(zeros.values())), "the zero polynomial has no degree")
    degree: Number = 0
    for k, is_zero in zeros.items():
        degree = choice(is_zero, degree, k)
    return degree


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


def _division(place: int, top: Node, bottom: Node, variable: Node, scope: Scope) -> Number:
    """The quotient for place 0, and the remainder for 1."""
    found = _divided(_polynomial(top, variable, scope), _polynomial(bottom, variable, scope))
    return value_at(found[place], scalar(value_of(variable)(scope)))


def _is_a_pole(guard: logic.Condition) -> bool:
    return isinstance(guard, logic.Formula) and guard.op == "not" and guard.args[0].op == "zero"


def _derivative(formula: Node, variable: Node, scope: Scope) -> Number:
    """Of a quotient of polynomials."""
    point, inner = scalar(value_of(variable)(scope)), scope.inner()
    value_of(formula)(scope)  # It has a derivative only where it is defined.
    inner[variable.text] = x = symbol(next(_variables), "complex")
    sides = []
    with logic.collecting() as needed:
        sides = [coefficients(Form(side), min(atoms(x))) for side in parts(scalar(value_of(formula)(inner)))]
    if not sides or not all(_is_a_pole(guard) for guard in needed if unknowns(guard) & atoms(x)):
        raise Undecided("a derivative is taken of quotients of polynomials only")
    u, v = (value_at(side, point) for side in sides)
    du, dv = (value_at(derived(side), point) for side in sides)
    return divide(du * v - u * dv, v * v)


VALUES.update(roots=of_trees(_roots), CRootOf=of_trees(_numbered_root), degree=of_trees(_degree))
VALUES.update(quotient=of_trees(partial(_division, 0)), remainder=of_trees(partial(_division, 1)))
VALUES.update(coefficient=of_trees(_coefficient), derivative=of_trees(_derivative))
