"""Factorials, divisors and digits."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from got_tasks.maths.telling.patterns import formula, match, matches
from got_tasks.maths.telling.trees import ZERO, add, div, divided, factors_of, mul, power, times
from got_tasks.maths.telling.words import chain, f, listed
from got_tasks.maths.telling.working.powers import in_primes
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, way
from got_tasks.maths.telling.working.values import require
from got_tasks.maths.theories.integers import digits, factorisation
from got_tools.notation import Node, call, is_call, number


def _falling(top: int, bottom: int) -> list[Node]:
    return [number(k) for k in range(top, bottom, -1)]


@way(OUTER, "div")
def cancelling_factorials(w: Working, node: Node) -> Iterator[Node]:
    sides = [factors_of(side) for side in node.args]
    require(all(sizes := [{w.whole(p.args[0]): p for p in side if is_call(p, "factorial")} for side in sides]))
    top, bottom = map(max, sizes)
    require(abs(top - bottom) <= 10)
    for side, found in zip(sides, sizes, strict=True):
        side.remove(found[max(found)])
        side[:0] = _falling(max(found), min(top, bottom))
    w.hint("Cancel the factorials.")
    yield from w.forms(div(mul(*sides[0]), mul(*sides[1])))


@way(INNER, "binomial")
def binomial(w: Working, node: Node) -> Iterator[Node]:
    n, k = w.rational(node.args[0]) or Fraction(0), w.whole(node.args[1])
    is_a_choice = n.denominator == 1 and n >= k >= 0
    k = min(k, int(n) - k) if is_a_choice else k
    if k <= 1 and is_a_choice and node == w.goal.question:
        yield formula("factorial(n)/(factorial(k)*factorial(j))", n=n, k=k, j=n - k)
    elif 1 < k <= 10:
        yield div(mul(*(n - j for j in range(k))), mul(*_falling(k, 0)))


def _is_smooth(value: int, below: int = 3000) -> bool:
    for prime in range(2, below):
        while value % prime == 0:
            value //= prime
    return value == 1


def note_factors(w: Working, node: Node) -> dict[int, int]:
    size = abs(w.whole(node))
    require(size and (size <= 10**24 or _is_smooth(size)))  # Otherwise factoring it may take long.
    found = dict(sorted(factorisation(size).items()))
    is_prime = list(found.values()) == [1]
    primes = times(w.whole(node) // size, in_primes(size))
    w.note(chain([node, primes]) if node != primes else f"{f(node)} is prime" * is_prime, "Factor into primes.")
    return found


@way(INNER, "gcd")
def euclid(w: Working, node: Node) -> Iterator[Node]:
    small, large, *others = sorted(abs(w.whole(arg)) for arg in node.args)
    if not others and 0 < small < 10**15 and not _is_smooth(small * large, 50):
        w.note("By the Euclidean algorithm:", "Use the Euclidean algorithm.")
        while small:
            w.note(chain([large, divided(large, small)]))
            small, large = large % small, small
        yield number(large)


@way(INNER, "gcd", "lcm")
def by_prime_factors(w: Working, node: Node) -> Iterator[Node]:
    for arg in node.args:
        note_factors(w, arg)
    w.note(f"For the {node.text}, take each prime to its {'lowest' if node.text == 'gcd' else 'highest'} power")
    yield in_primes(w.whole(node))


@way(OUTER, "valuation")
def legendre(w: Working, node: Node) -> Iterator[Node]:
    for n, base in matches("valuation(factorial(n), b)", node):
        shares = []
        for p, exponent in factorisation(w.whole(base)).items():
            terms = [call("floor", div(n, p**k)) for k in range(1, len(digits(w.whole(n), p)))]
            total = [add(*terms), add(*map(w.result, terms)), w.result(add(*terms))]
            w.note(f"By Legendre's formula, the exponent of {f(p)} in {f(node.args[0])} is {chain(total)}")
            shares.append(call("floor", div(total[-1], exponent)) if exponent > 1 else total[-1])
        w.hint("Use Legendre's formula.")
        yield call("min", *shares) if shares[1:] else shares[0]


@way(INNER, "divisors")
@way(OUTER, "primefactors", "valuation")
def from_its_primes(w: Working, node: Node) -> Iterator[Node]:
    note_factors(w, w.apart(node.args[0]) if node.args[0].op == "add" else node.args[0])
    yield w.result(node)


def _in_powers(found: Sequence[int], base: int) -> Node:
    return add(*reversed([mul(digit, power(base, k)) if k else digit for k, digit in enumerate(reversed(found))]))


@way(INNER, "fromdigits")
def from_digits(w: Working, node: Node) -> Iterator[Node]:
    if len(found := list(map(w.whole, w.members(node.args[0])))) > 1:
        w.hint("Each digit counts a power of the base.")
        yield (expansion := _in_powers(found, w.whole(node.args[1])))
        yield add(*map(w.value, expansion.args))


@way(OUTER, "digits")
def to_digits(w: Working, node: Node) -> Iterator[Node]:
    require(node.args[1:])
    n, base = (w.whole(w.apart(arg)) for arg in node.args)
    if base != 10 and n < base**16:
        w.note(f"In powers of {f(base)}, {chain([n, _in_powers(digits(n, base), base)])}")
        w.hint(f"Take off the largest powers of {f(base)} in turn.")
        yield w.result(node)


@way(INNER, "digitsum")
def digit_sum(w: Working, node: Node) -> Iterator[Node]:
    found = digits(w.whole(node.args[0]))
    counts = [(found.count(digit), digit) for digit in range(1, 10) if digit in found]
    if len(found) > 24:
        w.note(f"Its digits other than 0 are {listed(f'{count} of {f(digit)}' for count, digit in counts)}")
    yield add(*(mul(*pair) for pair in counts)) if len(found) > 24 else add(*found)


@way(OUTER, "mod")
def decimal_digit(w: Working, node: Node) -> Iterator[Node]:
    """mod(floor(10^n r), 10) is the nth digit of r after the point."""
    require(shifted := match("mod(floor(v), 10)", node).get("v"))
    for [n] in islice(matches("10^n", *node.walk()), 1):
        fraction, place = w.rational(div(shifted or ZERO, power(10, n))) or Fraction(0), w.whole(n)
        left, seen = fraction.numerator % fraction.denominator, dict[int, int]()
        while left not in seen and len(seen) < 100:
            seen[left], left = divmod(10 * left, fraction.denominator)
        require(fraction > 0 and left in seen)
        written, start = "".join(map(str, seen.values())), list(seen).index(left)
        block = written[start:]
        w.hint("Divide until the digits repeat.")
        w.note(f"By long division, {f(fraction)} = {int(fraction)}.{written}{block}…, where the block {block} repeats")
        if place > start:
            whole, rest = divmod(place - start - 1, len(block))
            split = chain([place, add(*[start] * bool(start), mul(whole, len(block)), rest + 1)])
            w.note(f"As {split}, digit {place} is digit {rest + 1} of the block")
        yield w.result(node)
