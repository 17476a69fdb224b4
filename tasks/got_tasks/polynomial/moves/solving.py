"""Moves that solve an equation. Each shows that every solution is among some candidates, and then tests those."""

import sympy

from got_tasks.polynomial.goals import Solutions, equal, free_names
from got_tasks.polynomial.moves.context import Context, Everything, same
from got_tasks.polynomial.moves.equation import Equation
from got_tasks.polynomial.moves.ring import Fraction, product_of
from got_tasks.polynomial.moves.scope import real_root_count
from got_tools.errors import LimitError, Refuted, Undecided
from got_tools.limits import MAX_LISTED_DEGREE
from got_tools.notation import Node, show
from got_tools.symbolic import Expr, formal, from_sympy


def equation_of(step: Context) -> Equation:
    if (solutions := step.goal.solutions) is None:
        raise Refuted(f"`{step.verb}` settles goals like `find {{x in reals : ... = ...}}`")
    return Equation(step.scope, solutions)


def rewrite(step: Context) -> list[Expr]:
    """Every solution also solves one of the premises."""
    return _covered(step, equation_of(step), [], "the equations you need do not follow from the goal's")


def deflate(step: Context) -> list[Expr]:
    """Every solution is one of the roots named, or solves one of the premises. A linear quotient needs none."""
    equation, roots = equation_of(step), step.listed(step.argument or Node("set"))
    bare = Equation(step.scope, Solutions(equation.solutions.unknown, "complexes", (equation.solutions.equation,)))
    for root in roots:
        if not bare.is_solved_by(root):
            raise Refuted(f"`{formal(root)}` is not a root")
    roots = step.scope.distinct(roots, surely=True)
    if not step.solved() and not equation.has_radicals:
        divided = [root for root in roots for _ in range(equation.multiplicity(root))]
        if len(equation.coefficients) == len(divided) + 2:  # The quotient is linear, and the roots' sum is known.
            roots.append(sympy.expand(-equation.coefficients[-2] / equation.coefficients[-1] - sum(divided)))
    return _covered(step, equation, roots, "the quotient is wrong or missing")


def factor(step: Context) -> list[Expr]:
    """A product is zero only if a factor is. Linear factors need no premise."""
    equation = equation_of(step)
    if step.argument is None:
        raise Refuted("give the factors, as in `factor (x - 1)*(x^2 + 2)`")
    ring = equation.system.ring
    whole = equation.system.lift_defined(step.argument).top
    ours, theirs = (ring.coefficients(poly, equation.word) for poly in (equation.numerator, whole))
    is_multiple = len(ours) == len(theirs) and all(
        step.scope.surely_zero(a * theirs[-1] - b * ours[-1]) for a, b in zip(ours, theirs, strict=True)
    )
    if not (ring.is_zero(equation.numerator - whole) if equation.has_radicals else is_multiple):
        raise Refuted(f"`{show(step.argument)}` does not multiply out to the equation")
    parts = [Equation(step.scope, equation.solutions.where(equal(part))) for part in factors_of(step.argument)]
    linear = [part.coefficients for part in parts if not part.has_radicals and len(part.coefficients) == 2]
    return _covered(
        step, equation, [-constant / slope for constant, slope in linear], "a factor's equation is wrong or missing"
    )


def factors_of(node: Node) -> list[Node]:
    """The bases of a product of powers, as it is written."""
    if node.op == "mul":
        return [base for arg in node.args for base in factors_of(arg)]
    is_power = node.op == "pow" and node.args[1].op == "number" and node.args[1].text != "0"
    if node.op == "neg" or is_power or (node.op == "div" and node.args[1].op == "number"):
        return factors_of(node.args[0])
    return [node]


def _covered(step: Context, equation: Equation, roots: list[Expr], fault: str) -> list[Expr]:
    ring, solved = equation.system.ring, step.solved()
    unknown = Fraction(ring.unknowns[equation.word])
    linear = [unknown.plus(ring.constant(-root)).top for root in roots]
    if not equation.is_covered([premise for premise, _ in solved], linear):
        raise Refuted(f"{fault}, so a solution may be lost")
    return equation.among([*roots, *(member for _, members in solved for member in members)])


def substitute(step: Context) -> list[Expr]:
    """With t = g(x), each solution gives a solution t of the first premise, and so solves some g(x) = t."""
    equation, solved = equation_of(step), step.solved()
    assert step.argument is not None
    letter, inner = step.argument.args
    if letter.text in free_names(step.goal.question) | {equation.word} or free_names(inner) & {
        letter.text,
        equation.word,
    } != {equation.word}:
        raise Refuted(f"`{letter.text}` is in use: choose a new letter, and give it in terms of `{equation.word}`")
    outer, values = next((pair for pair in solved if pair[0].unknown == letter), (None, []))
    if outer is None:
        raise Refuted(f"this step needs the equation in `{letter.text}`")
    is_real = equation.ring.is_real(*equation.system.lift_defined(inner))
    if outer.filters or outer.domain not in ("complexes", "reals" if is_real else "complexes"):
        raise Refuted(
            f"solve for `{letter.text}` in the {'reals' if is_real else 'complexes'}, with no other condition"
        )
    if not equation.system.forces_zero(
        equation.system.lift_defined(equation.renamed(outer, outer.equation, inner)).top
    ):
        raise Refuted(f"the equation in `{letter.text}` does not follow from the goal's")
    cases = [equal(inner, from_sympy(value)) for value in values if not is_real or step.scope.is_real(value)]
    return equation.among(root for case in cases for root in _back(step, equation.solutions.where(case)))


def _back(step: Context, case: Solutions) -> list[Expr]:
    for premise, members in step.solved():
        if any(same(step.scope, premise.node(), case._replace(domain=d).node()) for d in {case.domain, "complexes"}):
            return members
    equation = Equation(step.scope, case)
    if equation.has_radicals or (candidates := by_formula(equation)) is None:
        raise Refuted(f"this step also needs `{step.goal.asking(case.node())}`")
    return candidates


def formula(step: Context) -> list[Expr]:
    equation = equation_of(step)
    candidates = by_formula(equation)
    return isolate(step) if candidates is None else equation.among(candidates)


def by_formula(equation: Equation) -> list[Expr] | None:
    """Values that include all solutions, up to degree 2 and for x^n = c."""
    coefficients = _listable(equation)
    degree = len(coefficients) - 1
    if degree == 0:
        return []
    if degree == 2:
        c, b, a = coefficients
        root = _square_root(sympy.expand(b**2 - 4 * a * c))
        return [(-b - root) / (2 * a), (-b + root) / (2 * a)]
    if not all(map(equation.scope.surely_zero, coefficients[1:-1])):
        return None
    constant = -coefficients[0] / coefficients[-1]
    if degree == 1 or equation.scope.surely_zero(constant):
        return [constant]
    if constant.is_number and equation.scope.is_real(constant):
        is_negative = equation.scope.compares(constant, "<")
        size = (-constant if is_negative else constant) ** sympy.Rational(1, degree)
        if equation.is_real:
            return [-size, size]
    else:
        is_negative, size = False, constant ** sympy.Rational(1, degree)
    angles = [sympy.pi * (2 * k + int(is_negative)) / degree for k in range(degree)]
    return [size * (sympy.cos(angle) + sympy.I * sympy.sin(angle)) for angle in angles]


def _square_root(value: Expr) -> Expr:
    """Either of the two, so squares of parameters may leave the radical whatever their sign."""
    if value.is_number:
        content, rest = value.as_content_primitive()
        return sympy.sqrt(content) * sympy.sqrt(rest) if sympy.sqrt(content).is_Rational else sympy.sqrt(value)
    outside, inside = sympy.S.One, sympy.S.One
    for part in sympy.Mul.make_args(sympy.factor(value)):
        base, exponent = part.args if part.is_Pow and part.exp.is_Integer else (part, 1)
        outside, inside = outside * base ** (exponent // 2), inside * base ** (exponent % 2)
    return outside * sympy.sqrt(inside)


def _listable(equation: Equation) -> list[Expr]:
    if not equation.coefficients:
        raise Refuted("the two sides are identical: use `identity`")
    if len(equation.coefficients) - 1 > MAX_LISTED_DEGREE:
        raise LimitError(f"roots are listed up to degree {MAX_LISTED_DEGREE}, which is the limit")
    return equation.coefficients


def isolate(step: Context) -> list[Expr]:
    """The claimed values are solutions, and there is no room for another."""
    equation = equation_of(step)
    if step.claim is None:
        raise Undecided("the roots must be claimed")
    degree, roots = len(_listable(equation)) - 1, step.scope.distinct(step.listed(step.claim))
    for root in roots:
        if not equation.is_solved_by(root):
            raise Refuted(f"`{formal(root)}` is not a solution")
    if len(roots) == degree or sum(map(equation.multiplicity, roots)) == degree:
        return roots
    if equation.solutions.filters or not equation.is_polynomial:
        raise Refuted(
            "roots may be missing: first `select` or `clear denominators`, to need a bare polynomial equation"
        )
    if equation.solutions.domain == "reals" and equation.integral is not None:
        if len(roots) == real_root_count(tuple(map(int, equation.integral.coeffs()))):
            return roots
    elif equation.is_real:
        raise Undecided("roots may be missing: first `select` from the roots in the complexes")
    raise Refuted("some roots are missing")


def rational_roots(step: Context) -> list[Expr]:
    """The rational roots are those of the linear factors over the integers."""
    equation = equation_of(step)
    if equation.solutions.domain not in ("integers", "rationals") or not equation.integral:
        raise Refuted("`rational roots` needs rational coefficients, and an unknown in the integers or rationals")
    return equation.among(equation.rational_roots())


def identity(step: Context) -> Everything:
    """The sides agree wherever both are defined. The premises find where a denominator is zero."""
    equation, solved = equation_of(step), step.solved()
    if equation.coefficients or equation.solutions.filters:
        raise Refuted("`identity` is for an equation whose sides are identical, with no other condition")
    poles = from_sympy(equation.ring.value(product_of(equation.ring.poles)))
    undefined = Equation(step.scope, equation.solutions.where(equal(poles)))
    if not undefined.is_covered([premise for premise, _ in solved]):
        raise Refuted("this step needs every value that makes a denominator zero")
    return Everything(equation.solutions.domain, undefined.among(m for _, members in solved for m in members))
