"""Powers and roots."""

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import ONE, add, div, is_number, mul, power, root, sign_and_size, summands, times
from got_tasks.maths.telling.words import chain
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, is_decimal, way
from got_tasks.maths.theories.integers import factorisation
from got_tasks.maths.theories.polynomials import Form, unknowns
from got_tasks.maths.theories.values import Matrix
from got_tools.notation import Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import free_names

_I = name("I")
_LARGEST_FACTORED = 10**18
Powers = list[tuple[Node, Fraction]]


def in_primes(value: int) -> Node:
    return mul(*(power(prime, exponent) for prime, exponent in sorted(factorisation(value).items())))


def _as_powers(w: Working, node: Node, exponent: Fraction = Fraction(1)) -> Powers | None:
    """Of primes and letters, one entry for each time that they occur."""
    value = rational_value(node) if node.op == "number" else None
    if value is not None and 0 < value < _LARGEST_FACTORED:
        return [(number(prime), times * exponent) for prime, times in sorted(factorisation(int(value)).items())]
    if node.op == "name" and node != _I:
        return [(node, exponent)]
    if node.op == "pow" or is_call(node, "sqrt", "root"):
        given = Fraction(2) if node.text == "sqrt" else w.rational(node.args[1])
        return _as_powers(w, node.args[0], exponent * (given if node.op == "pow" else 1 / given)) if given else None
    if node.op not in ("mul", "div"):
        return None
    signs = [1, -1] if node.op == "div" else [1] * len(node.args)
    found = [_as_powers(w, arg, exponent * sign) for arg, sign in zip(node.args, signs, strict=True)]
    return None if None in found else [pair for part in found for pair in part or []]


@way(OUTER, "pow")
def undoing_a_root(w: Working, node: Node) -> Iterator[Node]:
    if is_call(node.args[0], "sqrt") and node.args[1] == number(2):
        yield from w.forms(node.args[0].args[0])


@way(OUTER, "pow")
def de_moivre(w: Working, node: Node) -> Iterator[Node]:
    base, n = node.args
    angles = {part.args[0] for part in base.walk() if is_call(part, "sin", "cos")}
    if len(angles) == 1 and _I in base.walk() and not free_names(node):
        angle = angles.pop()

        def turn(by: Node) -> Node:
            return add(call("cos", by), mul(_I, call("sin", by)))

        if size := w.rational(div(base, turn(angle))):
            w.note(
                "By de Moivre's theorem, raise the modulus to the power and multiply the angle",
                "Use de Moivre's theorem.",
            )
            yield from w.forms(mul(*[power(size, n)] * (size != 1), turn(mul(n, angle))))


@way(OUTER, "mul", "div", "pow", "sqrt", "root")
def laws_of_exponents(w: Working, node: Node) -> Iterator[Node]:
    raised = [part for part in node.walk() if part.op == "pow" or is_call(part, "root")]
    powers = _as_powers(w, node) if raised and all(map(is_number, (p.args[1] for p in raised))) else None
    if not powers or (node in raised and (not node.args[0].args or is_decimal(node.args[0]))):
        return
    is_small = all(
        e.denominator == 1 and base.op == "number" and abs(e) * math.log(int(base.text)) < 7 for base, e in powers
    )
    repeats = max(Counter(base for base, _ in powers).values()) > 1
    is_small = is_small and not (
        node.op == "pow" and is_call(node.args[0], "sqrt", "root") and node.args[1].text != "2"
    )
    if is_small or not (repeats or node.op not in ("mul", "div")):
        return
    if any(base.op == "name" for base, _ in powers) and not any(abs(e) > 9 and b.op == "number" for b, e in powers):
        powers = [(base, exponent) for base, exponent in powers if base.op == "name"]
    exponents = {base: [e for other, e in powers if other == base] for base, _ in powers}
    collected = [power(base, sum(found)) for base, found in exponents.items() if sum(found)]
    factor = w.result(div(node, mul(*collected)))
    w.note("", "Write everything as powers of the same bases, and add the exponents.")
    if node.op == "pow" and is_call(node.args[0], "sqrt"):
        yield power(node.args[0].args[0], div(node.args[1], 2))
    yield times(factor, *(power(base, add(*found)) for base, found in exponents.items()))
    yield times(factor, *collected)


@way(OUTER, "add")
def taking_out_a_power(w: Working, node: Node) -> Iterator[Node]:
    """Where the terms are too large to write down, and close in size."""
    values = [w.value(term) for term in node.args]
    if all(type(value) is int and abs(value) > 10**7 for value in values):
        common = math.gcd(*values)
        has_powers = all(any(part.op == "pow" for part in term.walk()) for term in node.args)
        if has_powers and max(map(abs, values)) < common * 10**5 and is_smooth(common):
            w.note("", "Take out the common power.")
            yield mul(in_primes(common), add(*(value // common for value in values)))
            yield mul(in_primes(common), sum(values) // common)


def is_smooth(value: int, below: int = 3000) -> bool:
    for prime in range(2, below):
        while value % prime == 0:
            value //= prime
    return value == 1


@way(INNER, "pow")
def near_a_round_number(w: Working, node: Node) -> Iterator[Node]:
    base = integer_value(node.args[0]) or 0
    near = round(base, 1 - len(str(base))) if 30 < base < 10**9 else base
    if node == w.goal.question and node.args[1] == number(2) and near != base and abs(base - near) * 20 < base:
        yield power(add(near, base - near), 2)
        yield add(near**2, 2 * near * (base - near), (base - near) ** 2)


@way(INNER, "pow")
def power_of_i(w: Working, node: Node) -> Iterator[Node]:
    exponent = integer_value(node.args[1])
    if node.args[0] == _I and exponent is not None and not 0 <= exponent <= 4:
        w.note("`I^2 = -1` and `I^4 = 1`", "The powers of `I` repeat with period 4.")
        yield mul(power(power(_I, 4), exponent // 4), *[power(_I, exponent % 4)] * bool(exponent % 4))


@way(INNER, "pow")
def other_exponents(w: Working, node: Node) -> Iterator[Node]:
    base, exponent = node.args[0], rational_value(node.args[1])
    if exponent is None or isinstance(w.value(base), Matrix):
        return
    if exponent < 0:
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
    elif n <= (6 if unknowns(w.value(base)) else 3):
        a, b = summands(base)
        terms = [
            mul(
                *(
                    power(*pair)
                    for pair in ((number(math.comb(n, k)), 1), (a, n - k), (b, k))
                    if pair[1] and pair[0] != ONE
                )
            )
            for k in range(n + 1)
        ]
        w.note("", "Expand the power of the bracket.")
        yield add(*terms)
        yield add(*map(w.result, terms))


@way(INNER, "pow")
def repeated_multiplication(w: Working, node: Node) -> Iterator[Node]:
    """Of a surd, a complex number or a matrix. A small power is often a plain number."""
    base, n = node.args[0], integer_value(node.args[1]) or 0
    value = w.value(base)
    is_matrix = isinstance(value, Matrix)
    if n < 2 or not (is_matrix or (base.op == "add" and not unknowns(value))):
        return
    if n == 2:
        yield from w.forms(mul(base, base))
        return
    for k in range(2, min(n, 7)):
        small = w.result(power(base, k))
        if len(summands(small)) == 1 and not is_matrix:
            w.apart(power(base, k))
            yield from w.forms(mul(power(small, n // k), *[power(base, n % k)] * bool(n % k)))
            return
    if n < 70:
        half = w.apart(power(base, n // 2)) if n > 3 else base
        yield from w.forms(mul(w.apart(power(half, 2)), base) if n % 2 else power(half, 2))


@way(INNER, "pow")
def power_of_a_product(w: Working, node: Node) -> Iterator[Node]:
    sign, base = sign_and_size(node.args[0])
    if (
        base.op in ("mul", "div")
        and not base.text
        and (free_names(base) or node == w.goal.question)
        and (integer_value(node.args[1]) or 0) > 1
    ):
        raised = base._replace(args=tuple(power(arg, node.args[1]) for arg in base.args))
        yield from w.forms(times(sign ** (integer_value(node.args[1]) or 0), raised))


@way(INNER, "sqrt", "root")
def taking_out_of_a_root(w: Working, node: Node) -> Iterator[Node]:
    radicand, degree = w.value(node.args[0]), integer_value(node.args[1]) if node.args[1:] else 2
    if degree is None:
        return
    if isinstance(radicand, Form):
        result = w.result(node)
        if not unknowns(radicand) and node.args[0] not in result.walk() and node.args[0].op == "add":
            w.note(chain(w.forms(power(result, degree))), "Write what is under the root as a perfect power.")
            yield root(power(result, degree), degree)
    elif type(radicand) is not int:
        if radicand > 0 and not node.args[0].text:
            yield from w.forms(div(root(radicand.numerator, degree), root(radicand.denominator, degree)))
    elif 1 < abs(radicand) < _LARGEST_FACTORED:
        outside = math.prod(prime ** (e // degree) for prime, e in factorisation(abs(radicand)).items())
        inside = radicand // outside**degree
        if outside > 1 and (abs(inside) > 1 or outside > 15 or degree > 2):
            w.note("", "Look for perfect powers under the root." * (abs(inside) > 1))
            yield root(times(power(outside, degree), inside), degree)


@way(INNER, "abs")
def modulus(w: Working, node: Node) -> Iterator[Node]:
    if _I in node.walk() and not unknowns(w.value(node.args[0])):
        real, imaginary = (tidy(w.value(call(part, node.args[0]))) for part in ("re", "im"))
        w.note("", "The modulus of `a + b*I` is `sqrt(a^2 + b^2)`.")
        yield from w.forms(root(add(power(real, 2), power(imaginary, 2))))


@way(OUTER, "abs")
def modulus_of_a_product(w: Working, node: Node) -> Iterator[Node]:
    inner = node.args[0]
    if inner.op in ("mul", "div", "pow") and any(part.op == "add" and _I in part.walk() for part in inner.walk()):
        args = [call("abs", arg) for arg in inner.args]
        w.note("", "The modulus of a product is the product of the moduli.")
        yield from w.forms(inner._replace(args=(args[0], inner.args[1]) if inner.op == "pow" else tuple(args)))
