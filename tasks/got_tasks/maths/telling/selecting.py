"""The members of a set that is given by conditions: how many they are, which, and the first."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice

from got_tasks.maths.kernel.syntax import NUMBER_SETS
from got_tasks.maths.telling.sieving import Sieve
from got_tasks.maths.telling.trees import add, div, minus, times
from got_tasks.maths.telling.words import all_said, asked, chain, f, formulas, listed, member, table
from got_tasks.maths.telling.working.counting import members_in_order
from got_tasks.maths.telling.working.grouping import MOST_LISTED, by_places, counted
from got_tasks.maths.telling.working.integers import note_factors
from got_tasks.maths.telling.working.sheet import OUTER, Working, way
from got_tasks.maths.telling.working.testing import checked, is_bound, tested
from got_tasks.maths.telling.working.totals import at_member, members_of
from got_tasks.maths.theories.integers import valuation
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.values import Value, members
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, conjuncts, is_call, name, number
from got_tools.notation.binders import free_names

_MOST_TESTED = 16


def _conditions(space: Node) -> list[Node]:
    return [condition for arg in space.args[1:] for condition in conjuncts(arg)]


def sieved(w: Working, space: Node, found: Sequence[Value]) -> bool:
    """Whether the sieve finds these members. If not, it leaves no note."""
    notes, (pattern, domain) = len(w.notes), space.args[0].args
    if pattern.op == "name" and (domain == name("integers") or is_call(domain, "between", "divisors")):
        with suppress(CalculatorError, Undefined):
            if Sieve(w, space.args[0], _conditions(space)).found() == sorted(found):
                return True
    del w.notes[notes:]
    return False


@way(OUTER, "count")
def size_of_a_selection(w: Working, node: Node) -> Iterator[Node]:
    space = node.args[0]
    if space.op == "where":
        found, (pattern, domain) = list(members(w.value(space))), space.args[0].args
        size = w.value(call("count", domain)) if domain.op == "call" else None
        if len(found) > 12 and (total := _by_exclusion(w, space)):
            yield from w.forms(total)
            return
        if size == len(found) and all(is_bound(condition, pattern) for condition in _conditions(space)):
            yield from w.forms(call("count", domain))
            return
        if (
            type(size) is int
            and size > 24
            and found
            and is_call(domain, "divisors")
            and (total := _by_exponents(w, space, found))
        ):
            yield total
            return
        if len(found) > 24 and type(size) is int and size - len(found) <= len(found) / 2 and type(found[0]) is not int:
            yield _by_the_complement(w, space, size)
            return
        if len(found) > 12 and (not isinstance(found[0], tuple) or len(found[0]) > 2 or len(found) > 24):
            if not sieved(w, space, found):
                w.note(f"Count {asked(space)}", "Sort the cases into groups, and count each group.")
            yield counted(w, found, pattern)
            return
    if space.op == "where" or is_call(space, "image"):
        w.forms(space)
        yield w.result(node)


def _by_exclusion(w: Working, space: Node) -> Node | None:
    """Those in a range that are multiples of none of a few numbers."""
    (x, domain), conditions = space.args[0].args, _conditions(space)
    barred = [c.args[0] for c in conditions if c.op == "not" and is_call(c.args[0], "divides")]
    if not is_call(domain, "between") or not 1 < len(barred) == len(conditions) < 4:
        return None
    if any(each.args[1] != x or each.args[0].op != "number" for each in barred):
        return None
    low, high = map(w.value, domain.args)
    rows, terms = [], [number(high - low + 1)]
    for chosen in (each for k in (1, 2, 3) for each in combinations([w.value(c.args[0]) for c in barred], k)):
        m = math.lcm(*chosen)
        count = minus(call("floor", div(high, m)), call("floor", div(low - 1, m)))
        rows.append([listed(map(f, chosen)), chain([count, w.result(count)])])
        terms.append(times((-1) ** len(chosen), w.result(count)))
    w.note(
        f"There are {f(terms[0])} in all. Take away the multiples, by inclusion and exclusion:", "Count the multiples."
    )
    w.note(table([["multiples of", "how many"], *rows]))
    return add(*terms)


def _by_exponents(w: Working, space: Node, found: Sequence[int]) -> Node | None:
    primes = note_factors(w, space.args[0].args[1].args[0])
    w.note(f"A divisor is fixed by its exponents. Count those for which {all_said(_conditions(space))}")
    exponents = [tuple(valuation(divisor, p) for p in primes) for divisor in found]
    return by_places(w, exponents, "exponent", [f"exponent of {f(p)}" for p in primes])


def _by_the_complement(w: Working, space: Node, size: int) -> Node:
    binder, whole = space.args[0], call("count", space.args[0].args[1])
    w.note("", "Count those that fail, and subtract.")
    w.note(f"It is quicker to count those that fail, out of all {chain(Working(w.goal).forms(whole)[1:])}")
    forms = w.forms(call("count", Node("where", (binder, Node("not", (space.args[1],))))))
    w.note(f"The number that fail is {chain(forms[1:])}")
    return minus(size, forms[-1])


@way(OUTER, "where")
def selecting(w: Working, node: Node) -> Iterator[Node]:
    found, (pattern, domain), conditions = members_in_order(w.value(node)), node.args[0].args, _conditions(node)
    for value in (c.args[c.args[0] == pattern] for c in conditions if c.op == "=" and pattern in c.args):
        if not free_names(value) and found == [w.result(value)] and not conditions[1:]:
            w.note(chain([pattern, *w.forms(value)]))
            yield Node("set", tuple(found))
            return
        if not free_names(value):
            w.apart(value)
    if sieved(w, node, list(members(w.value(node)))):
        is_stated = w.notes and w.notes[-1].endswith(f"{formulas(found, 20)}.")
        w.note(f"This leaves {formulas(found, MOST_LISTED) or 'none'}" * (not is_stated))
    elif (candidates := _few(w, domain)) and not is_call(domain, "roots"):
        w.note(f"Test each {member(node.args[0])}:", "List the cases in order, and test each.")
        w.note(tested(w, pattern, candidates, conditions))
    elif found:
        w.note(f"{asked(node)} are {formulas(found, MOST_LISTED)}", "List the cases in order.")
        for each in found if len(found) <= 4 else ():
            checks = [checked(w, at_member(c, pattern, each)) for c in conditions if pattern not in c.args]
            w.note(f"For {f(each)}: {'; '.join(checks)}" if checks else "")
    else:
        w.note(f"No {member(node.args[0])} has {all_said(conditions)}")
    yield Node("set", tuple(found)) if len(found) <= 30 and not is_call(domain, "roots") else node


def _few(w: Working, domain: Node) -> list[Node]:
    try:
        is_few = len(list(islice(members(w.value(domain)), _MOST_TESTED + 1))) <= _MOST_TESTED
    except CalculatorError:
        return []
    return members_of(w, domain) if is_few else []


@way(OUTER, "least", "greatest")
def first_that_fits(w: Working, node: Node) -> Iterator[Node]:
    space, best = node.args[0], w.value(node)
    is_whole = space.op == "where" and type(best) is int and space.args[0].args[1].text not in NUMBER_SETS[1:]
    if is_whole and Sieve(w, space.args[0], _conditions(space)).found(best, 1 if node.text == "least" else -1) == [
        best
    ]:
        yield number(best)
