"""Remainders of numbers that are too large to work out, and inverses."""

import math
from collections.abc import Iterator

from got_tasks.maths.telling.patterns import match
from got_tasks.maths.telling.trees import ONE, ZERO, Term, add, compare, divided, mul, neg, power
from got_tasks.maths.telling.words import chain, columns, congruent, f, formulas
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, way
from got_tasks.maths.telling.working.totals import joined, tallied, terms_of
from got_tasks.maths.telling.working.values import require
from got_tools.notation import Node, call, integer_value, is_call, number
from got_tools.notation.binders import free_names

_LONGEST_CYCLE = 20


def note_inverse(w: Working, a: int, m: int) -> int:
    inverse, rows = pow(a, -1, m), [(m, 0), (a, 1)]
    while min(inverse, a) > 12 and rows[-1][0] > 1:
        (large, u), (small, v) = rows[-2:]
        rows.append((large % small, u - large // small * v))
    if rows[2:]:
        w.note(f"Run the Euclidean algorithm, and write each remainder as a multiple of {f(a)} modulo {f(m)}:")
        w.note(columns(["remainder", f"times {f(a)}"], rows))
    check = chain([mul(a, inverse), a * inverse, divided(a * inverse, m)])
    w.note(f"{check}, so {f(inverse)} is the inverse of {f(a)} modulo {f(m)}", "Look for a multiple that leaves 1.")
    return inverse


@way(INNER, "inverse")
def modular_inverse(w: Working, node: Node) -> Iterator[Node]:
    yield number(note_inverse(w, *map(w.whole, node.args)))


@way(OUTER, "floor", "mod")
def as_it_stands(w: Working, node: Node) -> Iterator[Node]:
    """What is already a remainder."""
    if match("floor(mod(a, m))", node) or match("mod(inverse(a, m), m)", node):
        yield w.forms(node.args[0])[-1]


@way(INNER, "mod")
def division_with_remainder(w: Working, node: Node) -> Iterator[Node]:
    require(None not in map(integer_value, node.args))
    w.note(chain([node.args[0], divided(*map(w.whole, node.args))]), "Divide, and keep the remainder.")
    yield w.result(node)


@way(OUTER, "mod")
def congruences(w: Working, node: Node) -> Iterator[Node]:
    value, m = node.args[0], w.whole(node.args[1])
    require(integer_value(value) is None and m > 1 and not free_names(value))
    require(not any(part.op == "div" or is_call(part, "sqrt", "root") for part in value.walk()))
    if is_call(value, "abs") and w.holds(compare(value.args[0], ">=", 0)):
        value = value.args[0]
    w.hint(f"Work modulo {f(m)}: replace each number by its remainder.")
    if is_call(value, "sum", "product") and len(terms := terms_of(w, value)) > 16:
        forms = [value, *_of_many_terms(w, value, terms, m)]
    else:
        short = joined(value, terms) if is_call(value, "sum", "product") else value
        forms = [short, _reduced(w, short, m)]
    require(forms[-1] != value)
    total = w.whole(forms[-1])
    w.note(congruent([*forms, *[total] * (abs(total) < 10**12), total % m], m) * (value.op != "pow"))
    yield number(total % m)


def _of_many_terms(w: Working, node: Node, terms: list[Node], m: int) -> list[Node]:
    """Short sums or products with the same remainder, since those of the terms end in zeros or come round."""
    left = [w.whole(call("mod", term, number(m))) for term in terms]
    terms = [term._replace(args=tuple(map(w.result, term.args))) for term in terms]
    used = max((place + 1 for place, rest in enumerate(left) if rest), default=1)
    if node.text == "sum" and used <= 12 and all(is_call(term, "factorial") for term in terms):
        w.note(f"{f(terms[used])} is a multiple of {f(m)}, and so is each later term")
        return [add(*terms[:used]), add(*map(w.result, terms[:used]))]
    if node.text == "product" and 0 in left:
        w.note(f"One factor is {f(terms[left.index(0)])}, a multiple of {f(m)}. So the product is one too")
        return [ZERO]
    require(len(set(left)) <= 12)
    w.note(f"Modulo {f(m)}, the {len(terms)} terms {formulas(terms, 12)} leave {formulas(left[:12])}, …:")
    total = tallied(w, node, "remainder", map(number, left))
    return [total] if node.text == "sum" else [total, _reduced(w, total, m)]


def _reduced(w: Working, node: Node, m: int) -> Node:
    """The same sum or product, of remainders."""
    if node.op in ("add", "mul", "neg") and integer_value(node) is None:
        return node._replace(args=tuple(_reduced(w, arg, m) for arg in node.args))
    remainder = w.whole(call("mod", node, number(m)))
    if node.op == "pow" and w.whole(node.args[1]) > 1:
        _power(w, node, m)
    elif node.op == "pow" and node.args[1].op == "call":
        w.note(chain([node, power(node.args[0], w.apart(node.args[1])), w.result(node)]))
    elif is_call(node, "factorial") and remainder == 0:
        first = next(k for k in range(1, m + 1) if math.factorial(k) % m == 0)
        w.note(f"From {f(call('factorial', number(first)))} on, every factorial is divisible by {f(m)}")
    elif node.op == "call":
        w.apart(node)
    is_near = m > 3 and remainder > max(m - 6, m * 0.8) and integer_value(node) is not None
    return neg(m - remainder) if is_near else number(remainder)


def _power(w: Working, node: Node, m: int) -> None:
    """The exponent is cut down by the cycle of the powers, and what is left is found by squaring."""
    base, n = w.whole(call("mod", node.args[0], number(m))), w.whole(node.args[1])
    exponent = w.apart(node.args[1]) if n < 10**9 else node.args[1]
    forms: list[Term] = [node, power(-1 if base == m - 1 > 1 else base, exponent)]
    seen = list(dict.fromkeys(pow(base, k, m) for k in range(min(n, 2001))))
    is_short = len(seen) <= _LONGEST_CYCLE and len(seen) < n
    if 1 < base < m - 1 and len(seen) < min(n, 2001) and (is_short or math.gcd(base, m) == 1 or n > 10**6):
        start = seen.index(pow(base, len(seen), m))
        period = len(seen) - start
        if is_short:
            w.note(f"Modulo {f(m)}, the powers of {f(base)} run {formulas([*seen[1:], seen[start]])}")
        else:
            _squares(w, base, len(seen), m)
        rest = start + (n - start) % period
        split = chain([exponent, add(mul(period, (n - rest) // period), rest)])
        again = congruent([power(base, len(seen)), power(base, start) if start else 1], m)
        w.note(f"So {again}" + f", and {split if n < 10**9 else congruent([exponent, rest], period)}" * (period > 1))
        w.hint("Look for a cycle in the powers." if start else f"Find a power of {f(base)} that leaves 1.")
        forms.append(power(base, n := rest))
    if 1 < base < m - 1 and not is_short:
        is_small = n <= 2 or (n < 14 and base**n < 10**4)
        forms.append(base**n) if is_small else _squares(w, base, n, m)
    w.note(congruent([*forms, pow(base, n, m)], m) * (node.args[0] != ONE))


def _squares(w: Working, base: int, n: int, m: int) -> None:
    exponents = [n >> shift for shift in range(min(n.bit_length(), 40))][::-1]
    w.note(f"Each of these powers modulo {f(m)} is the square of the last, times {f(base)} where the exponent is odd:")
    w.note(columns(["exponent", "remainder"], [(k, pow(base, k, m)) for k in exponents]), "Square repeatedly.")
