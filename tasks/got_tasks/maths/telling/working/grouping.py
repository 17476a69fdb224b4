"""Many cases, counted in groups."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import add, div, minus, mul, power, times
from got_tasks.maths.telling.words import chain, columns, f, formulas, table
from got_tasks.maths.telling.working.sheet import Working
from got_tasks.maths.theories.integers import digits
from got_tasks.maths.theories.values import Value, ascending
from got_tools.notation import Node, call, name, number

MOST_LISTED = 60
_MOST_GROUPS = 24


def counted(w: Working, found: Sequence[Value], pattern: Node) -> Node:
    """Notes how they fall into groups, and gives the sum of the groups' sizes."""
    found = ascending(found) if not isinstance(found[0], frozenset) else sorted(found, key=ascending)
    if all(type(value) is int for value in found):
        if len(steps := {b - a for a, b in pairwise(found)}) == 1:
            step = steps.pop()
            w.note(f"They run from {f(found[0])} to {f(found[-1])} in steps of {step}")
            return add(div(minus(found[-1], found[0]), step), 1)
        if powers := _by_powers(w, found):
            return powers
        is_of_digits = found[0] > 9 and len(str(found[0])) == len(str(found[-1]))
        spelled = list(map(digits, found)) if is_of_digits else []
        if total := _cycle(w, found) or (spelled and (by_places(w, spelled, "digit") or _by_arrangements(w, spelled))):
            return total
        width = next(10**k for k in range(1, 99) if found[-1] // 10**k - found[0] // 10**k < 12)
        head, keys = "range", [f"{(low := value // width * width)} to {low + width - 1}" for value in found]
    elif isinstance(found[0], frozenset):
        if total := _by_classes(w, found):
            return total
        sizes = len({len(value) for value in found}) > 1
        head, keys = (
            ("size" if sizes else "least member"),
            [f(len(v) if sizes else tidy(ascending(v)[0])) for v in found],
        )
    elif isinstance(found[0], tuple):
        if total := _by_kinds_of_entry(w, found):
            return total
        if total := (
            len({len(each) for each in found}) == 1 and by_places(w, found, labels=list(map(f, pattern.args)))
        ) or _by_arrangements(w, found):
            return total
        place = next(k for k in range(len(found[0])) if len({value[k] for value in found}) > 1)
        head = f(pattern.args[place]) if pattern.args else f"entry {place + 1}"
        keys = [f(tidy(value[place])) for value in found]
    else:
        head, keys = "", []
    groups: dict[str, list[Value]] = {}
    for key, value in zip(keys, found, strict=False):
        groups.setdefault(key, []).append(value)
    if not groups or len(groups) > _MOST_GROUPS * 2:
        w.note(f"They are {formulas(map(tidy, found), 24)}, which makes {len(found)}")
        return number(len(found))
    most = 12 if head == "range" else 4
    rows = [
        [key, chain([*_formula(group), len(group)]), formulas(map(tidy, group), most)] for key, group in groups.items()
    ]
    is_explained = all(map(_formula, groups.values())) or sum(len(row[2]) for row in rows) > 70 * len(rows)
    w.note(table(row[: 3 - is_explained] for row in [[head, "how many", "which"], *rows]))
    return add(*map(len, groups.values()))


def _by_powers(w: Working, found: Sequence[int]) -> Node | None:
    unit = math.gcd(*found)
    for e in (2, 3) if found[0] >= 0 and found[-1] < 10**15 else ():
        first = round((found[0] // unit) ** (1 / e))
        if all(value == unit * k**e for k, value in enumerate(found, first)):
            last = first + len(found) - 1
            w.note(f"They are {f(times(unit, power(name('k'), e)))} for `k` from {first} to {last}")
            return add(minus(last, first), 1)
    return None


def _by_classes(w: Working, found: Sequence[frozenset[Value]]) -> Node | None:
    """Where it matters only how many are taken from each of a few classes. Those of a class occur equally often."""
    classes: dict[int, set[Value]] = {}
    for value, often in Counter(value for each in found for value in each).items():
        classes.setdefault(often, set()).add(value)
    groups = [frozenset(group) for group in classes.values()]
    if len(groups) == 1 and len(groups[0]) % 2 == 0:
        ordered = ascending(groups[0])
        groups = groups if len({len(each) for each in found}) > 1 else list(map(frozenset, _halves(ordered)))
    kinds = sorted(Counter(tuple(len(each & group) for group in groups) for each in found).items())
    ways = [
        mul(*(call("binomial", number(len(g)), number(k)) for g, k in zip(groups, kind, strict=True)))
        for kind, _ in kinds
    ]
    if len(groups) > 4 or len(kinds) > _MOST_GROUPS or [w.value(each) for each in ways] != [n for _, n in kinds]:
        return None
    rows = [[*map(f, kind), chain([each, count])] for (kind, count), each in zip(kinds, ways, strict=True)]
    w.note(table([[*(f"from {{{formulas(map(tidy, ascending(group)), 8)}}}" for group in groups), "ways"], *rows]))
    return add(*(count for _, count in kinds))


def _by_kinds_of_entry(w: Working, found: Sequence[tuple[Value, ...]]) -> Node | None:
    """Where it matters only how many entries come from each class. Those of a class occur equally often."""
    classes: dict[int, list[Value]] = {}
    for value, often in Counter(value for each in found for value in each).items():
        classes.setdefault(often, []).append(value)
    groups, n = list(classes.values()), len(found[0])
    if not 1 < len(groups) < 5 or max(map(len, groups)) == 1 or any(len(each) != n for each in found):
        return None
    kinds = sorted(Counter(tuple(sum(v in group for v in each) for group in groups) for each in found).items())
    rows = []
    for kind, count in kinds:
        places = [call("binomial", number(n - sum(kind[:j])), number(k)) for j, k in enumerate(kind)]
        fillings = [power(len(group), k) for group, k in zip(groups, kind, strict=True) if k]
        ways = mul(*(each for each in places if w.value(each) > 1), *fillings)
        if w.value(ways) != count:
            return None
        rows.append([*map(f, kind), chain([ways, count])])
    named = {f"kind {j}": formulas(map(tidy, ascending(group)), 20) for j, group in enumerate(groups, 1)}
    w.note("; ".join(f"{kind} is {values}" for kind, values in named.items()))
    w.note("Say how many entries are of each kind. Choose their places, and then fill each place:")
    w.note(table([[*named, "ways"], *rows]))
    return add(*(count for _, count in kinds))


def _halves(values: list[Value]) -> tuple[list[Value], list[Value]]:
    return values[: len(values) // 2], values[len(values) // 2 :]


def _formula(group: Sequence[Value]) -> list[Node]:
    """Their number, where they are all the subsets, orders or combinations of what occurs in them."""
    if len(group) > 2 and isinstance(group[0], frozenset):
        shared = frozenset.intersection(*group)
        n, k = len(frozenset().union(*group) - shared), len(group[0] - shared)
        is_all = math.comb(n, k) == len(group) and len({len(each) for each in group}) == 1
        return [call("binomial", number(n), number(k))] * is_all
    if len(group) <= 2 or not isinstance(group[0], tuple):
        return []
    varying = [column for column in zip(*group, strict=True) if len(set(column)) > 1]
    choices = [len(set(column)) for column in varying]
    if math.prod(choices) == len(group):
        return [mul(*choices)]
    stocks = {frozenset(Counter(entries).items()) for entries in zip(*varying, strict=True)}
    repeats = [often for _, often in stocks.pop()] if len(stocks) == 1 else []
    if repeats and math.factorial(len(varying)) == len(group) * math.prod(map(math.factorial, repeats)):
        alike = (call("factorial", number(often)) for often in sorted(repeats) if often > 1)
        return [div(call("factorial", number(len(varying))), mul(*alike))]
    return []


def by_places(
    w: Working, found: Sequence[tuple[Value, ...]], what: str = "entry", labels: Sequence[str] = ()
) -> Node | None:
    """Where each place has as many choices, whatever was chosen before it. The most restricted go first."""
    order = sorted(range(len(found[0])), key=lambda place: len({each[place] for each in found}))
    found, choices = [tuple(each[place] for place in order) for each in found], []
    for place in range(len(order)):
        counts = set(Counter(start[:-1] for start in {each[: place + 1] for each in found}).values())
        if len(counts) > 1:
            return None
        choices.append(counts.pop())
    allowed = [sorted({each[place] for each in found}) for place in range(len(choices))]
    rows = [
        [
            labels[place] if labels else f"{what} {place + 1}",
            f(count),
            formulas(map(tidy, values), 12) if len(values) == count else "given those before",
        ]
        for place, count, values in zip(order, choices, allowed, strict=True)
    ]
    w.note(f"Choose one {what} after another:", f"Count the choices for each {what} in turn.")
    w.note(table([["", "choices", "which"], *rows]))
    return mul(*choices)


def _cycle(w: Working, found: Sequence[int]) -> Node | None:
    for size in range(2, min(len(found) // 3, 40) + 1):
        period = found[size] - found[0]
        if all(b - a == period for a, b in zip(found, found[size:], strict=False)):
            blocks, left = divmod(len(found), size)
            w.note(f"The first are {formulas(found[:size])}, and the pattern repeats after every {period}")
            rest = f", and then {formulas(found[-left:])}" if left else ""
            w.note(f"That makes {blocks} full blocks of {size}, up to {f(found[blocks * size - 1])}{rest}")
            return add(mul(blocks, size), *[left] * bool(left))
    return None


def _by_arrangements(w: Working, found: Sequence[tuple[Value, ...]]) -> Node | None:
    """Where the order of the entries does not matter."""
    kinds = Counter(tuple(ascending(value)) for value in found)
    if len(kinds) > MOST_LISTED or len(kinds) < 2:
        return None
    if any(w.value(call("count", call("permutations", tidy(kind)))) != count for kind, count in kinds.items()):
        return None
    w.note(columns(["entries", "arrangements"], [[f(tidy(kind)), f(count)] for kind, count in kinds.items()]))
    return add(*kinds.values())
