"""Counting, and running through the members of a set."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import add, div, minus, mul, power, shortened
from got_tasks.maths.telling.words import all_said, asked, chain, columns, f, formulas, listed, member, said, table
from got_tasks.maths.telling.working.grouping import MOST_LISTED, counted
from got_tasks.maths.telling.working.sheet import OUTER, Working, way
from got_tasks.maths.telling.working.totals import at_member, members_of
from got_tasks.maths.theories.integers import factorisation
from got_tasks.maths.theories.values import Value, ascending, members
from got_tools.errors import CalculatorError
from got_tools.notation import ORDERINGS, Node, call, conjuncts, integer_value, is_call, number
from got_tools.notation.binders import binder_of, free_names

_MOST_TESTED = 16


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


@way(OUTER, "count")
def size_of_a_selection(w: Working, node: Node) -> Iterator[Node]:
    space = node.args[0]
    if space.op == "where":
        found = list(members(w.value(space)))
        if len(found) > MOST_LISTED and (total := _by_the_complement(w, space, len(found))):
            yield total
            return
        is_symmetric = len(found) > 12 and (len(found[0]) > 2 if isinstance(found[0], tuple) else len(found) > 24)
        if len(found) > MOST_LISTED or is_symmetric:
            w.note(f"Count {asked(space)}", "Sort the cases into groups, and count each group.")
            yield counted(w, found, space.args[0].args[0])
            return
    if space.op == "where" or is_call(space, "image"):
        w.forms(space)
        yield w.result(node)


def _by_the_complement(w: Working, space: Node, count: int) -> Node | None:
    binder, whole = space.args[0], call("count", space.args[0].args[1])
    size = w.value(whole) if binder.args[1].op == "call" else None
    if type(size) is not int or size - count > count / 2:
        return None
    w.note("", "Count those that fail, and subtract.")
    w.note(f"It is quicker to count those that fail, out of all {chain(Working(w.goal).forms(whole)[1:])}")
    failing = call("count", Node("where", (binder, Node("not", (space.args[1],)))))
    forms = w.forms(failing)
    w.note(f"The number that fail is {chain(forms[1:])}")
    return minus(size, forms[-1])


@way(OUTER, "where")
def selecting(w: Working, node: Node) -> Iterator[Node]:
    found = members_in_order(w.value(node))
    (pattern, domain), conditions = node.args[0].args, [c for arg in node.args[1:] for c in conjuncts(arg)]
    candidates = _few(w, domain)
    w.note("", "List the cases in order, and keep those that meet the conditions.")
    for end in (side for c in conditions if _is_bound(c, pattern) for side in c.args if not free_names(side)):
        w.forms(call("floor", end))
    for value in (c.args[c.args[0] == pattern] for c in conditions if c.op == "=" and pattern in c.args):
        if not free_names(value):
            w.apart(value)
    if candidates and not is_call(domain, "roots"):
        w.note(f"Test each {member(node.args[0])}:")
        w.note(tested(w, pattern, candidates, conditions))
    elif found:
        w.note(
            f"{asked(node)} are {formulas(found, MOST_LISTED)}"
            if found[1:]
            else f"Of {asked(node)}, there is only {f(found[0])}"
        )
        _examples(w, pattern, found, conditions)
    else:
        w.note(f"No {member(node.args[0])} has {all_said(conditions)}")
    yield Node("set", tuple(found)) if len(found) <= 12 else node


def _examples(w: Working, pattern: Node, found: list[Node], conditions: list[Node]) -> None:
    if len(found) <= 4:
        for each in found:
            checks = [checked(w, at_member(c, pattern, each)) for c in conditions if pattern not in c.args]
            w.note(f"For {f(each)}: {'; '.join(checks)}" if checks else "")


def _is_bound(condition: Node, pattern: Node) -> bool:
    return condition.op in ORDERINGS and any(side == pattern or side in pattern.args for side in condition.args)


def members_in_order(value: Value) -> list[Node]:
    found = list(members(value))
    try:
        return [tidy(each) for each in ascending(found)]
    except CalculatorError:
        return sorted(map(tidy, found))


def _few(w: Working, domain: Node) -> list[Node]:
    try:
        is_few = len(list(islice(members(w.value(domain)), _MOST_TESTED + 1))) <= _MOST_TESTED
    except CalculatorError:
        return []
    return members_of(w, domain) if is_few else []


def tested(w: Working, pattern: Node, candidates: Sequence[Node], conditions: Sequence[Node]) -> str:
    """A row for each, with the first condition that it fails."""
    rows = []
    for candidate in candidates:
        instances = [at_member(condition, pattern, candidate) for condition in conditions]
        failed = next((instance for instance in instances if not w.is_true(instance)), None)
        shown = [
            c for c, general in zip(instances, conditions, strict=True) if not _is_bound(general, pattern)
        ] or instances
        reason = checked(w, failed) if failed else "; ".join(checked(w, each) for each in shown[:2])
        if len(f(failed or shown[0])) > 70:
            reason = f"{said(conditions[instances.index(failed or shown[0])])} {'fails' if failed else 'holds'}"
        elif len(reason) > 90 and not failed:
            reason = checked(w, shown[0])
        rows.append([f(candidate), "no" if failed else "yes", reason])
    return table([[f(pattern), "fits", "because"], *rows])


def checked(w: Working, condition: Node) -> str:
    """A condition on numbers, as what is true of it."""
    truth = w.world.truth(condition)
    if truth.yes is False and truth.no is False:
        undefined = [part for part in condition.walk() if part.op in ("div", "call", "pow") and _is_undefined(w, part)]
        return f"{f(undefined[-1] if undefined else condition)} is undefined"
    is_true = w.is_true(condition)
    if condition.op == "not":
        return checked(w, condition.args[0])
    if condition.op in ("and", "or"):
        deciding = [part for part in condition.args if w.is_true(part) == is_true]
        return listed(checked(w, part) for part in (deciding if is_true == (condition.op == "and") else deciding[:1]))
    if condition.op in ("=", "!=", *ORDERINGS):
        left, right = ([side, w.result(side)][len(f(side)) > 60 :] for side in condition.args)
        if w.is_true(Node("=", condition.args)):
            return chain([*left, *right[::-1]]) if f(left[0]) != f(right[0]) else f"{f(left[0])} = {f(right[0])}"
        sign = "≠" if condition.op not in ORDERINGS else "<" if w.is_true(Node("<", condition.args)) else ">"
        return f"{chain(left)} {sign} {chain(right[::-1])}".replace("\n", " ")
    if is_call(condition, "prime", "square", "squarefree", "divides") or condition.op == "in":
        place = int(condition.text == "divides")
        subject, value = condition.args[place], w.result(condition.args[place])
        plain = condition._replace(args=(*condition.args[:place], value, *condition.args[place + 1 :]))
        return (
            f"{chain([subject, value])}, and " * (subject != value) + said(plain, denied=not is_true) + _why(w, plain)
        )
    return said(condition, denied=not is_true)


def _why(w: Working, condition: Node) -> str:
    whole = integer_value(condition.args[0]) or 0
    if condition.text == "prime" and 3 < whole < 10**18 and (factor := min(factorisation(whole))) < whole:
        return f" ({f(mul(factor, whole // factor))})"
    if condition.text == "square" and whole > 100 and w.is_true(condition):
        return f" ({f(power(w.result(call('sqrt', condition.args[0])), 2))})"
    return ""


def _is_undefined(w: Working, part: Node) -> bool:
    try:
        return w.world.value(part)[0] is None
    except CalculatorError:
        return False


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


@way(OUTER, "least", "greatest")
def first_that_fits(w: Working, node: Node) -> Iterator[Node]:
    space, best = node.args[0], w.result(node)
    if space.op != "where" or integer_value(best) is None:
        return
    pattern, side = space.args[0].args[0], 1 if node.text == "least" else -1
    conditions = [c for arg in space.args[1:] for c in conjuncts(arg)]
    bounds = [space.args[0], *(c for c in conditions if _is_bound(c, pattern))]
    others = [c for c in conditions if c not in bounds]
    start = w.result(call(node.text, Node("where", (bounds[0], conjunction(bounds[1:])))))
    window = Node("in", (pattern, call("between", *(start, best)[::side])))

    def left() -> list[Node]:
        return members_in_order(w.value(Node("where", (window, conjunction(bounds)))))[::side]

    direction = "upward" if side > 0 else "downward"
    w.note(
        f"Go {direction} through the {member(bounds[0], plural=True)}, starting at {f(start)}",
        "Try the values in order.",
    )
    while len(left()) > _MOST_TESTED and others[1:]:  # Each condition in turn thins them out.
        bounds.append(others.pop(0))
        w.note(f"Of these, {said(bounds[-1])} for {formulas(left(), 24)}")
    if len(left()) > _MOST_TESTED + 8:
        w.note(f"Each of them fails until {f(best)}. The last are:")
    w.note(tested(w, pattern, left()[-4:] if len(left()) > _MOST_TESTED + 8 else left(), others or bounds))
    yield best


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
