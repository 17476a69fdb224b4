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
    if node.op in ("mul", "div", "pow"):
        return _as_quotient(node)
    if node.op != "add":
        return node
    parts = list(node.args)
    parts.insert(0, parts.pop(next((i for i, part in enumerate(parts) if part.op != "neg"), 0)))
    below = {_fraction(part)[1] for part in parts}
    if len(below) > 1 or below == {1}:
        return Node("add", tuple(parts))
    return Node("div", (Node("add", tuple(_fraction(part)[0] for part in parts)), number(below.pop())))


def _as_quotient(node: Node) -> Node:
    """One fraction bar, with 2^(-n) below it as 2^n."""
    above, below = _factors(node)
    if not below:
        return node
    above, below = ([factor for factor in side if factor != number(1)] or [number(1)] for side in (above, below))
    sides = (sorted(side, key=lambda factor: factor.op != "number") for side in (above, below))
    return Node("div", tuple(side[0] if len(side) == 1 else Node("mul", tuple(side)) for side in sides))


def _factors(node: Node) -> tuple[list[Node], list[Node]]:
    if node.op == "mul":
        pairs = [_factors(factor) for factor in node.args]
        return [factor for above, _ in pairs for factor in above], [factor for _, below in pairs for factor in below]
    if node.op == "div":
        (above, below), (under, over) = map(_factors, node.args)
        return above + over, below + under
    if node.op == "pow":
        parts = node.args[1].args if node.args[1].op == "add" else node.args[1:]
        if all(part.op == "neg" for part in parts):
            positive = tuple(part.args[0] for part in parts)
            return [], [Node("pow", (node.args[0], positive[0] if len(parts) == 1 else Node("add", positive)))]
    return [node], []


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
    if value.is_Mul and value.as_coeff_Mul()[0] < 0:
        falling = [f for f in value.args if f.is_Add and f.is_polynomial(n) and sympy.LC(f, n).is_negative]
        value = sympy.Mul(*(-f if f in falling[:1] else f for f in value.args), -1 if falling else 1)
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
    has_towers = any(part.exp.has(n) and not part.exp.is_polynomial(n) for part in value.atoms(sympy.Pow))
    if has_towers and not any(
        part.base.is_Add and part.exp.is_Rational and part.has(n) for part in value.atoms(sympy.Pow)
    ):
        return [_inside_out(value, n)]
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
    """Each r^n takes in as much of its coefficient as makes it shorter, and irrational ones all take in the same."""
    split = {ratio: _split(polynomial, n) for ratio, polynomial in parts.items() if ratio != 1}
    irrational = [ratio for ratio in split if not ratio.is_Rational]
    terms = [_polynomial(expanded(parts[1]), n)] if 1 in parts else []
    for group in (irrational, *([ratio] for ratio in split if ratio.is_Rational)):
        shifts = _SHIFTS[:5] if group is irrational else _SHIFTS
        scales = {shift: [_constant(split[ratio][0] / ratio**shift) for ratio in group] for shift in shifts}
        shift = min(shifts, key=lambda each: sum(map(_weight, scales[each])) + bool(each))
        for ratio, scale in zip(group, scales[shift], strict=True):
            power = ratio.q ** (-n - shift) if ratio.is_Rational and ratio.p == 1 else ratio ** (n + shift)
            terms.append(sympy.Mul(scale, split[ratio][1], power))
    return sympy.Add(*terms)


def _polynomial(value: Expr, n: Expr) -> Expr:
    return min(sympy.factor(value), value, key=length) if value.is_Add and value.has(n) else value


def _split(polynomial: Expr, n: Expr) -> tuple[Expr, Expr]:
    """Its constant factor and the rest."""
    polynomial = expanded(polynomial)
    factored = sympy.factor(polynomial) if polynomial.has(n) and polynomial.is_Add else polynomial
    content, rest = factored.as_independent(n, as_Add=False)
    return content, rest


def _constant(value: Expr) -> Expr:
    return value if value.is_Rational else expanded(value)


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
