"""Equations in logarithms and exponents. Each stage notes its sentences, and gives the equation that they leave."""

import math
from fractions import Fraction

from got_tasks.maths.telling.shapes import has, summands, varying
from got_tasks.maths.telling.trees import ZERO, add, div, equation, minus, monomial, times
from got_tasks.maths.telling.words import f
from got_tasks.maths.telling.working import Working, require
from got_tasks.maths.telling.working.functions import logarithm_in
from got_tasks.maths.telling.working.powers import prime_powers
from got_tools.notation import Node, call, name, number
from got_tools.notation.binders import free_names


def has_powers(node: Node) -> bool:
    return any(part.op == "pow" and free_names(part.args[1]) for part in node.walk())


def without_logarithms(w: Working, old: Node, new: Node) -> Node:
    while old.op == "=" and varying(old, "log") and not (new.op == "=" and varying(new, "log")):
        terms = summands(minus(*old.args))
        others = [term for term in terms if not varying(term, "log")]
        logarithms = list(filter(None, (logarithm_in(term) for term in terms if term not in others)))
        if len(logarithms) + len(others) < len(terms):
            break
        given = logarithms[0][0].args[1:]
        base, sign = given[0] if given else name("E"), 1 if logarithms[0][1] > 0 else -1
        scales = [w.rational(call("log", base, *log.args[1:])) if log.args[1:] != given else 1 for log, _ in logarithms]
        if None in scales:
            break
        inner = monomial((each.args[0], sign * c * (k or 1)) for (each, c), k in zip(logarithms, scales, strict=True))
        value = w.forms(times(-sign, add(*others)))[-1] if others else ZERO
        single = equation(call("log", inner, *given), value)
        if logarithms[1:] or single.args[0] not in old.args:
            w.note(f"By the laws of logarithms, {f(old)} is {f(single)}")
        old = equation(inner, Node("pow", (base, value)))
        w.note(f"By the definition of the logarithm, {f(old)}")
        w.hint("Bring the logarithms together, and write the equation with a power.")
    return old


def by_exponents(w: Working, old: Node, new: Node) -> Node:
    """Both sides are products of powers of rational numbers, and so powers of one."""
    require(has_powers(old) and not has_powers(new) and old.op != "!=")
    sides = [w.result(side) if side.op == "add" or not has(side, "pow", "call") else side for side in old.args]
    powers = [list(prime_powers(side)) for side in sides]
    primes = sorted({w.whole(base) for side in powers for base, _ in side})
    totals = [[add(*(e for base, e in side if base == number(p))) for side in powers] for p in primes]
    ratios = [w.whole(div(minus(*total), minus(*totals[0]))) for total in totals]
    base = math.prod(Fraction(prime) ** ratio for prime, ratio in zip(primes, ratios, strict=True))
    written = [Node("pow", (number(base), exponent)) for exponent in totals[0]]
    require(base > 1 and all(w.holds(equation(*pair)) for pair in zip(written, sides, strict=True)))
    raised, compared = Node(old.op, tuple(written)), Node(old.op, tuple(totals[0]))
    w.note(f"In powers of {f(base)}, {f(old)} is {f(raised)}. Compare the exponents: {f(compared)}")
    w.hint(f"Write both sides as powers of {f(base)}.")
    return compared
