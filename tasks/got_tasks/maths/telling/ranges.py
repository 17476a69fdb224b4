"""The values that a function of one real unknown takes."""

from got_tasks.maths.telling.inequalities import between_bars, without_bars
from got_tasks.maths.telling.quadratics import discriminant
from got_tasks.maths.telling.shapes import denominators
from got_tasks.maths.telling.trees import ZERO, at, compare, div, equation, minus, mul, neg, polynomial
from got_tasks.maths.telling.words import all_said, chain, f, listed
from got_tasks.maths.telling.working import Working, require
from got_tools.notation import Node, name
from got_tools.notation.binders import free_names


def range_of(w: Working, value: Node, y: Node) -> bool:
    """Notes what decides whether it takes the value y."""
    return w.first((_piece_by_piece, _by_solving), value, name(w.goal.names[0]), y)


def _piece_by_piece(w: Working, value: Node, x: Node, y: Node) -> bool:
    pieces = between_bars(w, value, x)
    for ends in pieces:
        plain = without_bars(w, value, ends)
        w.note(f"For {all_said(ends)} it is {chain([plain, w.result(plain)])}")
    corners = [f"{f(w.result(at(value, x, ends[0].args[0])))} at {f(ends[0].args[0])}" for ends in pieces[1:]]
    return w.note(f"The pieces meet, with the value {listed(corners)}")


def _by_solving(w: Working, value: Node, x: Node, y: Node) -> bool:
    """For a rational function of low degree."""
    require(y != x and w.is_rational_function(value))
    inner, (top, bottom) = w.with_letter(y), w.fraction(value)
    require(len(found := inner.coefficients(minus(top, mul(bottom, y)), x)) in (2, 3))
    w.note(f"Solve {f(equation(y, value))} for {f(x)}: it is {f(equation(polynomial(found, x), 0))}")
    w.hint(f"Call the value {f(y)}, and solve for {f(x)}.")
    if found[2:]:
        return w.note(f"A real root needs {chain(discriminant(inner, *found[::-1]))} ≥ 0")
    require(free_names(found[1]) or not denominators(value))  # Otherwise a factor has cancelled.
    rest, slope = inner.result(neg(found[0])), found[1]
    solution = f"For {f(compare(slope, '!=', 0))} this gives {f(equation(x, div(rest, slope)))}"
    if not (zero := inner.zero(slope, y)):
        return w.note(solution)
    left, below = inner.result(at(rest, y, zero)), inner.result(at(bottom, x, div(rest, slope)))
    w.note(f"For {f(equation(y, zero))} it reads {f(equation(0, left))}" + ", which is false" * (left != ZERO))
    return w.note(f"{solution}, where the denominator {f(bottom)} is {f(below)}" + ", not 0" * (left != ZERO))
