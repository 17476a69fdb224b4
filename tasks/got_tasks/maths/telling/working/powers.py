"""Powers and roots."""

import math
from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.telling.patterns import formula, matches
from got_tasks.maths.telling.shapes import is_decimal, is_number, powers_in, summands
from got_tasks.maths.telling.trees import ONE, add, div, in_cycles, mul, power, root, sign_and_size, times
from got_tasks.maths.telling.words import chain
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, law, way
from got_tasks.maths.telling.working.values import require
from got_tasks.maths.theories.integers import factorisation
from got_tasks.maths.theories.polynomials import Form
from got_tasks.maths.theories.values import Matrix
from got_tools.notation import Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import free_names

_I = name("I")
_LARGEST_FACTORED = 10**18

law(OUTER, "sqrt(a)^2", "a")


def in_primes(value: int) -> Node:
    return mul(*(power(prime, exponent) for prime, exponent in sorted(factorisation(value).items())))


def prime_powers(node: Node) -> Iterator[tuple[Node, Node]]:
    """The bases and exponents of a product of powers, with each whole number among the bases split into primes."""
    for base, exponent in powers_in(node):
        if base.op == "number" and 0 < (value := integer_value(base) or 0) < _LARGEST_FACTORED:
            yield from ((number(prime), times(k, exponent)) for prime, k in sorted(factorisation(value).items()))
        else:
            yield base, exponent


@way(OUTER, "pow")
def de_moivre(w: Working, node: Node) -> Iterator[Node]:
    base, n = node.args
    angles = {part.args[0] for part in base.walk() if is_call(part, "sin", "cos")}
    require(len(angles) == 1 and _I in base.walk() and not free_names(node))
    turn, turned = (formula("cos(t) + I*sin(t)", t=angle) for angle in (*angles, mul(n, *angles)))
    if size := w.rational(div(base, turn)):
        w.note("By de Moivre's theorem, raise the modulus to the power and multiply the angle")
        w.hint("Use de Moivre's theorem.")
        yield from w.forms(turned if size == 1 else mul(power(size, n), turned))


@way(OUTER, "mul", "div", "pow", "sqrt", "root")
def laws_of_exponents(w: Working, node: Node) -> Iterator[Node]:
    raised = [part for part in node.walk() if part.op == "pow" or is_call(part, "root")]
    require(raised and all(is_number(part.args[1]) and w.value(part.args[1]) for part in raised))
    require(node not in raised or (node.args[0].args and not is_decimal(node.args[0])))
    powers = [(base, Fraction(w.value(exponent))) for base, exponent in prime_powers(node)]
    primes = [(int(base.text), e) for base, e in powers if 0 < (integer_value(base) or 0) < _LARGEST_FACTORED]
    letters = [(base, e) for base, e in powers if base.op == "name" and base != _I]
    require(len(primes) + len(letters) == len(powers))
    is_of_a_root = node.op == "pow" and is_call(node.args[0], "sqrt", "root") and node.args[1].text != "2"
    require(letters or is_of_a_root or any(e.denominator > 1 or abs(e) * math.log(p) >= 7 for p, e in primes))
    require(len(dict(powers)) < len(powers) or node.op not in ("mul", "div"))
    powers = letters if letters and all(abs(e) <= 9 for _, e in primes) else powers
    exponents = {base: [e for other, e in powers if other == base] for base, _ in powers}
    collected = [power(base, sum(found)) for base, found in exponents.items() if sum(found)]
    factor = w.result(div(node, mul(*collected)))
    w.hint("Write everything as powers of the same bases, and add the exponents.")
    yield from (power(base, div(n, 2)) for base, n in matches("sqrt(a)^n", node))
    yield times(factor, *(power(base, add(*found)) for base, found in exponents.items()))
    yield times(factor, *collected)


@way(INNER, "pow")
def power_of_i(w: Working, node: Node) -> Iterator[Node]:
    if node.args[0] == _I and not 0 <= (n := w.whole(node.args[1])) <= 4:
        w.note("`I^2 = -1` and `I^4 = 1`", "The powers of `I` repeat with period 4.")
        yield in_cycles(_I, power(_I, 4), n, 4)


@way(INNER, "pow")
def other_exponents(w: Working, node: Node) -> Iterator[Node]:
    base, exponent = node.args[0], rational_value(node.args[1]) or Fraction(0)
    if exponent < 0 and w.number(base):
        flipped = power(div(*base.args[::-1]), -exponent) if base.op == "div" and not base.text else None
        yield from w.forms(flipped or div(1, power(base, -exponent)))
    elif exponent.denominator > 1 and is_number(base):
        yield from w.forms(power(root(base, exponent.denominator), exponent.numerator))


@way(INNER, "pow")
def binomial_expansion(w: Working, node: Node) -> Iterator[Node]:
    base, n = node.args[0], integer_value(node.args[1]) or 0
    if base.op != "add" or not isinstance(w.value(base), Form) or n < 2:
        return
    if len(base.args) > 2:
        yield from w.forms(mul(*[base] * n)) if n <= 3 else ()
    elif n <= (3 if w.is_constant(base) else 6):
        a, b = summands(base)
        factors = [((number(math.comb(n, k)), 1), (a, n - k), (b, k)) for k in range(n + 1)]
        terms = [mul(*(power(part, e) for part, e in each if e and part != ONE)) for each in factors]
        w.hint("Expand the power of the bracket.")
        yield add(*terms)
        yield add(*map(w.result, terms))


@way(INNER, "pow")
def repeated_multiplication(w: Working, node: Node) -> Iterator[Node]:
    """Of a surd, a complex number or a matrix. A small power is often a plain number."""
    base, n = node.args[0], w.whole(node.args[1])
    is_matrix = isinstance(w.value(base), Matrix)
    require(n >= 2 and (is_matrix or (base.op == "add" and w.is_constant(base))))
    plain = (k for k in range(2, min(n, 7)) if not is_matrix and w.result(power(base, k)).op != "add")
    if n == 2:
        yield from w.forms(mul(base, base))
    elif k := next(plain, 0):
        yield from w.forms(in_cycles(base, w.apart(power(base, k)), n, k))
    elif n < 70:
        half = w.apart(power(base, n // 2))
        yield from w.forms(mul(w.apart(power(half, 2)), base) if n % 2 else power(half, 2))


@way(INNER, "pow")
def power_of_a_product(w: Working, node: Node) -> Iterator[Node]:
    (sign, base), n = sign_and_size(node.args[0]), w.whole(node.args[1])
    if base.op in ("mul", "div") and not base.text and n > 1 and (free_names(base) or node == w.goal.question):
        yield from w.forms(times(sign**n, base._replace(args=tuple(power(arg, n) for arg in base.args))))


@way(INNER, "sqrt", "root")
def taking_out_of_a_root(w: Working, node: Node) -> Iterator[Node]:
    radicand, degree = w.number(node.args[0]), w.whole(node.args[1]) if node.args[1:] else 2
    if isinstance(radicand, Form):
        result = w.result(node)
        if w.is_constant(node) and node.args[0] not in result.walk() and node.args[0].op == "add":
            w.note(chain(w.forms(power(result, degree))), "Write what is under the root as a perfect power.")
            yield root(power(result, degree), degree)
    elif isinstance(radicand, Fraction):
        if radicand > 0 and not node.args[0].text:
            yield from w.forms(div(root(radicand.numerator, degree), root(radicand.denominator, degree)))
    elif 1 < abs(radicand) < _LARGEST_FACTORED:
        outside = math.prod(prime ** (e // degree) for prime, e in factorisation(abs(radicand)).items())
        inside = radicand // outside**degree
        if outside > 1 and (abs(inside) > 1 or outside > 15 or degree > 2):
            w.hint("Look for perfect powers under the root." * (abs(inside) > 1))
            yield root(times(power(outside, degree), inside), degree)


@way(INNER, "abs")
def modulus(w: Working, node: Node) -> Iterator[Node]:
    if _I in node.walk() and w.is_constant(node.args[0]):
        w.hint("The modulus of `a + b*I` is `sqrt(a^2 + b^2)`.")
        yield from w.forms(root(add(*(power(w.result(call(part, node.args[0])), 2) for part in ("re", "im")))))


@way(OUTER, "abs")
def modulus_of_a_product(w: Working, node: Node) -> Iterator[Node]:
    inner = node.args[0]
    if inner.op in ("mul", "div", "pow") and any(part.op == "add" and _I in part.walk() for part in inner.walk()):
        args = [call("abs", arg) for arg in inner.args]
        w.hint("The modulus of a product is the product of the moduli.")
        yield from w.forms(inner._replace(args=(args[0], inner.args[1]) if inner.op == "pow" else tuple(args)))
