"""Writing a formula as a person would: 2*3^(n - 1) - 1 rather than 2*3^n/3 - 1."""

import math
from contextlib import suppress

import sympy

from got_tasks.recurrence.proving.normal import Form, expanded
from got_tasks.recurrence.telescoping import absorbed, exponential_parts
from got_tools.errors import CalculatorError
from got_tools.notation import Node, integer_value, number
from got_tools.symbolic import Expr, from_sympy

_SHIFTS = sorted(range(-8, 9), key=abs)


def written(value: Expr) -> Node:
    """Its tree, with sums over one denominator where all their parts have one, and not starting with a minus."""
    return _arranged(from_sympy(value))


def _arranged(node: Node) -> Node:
    node = node._replace(args=tuple(map(_arranged, node.args)))
    if node.op != "add":
        return node
    parts = list(node.args)
    parts.insert(0, parts.pop(next((i for i, part in enumerate(parts) if part.op != "neg"), 0)))
    below = {_fraction(part)[1] for part in parts}
    if len(below) > 1 or below == {1}:
        return Node("add", tuple(parts))
    return Node("div", (Node("add", tuple(_fraction(part)[0] for part in parts)), number(below.pop())))


def _fraction(node: Node) -> tuple[Node, int]:
    if node.op == "neg":
        top, bottom = _fraction(node.args[0])
        return Node("neg", (top,)), bottom
    is_fraction = node.op == "div" and node.args[1].op == "number" and node.args[0].op != "add"
    return (node.args[0], integer_value(node.args[1]) or 1) if is_fraction else (node, 1)


def length(value: Expr) -> int:
    return sum(1 + (node.op == "div") + (len(node.text) > 2) for node in written(value).walk())


def tidy(value: Expr, n: Expr) -> Expr:
    if value.is_Atom or value.has(sympy.CRootOf, sympy.Piecewise):
        return value
    if (value.is_Add or value.is_Mul or (value.is_Pow and value.exp.is_Integer)) and not value.has(
        sympy.Sum, sympy.Product
    ):
        with suppress(CalculatorError):
            return min(_rebuilt(value, n), key=length)
    return _inside_out(value, n)


def _inside_out(value: Expr, n: Expr) -> Expr:
    """The same shape, with each inner sum, exponent and argument tidied."""
    if value.is_Mul:
        return _product(sympy.Mul(*(tidy(f, n) if f.is_Add else _inside_out(f, n) for f in value.args)), n)
    if value.is_Add:
        return sympy.Add(*(_inside_out(part, n) for part in value.args))
    if value.is_Pow and value.exp.has(n):
        base, exponent = value.as_base_exp()
        base, times = (
            sympy.perfect_power(base) or (base, 1)
            if base.is_Integer and base > 1 and not _is_linear(exponent, n)
            else (base, 1)
        )
        return base ** tidy(times * exponent, n)
    if value.is_Pow or isinstance(value, sympy.exp | sympy.log | sympy.sin | sympy.cos | sympy.tan):
        return value.func(*(tidy(arg, n) for arg in value.args))
    return value


def _is_linear(value: Expr, n: Expr) -> bool:
    return not value.diff(n).has(n)


def _rebuilt(value: Expr, n: Expr) -> list[Expr]:
    if not value.has(n):
        return [expanded(value), value]
    if (parts := exponential_parts(value, n)) is not None:
        return _sums(parts, n)
    form = Form(value)
    factored = _product(sympy.Mul(*(_piece(factor, n) ** count for factor, count in form.factors())), n)
    if value.is_rational_function(n):
        return [factored]
    top, bottom = form.expression(form.top), form.expression(form.bottom)
    candidates = [factored, _inside_out(value, n), _inside_out(expanded(value), n)]
    for scale in {lead for lead, _ in form.terms(form.bottom) + form.terms(form.top) if lead.is_Rational} | {
        sympy.S.One
    }:
        candidates += [_piece(top * sign / scale, n) / _piece(bottom * sign / scale, n) for sign in (1, -1)]
    return sorted(candidates, key=lambda candidate: (candidate is not factored, sympy.default_sort_key(candidate)))


def _sums(parts: dict[Expr, Expr], n: Expr) -> list[Expr]:
    """Ways to write a sum of p(n)*r^n."""
    whole = _gathered(parts, n)
    if len(parts) < 2:
        return [whole]
    common = sympy.gcd_list(list(parts.values()))
    if common.has(n):
        common = common.as_content_primitive()[1]
        return [
            sympy.factor(common) * _gathered({ratio: sympy.cancel(p / common) for ratio, p in parts.items()}, n),
            whole,
        ]
    leading = sympy.Add.make_args(whole)[-1].as_independent(n, as_Add=False)[0]
    if not leading.is_Rational and not leading.is_Add:
        scale = leading if leading.as_coeff_Mul()[0] > 0 else -leading
        return [scale * _gathered({ratio: expanded(p / scale) for ratio, p in parts.items()}, n), whole]
    below = math.lcm(*(part.as_coeff_Mul(rational=True)[0].q for part in sympy.Add.make_args(whole)))
    if below == 1:
        return [whole]
    spread = _gathered({ratio: polynomial * below for ratio, polynomial in parts.items()}, n)
    return [sympy.Mul(sympy.Rational(1, below), spread, evaluate=False), whole]


def _piece(value: Expr, n: Expr) -> Expr:
    if value.is_polynomial(n):
        return sympy.expand(value) if value.has(n) else value
    parts = exponential_parts(value, n)
    return _inside_out(expanded(value), n) if parts is None else _gathered(parts, n)


def _gathered(parts: dict[Expr, Expr], n: Expr) -> Expr:
    return sympy.Add(*(_term(ratio, polynomial, n) for ratio, polynomial in parts.items()))


def _term(ratio: Expr, polynomial: Expr, n: Expr) -> Expr:
    """p(n)*r^n, with as much of p's constant factor moved into the power as makes it shorter."""
    polynomial = expanded(polynomial)
    factored = sympy.factor(polynomial) if polynomial.has(n) and polynomial.is_Add else polynomial
    if ratio == 1:
        return min(factored, polynomial, key=length)
    content, rest = factored.as_independent(n, as_Add=False)
    scales = {shift: content / ratio**shift for shift in (_SHIFTS if ratio.is_Rational else _SHIFTS[:7])}
    scales = {shift: scale if scale.is_Rational else expanded(scale) for shift, scale in scales.items()}
    shift = min(scales, key=lambda each: _weight(scales[each]) + bool(each))
    power = ratio.q ** (-n - shift) if ratio.is_Rational and ratio.p == 1 else ratio ** (n + shift)
    return sympy.Mul(scales[shift], rest, power)


def _weight(scale: Expr) -> float:
    if not scale.is_Rational:
        return 2 * length(scale) + 4
    return float((scale != 1) + (abs(scale) != 1) + 1.5 * (scale.q > 1) + (abs(scale.p) * scale.q).bit_length() / 3)


def _product(value: Expr, n: Expr) -> Expr:
    """Powers of one number are joined, and take in what they can of the coefficient."""
    coefficient, rest = value.as_coeff_Mul(rational=True)
    exponents: dict[Expr, Expr] = {}
    others = []
    for factor in sympy.Mul.make_args(rest):
        base, exponent = factor.as_base_exp()
        if base.is_Integer and base > 1 and not exponent.is_Integer:
            base, times = sympy.perfect_power(base) or (base, 1)
            exponents[sympy.S.One * base] = exponents.get(base, 0) + times * exponent
        else:
            others.append(factor)
    for base, exponent in exponents.items():
        taken = (
            sympy.multiplicity(base, abs(coefficient.p)) - sympy.multiplicity(base, coefficient.q)
            if exponent.has(n)
            else 0
        )
        coefficient /= base**taken
        others.append(base ** tidy(exponent + taken, n))
    joined = sympy.Mul(coefficient, *others)
    return absorbed(joined, n) if joined.has(sympy.factorial) else joined
