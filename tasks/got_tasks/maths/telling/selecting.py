"""The members of a set that is given by conditions: how many they are, which, and the first."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from got_tasks.maths.kernel.syntax import NUMBER_SETS
from got_tasks.maths.telling.patterns import formula, matches
from got_tasks.maths.telling.sieving import Sieve
from got_tasks.maths.telling.trees import add, at, minus, times
from got_tasks.maths.telling.words import all_said, asked, chain, f, formulas, listed, member, said, table
from got_tasks.maths.telling.working import Working, require, tentative
from got_tasks.maths.telling.working.grouping import MOST_LISTED, by_places, counted
from got_tasks.maths.telling.working.integers import note_factors
from got_tasks.maths.telling.working.sheet import OUTER, way
from got_tasks.maths.telling.working.testing import MOST_TESTED, checked, is_bound, tested
from got_tasks.maths.telling.working.totals import members_of
from got_tasks.maths.theories.integers import valuation
from got_tasks.maths.theories.values import Value, members
from got_tools.notation import Node, call, conjuncts, is_call, name, number
from got_tools.notation.binders import free_names


@tentative
def sieved(w: Working, binder: Node, conditions: Sequence[Node], found: Sequence[Node]) -> bool:
    """Whether the sieve finds these members."""
    pattern, space = binder.args
    require(pattern.op == "name" and (space == name("integers") or is_call(space, "between", "divisors")))
    return Sieve(w, binder, conditions).found() == sorted(map(w.whole, found))


@way(OUTER, "count")
def size_of_a_selection(w: Working, node: Node) -> Iterator[Node]:
    space = node.args[0]
    require(space.op == "where" or is_call(space, "image"))
    if space.op == "where" and (total := _in_bulk(w, space, list(members(w.value(space))))):
        yield from total
    else:
        w.forms(space)
        yield w.result(node)


def _in_bulk(w: Working, space: Node, found: list[Value]) -> list[Node]:
    """The forms of their number, where they are not listed."""
    binder, conditions = space.args[0], conjuncts(space.args[1])
    pattern, whole = binder.args[0], call("count", binder.args[1])
    size = w.value(whole) if binder.args[1].op == "call" else None
    if len(found) > 12 and (total := _by_exclusion(w, binder, conditions)):
        return w.forms(total)
    if size == len(found) and all(is_bound(condition, pattern) for condition in conditions):
        return w.forms(whole)
    if found and type(size) is int and size > 24 and (total := _by_exponents(w, space, found)):
        return [total]
    if len(found) > 24 and type(size) is int and size - len(found) <= len(found) / 2 and type(found[0]) is not int:
        w.hint("Count those that fail, and subtract.")
        w.note(f"It is quicker to count those that fail, out of all {chain(Working(w.goal).forms(whole)[1:])}")
        forms = w.forms(formula("count({x in S : not P})", x=pattern, S=binder.args[1], P=space.args[1]))
        w.note(f"The number that fail is {chain(forms[1:])}")
        return [minus(size, forms[-1])]
    if len(found) <= (24 if found and isinstance(found[0], tuple) and len(found[0]) <= 2 else 12):
        return []
    if type(found[0]) is not int or not sieved(w, binder, conditions, list(map(number, found))):
        w.note(f"Count {asked(space)}", "Sort the cases into groups, and count each group.")
    return [counted(w, found, pattern)]


@tentative
def _by_exclusion(w: Working, binder: Node, conditions: Sequence[Node]) -> Node:
    """Those in a range that are multiples of none of a few numbers."""
    barred = [w.whole(d) for d, x in matches("not divides(d, x)", *conditions) if x == binder.args[0]]
    require(is_call(binder.args[1], "between") and 1 < len(barred) == len(conditions) < 4)
    low, high = map(w.whole, binder.args[1].args)
    rows, terms = [], [number(high - low + 1)]
    for chosen in (each for k in (1, 2, 3) for each in combinations(barred, k)):
        count = formula("floor(b/m) - floor(a/m)", a=low - 1, b=high, m=math.lcm(*chosen))
        rows.append([listed(map(f, chosen)), chain([count, w.result(count)])])
        terms.append(times((-1) ** len(chosen), w.result(count)))
    w.note(f"There are {f(terms[0])} in all. Take away the multiples, by inclusion and exclusion:")
    w.note(table([["multiples of", "how many"], *rows]), "Count the multiples.")
    return add(*terms)


@tentative
def _by_exponents(w: Working, space: Node, found: Sequence[int]) -> Node | None:
    require(is_call(space.args[0].args[1], "divisors"))
    primes = note_factors(w, space.args[0].args[1].args[0])
    w.note(f"A divisor is fixed by its exponents. Count those for which {said(space.args[1])}")
    exponents = [tuple(valuation(divisor, p) for p in primes) for divisor in found]
    return by_places(w, exponents, "exponent", [f"exponent of {f(p)}" for p in primes])


@way(OUTER, "where")
def selecting(w: Working, node: Node) -> Iterator[Node]:
    found, binder, conditions = w.members(node), node.args[0], conjuncts(node.args[1])
    pattern, space = binder.args
    for value in (c.args[c.args[0] == pattern] for c in conditions if c.op == "=" and pattern in c.args):
        if not free_names(value) and not conditions[1:] and found == [w.result(value)]:
            w.note(chain([pattern, *w.forms(value)]))
            yield Node("set", tuple(found))
            return
        if not free_names(value):
            w.apart(value)
    if sieved(w, binder, conditions, found):
        is_stated = w.notes and w.notes[-1].endswith(f"{formulas(found, 20)}.")
        w.note(f"This leaves {formulas(found, MOST_LISTED) or 'none'}" * (not is_stated))
    elif not is_call(space, "roots") and (few := tentative(members_of)(w, space, MOST_TESTED)):
        w.note(f"Test each {member(binder)}:", "List the cases in order, and test each.")
        w.note(tested(w, pattern, few, conditions))
    elif found:
        tentative(members_of)(w, space, MOST_TESTED)
        w.note(f"{asked(node)} are {formulas(found, MOST_LISTED)}", "List the cases in order.")
        for each in found if len(found) <= 4 else ():
            checks = [checked(w, at(c, pattern, each)) for c in conditions if pattern not in c.args]
            w.note(f"For {f(each)}: {'; '.join(checks)}" if checks else "")
    else:
        w.note(f"No {member(binder)} has {all_said(conditions)}")
    yield Node("set", tuple(found)) if len(found) <= 30 and not is_call(space, "roots") else node


@way(OUTER, "least", "greatest")
def first_that_fits(w: Working, node: Node) -> Iterator[Node]:
    space, best = node.args[0], w.whole(node)
    require(space.op == "where" and space.args[0].args[1].text not in NUMBER_SETS[1:])
    if Sieve(w, space.args[0], conjuncts(space.args[1])).found(best, 1 if node.text == "least" else -1) == [best]:
        yield number(best)
