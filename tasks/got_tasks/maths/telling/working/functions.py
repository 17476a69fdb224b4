"""Rounding, logarithms and trigonometric values."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.telling.patterns import formula, match, matches, rewritten
from got_tasks.maths.telling.shapes import is_decimal, is_degrees, is_number, summands
from got_tasks.maths.telling.trees import (
    add,
    compare,
    decimal,
    div,
    equation,
    factors_of,
    minus,
    monomial,
    mul,
    power,
    sign_and_size,
    times,
)
from got_tasks.maths.telling.words import chain, f, said
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, law, way
from got_tasks.maths.telling.working.values import require
from got_tools.notation import Node, call, is_call, name, number
from got_tools.notation.binders import free_names

_PI = name("pi")
_BRACKETING = "Find the two integers between which each number lies."
_RANGES = {"asin": "`-pi/2` to `pi/2`", "acos": "`0` to `pi`", "atan": "`-pi/2` to `pi/2`"}
ANGLE_FORMULAS = {
    "sin(a - b)": "sin(a)*cos(b) - cos(a)*sin(b)",
    "sin(a + b)": "sin(a)*cos(b) + cos(a)*sin(b)",
    "cos(a - b)": "cos(a)*cos(b) + sin(a)*sin(b)",
    "cos(a + b)": "cos(a)*cos(b) - sin(a)*sin(b)",
    "tan(a - b)": "(tan(a) - tan(b))/(1 + tan(a)*tan(b))",
    "tan(a + b)": "(tan(a) + tan(b))/(1 - tan(a)*tan(b))",
    "sin(2*a)": "2*sin(a)*cos(a)",
    "cos(2*a)": "2*cos(a)^2 - 1",
    "tan(2*a)": "2*tan(a)/(1 - tan(a)^2)",
    "sin(3*a)": "3*sin(a) - 4*sin(a)^3",
    "cos(3*a)": "4*cos(a)^3 - 3*cos(a)",
    "tan(3*a)": "(3*tan(a) - tan(a)^3)/(1 - 3*tan(a)^2)",
}

law(OUTER, "b^log(a, b)", "a", remark="By the definition of the logarithm, {b^log(a, b) = a}")


@way(OUTER, "floor", "ceil")
@way(INNER, "floor", "ceil")
def between_two_powers(w: Working, node: Node) -> Iterator[Node]:
    """Of a square root or a logarithm, which is compared exactly."""
    inner = node.args[0]
    require((is_call(inner, "sqrt") or match("log(v, b)", inner)) and all(map(is_number, inner.args)))
    low = w.whole(call("floor", inner))
    below, above = (power(inner.args[1], k) if inner.args[1:] else power(k, 2) for k in (low, low + 1))
    require(w.holds(formula("a < v < b", a=below, v=inner.args[0], b=above)))
    w.note(f"{f(below)} < {f(inner.args[0])} < {f(above)}, so {f(low)} < {f(inner)} < {f(low + 1)}", _BRACKETING)
    yield w.result(node)


@way(INNER, "floor", "ceil")
def between_two_integers(w: Working, node: Node) -> Iterator[Node]:
    require(type(w.value(inner := node.args[0])) is not int)
    low = w.whole(call("floor", inner))
    roughly = f"{f(inner)} ≈ {w.approximately(inner)}, so " if w.rational(inner) is None else ""
    w.note(f"{roughly}{f(low)} < {f(inner)} < {f(low + 1)}", _BRACKETING)
    yield w.result(node)


@way(INNER, "round")
def rounding(w: Working, node: Node) -> Iterator[Node]:
    inner, places = node.args[0], w.whole(node.args[1]) if node.args[1:] else 0
    require(w.value(inner) != w.value(node))
    unit = Fraction(10) ** -places
    low = w.whole(call("floor", div(inner, unit))) * unit
    ends = [f(decimal(end) or end) for end in (low, low + unit / 2, low + unit)]
    side = "below" if w.holds(compare(inner, "<", low + unit / 2)) else "not below"
    w.note(f"{f(inner)} ≈ {w.approximately(inner, max(places, 0) + 2)}" * (not is_decimal(inner)))
    w.note(f"{f(inner)} lies between {ends[0]} and {ends[2]}, and is {side} their midpoint {ends[1]}")
    yield w.result(node)


@way(OUTER, "cases")
def the_case_that_applies(w: Working, node: Node) -> Iterator[Node]:
    for value, condition in islice((case.args for case in node.args if w.holds(case.args[1])), 1):
        w.note(f"{said(condition)}, so the formula {f(value)} applies" * bool(node.args[1:]))
        yield from w.forms(value)


@way(OUTER, "log")
def logarithm_of_a_power(w: Working, node: Node) -> Iterator[Node]:
    exponent = w.rational(node)
    if exponent is None or len(node.args) < 2 or free_names(node) or match("log(b^n, b)", node):
        return
    argument, base = node.args
    if argument.op in ("add", "call") and not is_call(argument, "sqrt", "root"):
        yield from (call("log", stage, base) for stage in w.forms(argument))
    w.hint("Write the argument of the logarithm as a power of its base.")
    if (k := exponent.denominator) > 1:
        w.note(chain([power(base, exponent), power(w.result(power(base, Fraction(1, k))), exponent * k), argument]))
    yield call("log", Node("pow", (base, number(exponent))), base)


def logarithm_in(term: Node) -> tuple[Node, Fraction] | None:
    """A rational multiple of one."""
    sign, size = sign_and_size(term)
    logarithms = [part for part in factors_of(size) if is_call(part, "log")]
    others = [rational_value(part) for part in factors_of(size) if not is_call(part, "log")]
    if len(logarithms) != 1 or None in others:
        return None
    return logarithms[0], sign * math.prod(filter(None, others), start=Fraction(1))


@way(OUTER, "add")
@way(INNER, "add")
def adding_logarithms(w: Working, node: Node) -> Iterator[Node]:
    found = [(term, logarithm_in(term)) for term in summands(node)]
    base = next((pair[0].args[1:] for _, pair in found if pair and w.rational(pair[0]) is None), None)
    logarithms = [pair for _, pair in found if pair and pair[0].args[1:] == base]
    if len(logarithms) > 1 and base is not None:
        w.hint("A sum of logarithms is the logarithm of a product.")
        inner = monomial((each.args[0], c) for each, c in logarithms)
        rest = [term for term, pair in found if pair not in logarithms]
        yield add(call("log", inner, *base), *rest)
        yield from w.forms(add(call("log", w.result(inner), *base), *rest))


@way(OUTER, "mul", "div")
def changing_the_base(w: Working, node: Node) -> Iterator[Node]:
    logarithms = [part for part in node.walk() if is_call(part, "log") and part.args[1:]]
    if logarithms[1:] and not free_names(node) and w.rational(node) is not None and None in map(w.rational, logarithms):
        w.hint("Change the logarithms to one base.")
        yield node.replace({part: div(*(call("log", arg) for arg in part.args)) for part in logarithms})


@way(OUTER, "sin", "cos", "tan", "cot")
def of_an_inverse(w: Working, node: Node) -> Iterator[Node]:
    angle = node.args[0]
    require(is_call(angle, *_RANGES) and node.text != angle.text[1:] and not free_names(angle))
    sine, cosine = (w.result(call(function, angle)) for function in ("sin", "cos"))
    w.note(f"The angle {f(angle)} has sine {f(sine)} and cosine {f(cosine)}, by Pythagoras in its right triangle")
    w.hint("Draw a right triangle with this angle.")
    yield {"sin": sine, "cos": cosine, "tan": div(sine, cosine), "cot": div(cosine, sine)}[node.text]


@way(OUTER, "sin", "cos", "tan", "cot")
def reference_angle(w: Working, node: Node) -> Iterator[Node]:
    turn = w.rational(div(node.args[0], _PI))
    if turn is None or is_call(node.args[0], *_RANGES):
        return

    in_degrees = any(map(is_degrees, node.walk()))

    def angle(share: Fraction) -> Node:
        return div(mul(share * 180, _PI), 180) if share and in_degrees else w.result(mul(share, _PI))

    acute = min(turn % 1, -turn % 1)
    sign = 1 if w.holds(equation(node, call(node.text, angle(acute)))) else -1
    yield call(node.text, angle(turn))
    if acute != turn and acute.denominator > 2:
        w.hint("Reduce the angle to an acute one, minding the sign.")
        yield call(node.text, angle(turn % 2))
        yield times(sign, call(node.text, angle(acute)))
    if acute.denominator == 12:  # 15° = 45° - 30°, 75° = 45° + 30°
        join = add if acute > Fraction(1, 4) else minus
        if expanded := rewritten(ANGLE_FORMULAS, call(node.text, join(angle(Fraction(1, 4)), angle(Fraction(1, 6))))):
            yield from w.forms(times(sign, expanded))


@way(INNER, *_RANGES)
def inverse_value(w: Working, node: Node) -> Iterator[Node]:
    if w.rational(div(node, _PI)) is not None or (is_call(node.args[0], node.text[1:]) and not free_names(node)):
        yield (angle := w.result(node))
        undone = chain([call(node.text[1:], angle), node.args[0]])
        w.note(f"{undone}, and {f(angle)} lies in the range from {_RANGES[node.text]}")


@way(OUTER, "add")
def adding_arctangents(w: Working, node: Node) -> Iterator[Node]:
    for a, b in matches("atan(a) + atan(b)", node):
        require(w.holds(formula("a > 0 and b > 0", a=a, b=b)) and not free_names(node))
        if w.value(mul(a, b)) == 1:
            w.note(f"As {f(a)} and {f(b)} are reciprocal, they are the tangents of a right triangle's acute angles")
        else:
            tangent = chain(w.forms(formula("(a + b)/(1 - a*b)", a=a, b=b)))
            w.note(f"The sum lies between `0` and `pi`, and its tangent is {tangent}", "Take the tangent of the sum.")
        yield w.result(node)
