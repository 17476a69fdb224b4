"""Theorems of number theory."""

import math

from got_tasks.maths.kernel.bounding import stated_bounds
from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.residues import Periods, is_limit
from got_tasks.maths.kernel.syntax import conjunction, difference, index_of, number_set, relation
from got_tasks.maths.kernel.theorems.logic import to_be_shown
from got_tasks.maths.kernel.theorems.schemas import schema
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories import integers, logic
from got_tasks.maths.theories.polynomials import Form, Number, atoms, grouped
from got_tasks.maths.theories.values import Fuel
from got_tools.errors import Refuted
from got_tools.notation import Node, call, conjuncts, integer_value, is_call, name, number
from got_tools.notation.binders import free_names

_INTEGERS = name("integers")

schema("euclid", "a; b; q; r", "a in integers; b in integers; q in integers; r = a - q*b", "gcd(a, b) = gcd(b, r)")
schema(
    "dividing",
    "d; f; c; r; q",
    "d in integers; f in integers; c in integers; q in integers; c*f*d = q*d + r",
    "divides(d, r)",
)
schema("quotient", "a; d", "divides(d, a); d != 0", "a/d in integers")
schema(
    "euler",
    "a; n; m; k",
    "a in integers; n in integers; m in integers; n >= 0; m > 0; gcd(a, m) = 1;"
    " k = m*product(1 - 1/p, p in primefactors(m))",
    "mod(a^n, m) = mod(a^mod(n, k), m)",
)
schema(
    "chinese-remainder",
    "x; m; n; r",
    "x in integers; m in integers; n in integers; r in integers; m > 0; n > 0;"
    " mod(x, m) = mod(r, m); mod(x, n) = mod(r, n)",
    "mod(x, lcm(m, n)) = mod(r, lcm(m, n))",
)
schema("congruent", "a; b; m", "a = b; a in reals; m > 0; m in reals", "mod(a, m) = mod(b, m)")
schema("natural-power", "a; n", "a in integers; n in integers; a >= 0; n >= 0", "a^n in integers and a^n >= 0")
schema("unit-power", "a; n", "a in reals; n in reals; power(a, n) = 1", "n = 0 or a = 1 or a = -1")
schema("perfect-power", "a; n; k", "a in integers; n in integers; a > 1; n > 0; a^n = k", "divides(a, k) and 2^n <= k")
schema(
    "multiplicity",
    "a; k; n",
    "a in integers; k in integers; a > 1; n != 0; divides(a^k, n)",
    "0 <= k and k <= valuation(n, a)",
)
schema("prime-product", "a; b; p", "a in integers; b in integers; prime(p); (a*b)^2 = p^2", "a^2 = 1 or b^2 = 1")
schema(
    "near-square",
    "v; c; a; k; b",
    "square(v); c in integers; a in integers; c^2*v = a^2 + k; k != 0; b = floor((abs(k) + 1)/2)",
    "-b <= a and a <= b",
)
schema("factor-pairs", "a; b; n", "a in integers; b in integers; a*b = n", "divides(a, n)")
schema(
    "lowest-terms",
    "a; b; p; q",
    "a in integers; b in integers; p in integers; q in integers; b > 0; q > 0; gcd(a, b) = 1; gcd(p, q) = 1; a*q = p*b",
    "a = p and b = q",
)
schema(
    "surds",
    "a; b; c; p; q; r",
    "a in rationals; b in rationals; c in rationals; p in rationals; q in rationals; r in integers;"
    " r > 0; not square(r); q != 0; a + b*sqrt(c) = p + q*sqrt(r)",
    "a = p and b^2*c = q^2*r and b*q > 0",
)


@theorem("sizes", ": comparing the sizes of the givens' terms puts integer unknowns within the bounds to be shown")
def sizes(goal: Goal) -> Instance:
    statement, bounds = to_be_shown(goal), world_of(goal).bounds
    for limit in () if bounds.ranges is None else conjuncts(statement):
        spans = [(bounds.span(text), stated_bounds(name(text), [limit])) for text in free_names(limit)]
        if not is_limit(limit) or not spans or any(known.meet(wanted) != known for known, wanted in spans):
            raise Refuted("the sizes of the terms do not give this bound")
    return Instance([], goal.question)


def like_terms(goal: Goal, equation: Node) -> list[Number]:
    """In rational unknowns, the multiples of 1, π, i, √6, ∛4 and their like.

    These are independent over the rationals, so long as each prime is under one root only (Besicovitch).
    """
    gap = world_of(goal).value(difference(*equation.args))[0] if equation.op == "=" else None
    if not isinstance(gap, Form):
        raise Refuted("an equation in unknowns is needed")
    rational = {text for text in goal.names if relation(name(text), "in", name("rationals")) in goal.givens}
    basis = {a for a in atoms(gap) if a.kind != "integer" and not (a.head == "name" and a.args[0] in rational)}
    radicands = [part.args[0] for part in basis if part.head == "root" and type(part.args[0]) is int]
    if len(set(filter(integers.is_prime, radicands))) != sum(part.head not in ("pi", "Imaginary") for part in basis):
        raise Refuted("only rationals, π, i and one root of each prime can be compared")
    return list(grouped(gap.top, basis.__contains__).values())


@theorem("like-terms", "EQUATION; E1; E2; ...: in rationals, its multiples of 1, π and each surd are these equations")
def comparing_like_terms(goal: Goal, equation: Node, *parts: Node) -> Instance:
    known = [logic.zero(multiple) for multiple in like_terms(goal, equation)]
    if any(world_of(goal).truth(part).yes not in known for part in parts):
        raise Refuted("an equation does not compare like terms")
    return Instance([equation], conjunction(parts))


def one_period(goal: Goal, texts: list[str]) -> Goal:
    """The goal with the unknowns confined to one period of the question, less the givens that do not repeat."""
    whole = [text for text in goal.names if number_set(name(text), goal.givens) == 0]
    if not set(texts) <= set(whole) or goal.clauses:
        raise Refuted("remainders are taken of integer unknowns, with the functions' formulas put in")
    limits, scope = list(filter(is_limit, goal.givens)), world_of(goal).scope()
    spans = {text: stated_bounds(name(text), limits) for text in whole}
    kept = [g for g in goal.givens if all(Periods([g], spans, scope).lengths[text] for text in texts)]
    periods = Periods([goal.question, *kept], spans, scope)
    return goal_of([*map(periods.window, texts), *kept], goal.verb, goal.question)


@theorem("residues", "NAME; ...: a statement that repeats in these integers is shown for one period of each")
def residues(goal: Goal, *unknowns: Node) -> Instance:
    if any(part.op != "name" for part in unknowns):
        raise Refuted("write: by residues NAME; ...")
    return Instance([one_period(goal, [part.text for part in unknowns])], to_be_shown(goal))


@theorem("powers", "TERM; a; k; r: where a^k leaves the remainder r, TERM = mod(.., m) or divides(m, ..) is reduced")
def powers(goal: Goal, term: Node, base: Node, length: Node, rest: Node) -> Instance:
    """a^n is (a^k)^floor(n/k) * a^mod(n, k), and congruences may be added and multiplied."""
    if not is_call(term, "mod", "divides") or (k := integer_value(length) or 0) < 1:
        raise Refuted("powers are reduced in mod(.., m) or divides(m, ..), with a positive whole number k")
    value, m = term.args if term.text == "mod" else term.args[::-1]
    power = Node("pow", (base, length)) if k > 1 else base
    wanted = [relation(part, "in", _INTEGERS) for part in (base, rest, m)]
    remainder = rest if rest.op == "number" else call("mod", rest, m)
    wanted += [relation(m, ">", number(0)), relation(call("mod", power, m), "=", remainder)]

    def reduced(node: Node) -> Node:
        if node.op in ("add", "mul", "neg"):
            return node._replace(args=tuple(map(reduced, node.args)))
        if node.op != "pow":
            wanted.append(relation(node, "in", _INTEGERS))
            return node
        exponent = node.args[1]
        wanted.extend([*(relation(arg, "in", _INTEGERS) for arg in node.args), relation(exponent, ">=", number(0))])
        if node.args[0] != base:
            return node
        n = integer_value(exponent)
        rounds = call("floor", Node("div", (exponent, length))) if n is None else number(n // k)
        left = Node("pow", (base, call("mod", exponent, length) if n is None else number(n % k)))
        text, slope, offset = index_of(exponent) or (None, 0, 0)
        if text and slope % k == 0 and offset.denominator == 1:
            wanted.append(relation(name(text), "in", _INTEGERS))
            rounds = name(text) if slope == k else Node("mul", (number(slope // k), name(text)))
            rounds = Node("add", (rounds, number(offset // k))) if offset // k else rounds
            left = Node("pow", (base, number(offset % k)))
        if k == 1:
            return rest if rest == number(1) else Node("pow", (rest, exponent))
        return left if rest == number(1) else Node("mul", (Node("pow", (rest, rounds)), left))

    smaller = reduced(value)
    if term.text == "divides":
        return Instance([conjunction(wanted), call("divides", m, smaller)], term)
    return Instance([conjunction(wanted)], relation(term, "=", call("mod", smaller, m)))


@theorem("divisors", "TERM; p^a*q^b*...: the count or sum of a number's divisors, from its prime factorisation")
def divisors(goal: Goal, term: Node, factorisation: Node) -> Instance:
    factors = factorisation.args if factorisation.op == "mul" else [factorisation]
    pairs = [[integer_value(n) or 0 for n in (f.args if f.op == "pow" else (f, number(1)))] for f in factors]
    is_prime = all(integers.is_prime(p) and e > 0 for p, e in pairs) and len({p for p, _ in pairs}) == len(pairs)
    if not (is_prime and is_call(term, "count", "sum") and len(term.args) == 1 and is_call(term.args[0], "divisors")):
        raise Refuted("count(divisors(n)) or sum(divisors(n)) is needed, and powers of different primes")
    one, parts = number(1), []
    for p, e in pairs:
        geometric = Node("add", (Node("pow", (number(p), number(e + 1))), number(-1)))
        parts.append(Node("add", (number(e), one)) if term.text == "count" else Node("div", (geometric, number(p - 1))))
    product = Node("mul", tuple(parts)) if len(parts) > 1 else parts[0]
    return Instance([relation(term.args[0].args[0], "=", factorisation)], relation(term, "=", product))


def fundamental_solution(d: int) -> tuple[int, int]:
    """Of x² - dy² = 1, for a positive d that is no square: the first convergent of √d that solves it."""
    root = math.isqrt(d)
    shift, scale, quotient, (x, y), before = 0, 1, root, (root, 1), (1, 0)
    while x * x - d * y * y != 1:
        Fuel.spend(x.bit_length())
        shift = scale * quotient - shift
        scale = (d - shift * shift) // scale
        quotient = (root + shift) // scale
        (x, y), before = (quotient * x + before[0], quotient * y + before[1]), (x, y)
    return x, y


@theorem("pell", "d; y: if d*y^2 + 1 is a square and y > 0, then y is at least that of the fundamental solution")
def pell(goal: Goal, d: Node, y: Node) -> Instance:
    if (whole := integer_value(d) or 0) < 2 or integers.is_square(whole):
        raise Refuted("Pell's equation needs a positive whole number that is no square")
    square = call("square", Node("add", (Node("mul", (d, Node("pow", (y, number(2))))), number(1))))
    wanted = conjunction([relation(y, "in", _INTEGERS), relation(y, ">", number(0)), square])
    return Instance([wanted], relation(y, ">=", number(fundamental_solution(whole)[1])))
