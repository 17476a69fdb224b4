"""Rounding, logarithms, trigonometric values, and the functions of polynomials."""

import math
from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import (
    ZERO,
    add,
    decimal,
    div,
    equation,
    factors_of,
    is_degrees,
    is_number,
    minus,
    mul,
    power,
    sign_and_size,
    summands,
    times,
)
from got_tasks.maths.telling.words import approximately, chain, congruent, f, said
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, is_decimal, way
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Form, coefficients, unknowns
from got_tools.notation import Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import free_names, substitute

_PI = name("pi")


@way(INNER, "floor", "ceil")
def between_two_integers(w: Working, node: Node) -> Iterator[Node]:
    inner, value = node.args[0], w.value(node.args[0])
    if type(value) is int or unknowns(value):
        return
    low = constants.floor(value)
    bounds = f"{f(low)} < {f(inner)} < {f(low + 1)}"
    if is_call(inner, "sqrt"):
        bounds = f"{f(power(low, 2))} < {f(inner.args[0])} < {f(power(low + 1, 2))}, so {bounds}"
    elif is_call(inner, "log") and inner.args[1:] and w.holds(Node(">", (inner.args[1], number(1)))):
        bounds = (
            f"{f(power(inner.args[1], low))} < {f(inner.args[0])} < {f(power(inner.args[1], low + 1))}, so {bounds}"
        )
    elif isinstance(value, Form):
        bounds = f"{f(inner)} ≈ {approximately(value)}, so {bounds}"
    w.note(bounds, "Find the two integers between which each number lies.")
    yield w.result(node)


@way(OUTER, "floor", "ceil")
def floor_of_a_root(w: Working, node: Node) -> Iterator[Node]:
    if is_call(node.args[0], "sqrt") and is_number(node.args[0].args[0]):
        yield from between_two_integers(w, node)


@way(INNER, "round")
def rounding(w: Working, node: Node) -> Iterator[Node]:
    places = max(integer_value(node.args[1]) or 0, 0) if node.args[1:] else 0
    value = w.value(node.args[0])
    if not unknowns(value) and value != w.value(node):
        unit = Fraction(10) ** -(integer_value(node.args[1]) or 0 if node.args[1:] else 0)
        low = constants.floor(value * (1 / unit)) * unit
        ends = [f((end.denominator > 1 and decimal(end)) or end) for end in (low, low + unit / 2, low + unit)]
        side = "below" if w.holds(Node("<", (node.args[0], number(low + unit / 2)))) else "not below"
        w.note(f"{f(node.args[0])} ≈ {approximately(value, places + 2)}" * (not is_decimal(node.args[0])))
        w.note(f"{f(node.args[0])} lies between {ends[0]} and {ends[2]}, and is {side} their midpoint {ends[1]}")
        yield w.result(node)


@way(OUTER, "add")
def adding_arctangents(w: Working, node: Node) -> Iterator[Node]:
    if len(node.args) != 2 or not all(is_call(term, "atan") for term in node.args) or free_names(node):
        return
    a, b = (term.args[0] for term in node.args)
    if not all(w.holds(Node(">", (each, ZERO))) for each in (a, b)):
        return
    if w.value(mul(a, b)) == 1:
        w.note(f"As {f(a)} and {f(b)} are reciprocal, they are the tangents of the acute angles of one right triangle")
    else:
        tangent = chain(w.forms(div(add(a, b), minus(1, mul(a, b)))))
        w.note(f"The sum lies between `0` and `pi`, and its tangent is {tangent}", "Take the tangent of the sum.")
    yield w.result(node)


@way(OUTER, "cases")
def the_case_that_applies(w: Working, node: Node) -> Iterator[Node]:
    for value, condition in (case.args for case in node.args):
        if w.holds(condition):
            w.note(f"{said(condition)}, so the formula {f(value)} applies" * bool(node.args[1:]))
            yield from w.forms(value)
            return


@way(OUTER, "log")
def logarithm_of_a_power(w: Working, node: Node) -> Iterator[Node]:
    exponent = w.rational(node)
    if exponent is not None and node.args[1:] and not free_names(node):
        argument, base = node.args
        if argument.op != "pow" or argument.args[0] != base:
            stages = (
                w.forms(argument) if argument.op in ("add", "call") and not is_call(argument, "sqrt", "root") else []
            )
            yield from (call("log", stage, base) for stage in stages)
            w.note("", "Write the argument of the logarithm as a power of its base.")
            if exponent.denominator > 1:
                k = exponent.denominator
                w.note(
                    chain([power(base, exponent), power(w.result(power(base, Fraction(1, k))), exponent * k), argument])
                )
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
        above = [power(each.args[0], c) for each, c in logarithms if c > 0]
        below = [power(each.args[0], -c) for each, c in logarithms if c < 0]
        w.note("", "A sum of logarithms is the logarithm of a product.")
        inner = div(mul(*above), mul(*below))
        rest = [term for term, pair in found if pair not in logarithms]
        yield add(call("log", inner, *base), *rest)
        yield from w.forms(add(call("log", w.result(inner), *base), *rest))


@way(OUTER, "mul", "div", "pow")
def changing_the_base(w: Working, node: Node) -> Iterator[Node]:
    logarithms = [part for part in node.walk() if is_call(part, "log") and part.args[1:]]
    if free_names(node) or not any(w.rational(part) is None for part in logarithms):
        return
    if node.op == "pow" and node.args[1] in logarithms and node.args[1].args[1] == node.args[0]:
        w.note("By the definition of the logarithm, `b^log(a, b) = a`")
        yield node.args[1].args[0]
    elif len(logarithms) > 1 and node.op != "pow" and w.rational(node) is not None:
        w.note("", "Change the logarithms to one base.")
        yield node.replace({part: div(*(call("log", arg) for arg in part.args)) for part in logarithms})


@way(OUTER, "sin", "cos", "tan", "cot")
def reference_angle(w: Working, node: Node) -> Iterator[Node]:
    angle = node.args[0]
    turn = w.rational(div(angle, _PI))
    if turn is None or is_call(angle, "asin", "acos", "atan"):
        return
    in_degrees = any(map(is_degrees, angle.walk()))

    def at(function: str, share: Fraction) -> Node:
        return call(function, div(mul(share * 180, _PI), 180) if in_degrees and share else w.result(mul(share, _PI)))

    acute = min(turn % 1, -turn % 1)
    yield at(node.text, turn)
    if acute != turn and acute.denominator > 2:
        w.note("", "Reduce the angle to an acute one, minding the sign.")
        yield at(node.text, turn % 2)
        yield times(1 if w.holds(equation(node, at(node.text, acute))) else -1, at(node.text, acute))
    if acute.denominator == 12:  # 15° = 45° - 30°, 75° = 45° + 30°
        sign, (a, b) = 1 if acute > Fraction(1, 4) else -1, (Fraction(1, 4), Fraction(1, 6))
        formulas = {
            "sin": add(mul(at("sin", a), at("cos", b)), times(sign, at("cos", a), at("sin", b))),
            "cos": add(mul(at("cos", a), at("cos", b)), times(-sign, at("sin", a), at("sin", b))),
            "tan": div(add(at("tan", a), times(sign, at("tan", b))), add(1, times(-sign, at("tan", a), at("tan", b)))),
        }
        if node.text in formulas:
            yield from w.forms(times(1 if w.holds(Node(">", (node, ZERO))) else -1, formulas[node.text]))


@way(OUTER, "sin", "cos", "tan", "cot")
def of_an_inverse(w: Working, node: Node) -> Iterator[Node]:
    angle = node.args[0]
    if is_call(angle, "asin", "acos", "atan") and node.text != angle.text[1:] and not free_names(angle):
        sine, cosine = (w.result(call(function, angle)) for function in ("sin", "cos"))
        w.note(
            f"The angle {f(angle)} has sine {f(sine)} and cosine {f(cosine)}, by Pythagoras in its right triangle",
            "Draw a right triangle with this angle.",
        )
        yield {"sin": sine, "cos": cosine, "tan": div(sine, cosine), "cot": div(cosine, sine)}[node.text]


@way(OUTER, "asin", "acos", "atan")
def undoing_a_wave(w: Working, node: Node) -> Iterator[Node]:
    if is_call(node.args[0], node.text[1:]) and not free_names(node) and w.rational(node.args[0].args[0]) is not None:
        yield from inverse_value(w, node)


@way(INNER, "asin", "acos", "atan")
def inverse_value(w: Working, node: Node) -> Iterator[Node]:
    if w.rational(div(node, _PI)) is not None or (is_call(node.args[0], node.text[1:]) and not free_names(node)):
        ends = {"asin": "`-pi/2` to `pi/2`", "acos": "`0` to `pi`", "atan": "`-pi/2` to `pi/2`"}[node.text]
        angle = w.result(node)
        w.note(f"{chain([call(node.text[1:], angle), node.args[0]])}, and {f(angle)} lies in the range from {ends}")
        yield angle


def _polynomial(w: Working, node: Node, x: Node) -> Working:
    """A sheet on which the variable is a letter. Its notes go to the same page."""
    inner = Working(w.goal.assuming(Node("in", (x, name("reals")))), decimals=w.decimals)
    inner.notes, inner.ideas = w.notes, w.ideas
    return inner


@way(OUTER, "coefficient", "degree")
def multiplying_out(w: Working, node: Node) -> Iterator[Node]:
    polynomial, x = node.args[:2]
    inner = _polynomial(w, polynomial, x)
    if is_call(polynomial, "coefficient") and polynomial.args[0].op != "pow":
        _polynomial(inner, polynomial, polynomial.args[1]).apart(polynomial.args[0], briefly=True)
        yield w.result(node)
        return
    base = polynomial.args[0] if polynomial.op == "pow" else ZERO
    if node.text == "coefficient" and base.op == "add" and len(base.args) == 2:
        (a, b), n = summands(base), integer_value(polynomial.args[1]) or 0
        for k in range(n + 1):
            term = mul(call("binomial", number(n), number(k)), power(a, n - k), power(b, k))
            if inner.holds(equation(term, mul(node, power(x, node.args[2])))):
                w.note(
                    f"By the binomial theorem, the term in {f(power(x, node.args[2]))} is {chain(inner.forms(term))}"
                )
                w.note("", "Use the binomial theorem.")
                yield w.result(node)
                return
    if node.text == "degree" and unknowns(w.value(node)):
        terms = coefficients(inner.value(polynomial), min(unknowns(inner.value(x))))
        w.note(
            chain(
                [
                    polynomial,
                    add(*(times(tidy(terms[k]), power(x, k) if k else 1) for k in sorted(terms, reverse=True))),
                ]
            )
        )
        w.note("The degree is the highest exponent whose coefficient is not zero")
        yield node
        return
    if inner.apart(polynomial) == polynomial:
        yield w.result(node)
        return
    found = f"The coefficient of {f(power(x, node.args[2]))}" if node.args[2:] else f"The highest exponent of {f(x)}"
    w.note(f"{found} is {f(w.result(node))}")
    yield w.result(node)


def _reduced_power(w: Working, node: Node, divisor: Node, x: Node) -> Node:
    base, n = node.args[0], integer_value(node.args[1]) or 0
    for k in range(1, 13):
        if not free_names(left := w.result(call("remainder", power(base, k), divisor, x))):
            cofactor = w.result(call("quotient", power(base, k), divisor, x))
            w.note(f"{chain([power(base, k), add(mul(divisor, cofactor), left)])}, which leaves {f(left)}")
            return mul(power(left, n // k), *[power(base, n % k)] * bool(n % k))
    return node


@way(OUTER, "remainder", "quotient")
def polynomial_division(w: Working, node: Node) -> Iterator[Node]:
    dividend, divisor, x = node.args
    inner = _polynomial(w, dividend, x)
    if node.text == "remainder" and inner.value(call("degree", divisor, x)) == 1:
        at = inner.result(add(x, times(-1, div(divisor, call("coefficient", divisor, x, number(1))))))
        w.note(
            f"By the remainder theorem, the remainder is the value at {f(equation(x, at))}",
            "Use the remainder theorem.",
        )
        yield from w.forms(substitute(dividend, {x.text: at}))
        return
    high = [part for part in dividend.walk() if part.op == "pow" and (integer_value(part.args[1]) or 0) > 10]
    if high and node.text == "remainder":
        reduced = dividend.replace({part: _reduced_power(inner, part, divisor, x) for part in high})
        w.note(congruent([dividend, reduced, inner.result(node)], divisor), "Find a power that leaves a constant.")
        yield inner.result(node)
        return
    quotient, left = inner.result(call("quotient", *node.args)), inner.result(dividend)
    w.note("Long division takes off one multiple of the divisor after another:", "Use long division.")
    found = coefficients(inner.value(quotient), min(unknowns(inner.value(x))))
    for k in sorted(found, reverse=True) if len(found) <= 8 else ():
        term = times(tidy(found[k]), power(x, k) if k else 1)
        step = add(left, times(-1, term, divisor))
        left = inner.result(step)
        w.note(chain([step, left]))
    remainder = inner.result(call("remainder", *node.args))
    w.note(f"So {chain([dividend, add(mul(divisor, quotient), remainder)])}")
    yield tidy(inner.value(node))
