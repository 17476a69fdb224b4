"""Counting, and running through the members of a set."""

from collections import Counter
from collections.abc import Iterator

from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import add, div, minus, mul, power, shortened
from got_tasks.maths.telling.words import asked, chain, columns, f, formulas, listed, member
from got_tasks.maths.telling.working.grouping import MOST_LISTED
from got_tasks.maths.telling.working.sheet import OUTER, Working, way
from got_tasks.maths.telling.working.totals import at_member, members_of
from got_tasks.maths.theories.values import Value, ascending, members
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, is_call, number
from got_tools.notation.binders import binder_of


@way(OUTER, "count")
def size_of_a_space(w: Working, node: Node) -> Iterator[Node]:
    space = node.args[0]
    if is_call(space, "between"):
        yield add(
            minus(*(w.result(call(end, arg)) for end, arg in (("floor", space.args[1]), ("ceil", space.args[0])))), 1
        )
        return
    if not is_call(space, "tuples", "subsets", "permutations", "multisets", "cartesian"):
        return
    n = w.value(call("count", space.args[0]))
    k = w.value(space.args[1]) if space.args[1:] and space.text != "cartesian" else None
    repeats = [times for times in Counter(members(w.value(space.args[0]))).values() if times > 1]
    if space.text == "cartesian":
        reason, count = "The choices are independent", mul(*(w.value(call("count", arg)) for arg in space.args))
    elif space.text == "tuples":
        reason, count = f"Each of the {k} places can be filled in {n} ways", power(n, k or 0)
    elif space.text == "multisets":
        reason = f"Choosing {k} of {n} kinds with repeats is arranging {k} stars and {n - 1} bars"
        count = call("binomial", number(n + k - 1), number(k or 0))
    elif space.text == "subsets" and k is None:
        reason, count = f"Each of the {n} members is either taken or left", power(2, n)
    elif space.text == "subsets":
        reason, count = f"Choose {k} of the {n} members, in no order", call("binomial", number(n), number(k or 0))
    elif k is not None:
        reason = f"The first of the {k} places can be filled in {n} ways, and each later one in one way fewer"
        count = mul(*range(n, n - k, -1))
    else:
        alike = f", of which {listed(map(str, repeats))} are alike" * bool(repeats)
        reason = f"Arrange {n} things in a row{alike}"
        count = div(call("factorial", number(n)), mul(*(call("factorial", number(times)) for times in repeats)))
    w.note(reason, "Count the choices, one after another.")
    yield from w.forms(count)


def members_in_order(value: Value) -> list[Node]:
    found = list(members(value))
    try:
        return [tidy(each) for each in ascending(found)]
    except CalculatorError:
        return sorted(map(tidy, found))


@way(OUTER, "image", "list")
def mapping(w: Working, node: Node) -> Iterator[Node]:
    pattern, domain = node.args[1].args
    notes, inputs = len(w.notes), members_of(w, domain, 400)
    if len(inputs) <= 40:
        del w.notes[notes if len(inputs) > 12 else len(w.notes) :]
        rows = [[f(each), f(w.result(at_member(node.args[0], pattern, each)))] for each in inputs]
        w.note(columns([f(pattern), f(node.args[0])], rows), "Make a table of the values.")
    if len(inputs) > 40 or (node.text == "image" and len(inputs) > len(members_in_order(w.value(node)))):
        subject = asked(call("image", *node.args)) if len(inputs) > 40 else "Without repeats, the values"
        w.note(f"{subject} are {formulas(members_in_order(w.value(node)), MOST_LISTED)}")
    yield w.result(node)


@way(OUTER, "probability")
def probability(w: Working, node: Node) -> Iterator[Node]:
    condition, binder = node.args[:2]
    favourable = Node("where", (binder, condition))
    if node.args[2:]:
        w.note("The probability is the weight of the favourable outcomes over the weight of all")
        chosen = Node("in", (binder.args[0], favourable))
        yield from w.forms(div(call("sum", node.args[2], chosen), call("sum", node.args[2], binder)))
        return
    assert binder_of(node)
    w.note("", "Count all the outcomes, and then the favourable ones.")
    total = w.forms(call("count", binder.args[1]))
    w.note(f"The {member(binder, plural=True)} are equally likely, and there are {chain(total[1:])} of them")
    good = w.forms(call("count", favourable))
    w.note(f"The number of favourable outcomes is {chain(shortened(good[1:], 9))}")
    yield Node("div", (good[-1], total[-1]))
