"""Sums, products and averages of many terms."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import DOTS, add, div, equation, factors_of, minus, mul, power, shortened, times
from got_tasks.maths.telling.words import chain, columns, f, formulas
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, way
from got_tasks.maths.theories.polynomials import Form, atoms, coefficients, factored, lone_atom, parts, unknowns
from got_tasks.maths.theories.values import NUMBERS, ascending, members
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, is_call, is_total, name, number
from got_tools.notation.binders import binder_of, substitute

_MOST_TERMS = 10_000
_MIRRORED_ANGLES: dict[Fraction | int, str] = {
    Fraction(1, 2): "The angles of a pair add up to 90°, so the sine of each is the cosine of the other. "
    "Their squared cosines add up to 1, as do their squared sines, and their tangents multiply to 1",
    1: "The angles of a pair add up to 180°, so they have the same sine, and opposite cosines and tangents",
}
_POWER_SUMS = {1: "integers", 2: "squares", 3: "cubes"}


def at_member(value: Node, pattern: Node, member: Node) -> Node:
    if pattern.op == "name":
        return substitute(value, {pattern.text: member})
    for part, inner in zip(pattern.args, member.args, strict=True):
        value = at_member(value, part, inner)
    return value


def members_of(w: Working, collection: Node, most: int = _MOST_TERMS) -> list[Node]:
    """In order, and with a note of how a set that is given by a condition was found."""
    value = w.value(collection)
    found = list(islice(members(value), most + 1))
    if len(found) > most:
        raise CalculatorError("there are too many members to write")
    w.apart(collection) if collection.op != "where" and not is_call(collection, "image") else w.forms(collection)
    try:
        return [tidy(each) for each in (found if isinstance(value, tuple) else ascending(found))]
    except CalculatorError:
        return [tidy(each) for each in found]


def terms_of(w: Working, node: Node) -> list[Node]:
    if is_total(node):
        low, high = w.value(node.args[2]), w.value(node.args[3])
        if type(low) is not int or type(high) is not int or high - low > _MOST_TERMS:
            raise CalculatorError("there are too many terms to write")
        return [substitute(node.args[0], {node.args[1].text: number(k)}) for k in range(low, high + 1)]
    if binder := binder_of(node):
        return [at_member(node.args[0], binder.args[0], each) for each in members_of(w, binder.args[1])]
    return members_of(w, node.args[0])


def _joined(node: Node, terms: list[Node]) -> Node:
    return mul(*terms) if node.text == "product" else add(*terms)


def written_out(w: Working, node: Node, most: int) -> Node | None:
    terms = terms_of(w, node)
    return _joined(node, terms) if len(terms) <= most else None


@way(OUTER, "sum", "product")
def by_vieta(w: Working, node: Node) -> Iterator[Node]:
    if len(node.args) == 1 and is_call(node.args[0], "roots"):
        polynomial, x = node.args[0].args
        n = w.value(call("degree", polynomial, x))
        c = {k: w.result(call("coefficient", polynomial, x, number(k))) for k in (0, n - 1, n)}
        letters = Working(w.goal.assuming(Node("in", (x, name("complexes")))))
        if len(forms := letters.forms(polynomial)) > 1:
            w.note(chain(forms if len(f(forms[-1])) < 100 else [polynomial, add(*forms[-1].args[:2], DOTS, c[0])]))
        which = "minus the second coefficient" if node.text == "sum" else f"{'minus ' * (n % 2)}the constant term"
        w.note(f"By Vieta's formulas, the {node.text} of the roots is {which} over the leading coefficient")
        w.note("", "Use Vieta's formulas.")
        quotient = Node("div", (c[n - 1] if node.text == "sum" else c[0], c[n]))
        yield Node("neg", (quotient,)) if node.text == "sum" or n % 2 else quotient


@way(OUTER, "sum", "product")
def few_terms(w: Working, node: Node) -> Iterator[Node]:
    terms = terms_of(w, node)
    if len(terms) <= (6 if is_total(node) else 30 if len(node.args) == 1 else 12):
        yield from w.forms(_joined(node, terms))


def _ends(w: Working, node: Node) -> tuple[list[Node], Node, int]:
    """The first terms, the last, and how many there are."""
    if not is_total(node):
        terms = terms_of(w, node)
        return terms[:4], terms[-1], len(terms)
    low, high = w.value(node.args[2]), w.value(node.args[3])
    if type(low) is not int or type(high) is not int:
        raise CalculatorError("the terms cannot be counted")
    *first, last = (substitute(node.args[0], {node.args[1].text: number(k)}) for k in (*range(low, low + 4), high))
    return first, last, high - low + 1


def _plain(w: Working, term: Node) -> Node:
    result = w.result(term)
    return result if len(f(result)) <= len(f(term)) else term


@way(OUTER, "sum")
def progression(w: Working, node: Node) -> Iterator[Node]:
    first, last, count = _ends(w, node)
    a, b, c, d = first = [w.result(term) for term in first]
    shown = add(*first[:3], DOTS, _plain(w, last))
    step = w.result(minus(b, a))
    counting = [add(div(minus(w.result(last), a), step), 1)] * (w.value(step) not in (0, 1))
    if w.value(minus(c, b)) == w.value(minus(d, c)) == w.value(step):
        w.note(
            f"The terms are an arithmetic progression with difference {f(step)}, and there are "
            f"{chain([*counting, count])}",
            "Sum the arithmetic progression: the number of terms times the mean of the first and the last.",
        )
        yield shown
        yield from w.forms(div(mul(count, add(a, w.result(last))), 2))
    elif w.value(div(b, a)) == w.value(div(c, b)) == w.value(div(d, c)):
        ratio = w.result(div(b, a))
        w.note(f"The {count} terms are a geometric progression with ratio {f(ratio)}", "Sum the geometric progression.")
        yield shown
        yield from w.forms(div(times(a, minus(power(ratio, count), 1)), minus(ratio, 1)))


def _general(w: Working, node: Node) -> Working:
    """A sheet on which the index is a letter."""
    return Working(w.goal.assuming(Node("in", (node.args[1], name("integers")))))


@way(OUTER, "sum")
def sums_of_powers(w: Working, node: Node) -> Iterator[Node]:
    if not is_total(node):
        return
    general, k = _general(w, node), node.args[1]
    index = lone_atom(general.value(k))
    assert index
    found = coefficients(general.value(node.args[0]), index)
    low, high = w.value(node.args[2]), w.value(node.args[3])
    if max(found) > 3 or type(low) is not int or type(high) is not int or low < 0:
        return

    def up_to(n: Node | int, degree: int) -> Node:
        after = add(n, 1) if isinstance(n, Node) else n + 1
        half = div(mul(n, after), 2)
        odd = add(mul(2, n), 1) if isinstance(n, Node) else 2 * n + 1
        return [half, div(mul(n, after, odd), 6), power(half, 2)][degree - 1]

    def total(degree: int) -> Node:
        if not degree:
            return number(high - low + 1)
        return minus(up_to(high, degree), up_to(low - 1, degree)) if low > 1 else up_to(high, degree)

    if general.result(node.args[0]) != node.args[0]:
        w.note(f"Each term is {chain([node.args[0], general.result(node.args[0])])}")
    for degree in sorted(set(found) - {0}):
        w.note(f"The first `n` {_POWER_SUMS[degree]} add up to {f(up_to(name('n'), degree))}")
    w.note("", "Use the formulas for sums of powers.")
    yield from w.forms(add(*(times(tidy(c), total(degree)) for degree, c in sorted(found.items(), reverse=True))))


@way(OUTER, "sum")
def partial_fractions(w: Working, node: Node) -> Iterator[Node]:
    """c/(u(k) u(k + g)) is a multiple of 1/u(k) - 1/u(k + g)."""
    if not is_total(node):
        return
    general, (term, k) = _general(w, node), node.args[:2]
    factors = [tidy(factor) for factor, _ in factored(parts(general.value(term))[1])[1]]
    low, high = w.value(node.args[2]), w.value(node.args[3])
    for u, gap in ((u, gap) for u in factors for gap in (1, 2, 3, 4)):
        later = general.result(substitute(u, {k.text: add(k, gap)}))
        difference = minus(div(1, u), div(1, later))
        scale = general.result(div(term, difference))
        if not unknowns(general.value(scale)):
            w.note(f"Each term is {chain([term, times(scale, difference)])}", "Split each term into partial fractions.")
            w.note(
                f"The sum telescopes, and only the first and last {f'{gap} fractions' if gap > 1 else 'fraction'} stay"
            )
            at = [
                w.result(substitute(div(1, u), {k.text: number(j)}))
                for j in (*range(low, low + gap), *range(high + 1, high + 1 + gap))
            ]
            yield from w.forms(times(scale, add(*at[:gap], *(times(-1, each) for each in at[gap:]))))
            return


@way(OUTER, "product")
def cancelling_product(w: Working, node: Node) -> Iterator[Node]:
    if not is_total(node) or not isinstance(value := _general(w, node).value(node.args[0]), NUMBERS):
        return
    top, bottom = parts(value)
    if any(top) and any(bottom) and len(f(w.result(node))) < 30 and product_of_factors(value).op == "div":
        term = product_of_factors(value)
        w.note(
            f"Each factor is {chain([node.args[0], term])}" * (term != node.args[0]),
            "Write out the factors, and cancel.",
        )
        terms = terms_of(w, node._replace(args=(term, *node.args[1:])))
        plain = [each._replace(args=tuple(_small(w, side) for side in each.args)) for each in (*terms[:3], *terms[-2:])]
        w.note("Numerators cancel against the denominators of the factors near them, all but those at the two ends")
        yield mul(*plain[:3], DOTS, *plain[3:])
        above, below = (Counter(n for each in terms for n in _wholes(w, each.args[side])) for side in (0, 1))
        left = [list((a - b).elements()) for a, b in ((above, below), (below, above))]
        if max(map(len, left)) <= 12:
            yield div(*(mul(*side) for side in left))


def _wholes(w: Working, side: Node) -> list[Node]:
    """Its factors, a power counting as so many."""
    powers = [part.args if part.op == "pow" else (part, number(1)) for part in factors_of(side)]
    return [w.result(base) for base, exponent in powers for _ in range(w.value(exponent))]


def _small(w: Working, side: Node) -> Node:
    return mul(*map(w.result, side.args)) if side.op == "mul" else w.result(side)


@way(OUTER, "sum")
def in_blocks(w: Working, node: Node) -> Iterator[Node]:
    """Consecutive terms that add up to the same."""
    terms = terms_of(w, node)
    values = [w.value(term) for term in terms]
    for size in range(2, min(len(terms) // 3, 12) + 1):
        blocks = len(terms) // size
        if len({sum(values[start * size : (start + 1) * size]) for start in range(blocks)}) == 1:
            first, second = ([_plain(w, term) for term in terms[k * size : (k + 1) * size]] for k in (0, 1))
            each = w.result(add(*first))
            w.note(f"Take the {len(terms)} terms {size} at a time", f"Group the terms {size} at a time.")
            w.note(f"{chain([add(*first), each])}, {chain([add(*second), each])}, and so on for {blocks} groups")
            yield from w.forms(add(mul(blocks, each), *(w.result(term) for term in terms[blocks * size :])))
            return


@way(OUTER, "sum", "product")
def from_both_ends(w: Working, node: Node) -> Iterator[Node]:
    terms = terms_of(w, node)
    half = len(terms) // 2
    pairs = [_joined(node, [terms[k], terms[-1 - k]]) for k in range(half)]
    each = w.result(pairs[0])
    if all(w.holds(equation(pair, each)) for pair in pairs[1:]):
        w.note(
            "Pair the first term with the last, the second with the last but one, and so on",
            "Pair the terms from both ends.",
        )
        angles = [[part.args[0] for part in terms[k].walk() if is_call(part, "sin", "cos", "tan")] for k in (1, -2)]
        turn = w.rational(div(add(angles[0][0], angles[1][0]), name("pi"))) if all(angles) else None
        w.note(_MIRRORED_ANGLES.get(turn or 0, ""))
        w.note(f"Each of the {half} pairs gives the same: {chain([*pairs[:2], DOTS, each])}")
        total = power(each, half) if node.text == "product" else mul(half, each)
        yield from w.forms(_joined(node, [total, *terms[half : len(terms) - half]]))


@way(OUTER, "sum", "product")
def term_by_term(w: Working, node: Node) -> Iterator[Node]:
    terms = terms_of(w, node)
    results = [w.result(term) for term in terms]
    counts = Counter(results)
    if len(counts) <= 20 and len(counts) * 2 <= len(terms):
        w.note("The terms, by their values:", "Count how often each value occurs.")
        w.note(columns(["value", "how often"], [[f(value), f(count)] for value, count in counts.items()]))
        pairs = [power(*pair) if node.text == "product" else mul(*pair[::-1]) for pair in counts.items()]
        yield _joined(node, pairs)
    else:
        yield _joined(node, shortened(terms, 0))
        yield _joined(node, shortened(results, 40))


@way(OUTER, "limit")
def leading_terms(w: Working, node: Node) -> Iterator[Node]:
    general, n = _general(w, node), node.args[1]
    value = general.value(node.args[0])
    if isinstance(value, Form) and all(part.head == "name" for part in atoms(value) if part.unknowns):
        top, bottom = (coefficients(Form(side), min(unknowns(general.value(n)))) for side in parts(value))
        high = max(bottom)
        sides = [
            add(*(div(tidy(c), power(n, high - k) if high > k else 1) for k, c in sorted(side.items(), reverse=True)))
            for side in (top, bottom)
        ]
        if max(top) <= high:
            w.note(f"Divide above and below by {f(power(n, high))}: {f(div(*sides))}", "Divide by the highest power.")
            w.note(f"Each term with {f(n)} below tends to 0")
            yield w.result(node)


@way(OUTER, "mean")
def mean(w: Working, node: Node) -> Iterator[Node]:
    w.note("", "The mean is the total divided by the number of values.")
    if len(node.args) == 3:
        value, binder, weight = node.args
        yield from w.forms(div(call("sum", mul(value, weight), binder), call("sum", weight, binder)))
    else:
        total = call("sum", *node.args)
        count = len(terms_of(w, total))
        yield from w.forms(div(written_out(w, total, 12) or total, count))


@way(INNER, "median")
def median(w: Working, node: Node) -> Iterator[Node]:
    ordered = [tidy(value) for value in ascending(members(w.value(node.args[0])))]
    half = len(ordered) // 2
    middle = f"value is number {half + 1}" if len(ordered) % 2 else f"values are numbers {half} and {half + 1}"
    w.note(
        f"In order, the {len(ordered)} values are {formulas(ordered)}. The middle {middle}", "Put the values in order."
    )
    yield ordered[half] if len(ordered) % 2 else div(add(*ordered[half - 1 : half + 1]), 2)
