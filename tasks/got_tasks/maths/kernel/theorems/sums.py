"""Theorems on sums, products and limits."""

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import expect
from got_tasks.maths.kernel.syntax import conjunction, defined, plus, relation, with_index
from got_tasks.maths.kernel.theorems.table import Instance, schema, theorem
from got_tools.notation import Node, call, integer_value, is_call, name, number, parse_all
from got_tools.notation.binders import all_names, free_names, fresh, substitute
from got_tools.notation.tree import is_total

_ENDLESS, _INTEGERS = name("oo"), name("integers")


def for_each(goal: Goal, index: Node, low: Node, high: Node, statement: Node) -> Goal:
    """The goal of showing the statement for every index from low to high."""
    k = name(fresh(all_names(statement, low, high, *goal.givens), "kj")) if index.text in goal.names else index
    in_range = [relation(k, "in", _INTEGERS), relation(k, ">=", low), *[relation(k, "<=", high)] * (high != _ENDLESS)]
    return goal.assuming(*in_range).showing(substitute(statement, {index.text: k}))


def filled(text: str, **values: Node) -> list[Node]:
    return [substitute(part, values) for part in parse_all(text)]


def _opened(total: Node, *constants: Node) -> tuple[Node, ...]:
    expect(is_total(total) and total.args[1].op == "name", "a sum or a product such as sum(k^2, k, 1, n) is needed")
    expect(all(total.args[1].text not in free_names(c) for c in (*constants, *total.args[2:])), "the index is in use")
    return total.args


def _next(node: Node, index: Node) -> Node:
    return with_index(node, index.text, plus(index, 1))


@theorem("telescoping", "TOTAL; T; L: each term is T(k + 1) - T(k), or each factor T(k + 1)/T(k). L is T's limit")
def telescoping(goal: Goal, total: Node, partial: Node, end: Node | None = None) -> Instance:
    term, k, low, high = _opened(total)
    expect((high == _ENDLESS) == (end is not None), "give the limit of T exactly where the terms have no end")
    step = "A - B" if total.text == "sum" else "A/B"
    first, last = with_index(partial, k.text, low), end or with_index(partial, k.text, plus(high, 1))
    [each] = filled(f"t = {step}", t=term, A=_next(partial, k), B=partial)
    if end:
        wanted = filled("a in integers; L in complexes", a=low, L=end)
    else:
        wanted = filled("a in integers; b in integers; a <= b + 1", a=low, b=high)
    [value] = filled(step, A=last, B=first)
    hypotheses: list[Node | Goal] = [for_each(goal, k, low, high, each), conjunction([*wanted, defined(value)])]
    hypotheses += [relation(call("limit", partial, k), "=", end)] if end else []
    return Instance(hypotheses, relation(total, "=", value))


def _length(low: Node, high: Node) -> Node:
    first = integer_value(low)
    return filled("b - a + 1", a=low, b=high)[0] if first is None else plus(high, 1 - first)


def _geometric(goal: Goal, total: Node, ratio: Node) -> tuple[Goal, dict[str, Node]]:
    term, k, low, high = _opened(total, ratio)
    expect(total.text == "sum", "a sum is needed")
    each = relation(_next(term, k), "=", Node("mul", (ratio, term)))
    values = {"S": total, "t": with_index(term, k.text, low), "r": ratio, "a": low, "b": high}
    values["n"] = _length(low, high)
    return for_each(goal, k, low, _ENDLESS, each), values


@theorem("geometric-series", "SUM; r: each term is r times the one before")
def geometric_series(goal: Goal, total: Node, ratio: Node) -> Instance:
    each, values = _geometric(goal, total, ratio)
    endless = "a in integers and abs(r) < 1; S = t/(1 - r)"
    finite = "a in integers and b in integers and a <= b + 1 and r != 1; S = t*(r^n - 1)/(r - 1)"
    wanted, conclusion = filled(endless if values["b"] == _ENDLESS else finite, **values)
    return Instance([each, wanted], conclusion)


@theorem("arithmetic-series", "SUM: its terms have a common difference")
def arithmetic_series(goal: Goal, total: Node) -> Instance:
    term, k, low, high = _opened(total)
    expect(total.text == "sum", "a sum is needed")
    [each] = filled("z - y = y - x", x=term, y=_next(term, k), z=_next(_next(term, k), k))
    values = {"S": total, "a": low, "b": high, "s": with_index(term, k.text, low), "t": with_index(term, k.text, high)}
    text = "a in integers and b in integers and a <= b + 1 and defined(s, t); S = n*(s + t)/2"
    wanted, conclusion = filled(text, n=_length(low, high), **values)
    return Instance([for_each(goal, k, low, _ENDLESS, each), wanted], conclusion)


@theorem("convergence", "SUM; r: a geometric series that has a sum, and not only terms 0, has abs(r) < 1")
def convergence(goal: Goal, total: Node, ratio: Node) -> Instance:
    each, values = _geometric(goal, total, ratio)
    expect(values["b"] == _ENDLESS, "the sum must be infinite")
    wanted, conclusion = filled("defined(S) and (t != 0 or S != 0); abs(r) < 1", **values)
    return Instance([each, wanted], conclusion)


def _series(title: str, letters: str, term: str, last: str, conditions: str, value: str) -> None:
    """A sum whose terms from the first on are those of a known series, from j = 0."""
    usage = (
        f"SUM; {'; '.join(letters.split())}: if {conditions}, the terms {term} for j = 0 to {last} add up to {value}"
    )

    @theorem(title, usage)
    def make(goal: Goal, total: Node, *args: Node) -> Instance:
        own, k, low, high = _opened(total, *args)
        expect(total.text == "sum" and len(args) == len(letters.split()), f"write: by {title} {usage}")
        expect((high == _ENDLESS) == (last == "oo"), "the sum has another length")
        offset = Node("add", (k, Node("neg", (low,)))) if low != number(0) else k
        values = dict(zip(letters.split(), args, strict=True)) | {"j": offset, "a": low, "b": high}
        wanted = f"a in integers and {conditions}" + f" and b - a = {last}" * (last != "oo")
        pattern, needed, result = filled(f"{term}; {wanted}; {value}", **values)
        each = for_each(goal, k, low, high, relation(own, "=", pattern))
        return Instance([each, needed], relation(total, "=", result))


_series(
    "binomial-theorem",
    "c n x y",
    "c*binomial(n, j)*x^j*y^(n - j)",
    "n",
    "n in integers and n >= 0 and defined(c) and x in complexes and y in complexes",
    "c*(x + y)^n",
)
_series(
    "arithmetico-geometric-series",
    "c d r",
    "(c + d*j)*r^j",
    "oo",
    "abs(r) < 1 and defined(c, d)",
    "c/(1 - r) + d*r/(1 - r)^2",
)
_series(
    "exponential-series",
    "c x m",
    "c*x^(j + m)/factorial(j + m)",
    "oo",
    "m in integers and m >= 0 and defined(c, x)",
    "c*(exp(x) - sum(x^i/factorial(i), i, 0, m - 1))",
)
_series(
    "logarithmic-series",
    "c x m",
    "c*x^(j + m)/(j + m)",
    "oo",
    "m in integers and m >= 1 and -1 <= x and x < 1 and defined(c)",
    "-c*(log(1 - x) + sum(x^i/i, i, 1, m - 1))",
)


def _steps(goal: Goal, limit: Node, start: Node, statement: str, **values: Node) -> Goal:
    expect(is_call(limit, "limit") and limit.args[1].op == "name", "a limit is needed")
    term, n = limit.args
    expect(all(n.text not in free_names(value) for value in (start, *values.values())), "the index is in use")
    return for_each(goal, n, start, _ENDLESS, *filled(statement, x=term, y=_next(term, n), **values))


@theorem("same-terms", "LIMIT; G; L; START: from there on the terms are G, whose limit is L")
def same_terms(goal: Goal, limit: Node, other: Node, end: Node, start: Node) -> Instance:
    _steps(goal, limit, start, "x = L", L=end)
    term, n = limit.args
    wanted = filled("G = L and s in reals", G=call("limit", other, n), L=end, s=start)
    return Instance(
        [for_each(goal, n, start, _ENDLESS, relation(term, "=", other)), *wanted], relation(limit, "=", end)
    )


@theorem("contraction", "LIMIT; L; q; START: from there on each term is at most q < 1 times as far from L as the last")
def contraction(goal: Goal, limit: Node, end: Node, ratio: Node, start: Node) -> Instance:
    each = _steps(goal, limit, start, "abs(y - L)^2 <= q^2*abs(x - L)^2", L=end, q=ratio)
    return Instance([each, *filled("abs(q) < 1 and s in reals", q=ratio, s=start)], relation(limit, "=", end))


@theorem("growth", "LIMIT; d; START: from there on each term is at least d > 0 more than the last")
def growth(goal: Goal, limit: Node, gain: Node, start: Node) -> Instance:
    each = _steps(goal, limit, start, "y >= x + d", d=gain)
    return Instance([each, *filled("d > 0 and s in reals", d=gain, s=start)], relation(limit, "=", _ENDLESS))


schema("equal-logarithms", "x y", "log(x) = log(y)", "x = y")
schema("equal-powers", "b x y", "b > 1; b^x = b^y; x in reals; y in reals", "x = y")
schema("niven", "t m", "t in rationals; t^3 != t; m in integers", "cos(m*atan(t)) != 0")
schema("half-angle", "x", "-pi <= x; x <= pi", "sqrt(2 + 2*cos(x)) = 2*cos(x/2)")
schema("arccotangents", "x y", "0 <= x; x < y and y in reals", "acot((x*y + 1)/(y - x)) = atan(y) - atan(x)")
schema("arctangents", "x y", "x in reals; x*y > -1; y in reals", "atan((x - y)/(1 + x*y)) = atan(x) - atan(y)")
