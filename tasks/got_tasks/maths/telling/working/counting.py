"""The sizes of plain spaces, tables of values, and probabilities."""

from collections import Counter
from collections.abc import Iterator

from got_tasks.maths.telling.patterns import formula, match, matches
from got_tasks.maths.telling.trees import ZERO, add, minus, mul
from got_tasks.maths.telling.words import asked, chain, formulas, listed, plural, worded
from got_tasks.maths.telling.working.grouping import MOST_LISTED, arrangements
from got_tasks.maths.telling.working.sheet import OUTER, Working, law, way
from got_tasks.maths.telling.working.testing import table_of
from got_tasks.maths.telling.working.totals import members_of
from got_tools.notation import Node, call, is_call

#: How each space is counted, where S has n members and the size that is asked for is k.
_SPACES = {
    "tuples(S, k)": ("n^k", "Each of the {k:bare} places can be filled in {n:bare} ways"),
    "subsets(S)": ("2^n", "Each of the {n:bare} members is either taken or left"),
    "subsets(S, k)": ("binomial(n, k)", "Choose {k:bare} of the {n:bare} members, in no order"),
    "multisets(S, k)": ("binomial(n + k - 1, k)", "Arrange {k} stars, and bars between the {n} kinds"),
    "permutations(S, k)": (
        "factorial(n)/factorial(n - k)",
        "Fill {k} places in turn, from {n} things, without repeats",
    ),
}

law(
    OUTER,
    "probability(P, x in S, u)",
    "sum(u, x in {x in S : P})/sum(u, x in S)",
    remark="The probability is the weight of the favourable outcomes over the weight of all",
)


@way(OUTER, "count")
def size_of_a_space(w: Working, node: Node) -> Iterator[Node]:
    space = node.args[0]
    for low, high in matches("between(a, b)", space):
        yield add(minus(w.result(call("floor", high)), w.result(call("ceil", low))), 1)
        return
    w.hint("Count the choices, one after another.")
    for pattern, (count, reason) in _SPACES.items():
        if found := match(pattern, space):
            letters = {"n": w.result(call("count", found["S"])), "k": w.result(found.get("k", ZERO))}
            w.note(worded(reason, letters))
            yield from w.forms(formula(count, **letters))
    if is_call(space, "cartesian"):
        w.note("The choices are independent")
        yield from w.forms(mul(*(w.result(call("count", arg)) for arg in space.args)))
    for [things] in matches("permutations(S)", space):
        counts = list(Counter(w.members(things)).values())
        repeats = [str(count) for count in counts if count > 1]
        w.note(f"Arrange {sum(counts)} things in a row" + f", of which {listed(repeats)} are alike" * bool(repeats))
        yield from w.forms(arrangements(counts))


@way(OUTER, "image", "list")
def mapping(w: Working, node: Node) -> Iterator[Node]:
    value, (pattern, domain) = node.args[0], node.args[1].args
    inputs, found = members_of(w, domain, 400), w.members(node)
    if len(inputs) > 40:
        w.note(f"{asked(call('image', *node.args))} are {formulas(found, MOST_LISTED)}")
    else:
        w.note(table_of(w, pattern, value, inputs))
        w.note(f"Without repeats, the values are {formulas(found)}" * (len(found) < len(inputs)))
        w.hint("Make a table of the values.")
    yield w.result(node)


@way(OUTER, "probability")
def probability(w: Working, node: Node) -> Iterator[Node]:
    for condition, binder in matches("probability(P, B)", node):
        w.hint("Count all the outcomes, and then the favourable ones.")
        total = w.forms(call("count", binder.args[1]))
        w.note(f"The {plural(binder)} are equally likely, and there are {chain(total[1:])} of them")
        good = w.forms(call("count", Node("where", (binder, condition))))
        w.note(f"The number of favourable outcomes is {chain(good[1:])}")
        yield Node("div", (good[-1], total[-1]))
