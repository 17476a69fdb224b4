"""Theorems on sequences: where a condition on the index stops holding, a root that drops out, and periods."""

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import expect
from got_tasks.maths.kernel.periods import Period, whole_value
from got_tasks.maths.kernel.syntax import conjunction, defined, plus, relation
from got_tasks.maths.kernel.theorems.schemas import filled, for_each, schema
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tools.notation import Node, call, conjuncts, is_call, is_term, name, number
from got_tools.notation.binders import all_names, binder_of, fresh, substitute
from got_tools.notation.tree import is_total

_INDICES = "{k in integers : P(k)}"
schema(
    "no-more",
    f"{_INDICES}; b",
    "not P(k) for k >= b + 1; b in integers",
    _INDICES + " = {k in integers : k <= b and P(k)}",
)
schema("endless", f"{_INDICES}; a", "P(k) for k >= a; a in integers", f"count({_INDICES}) = oo")
schema(
    "whole-terms",
    "t(k); k; a; p; c; d; e",
    "t(k + p + p) = c*t(k + p) + d*t(k) + e for k >= a; all(t(k) in integers, k in between(a, a + p + p - 1));"
    " (k, a, p, c, d, e) in tuples(integers, 6) and k >= a and p >= 1",
    "t(k) in integers",
)


@theorem(
    "unbeaten",
    "least({k in integers : k >= a and count({n in integers : n >= a and Q}) = 0}); b: no n beats b, which beats each"
    " earlier k",
)
def unbeaten(goal: Goal, part: Node, best: Node) -> Instance:
    """The first index of the largest term, where Q says that term n is larger than term k."""
    expect(is_call(part, "least") and len(part.args) == 1, "the least member of a set is needed")
    k, low, high, test = index_range(goal, part.args[0])
    rivals = test.args[0].args[0] if test.op == "=" and is_call(test.args[0], "count") else test
    expect(high is None and test == relation(call("count", rivals), "=", number(0)), "a count must be 0")
    (n, start, end, beats), b = index_range(goal, rivals), whole_value(goal, best)
    expect(b >= low == start and end is None and n != k, "both sets must run from the same start, and hold b")
    none = for_each(goal, n, Node("not", (substitute(beats, {k.text: number(b)}),)), relation(n, ">=", number(low)))
    earlier = call("all", substitute(beats, {n.text: number(b)}), _between(k, low, b - 1))
    return Instance([none, earlier], relation(part, "=", number(b)))


@theorem("negative-root", "a(START); p; q: terms >= 0 whose characteristic roots have q < -abs(p) have the ratio p")
def negative_root(goal: Goal, first: Node, kept: Node, dropped: Node) -> Instance:
    expect(is_term(first) and len(first.args) == 1, "the first term is needed")
    k, start = name(fresh(all_names(kept, dropped, *goal.givens), "kj")), whole_value(goal, first.args[0])
    values = dict(zip("xyz", (call(first.text, plus(k, i)) for i in range(3)), strict=True))
    values |= {"p": kept, "q": dropped, "u": first, "v": call(first.text, number(start + 1))}
    each, wanted, conclusion = filled("z = (p + q)*y - p*q*x and x >= 0; q < -abs(p); v = p*u", **values)
    return Instance([for_each(goal, k, each, relation(k, ">=", number(start))), wanted], conclusion)


@theorem(
    "period",
    "PART; START; p; m: from there on the terms, or their remainders by m, repeat with period p. PART is a far term or"
    " its remainder, a sum, a product, a count, a set with no member, a limit that does not exist, or a `for`",
)
def period(goal: Goal, part: Node, start: Node, length: Node, modulus: Node | None = None) -> Instance:
    p = whole_value(goal, length)
    cycle = Period(goal, whole_value(goal, start), p, modulus and whole_value(goal, modulus))
    term = part.args[0] if is_call(part, "mod") else part
    is_unsigned = is_call(term, "abs")
    term = term.args[0] if is_unsigned else term
    if is_term(term):
        far, k = whole_value(goal, term.args[0]), name(fresh(all_names(part, *goal.givens), "kj"))
        running = term._replace(args=(k, *term.args[1:]))
        moving = call("mod", running, part.args[1]) if is_call(part, "mod") else running
        first = cycle.first_repeating(moving, k.text)
        expect(far >= first, "the term comes before the period")
        near = substitute(moving, {k.text: number(first + (far - first) % p)})
        signs = [for_each(goal, k, *filled("x >= 0; k >= a", x=running, k=k, a=number(first)))] * is_unsigned
        return Instance([conjunction([*cycle.hypotheses(), defined(near)]), *signs], relation(part, "=", near))
    if is_total(part) or is_call(part, "count"):
        return _whole_periods(goal, cycle, part)
    if is_call(part, "limit"):
        value, n = part.args
        first = cycle.first_repeating(value, n.text)
        differs = relation(value, "!=", substitute(value, {n.text: number(first)}))
        wanted = call("any", differs, _between(n, first, first + p - 1))
        return Instance([conjunction([*cycle.hypotheses(), wanted])], Node("not", (call("defined", part),)))
    expect(part.op in ("for", "where"), "that is nothing that a period settles")
    binder, *conditions = conjuncts(part.args[1]) if part.op == "for" else (part.args[0], *conjuncts(part.args[1]))
    n, low, _, rest = index_range(goal, Node("where", (binder, conjunction(conditions))))
    holds = Node("not", (rest,)) if part.op == "where" else call("implies", rest, part.args[0])
    each = call("all", holds, _between(n, low, max(low, cycle.first_repeating(holds, n.text)) + p - 1))
    conclusion = part if part.op == "for" else relation(part, "=", Node("set"))
    return Instance([conjunction([*cycle.hypotheses(), each])], conclusion)


def _between(n: Node, low: int, high: int) -> Node:
    return relation(n, "in", call("between", number(low), number(high)))


def index_range(goal: Goal, collection: Node) -> tuple[Node, int, int | None, Node]:
    """The name, the ends and the other conditions of {n in integers : n >= 1 and ...}."""
    binder = binder_of(collection) if collection.op == "where" else None
    expect(binder and binder.args[0].op == "name" and binder.args[1] == name("integers"), "a set of integers is needed")
    n, condition = collection.args[0].args[0], conjunction(collection.args[1:])
    ends = {
        c.op: c for c in conjuncts(condition) if c.op in (">=", "<=") and c.args[0] == n and not goal.needs(c.args[1])
    }
    expect(">=" in ends, "the set needs a condition such as n >= 1")
    low, high = (whole_value(goal, ends[op].args[1]) if op in ends else None for op in (">=", "<="))
    return n, low or 0, high, conjunction(c for c in conjuncts(condition) if c not in ends.values())


def _whole_periods(goal: Goal, cycle: Period, part: Node) -> Instance:
    if is_total(part):
        (value, k), low, high = part.args[:2], whole_value(goal, part.args[2]), whole_value(goal, part.args[3])
    else:
        k, low, last, value = index_range(goal, part.args[0])
        expect(last is not None, "the set needs a condition such as n <= 1000")
        high = last or 0

    def over(first: int, last: int) -> Node:
        if is_total(part):
            return call(part.text, value, k, number(first), number(last))
        return call("count", Node("where", (_between(k, first, last), value)))

    first = max(low, cycle.first_repeating(value, k.text))
    times = (high - first + 1) // cycle.length
    expect(times > 0, "there is no whole period")
    rest, once = over(low, high - times * cycle.length), over(first, first + cycle.length - 1)
    is_number = relation(once, "in", name("complexes"))  # Matrices could not change places.
    if part.text == "product":
        total = Node("mul", (Node("pow", (once, number(times))), rest))
    else:
        total = Node("add", (Node("mul", (number(times), once)), rest))
    return Instance(
        [conjunction([*cycle.hypotheses(), defined(total), *[is_number] * (part.text == "product")])],
        relation(part, "=", total),
    )
