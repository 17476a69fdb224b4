"""A claim in the result's syntax and in words for people. Only workers import this."""

from collections.abc import Iterator
from contextlib import suppress

import sympy

from got_tasks.polynomial.goals import Goal, free_names, goal_of, solutions_of
from got_tasks.polynomial.moves.equation import Equation
from got_tasks.polynomial.moves.scope import Scope
from got_tasks.polynomial.moves.solving import factors_of
from got_tasks.polynomial.syntax import claim_of, excluded_by
from got_tools import exact
from got_tools.errors import CalculatorError
from got_tools.notation import Node, show
from got_tools.symbolic import Expr, answer_text, to_sympy

_DIGITS = 6
_MOST_LOCATED = 12  # Above this degree, telling which complex root an index means takes SymPy seconds.


def answer(goal: str, claim: str) -> tuple[str, str]:
    parsed = goal_of(goal)
    said = claim_of(parsed, claim)
    if isinstance(said, str):
        return said, said
    if parsed.verb == "factor":
        return _as_written(said), f"`{show(parsed.question)} = {show(said)}`, in irreducible factors over the rationals"
    if everything := excluded_by(said):
        domain, excluded = everything
        whole, listed = domain.capitalize(), ", ".join(answer_text(_value(value)) for value in excluded)
        exceptions = f" except {', '.join(f'`{show(value)}`' for value in excluded)}" if excluded else ""
        return f"Complement({whole}, {{{listed}}})" if excluded else whole, f"All the {domain}{exceptions}"
    if said.op != "set":
        return answer_text(_value(said)), f"`{show(said)}`{_decimal(_value(said))}"
    with suppress(CalculatorError):
        said = Node("set", tuple(sorted(said.args, key=lambda member: position(_value(member)))))
    values = [_value(member) for member in said.args]
    return f"{{{', '.join(map(answer_text, values))}}}", ", ".join(_members(parsed, said, values)) or "No solutions"


def _value(node: Node) -> Expr:
    """As the kernel reads it, so that what is printed is what was checked."""
    return to_sympy(node) if free_names(node) else Scope().value(node)


def position(value: Expr) -> tuple[object, ...]:
    """Real numbers in order, then the others."""
    if isinstance(value, sympy.Tuple):
        return (3, *map(position, value))
    if value.is_Rational:
        return (0, sympy.Float(value), 0)
    if isinstance(value, sympy.CRootOf) and not Scope().is_real(value):
        return (2, str(value.poly), value.index)
    if not value.is_number:
        return (2, str(value), 0)
    ball = exact.enclose(value)
    return (int(not ball.imag.contains(0)), sympy.Float(float(ball.real.mid()), 12), float(ball.imag.mid()))


def are_same(goal: str, first: str, second: str) -> bool:
    """Two factorisations are the same if they are equal and have as many factors."""
    parsed, scope = goal_of(goal), Scope()
    one, other = (claim_of(parsed, text) for text in (first, second))
    if isinstance(one, str) or isinstance(other, str) or excluded_by(one) or excluded_by(other):
        return one == other
    if parsed.verb == "factor" and _factor_count(one) != _factor_count(other):
        return False
    return scope.same_members(*([to_sympy(m) for m in (n.args if n.op == "set" else [n])] for n in (one, other)))


def _factor_count(product: Node) -> int:
    return len({sympy.Poly(to_sympy(base)).monic() for base in factors_of(product) if free_names(base)})


def _as_written(node: Node) -> str:
    """SymPy would multiply 3*(x + 2) out, so only the names go through it."""
    names = {word: answer_text(sympy.Symbol(word)) for word in free_names(node)}
    return show(
        node.replace({Node("name", text=word): Node("name", text=text) for word, text in names.items()})
    ).replace("^", "**")


def _members(goal: Goal, claim: Node, values: list[Expr]) -> Iterator[str]:
    solutions = solutions_of(goal.question)
    start = f"{show(solutions.unknown)} = " if solutions else ""
    counts = [1] * len(values)
    with suppress(CalculatorError):
        if solutions and not free_names(goal.question):
            equation = Equation(Scope(), solutions)
            counts = [equation.multiplicity(value) for value in values] if equation.is_polynomial else counts
    for member, value, count in zip(claim.args, values, counts, strict=True):
        yield f"`{start}{show(member)}`{_decimal(value)}" + (f" (multiplicity {count})" if count > 1 else "")


def _decimal(value: Expr) -> str:
    if isinstance(value, sympy.Tuple) or not value.is_number or all(part.is_Rational for part in _parts(value)):
        return ""
    with suppress(CalculatorError):
        if any(root.poly.degree() > _MOST_LOCATED and not Scope().is_real(root) for root in value.atoms(sympy.CRootOf)):
            return ""
        ball = exact.enclose(value, 512)
        real, imaginary = (0.0 if part.contains(0) else float(part.mid()) for part in (ball.real, ball.imag))
        if ball.is_finite() and 0 < abs(complex(real, imaginary)) < float("inf"):
            rest = f" {'-' if imaginary < 0 else '+'} {abs(imaginary):.{_DIGITS}g}i" if imaginary else ""
            return f" ≈ {real:.{_DIGITS}g}{rest}" if real else f" ≈ {imaginary:.{_DIGITS}g}i"
    return ""


def _parts(value: Expr) -> list[Expr]:
    return [term.as_coefficient(sympy.I) or term for term in sympy.Add.make_args(value)]
