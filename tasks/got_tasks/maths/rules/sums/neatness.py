"""A formula in an index as people write it: 3*2^(n - 1) - n, and not 3*2^n/2 - n."""

import math
from collections.abc import Iterable
from fractions import Fraction

from got_tasks.maths.kernel.syntax import plus
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import elementary
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Monomial,
    Number,
    atoms,
    factored,
    grouped,
    lowest,
    of,
    parts,
    quotient,
    raised,
    reciprocal,
    unknowns,
)
from got_tools.notation import Node, number, show

_ONE = number(1)


def shortest(forms: Iterable[Node]) -> Node:
    return min(forms, key=lambda node: len(show(node)))


def neat(value: Number, n: Atom) -> Node:
    if not isinstance(value, Form):
        return spelled(value)
    if tower := _as_one_power(value, n):
        return tower
    forms = [form] if (form := _by_powers(value, n)) else []
    if not forms:
        scale = math.lcm(*(c.denominator for part in parts(value) for c in part.values()))
        sides = [_by_powers(quotient(part) * scale, n) for part in parts(value)]
        forms = [Node("div", tuple(filter(None, sides)))]
    shared = [factor for factor, _ in factored(value.top)[1] if atoms(factor) == {n}]
    if shared and any(_rate(part, n) is not None for part in atoms(value)):
        inner = neat(value * reciprocal(shared[0]), n)
        if inner.op == "add" and not any(part.op == "div" for part in inner.walk()):
            return times(spelled(shared[0]), inner)
        forms.insert(0, times(spelled(shared[0]), inner))
    return shortest(forms)


def _as_one_power(value: Form, n: Atom) -> Node | None:
    """2^(n*(n - 1)/2), where the exponent is not linear."""
    is_power = all(part.head == "exp" for part in atoms(value)) and len(value.top) == len(value.bottom) == 1
    if not is_power or all(_rate(part, n) is not None for part in atoms(value)) or min(value.top.values()) < 0:
        return None
    exponent = elementary.log(value)
    bases = [part for part in atoms(exponent) if part.head == "log"]
    if len(bases) != 1:
        return None
    return Node("pow", (spelled(bases[0].args[0]), neat(exponent * reciprocal(of(bases[0])), n)))


def _rate(part: Atom, n: Atom) -> Number | None:
    """The r of an atom r^n."""
    if part.head == "pow" and part.args[1] == of(n):
        base: Number = part.args[0]
        return base
    rate = part.args[0] * reciprocal(of(n)) if part.head == "exp" else of(n)
    return None if n in unknowns(rate) else elementary.real_exp(rate)


def _by_powers(value: Number, n: Atom) -> Node | None:
    """As a sum of multiples of powers r^n, unless the denominator is itself such a sum."""
    top, bottom = (grouped(part, lambda atom: _rate(atom, n) is not None) for part in parts(value))
    if len(bottom) > 1:
        return None
    [(below, divisor)] = bottom.items()
    found: dict[Number, Number] = {}
    for monomial, c in top.items():
        base = lowest(_base(monomial, n) * reciprocal(_base(below, n)))
        found[base] = lowest(found.get(base, 0) + c * reciprocal(divisor))
    terms = [_term(c, base, n) for base, c in sorted(found.items(), key=lambda pair: (pair[0] == 1, repr(pair[0])))]
    flat = [part for term in terms for part in (term.args if term.op == "add" else [term])]
    if flat and flat[0].op == "neg":
        flat.sort(key=lambda term: term.op == "neg")
    return added(flat)


def _base(monomial: Monomial, n: Atom) -> Number:
    result: Number = 1
    for part, exponent in monomial:
        result = result * raised(_rate(part, n) or 1, exponent)
    return result


def _plain(value: Number) -> Node:
    if not unknowns(value):
        return spelled(value)
    factors, plain = product_of_factors(value), spelled(value)
    return factors if len(show(factors)) <= len(show(plain)) + 4 else plain


def _term(c: Number, base: Number, n: Atom) -> Node:
    if base == 1:
        return _plain(c)
    index, forms = spelled(of(n)), []
    for offset in (0, -1, 1, -2, 2, -3, 3) if not unknowns(base) else (0,):
        factor = _plain(lowest(c * raised(base, -offset)))
        if isinstance(base, Fraction) and base.numerator == 1:
            power = Node("pow", (number(base.denominator), plus(index, offset)))
            falling = Node("pow", (power.args[0], added([number(-offset), Node("neg", (index,))])))
            is_bare = offset < 0 and factor in (_ONE, number(-1))
            if is_bare and c not in (1, -1):
                return times(factor, falling)
            forms.append(times(factor, Node("div", (_ONE, power))))
        else:
            forms.append(times(factor, Node("pow", (spelled(base), plus(index, offset)))))
    return min(forms, key=lambda node: len(show(node).replace(" ", "")) + 3 * show(node).count("/"))


def times(first: Node, second: Node) -> Node:
    """With signs in front, and one fraction bar."""
    if first.op == "neg" or second.op == "neg":
        inner = times(first.args[0], second) if first.op == "neg" else times(first, second.args[0])
        return inner.args[0] if inner.op == "neg" else Node("neg", (inner,))
    if first.op == "div" or second.op == "div":
        (a, b), (c, d) = (node.args if node.op == "div" else (node, _ONE) for node in (first, second))
        return Node("div", (times(a, c), times(b, d)))
    factors = [part for node in (first, second) for part in (node.args if node.op == "mul" else [node]) if part != _ONE]
    factors.sort(key=lambda factor: factor.op != "number")
    return Node("mul", tuple(factors)) if len(factors) > 1 else factors[0] if factors else _ONE


def added(terms: Iterable[Node]) -> Node:
    flat = [part for term in terms for part in (term.args if term.op == "add" else [term]) if part != number(0)]
    return Node("add", tuple(flat)) if len(flat) > 1 else flat[0] if flat else number(0)
