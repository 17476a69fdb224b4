"""Equations in logarithms and exponents. Each sentence comes with the equation that it leaves."""

import math
from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.telling.trees import add, div, equation, mul, power, summands, times
from got_tasks.maths.telling.words import f
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.functions import logarithm_in
from got_tasks.maths.theories.integers import factorisation
from got_tools.notation import Node, call, is_call, name, number
from got_tools.notation.binders import free_names


def _has_logarithms(node: Node) -> bool:
    return any(is_call(part, "log") and free_names(part) for part in node.walk())


def without_logarithms(w: Working, old: Node, new: Node) -> Iterator[tuple[str, Node]]:
    while old.op == "=" and _has_logarithms(old) and not (new.op == "=" and _has_logarithms(new)):
        terms = [*summands(old.args[0]), *(times(-1, term) for term in summands(old.args[1]))]
        found = [logarithm_in(term) if _has_logarithms(term) else None for term in terms]
        others = [term for term, pair in zip(terms, found, strict=True) if not pair]
        logarithms = list(filter(None, found))
        if not logarithms or any(map(_has_logarithms, others)):
            return
        first = logarithms[0][0]
        base = first.args[1] if first.args[1:] else name("E")
        scales = [
            1 if each.args[1:] == first.args[1:] else w.rational(call("log", base, each.args[-1]))
            for each, _ in logarithms
        ]
        if None in scales:
            return
        shares = [(each.args[0], c * (scale or 1)) for (each, c), scale in zip(logarithms, scales, strict=True)]
        sign = 1 if shares[0][1] > 0 else -1
        inner = div(*(mul(*(power(u, abs(c)) for u, c in shares if c * side > 0)) for side in (sign, -sign)))
        value = w.forms(times(-sign, add(*others)))[-1] if others else number(0)
        single = equation(call("log", inner, *first.args[1:]), value)
        if len(shares) > 1 or single.args[0] not in old.args:
            yield f"By the laws of logarithms, {f(old)} is {f(single)}", single
        old = equation(inner, Node("pow", (base, value)))
        w.note("", "Bring the logarithms together, and write the equation with a power.")
        yield f"By the definition of the logarithm, {f(old)}", old


def _exponents(w: Working, node: Node, scale: tuple[Node, ...] = ()) -> list[tuple[int, Node]] | None:
    """A product of powers of rational numbers, as each prime with an exponent."""
    if not free_names(node) and node.op != "pow" and (value := w.rational(node)) is not None:
        if not 0 < value < 10**18:
            return None
        primes = factorisation(value.numerator) | {p: -e for p, e in factorisation(value.denominator).items()}
        return [(prime, times(e, *scale)) for prime, e in primes.items()]
    if node.op == "pow" or is_call(node, "sqrt", "root"):
        exponent = node.args[1] if node.op == "pow" else div(1, node.args[1] if node.args[1:] else 2)
        return _exponents(w, node.args[0], (exponent, *scale))
    if node.op not in ("mul", "div"):
        return None
    signs = [(), (number(-1),)] if node.op == "div" else [()] * len(node.args)
    found = [_exponents(w, arg, (*sign, *scale)) for arg, sign in zip(node.args, signs, strict=True)]
    return None if None in found else [pair for part in found for pair in part or []]


def by_exponents(w: Working, old: Node, new: Node) -> Iterator[tuple[str, Node]]:
    def has_powers(node: Node) -> bool:
        return any(part.op == "pow" and free_names(part.args[1]) for part in node.walk())

    if not has_powers(old) or has_powers(new) or old.op == "!=":
        return
    collected = old._replace(
        args=tuple(w.result(side) if side.op == "add" and not free_names(side) else side for side in old.args)
    )
    left, right = (_exponents(w, side) for side in collected.args)
    if left is None or right is None:
        return
    primes = sorted({prime for prime, _ in (*left, *right)})
    totals = {p: [add(*(e for prime, e in side if prime == p)) for side in (left, right)] for p in primes}
    ratios = [
        w.rational(
            div(add(totals[p][0], times(-1, totals[p][1])), add(totals[primes[0]][0], times(-1, totals[primes[0]][1])))
        )
        for p in primes
    ]
    if None in ratios:
        return
    base = math.prod(Fraction(prime) ** int(ratio or 0) for prime, ratio in zip(primes, ratios, strict=True))
    sides = [Node("pow", (number(base), exponent)) for exponent in totals[primes[0]]]
    if base > 1 and all(w.holds(equation(*pair)) for pair in zip(sides, collected.args, strict=True)):
        powers, compared = old._replace(args=tuple(sides)), old._replace(args=tuple(totals[primes[0]]))
        w.note("", f"Write both sides as powers of {f(base)}.")
        yield (
            f"In powers of {f(base)}, {f(old)} is {f(powers)}. Compare the exponents: {f(compared)}",
            compared,
        )
