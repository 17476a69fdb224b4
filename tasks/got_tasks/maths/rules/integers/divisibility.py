"""Divisors, greatest common divisors, and equations that factor."""

import math
from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.integers.unknowns import constant, equations, is_about_integers
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import integers
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    atoms,
    cleared,
    coefficients,
    factored,
    lowest,
    mapped,
    of,
    parts,
    raised,
)
from got_tools.notation import Node, call, conjuncts, is_call, name, number, show
from got_tools.notation.binders import all_names, free_names, fresh


@rule(43, "find")
def counting_divisors(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """p^a q^b has (a + 1)(b + 1) divisors."""
    term = goal.question
    if (is_call(term, "count", "sum") and len(term.args) == 1 and is_call(term.args[0], "divisors")) and (
        (n := constant(term.args[0].args[0])) and n > 1
    ):
        pairs = sorted(integers.factorisation(n).items())
        factors = [Node("pow", (number(p), number(e))) if e > 1 else number(p) for p, e in pairs]
        product = Node("mul", tuple(factors)) if len(factors) > 1 else factors[0]
        yield Offer("The prime factorisation", By("divisors", (term, product)))


@rule(44, "find")
@rule(305, "show")
def euclids_algorithm(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """gcd(a, b) = gcd(b, a - qb), for a quotient of polynomials."""
    term = next((part for part in goal.question.walk() if is_call(part, "gcd") and len(part.args) == 2), None)
    if term is None or not goal.names:
        return
    a, b = (world_of(goal).value(arg)[0] for arg in term.args)
    if not isinstance(a, Form) or not isinstance(b, Form) or len(atoms(a) | atoms(b)) != 1:
        return
    [x] = atoms(a)
    quotient: Number = 0
    divisor = coefficients(b, x)
    while isinstance(rest := a - quotient * b, Form) and max(top := coefficients(rest, x)) >= max(divisor):
        lead, under = top[max(top)], divisor[max(divisor)]
        if type(lead) is not int or type(under) is not int or abs(lead) < abs(under):
            break
        quotient = quotient + raised(of(x), max(top) - max(divisor)) * (lead // under)
    yield Offer("Euclid's algorithm", By("euclid", (*term.args, spelled(quotient), spelled(rest))), seconds=2)


def _remainder(polynomial: Number, line: Number, x: Atom) -> tuple[Number, Number]:
    """A power of the line's slope, and the whole remainder that this multiple of the polynomial leaves by the line."""
    slope, offset = (coefficients(line, x).get(degree, 0) for degree in (1, 0))
    scale = raised(slope, max(coefficients(polynomial, x), default=0))
    return scale, mapped(polynomial, lambda _: -offset * raised(slope, -1)) * scale


def _products(equation: Form) -> Iterator[tuple[Number, Number, Number]]:
    """Integers A and B, and a number N, such that the equation says AB = N."""
    whole = Form(cleared(equation.top))
    product = -whole.top.get((), 0)
    content, factors = factored(parts(whole + product)[0])
    if product and sum(times for _, times in factors) > 1:
        yield factors[0][0], content * math.prod(raised(f, e - (i == 0)) for i, (f, e) in enumerate(factors)), product
    for y in sorted(atoms(whole)) if len(atoms(whole)) == 2 else ():
        [x], by_degree = atoms(whole) - {y}, coefficients(whole, y)
        slope = by_degree.get(1, 0)
        if max(by_degree) == 1 and isinstance(slope, Form) and max(coefficients(slope, x)) == 1:
            scale, remainder = _remainder(by_degree.get(0, 0), slope, x)
            if remainder:
                yield slope, (whole * scale - remainder) * raised(slope, -1), -remainder
    yield from _difference_of_squares(whole)


def _difference_of_squares(whole: Form) -> Iterator[tuple[Number, Number, Number]]:
    """Completing both squares, where the quadratic terms factor."""
    if len(atoms(whole)) != 2 or max(sum(e for _, e in monomial) for monomial in whole.top) != 2:
        return
    x, y = sorted(atoms(whole))
    monomials = [((x, 2),), ((x, 1), (y, 1)), ((y, 2),), ((x, 1),), ((y, 1),), ()]
    a, b, c, d, e, f = (int(whole.top.get(monomial, 0)) for monomial in monomials)
    if (gap := b * b - 4 * a * c) > 0 and integers.is_square(gap) and a:
        u, v = (of(x) * (2 * a) + of(y) * b + d) * math.isqrt(gap), of(y) * gap + (b * d - 2 * a * e)
        if product := gap * (d * d - 4 * a * f) - (b * d - 2 * a * e) ** 2:
            yield u - v, u + v, product


@rule(330, "find", "show")
def factor_pairs(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """In AB = N, the integer A is one of the divisors of N."""
    if not is_about_integers(goal) or len(goal.names) < 2 or any(is_call(given, "divides") for given in goal.givens):
        return
    for equation in equations(goal):
        if all(part.head == "name" for part in atoms(equation)):
            for first, second, n in _products(equation):
                a, b = (-1 if show(spelled(factor)).startswith("-") else 1 for factor in (first, second))
                product = (first * a, second * b, n * a * b)
                yield Offer("Pairs of factors", By("factor-pairs", tuple(map(spelled, product))), seconds=3)
                return


@rule(331, "find")
def naming_a_factor(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A divisor in several unknowns becomes an unknown itself."""
    for given in goal.givens if is_about_integers(goal) else ():
        if (is_call(given, "divides") and given.args[0].op == "add" and constant(given.args[1])) and (
            len(atoms(world_of(goal).value(given.args[0])[0])) > 1
        ):
            d = name(fresh(all_names(goal.question, *goal.givens), "dk"))
            move = Substitute((relation(d, "=", given.args[0]),), (relation(d, "in", name("integers")),))
            yield Offer("Naming the factor", move, seconds=3)


@rule(334, "show")
def a_whole_quotient(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for part in conjuncts(goal.question):
        if (
            part.op == "in" and part.args[0].op == "div" and call("divides", *part.args[0].args[::-1]) in goal.givens
        ) and (part not in goal.givens):
            yield Offer("The quotient is whole", By("quotient", part.args[0].args))


@rule(335, "find", "show")
def dividing_out(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """If x + 2 divides a polynomial in x, then it divides the remainder, which is a number."""
    if not is_about_integers(goal) or len(goal.names) != 1:
        return
    for given in goal.givens:
        fraction = (
            Node("div", given.args[::-1]) if is_call(given, "divides") else given.args[0] if given.args else given
        )
        if not is_call(given, "divides") and (given.op != "in" or given.args[1] != name("integers")):
            continue
        value = world_of(goal).value(fraction)[0]
        if isinstance(value, Form) and any(value.bottom) and any(value.top) and len(atoms(value)) == 1:
            [x], scale = atoms(value), math.lcm(*(c.denominator for part in parts(value) for c in part.values()))
            top, bottom = (Form(part) * scale for part in parts(value))
            if max(coefficients(bottom, x)) == 1:
                power, rest = _remainder(top, bottom, x)
                args = map(spelled, (power, rest, (top * power - rest) * raised(bottom, -1)))
                if call("divides", spelled(bottom), spelled(rest)) not in goal.givens:
                    yield Offer("Dividing out", By("dividing", (spelled(bottom), fraction, *args)))


@rule(336, "find")
def powers_of_unknowns(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """a^n = 1 needs n = 0 or a = ±1; and in a^n = k the base divides k."""
    for given in goal.givens:
        for power, value in (given.args, given.args[::-1]) if given.op == "=" else ():
            is_power = power.op == "pow" or is_call(power, "power")
            if not is_power or not all(map(free_names, power.args)) or (k := constant(value)) is None:
                continue
            if k == 1 and not any(other.op == "or" for other in goal.givens):
                yield Offer("Powers that are 1", By("unit-power", power.args), seconds=2)
            elif k > 1 and is_about_integers(goal) and call("divides", power.args[0], number(k)) not in goal.givens:
                yield Offer("A perfect power", By("perfect-power", (*power.args, number(k))), seconds=2)


@rule(337, "find")
def dividing_powers(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A power of a divides n only up to the exponent of a in n."""
    for power, value in (given.args for given in goal.givens if is_call(given, "divides")):
        if power.op == "pow" and constant(power.args[0]) and free_names(power) and not free_names(value):
            yield Offer("The exponent in the factorisation", By("multiplicity", (*power.args, value)), seconds=2)


@rule(338, "find")
def between_squares(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The squares next to a² are at least 2|a| - 1 away, so a² + k is a square only for small a."""
    for [value] in (given.args for given in goal.givens if is_call(given, "square") and is_about_integers(goal)):
        form = world_of(goal).value(value)[0]
        if len(atoms(form)) != 1 or any(world_of(goal).bounds.finite(frozenset(goal.names))):
            continue
        found = coefficients(form, x := min(atoms(form)))
        a, b, c = (found.get(degree, 0) for degree in (2, 1, 0))
        if max(found) == 2 and type(a) is int and type(b) is int and type(c) is int and integers.is_square(a):
            scale = 2 * math.isqrt(a) if b % (2 * math.isqrt(a)) else 1
            slope, shift = scale * math.isqrt(a), scale * b // (2 * math.isqrt(a))
            gap = scale * scale * c - shift * shift
            args = map(spelled, (scale, of(x) * slope + shift, gap, (abs(gap) + 1) // 2))
            yield Offer("Between consecutive squares", By("near-square", (value, *args)), seconds=3)


@rule(339, "find")
def a_prime_product(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """If a product is prime, then a factor is 1 or -1."""
    for [value] in (given.args for given in goal.givens if is_call(given, "prime") and is_about_integers(goal)):
        form = world_of(goal).value(value.args[0] if is_call(value, "abs") else value)[0]
        if isinstance(form, Form) and not any(given.op in ("=", "or") for given in goal.givens):
            first = factored(form.top)[1][0][0]
            if isinstance(second := lowest(form * raised(first, -1)), Form):
                yield Offer("A prime product", By("prime-product", (spelled(first), spelled(second), value)), seconds=2)
