"""Sums, products and averages of many terms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.telling.patterns import matches
from got_tasks.maths.telling.shapes import has, powers_in
from got_tasks.maths.telling.trees import (
    DOTS,
    ONE,
    ZERO,
    add,
    at,
    div,
    equation,
    minus,
    monomial,
    mul,
    neg,
    power,
    shortened,
    sign_and_size,
    times,
)
from got_tasks.maths.telling.words import chain, columns, f, formulas
from got_tasks.maths.telling.working.integers import note_factors
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, law, way
from got_tasks.maths.telling.working.values import UNKNOWN, require
from got_tools.notation import Node, call, is_call, is_total, name
from got_tools.notation.binders import binder_of

_MOST_TERMS = 10_000
_MIRRORED_ANGLES: dict[Fraction | int, str] = {
    Fraction(1, 2): "The angles of a pair add up to 90°, so the sine of each is the cosine of the other. "
    "Their squared cosines add up to 1, as do their squared sines, and their tangents multiply to 1",
    1: "The angles of a pair add up to 180°, so they have the same sine, and opposite cosines and tangents",
}
_AVERAGING = "The mean is the total divided by the number of values."

law(OUTER, "mean(v, B, u)", "sum(v*u, B)/sum(u, B)", _AVERAGING)


def members_of(w: Working, collection: Node, most: int = _MOST_TERMS) -> list[Node]:
    """In order, and with a note of how a set that is given by a condition was found."""
    found = w.members(collection, most)
    w.forms(collection) if collection.op == "where" or is_call(collection, "image") else w.apart(collection)
    return found


def terms_of(w: Working, node: Node) -> list[Node]:
    if is_total(node):
        low, high = map(w.whole, node.args[2:])
        require(high - low <= _MOST_TERMS)
        return [at(node.args[0], node.args[1], k) for k in range(low, high + 1)]
    if binder := binder_of(node):
        return [at(node.args[0], binder.args[0], each) for each in members_of(w, binder.args[1])]
    return members_of(w, node.args[0])


def joined(node: Node, terms: Iterable[Node]) -> Node:
    return mul(*terms) if node.text == "product" else add(*terms)


def tallied(w: Working, node: Node, what: str, terms: Iterable[Node]) -> Node:
    """The sum or product of the terms, from a table of how often each occurs."""
    counts = Counter(terms).items()
    w.note(columns([what, "how often"], counts))
    return joined(node, (power(term, n) if node.text == "product" else mul(n, term) for term, n in counts))


@way(OUTER, "sum", "product")
def by_vieta(w: Working, node: Node) -> Iterator[Node]:
    for given, x in matches(f"{node.text}(roots(P, x))", node):
        letters = w.with_letter(x, "complexes")
        c, forms = letters.coefficients(given, x), letters.forms(given)
        if forms[1:]:
            w.note(chain(forms if len(f(forms[-1])) < 100 else [given, add(*forms[-1].args[:2], DOTS, c[0])]))
        is_negative = node.text == "sum" or len(c) % 2 == 0
        which = f"{'minus ' * is_negative}the {'second coefficient' if node.text == 'sum' else 'constant term'}"
        w.note(f"By Vieta's formulas, the {node.text} of the roots is {which} over the leading coefficient")
        w.hint("Use Vieta's formulas.")
        quotient = Node("div", (c[-2 if node.text == "sum" else 0], c[-1]))
        yield neg(quotient) if is_negative else quotient


@way(OUTER, "count", "sum", "product")
def of_the_divisors(w: Working, node: Node) -> Iterator[Node]:
    require(len(node.args) == 1 and is_call(node.args[0], "divisors"))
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


@way(OUTER, "sum", "product")
def few_terms(w: Working, node: Node) -> Iterator[Node]:
    if len(terms := terms_of(w, node)) <= (6 if is_total(node) else 30 if len(node.args) == 1 else 12):
        yield from w.forms(joined(node, terms))


def _plain(w: Working, term: Node) -> Node:
    return min(w.result(term), term, key=lambda form: (form != term and bool(functions_in(form)), len(f(form))))


@way(OUTER, "sum")
def progression(w: Working, node: Node) -> Iterator[Node]:
    if is_total(node):  # It may have too many terms to list.
        low, high = map(w.whole, node.args[2:])
        terms, count = [at(node.args[0], node.args[1], k) for k in (*range(low, low + 4), high)], high - low + 1
    else:
        count = len(terms := terms_of(w, node))
    a, b, c, d, last = map(w.result, (*terms[:4], terms[-1]))
    yield add(a, b, c, DOTS, _plain(w, terms[-1]))
    if w.value(minus(b, a)) == w.value(minus(c, b)) == w.value(minus(d, c)):
        step = w.result(minus(b, a))
        counted = chain([*[add(div(minus(last, a), step), 1)] * (step not in (ZERO, ONE)), count])
        w.note(f"The terms are an arithmetic progression with difference {f(step)}, and there are {counted}")
        w.hint("Sum the arithmetic progression: the number of terms times the mean of the first and the last.")
        yield from w.forms(div(mul(count, add(a, last)), 2))
    else:
        require(w.value(div(b, a)) == w.value(div(c, b)) == w.value(div(d, c)))
        ratio = w.result(div(b, a))
        w.note(f"The {count} terms are a geometric progression with ratio {f(ratio)}", "Sum the geometric progression.")
        yield from w.forms(div(times(a, minus(power(ratio, count), 1)), minus(ratio, 1)))


def in_partial_fractions(w: Working, term: Node, k: Node) -> Node:
    """By covering up each linear factor in turn. The term itself if that does not give it."""
    with suppress(*UNKNOWN):
        pieces = []
        for factor in w.factors(w.fraction(term)[1]):
            zero = w.zero(factor, k) or ZERO
            c = w.rational(at(w.result(mul(term, factor)), k, zero)) or Fraction(0)
            piece = times(-1 if c < 0 else 1, div(abs(c.numerator), times(c.denominator, factor)))
            pieces.append((-(w.rational(zero) or 0), piece))
        split = add(*(piece for _, piece in sorted(pieces)))
        return split if pieces[1:] and w.gap(equation(split, term)) == 0 else term
    return term


@way(OUTER, "sum", "product")
def telescoping(w: Working, node: Node) -> Iterator[Node]:
    """Each term is taken apart, into partial fractions or factors, and nearly all of the parts cancel."""
    require(is_total(node))
    is_sum, (term, k) = node.text == "sum", node.args[:2]
    general = w.with_letter(k, "integers")
    split = in_partial_fractions(general, term, k) if is_sum else general.factored(term)
    require(split.op == ("add" if is_sum else "div") and general.is_rational_function(term))
    terms = terms_of(w, node._replace(args=(split, *node.args[1:])))
    parts = [pair for each in terms for pair in (map(sign_and_size, each.args) if is_sum else _factors_in(w, each))]
    counts = Counter[Node]()
    for count, part in parts:
        counts[w.result(part)] += count
    left = [(part, 1 if count > 0 else -1) for part, count in counts.items() for _ in range(abs(count))]
    require(len(left) <= min(24, len(parts) // 2))
    w.note(f"Each {'term' if is_sum else 'factor'} is {chain([term, split])}" * (split != term))
    w.note(f"Written out, the {node.text} telescopes: all cancels but what is left at the two ends")
    w.hint("Split each term into partial fractions." if is_sum else "Write out the factors, and cancel.")
    first, last = ([_with_numbers(w, each) for each in end] for end in (terms[:3], terms[-2:]))
    yield joined(node, [*first, DOTS, *last])
    yield from w.forms(add(*(times(sign, part) for part, sign in left))) if is_sum else [monomial(left)]


def _factors_in(w: Working, quotient: Node) -> list[tuple[int, Node]]:
    return [(w.whole(exponent), base) for base, exponent in powers_in(quotient)]


def _with_numbers(w: Working, term: Node) -> Node:
    """With each linear factor worked out."""
    return term.replace({part: w.result(part) for part in term.walk() if part.op == "add" and not has(part, "div")})


@way(OUTER, "sum")
def in_blocks(w: Working, node: Node) -> Iterator[Node]:
    """Consecutive terms that add up to the same."""
    terms = terms_of(w, node)
    values = list(map(w.number, terms))
    for size in range(2, min(len(terms) // 3, 12) + 1):
        blocks = len(terms) // size
        if len({sum(values[start * size : (start + 1) * size]) for start in range(blocks)}) == 1:
            first, second = (add(*(_plain(w, term) for term in terms[k * size : (k + 1) * size])) for k in (0, 1))
            each = w.result(first)
            w.note(f"Take the {len(terms)} terms {size} at a time", f"Group the terms {size} at a time.")
            w.note(f"{chain([first, each])}, {chain([second, each])}, and so on for {blocks} groups")
            yield from w.forms(add(mul(blocks, each), *map(w.result, terms[blocks * size :])))
            return


@way(OUTER, "sum", "product")
def from_both_ends(w: Working, node: Node) -> Iterator[Node]:
    terms = terms_of(w, node)
    half = len(terms) // 2
    pairs = [joined(node, [terms[k], terms[-1 - k]]) for k in range(half)]
    each = w.result(pairs[0])
    require(all(w.holds(equation(pair, each)) for pair in pairs[1:]))
    w.note("Pair the first term with the last, the second with the last but one, and so on")
    angles = [[part.args[0] for part in terms[k].walk() if is_call(part, "sin", "cos", "tan")] for k in (1, -2)]
    turn = w.rational(div(add(angles[0][0], angles[1][0]), name("pi"))) if all(angles) else None
    w.note(_MIRRORED_ANGLES.get(turn or 0, ""), "Pair the terms from both ends.")
    w.note(f"Each of the {half} pairs gives the same: {chain([*pairs[:2], DOTS, each])}")
    total = power(each, half) if node.text == "product" else mul(half, each)
    yield from w.forms(joined(node, [total, *terms[half : len(terms) - half]]))


@way(OUTER, "sum", "product")
def term_by_term(w: Working, node: Node) -> Iterator[Node]:
    terms = terms_of(w, node)
    results = [w.result(term) for term in terms]
    if len(set(results)) <= min(20, len(terms) / 2):
        w.note("The terms, by their values:", "Count how often each value occurs.")
        yield tallied(w, node, "value", results)
    else:
        yield joined(node, shortened(terms, 0))
        yield joined(node, shortened(results, 40))


@way(OUTER, "mean")
def mean(w: Working, node: Node) -> Iterator[Node]:
    terms = terms_of(w, total := call("sum", *node.args))
    w.hint(_AVERAGING)
    yield from w.forms(div(add(*terms) if len(terms) <= 12 else total, len(terms)))


@way(INNER, "median")
def median(w: Working, node: Node) -> Iterator[Node]:
    ordered = w.members(call("sorted", node.args[0]))
    half, is_odd = divmod(len(ordered), 2)
    middle = f"value is number {half + 1}" if is_odd else f"values are numbers {half} and {half + 1}"
    w.note(f"In order, the {len(ordered)} values are {formulas(ordered)}. The middle {middle}")
    w.hint("Put the values in order.")
    yield ordered[half] if is_odd else div(add(*ordered[half - 1 : half + 1]), 2)
