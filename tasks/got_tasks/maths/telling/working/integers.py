"""Factorials, divisors, remainders and digits."""

import math
from collections import Counter
from collections.abc import Iterator

from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.telling.trees import ZERO, add, div, factors_of, mul, neg, power, shortened, sign_and_size, tree
from got_tasks.maths.telling.words import chain, columns, congruent, f, formulas, listed
from got_tasks.maths.telling.working.powers import in_primes, is_smooth
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, way
from got_tasks.maths.telling.working.totals import terms_of, written_out
from got_tasks.maths.theories.integers import digits, factorisation
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, integer_value, is_call, number
from got_tools.notation.binders import free_names

_LONGEST_CYCLE = 12


def _wholes(node: Node) -> list[int]:
    """Its arguments, if they are all whole numbers."""
    values = [integer_value(arg) for arg in node.args]
    return [] if None in values else [value or 0 for value in values]


def _falling(top: int, bottom: int) -> Node:
    return mul(*shortened([number(k) for k in range(top, bottom, -1)], 10))


@way(INNER, "factorial")
def factorial(w: Working, node: Node) -> Iterator[Node]:
    if 5 < (integer_value(node.args[0]) or 0) <= 10:
        yield _falling(integer_value(node.args[0]) or 0, 0)


@way(OUTER, "div")
def cancelling_factorials(w: Working, node: Node) -> Iterator[Node]:
    sides = [factors_of(side) for side in node.args]
    sizes = [{w.value(part.args[0]): part for part in side if is_call(part, "factorial")} for side in sides]
    if all(sizes) and all(type(size) is int for side in sizes for size in side):
        top, bottom = map(max, sizes)
        for side, found, own in zip(sides, sizes, (top, bottom), strict=True):
            side.remove(found[own])
            side[:0] = map(number, range(own, min(top, bottom), -1))
        if abs(top - bottom) <= 10:
            w.note("", "Cancel the factorials.")
            yield from w.forms(div(mul(*sides[0]), mul(*sides[1])))


@way(INNER, "binomial")
def binomial(w: Working, node: Node) -> Iterator[Node]:
    k = integer_value(node.args[1])
    if k is not None and (n := rational_value(node.args[0])) is not None:
        k = min(k, int(n) - k) if n.denominator == 1 and n >= k else k
        if k <= 1 and n.denominator == 1 and n >= k >= 0 and node == w.goal.question:
            yield div(call("factorial", number(n)), mul(*(call("factorial", number(part)) for part in (k, n - k))))
        elif 1 < k <= 10:
            yield div(mul(*(n - j for j in range(k))), _falling(k, 0))


def note_factors(w: Working, node: Node) -> dict[int, int]:
    if abs(w.value(node)) > 10**24 and not is_smooth(abs(w.value(node))):
        raise CalculatorError("factoring it may take long")
    found = factorisation(abs(w.value(node)))
    shown = [node, in_primes(abs(w.value(node)))]
    w.note(
        chain(shown) if shown[0] != shown[1] else f"{f(node)} is prime" * (list(found.values()) == [1]),
        "Factor into primes.",
    )
    return dict(sorted(found.items()))


@way(INNER, "gcd")
def euclid(w: Working, node: Node) -> Iterator[Node]:
    values = sorted(map(abs, _wholes(node)))
    if len(values) == 2 and 0 < values[0] < 10**15 and not is_smooth(values[0] * values[1], 50):
        small, large = values
        w.note("By the Euclidean algorithm:", "Use the Euclidean algorithm.")
        while small:
            w.note(f"{f(large)} = {f(add(mul(large // small, small), large % small))}")
            small, large = large % small, small
        yield number(large)


@way(INNER, "gcd", "lcm")
def by_prime_factors(w: Working, node: Node) -> Iterator[Node]:
    if all(type(w.value(arg)) is int and w.value(arg) for arg in node.args):
        for arg in node.args:
            note_factors(w, arg)
        w.note(f"For the {node.text}, take each prime to its {'lowest' if node.text == 'gcd' else 'highest'} power")
        yield in_primes(w.value(node))


@way(OUTER, "count", "sum", "product")
def of_the_divisors(w: Working, node: Node) -> Iterator[Node]:
    if len(node.args) != 1 or not is_call(node.args[0], "divisors"):
        return
    whole = node.args[0].args[0]
    found = note_factors(w, whole)
    count = mul(*(add(exponent, 1) for exponent in found.values()))
    if node.text == "sum":
        w.note("Multiplied out, the product below has each divisor as one term")
        yield from w.forms(mul(*(add(*(p**k for k in range(exponent + 1))) for p, exponent in found.items())))
    elif node.text == "count":
        w.note("A divisor has each of these primes to any exponent from 0 up to its own")
        yield from w.forms(count)
    else:
        w.note(f"Its {chain(w.forms(count))} divisors pair off, and each pair has the product {f(whole)}")
        yield power(whole, w.result(div(count, 2)))


@way(INNER, "divisors", "primefactors")
def listing_divisors(w: Working, node: Node) -> Iterator[Node]:
    note_factors(w, node.args[0])
    yield w.result(node)


@way(OUTER, "primefactors")
def primes_of(w: Working, node: Node) -> Iterator[Node]:
    worked = w.apart(node.args[0]) if node.args[0].op == "add" else node.args[0]
    yield from listing_divisors(w, call("primefactors", worked))


@way(OUTER, "valuation")
def exponent_of_a_factor(w: Working, node: Node) -> Iterator[Node]:
    whole, base = node.args[0], w.value(node.args[1])
    if not is_call(whole, "factorial"):
        note_factors(w, whole)
        yield w.result(node)
        return
    n, shares = w.value(whole.args[0]), []
    for p, exponent in factorisation(base).items():
        terms = [call("floor", div(n, p**k)) for k in range(1, n.bit_length() + 1) if p**k <= n]
        total = chain([add(*terms), add(*map(w.result, terms)), w.result(add(*terms))])
        w.note(f"By Legendre's formula, the exponent of {f(p)} in {f(whole)} is {total}", "Use Legendre's formula.")
        shares.append(call("floor", div(w.result(add(*terms)), exponent)) if exponent > 1 else w.result(add(*terms)))
    yield call("min", *shares) if shares[1:] else shares[0]


def note_inverse(w: Working, a: int, m: int) -> int:
    inverse, rows = pow(a, -1, m), [(m, 0), (a, 1)]
    while min(inverse, a) > 12 and rows[-1][0] > 1:
        (large, u), (small, v) = rows[-2:]
        rows.append((large % small, u - large // small * v))
    if rows[2:]:
        w.note(f"Run the Euclidean algorithm, and write each remainder as a multiple of {f(a)} modulo {f(m)}:")
        w.note(columns(["remainder", f"times {f(a)}"], [[f(rest), f(times)] for rest, times in rows]))
    check = chain([mul(a, inverse), a * inverse, add(mul(a * inverse // m, m), 1)])
    w.note(f"{check}, so {f(inverse)} is the inverse of {f(a)} modulo {f(m)}", "Look for a multiple that leaves 1.")
    return inverse


@way(INNER, "inverse")
def modular_inverse(w: Working, node: Node) -> Iterator[Node]:
    yield number(note_inverse(w, *_wholes(node)))


@way(OUTER, "floor")
def floor_of_a_remainder(w: Working, node: Node) -> Iterator[Node]:
    if is_call(node.args[0], "mod") and type(w.value(node.args[0])) is int:
        yield w.forms(node.args[0])[-1]


@way(INNER, "mod")
def division_with_remainder(w: Working, node: Node) -> Iterator[Node]:
    if len(values := _wholes(node)) == 2:
        quotient, remainder = divmod(values[0], values[1])
        w.note(chain([values[0], add(mul(quotient, values[1]), remainder)]), "Divide, and keep the remainder.")
        yield number(remainder)


@way(OUTER, "mod")
def decimal_digit(w: Working, node: Node) -> Iterator[Node]:
    """mod(floor(10^n r), 10) is the nth digit of r after the point."""
    is_digit = is_call(node.args[0], "floor") and node.args[1] == number(10)
    shifts = [part for part in node.args[0].walk() if is_digit and part.op == "pow" and part.args[0] == number(10)]
    fraction = w.rational(div(node.args[0].args[0], shifts[0])) if shifts else None
    if fraction is None or fraction < 0:
        return
    place, left = w.value(shifts[0].args[1]), fraction.numerator % fraction.denominator
    seen: dict[int, int] = {}
    while left not in seen and len(seen) < 100:
        seen[left], left = divmod(10 * left, fraction.denominator)
    written, start = "".join(map(str, seen.values())), list(seen).index(left)
    block = written[start:]
    w.note("", "Divide until the digits repeat.")
    w.note(f"By long division, {f(fraction)} = {int(fraction)}.{written}{block}…, where the block {block} repeats")
    if place > start:
        whole, rest = divmod(place - start - 1, len(block))
        split = chain([place, add(*[start] * bool(start), mul(whole, len(block)), rest + 1)])
        w.note(f"As {split}, digit {place} is digit {rest + 1} of the block")
    yield w.result(node)


@way(OUTER, "mod")
def congruences(w: Working, node: Node) -> Iterator[Node]:
    value, m = node.args[0], w.value(node.args[1])
    if integer_value(value) is not None or type(m) is not int or m < 2 or free_names(value):
        return
    if is_call(value, "abs") and w.holds(Node(">=", (value.args[0], ZERO))):
        value = value.args[0]
    if is_call(value, "inverse") and value.args[1] == node.args[1]:
        yield w.forms(value)[-1]
        return
    if any(part.op == "div" or is_call(part, "sqrt", "root") for part in value.walk()):
        return
    if is_call(value, "sum", "product") and len(terms := terms_of(w, value)) > 16:
        yield _of_many_terms(w, value, terms, m)
        return
    value = (is_call(value, "sum", "product") and written_out(w, value, 16)) or value
    w.note("", f"Work modulo {f(m)}: replace each number by its remainder.")
    reduced = _reduced(w, value, m)
    if reduced != value:
        total = w.value(reduced)
        w.note(congruent([value, reduced, *[total] * (abs(total) < 10**12), total % m], m) * (value.op != "pow"))
        yield number(total % m)


def _of_many_terms(w: Working, node: Node, terms: list[Node], m: int) -> Node:
    """By their remainders, which end in zeros or come round."""
    left = [w.value(call("mod", term, number(m))) for term in terms]
    terms = [term._replace(args=tuple(map(w.result, term.args))) for term in terms]
    used = max((place + 1 for place, rest in enumerate(left) if rest), default=1)
    w.note("", f"Work modulo {f(m)}: replace each term by its remainder.")
    if node.text == "sum" and used <= 12 and all(is_call(term, "factorial") for term in terms):
        w.note(f"{f(terms[used])} is a multiple of {f(m)}, and so is each later term")
        w.note(
            congruent(
                [
                    node,
                    add(*terms[:used]),
                    add(*map(w.result, terms[:used])),
                    w.value(add(*terms[:used])),
                    sum(left) % m,
                ],
                m,
            )
        )
        return number(sum(left) % m)
    if node.text == "product" and 0 in left:
        w.note(f"One factor is {f(terms[left.index(0)])}, a multiple of {f(m)}. So the product is one too")
        return ZERO
    counts = Counter(left)
    if len(counts) > 12:
        raise CalculatorError("the terms have too many remainders")
    w.note(f"Modulo {f(m)}, the {len(terms)} terms {formulas(terms, 12)} leave {formulas(left[:12])}, …:")
    w.note(columns(["remainder", "how often"], [[f(rest), f(count)] for rest, count in counts.items()]))
    pairs = counts.items()
    total = add(*(mul(n, r) for r, n in pairs)) if node.text == "sum" else mul(*(power(r, n) for r, n in pairs))
    reduced = total if node.text == "sum" else _reduced(w, total, m)
    w.note(congruent([node, total, reduced, w.value(reduced), w.value(reduced) % m], m))
    return number(w.value(reduced) % m)


def _reduced(w: Working, node: Node, m: int) -> Node:
    """The same sum or product, of remainders."""
    if node.op in ("add", "mul", "neg") and integer_value(node) is None:
        return node._replace(args=tuple(_reduced(w, arg, m) for arg in node.args))
    remainder = w.value(call("mod", node, number(m)))
    if node.op == "pow" and type(w.value(node.args[1])) is int and w.value(node.args[1]) > 1:
        _power(w, node, m)
    elif node.op == "pow" and node.args[1].op == "call":
        w.note(chain([node, power(node.args[0], w.apart(node.args[1])), w.result(node)]))
    elif is_call(node, "factorial") and remainder == 0:
        first = next(k for k in range(1, m + 1) if math.factorial(k) % m == 0)
        w.note(f"From {f(call('factorial', number(first)))} on, every factorial is divisible by {f(m)}")
    elif node.op == "call":
        w.apart(node)
    is_near = m > 3 and remainder > m - 6 and remainder > m * 0.8 and sign_and_size(node)[1].op == "number"
    return neg(m - remainder) if is_near else number(remainder)


def _power(w: Working, node: Node, m: int) -> None:
    base, n = w.value(call("mod", node.args[0], number(m))), w.value(node.args[1])
    shown = w.apart(node.args[1]) if n < 10**9 else node.args[1]
    small = base - m if base == m - 1 and m > 2 else base
    cycle = [pow(base, k, m) for k in range(1, min(n, 2000) + 1)]
    order = cycle.index(1) + 1 if 1 in cycle else None
    forms: list[Node | int] = [node, power(small, shown)]
    if abs(small) > 1 and order and order < n:
        if order <= _LONGEST_CYCLE:
            w.note(f"Modulo {f(m)}, the powers of {f(base)} run {formulas(cycle[:order])}")
        else:
            _squares(w, base, order, m)
        exponent = (
            chain([shown, add(mul(order, n // order), n % order)])
            if n < 10**9
            else congruent([shown, n % order], order)
        )
        w.note(
            f"So {congruent([power(base, order), 1], m)}, and {exponent}", f"Find a power of {f(base)} that leaves 1."
        )
        n %= order
        forms.append(power(base, n))
        if order > _LONGEST_CYCLE and n > 2:
            _squares(w, base, n, m)
    elif abs(small) > 1 and len(set(cycle)) < min(n, _LONGEST_CYCLE + 8 if n < 10**6 else len(cycle)):
        seen = len(set(cycle))
        start = cycle.index(cycle[seen])
        period = seen - start
        again = f"with period {period}" if period > 1 else "and then stay the same"
        w.note(f"Modulo {f(m)}, the powers of {f(base)} run {formulas(cycle[: seen + 1], 24)}, {again}")
        w.note(
            congruent([shown, start + 1 + (n - start - 1) % period], period) * (period > 1),
            "Look for a cycle in the powers.",
        )
        forms.append(power(base, n := start + 1 + (n - start - 1) % period))
        if seen > 24 and n > 2:
            _squares(w, base, n, m)
    elif abs(small) > 1 and n < 14 and base**n < 10**4:
        forms.append(base**n)
    elif abs(small) > 1 and n > 2:
        _squares(w, base, n, m)
    w.note(congruent([*forms, pow(base, w.value(node.args[1]), m)], m) * (node.args[0] != number(1)))


def _squares(w: Working, base: int, n: int, m: int) -> None:
    exponents = [n >> shift for shift in range(min(n.bit_length(), 40))][::-1]
    w.note(f"Each of these powers modulo {f(m)} is the square of the last, times {f(base)} where the exponent is odd:")
    w.note(columns(["exponent", "remainder"], [[f(k), f(pow(base, k, m))] for k in exponents]), "Square repeatedly.")


def _in_powers(found: tuple[int, ...], base: int) -> Node:
    places = enumerate(reversed(found))
    return add(*reversed([mul(digit, power(base, k)) if k else tree(digit) for k, digit in places]))


@way(INNER, "fromdigits")
def from_digits(w: Working, node: Node) -> Iterator[Node]:
    found, base = w.value(node.args[0]), w.value(node.args[1])
    if all(type(digit) is int for digit in (*found, base)) and len(found) > 1:
        w.note("", "Each digit counts a power of the base.")
        yield _in_powers(found, base)
        yield add(*(digit * base**k for k, digit in reversed(list(enumerate(reversed(found))))))


@way(OUTER, "digits")
def to_digits(w: Working, node: Node) -> Iterator[Node]:
    if (
        len(values := _wholes(node._replace(args=tuple(map(w.apart, node.args))))) == 2
        and values[1] != 10
        and values[0] < values[1] ** 16
    ):
        expansion = chain([values[0], _in_powers(digits(*values), values[1])])
        w.note(f"In powers of {f(values[1])}, {expansion}", f"Take off the largest powers of {f(values[1])} in turn.")
        yield w.result(node)


@way(INNER, "digitsum")
def digit_sum(w: Working, node: Node) -> Iterator[Node]:
    found = digits(w.value(node.args[0]))
    if len(found) <= 24:
        yield add(*found)
    else:
        counts = [(found.count(digit), digit) for digit in range(1, 10) if digit in found]
        if len(counts) < 7:
            w.note(f"Its digits other than 0 are {listed(f'{count} of {f(digit)}' for count, digit in counts)}")
        yield add(*(mul(*pair) for pair in counts))
